"""Compares the members that the pages of two builds show."""
