"""Pages as witnesses beside the graphs: a file's page lists all its includes, and a class's page its bases."""
