"""Changes of graphs and pages to findings about the software and the site."""
