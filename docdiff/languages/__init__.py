"""Knows what each programming language makes of a declaration: its parts, who may use it, and what breaks it."""
