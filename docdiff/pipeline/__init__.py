"""Wires sources, readers, identity, diffing and explaining together, and owns the process pool."""
