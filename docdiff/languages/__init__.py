"""What each programming language makes of a declaration: its parts, its name, who may use it, and what breaks it."""
