"""Finds the members that came, went or changed."""
