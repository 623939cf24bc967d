"""What the checks of a published site have to know about the generators that may have written it."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache

from docdiff.generators.doxygen import leftovers, names
from docdiff.generators.doxygen.dead_ends import is_dead_in_any_build, is_for_crawlers
from docdiff.generators.doxygen.leftovers import first_readings
from docdiff.generators.doxygen.reach import SEARCH_CONTENTS
from docdiff.model.sides import Sides, for_each_side
from docdiff.sources.snapshot import Blob, FileReader

__all__ = [
    "all_leftovers",
    "find_leftovers",
    "first_readings",
    "home_of",
    "is_dead_in_any_build",
    "is_for_crawlers",
    "lasting_name",
]


def find_leftovers(roots: Sides[str], files: Sides[Mapping[str, Blob]], reader: FileReader) -> Sides[frozenset[str]]:
    """The leftovers of one site on both sides. Only a change that touches one takes reading the whole site."""
    found = leftovers.find_leftovers(for_each_side(lambda side: _below(roots[side], files[side])), reader)
    return for_each_side(lambda side: frozenset(posixpath.join(roots[side], path) for path in found[side]))


def all_leftovers(root: str, files: Mapping[str, Blob], reader: FileReader) -> frozenset[str]:
    return frozenset(posixpath.join(root, path) for path in leftovers.all_leftovers(_below(root, files), reader))


def home_of(path: str) -> str:
    """The root of the site that a file would help to tell its leftovers."""
    if path.endswith(SEARCH_CONTENTS):
        return posixpath.dirname(posixpath.dirname(path))
    return names.site_folder(path.rpartition("/")[0])


@lru_cache(maxsize=2**16)
def lasting_name(path: str) -> str:
    """The path without a number that each build gives out anew, or the folder that follows from that number."""
    name = path.rpartition("/")[2]
    return posixpath.join(home_of(path), name.lstrip("a0123456789")) if names.is_short(name.partition(".")[0]) else path


def _below(root: str, files: Mapping[str, Blob]) -> Mapping[str, Blob]:
    return {path[len(root) + 1 :]: blob for path, blob in files.items()} if root else files
