"""What is the same in two builds: the entity map, and the pairing of graphs and pages."""
