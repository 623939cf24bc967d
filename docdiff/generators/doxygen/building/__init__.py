"""Runs Doxygen on a commit whose Doxyfile and code may be a stranger's."""
