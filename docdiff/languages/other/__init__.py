"""Stands for any other language that Doxygen reads. Nothing of it is parsed."""
