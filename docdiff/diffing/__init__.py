"""Two sides of a graph, a member or a text to one change."""
