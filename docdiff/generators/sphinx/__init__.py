"""Reads the Python domain of Sphinx, and its inheritance diagrams."""
