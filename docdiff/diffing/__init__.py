"""Two outlines of a graph to one change: node matching, structure, layout."""
