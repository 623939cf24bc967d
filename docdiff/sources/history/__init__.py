"""Opens a line of commits, from a branch or from patches, behind one interface."""
