"""Random projects under random Doxyfiles, with the truth about them. tests/promises holds reports against it."""
