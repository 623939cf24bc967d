"""Reads and judges C#."""
