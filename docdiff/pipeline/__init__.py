"""Wires sources, generators and the comparison together, and owns the process pool."""
