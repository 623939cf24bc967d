"""The code as a witness: the source commits of two builds, or their source listings."""
