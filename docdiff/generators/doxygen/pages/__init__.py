"""Reads the pages that Doxygen writes."""
