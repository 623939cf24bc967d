"""Defines the immutable values that all other packages exchange. Nothing here does I/O."""
