"""The sentences for each family of statements. `wording/kinds.py` says which kind gets which."""
