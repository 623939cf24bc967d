"""A report or changelog in words: the view models that every format renders."""
