"""Holds all that docdiff knows of Doxygen."""
