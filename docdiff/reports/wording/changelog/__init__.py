"""A changelog in words."""
