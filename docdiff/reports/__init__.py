"""A report or changelog as text, Markdown, HTML or JSON."""
