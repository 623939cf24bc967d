"""Reads and judges Java."""
