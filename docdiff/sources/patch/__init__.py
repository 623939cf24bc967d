"""A patch as a source."""
