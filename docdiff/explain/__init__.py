"""Changes of graphs to findings about the software and the site, and the gates on them."""
