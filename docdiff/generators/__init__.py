"""What the names, colours and markup of a documentation generator mean."""
