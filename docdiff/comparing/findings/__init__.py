"""Puts confirmed and judged changes into the statements of a report."""
