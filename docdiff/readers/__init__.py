"""Bytes to model: SVG, image map, hunks and page, and what Doxygen's names and colours mean."""
