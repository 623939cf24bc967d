"""Reads the pages of MkDocs in which mkdocstrings documents Python."""
