"""What Sphinx and mkdocstrings share: pages that hold any objects of Python, each under its full name."""
