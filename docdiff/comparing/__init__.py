"""Compares two inventories: matches them, finds what differs, confirms and judges it, and says each change once."""
