"""Says what really changed in the graphs of a Doxygen site."""
