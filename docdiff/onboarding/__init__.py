"""Examines a repository for `docdiff init`, and makes the files that fit it."""
