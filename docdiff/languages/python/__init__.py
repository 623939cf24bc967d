"""Reads and judges Python."""
