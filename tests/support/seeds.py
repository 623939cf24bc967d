"""The seeds of the property tests. DOCDIFF_SEEDS=100-199 tries those instead of the first few."""

import os


def seeds(count):
    first, last = map(int, os.environ.get("DOCDIFF_SEEDS", f"0-{count - 1}").split("-"))
    return range(first, last + 1)
