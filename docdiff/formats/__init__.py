"""Reads what a file holds from its bytes or its hunks, whichever program wrote it."""
