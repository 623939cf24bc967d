"""Compares the two sides of one graph: its nodes, edges, labels and layout."""
