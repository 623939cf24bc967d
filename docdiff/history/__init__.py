"""A history, cut into periods, with one report each."""
