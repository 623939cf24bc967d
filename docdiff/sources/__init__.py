"""Inputs as two snapshots behind one interface: patch, git, folder."""
