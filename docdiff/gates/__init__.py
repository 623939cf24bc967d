"""Decides the outcome of each gate from a report."""
