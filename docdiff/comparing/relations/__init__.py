"""Finds the includes, bases, member types and calls that came or went."""
