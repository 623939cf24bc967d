"""What the checks of a published site have to know about the generators that may have written it."""

import posixpath
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from docdiff.generators.doxygen import leftovers, names
from docdiff.generators.doxygen.dead_ends import is_dead_in_any_build, is_for_crawlers
from docdiff.generators.doxygen.leftovers import first_readings
from docdiff.generators.doxygen.moves import MemberAnchor, pages_moved_along, read_member_anchors
from docdiff.generators.doxygen.reach import Reach, read_stamp
from docdiff.generators.doxygen.scripts import is_search_data
from docdiff.generators.doxygen.units import PRINTED_OUTPUTS
from docdiff.model.sides import Sides, for_each_side
from docdiff.sources.snapshot import Blob, FileReader

__all__ = [
    "PRINTED_OUTPUTS",
    "MemberAnchor",
    "Outdated",
    "find_leftovers",
    "first_readings",
    "home_of",
    "is_dead_in_any_build",
    "is_for_crawlers",
    "is_generated",
    "lasting_name",
    "outdated_files",
    "pages_moved_along",
    "read_member_anchors",
]


class Outdated(Struct, frozen=True):
    files: frozenset[str] = frozenset()
    """Those that earlier builds wrote, and that the entry pages and the search box of the newest do not lead to."""
    reached: frozenset[str] = frozenset()
    """Those that the newest build leads to."""


def find_leftovers(roots: Sides[str], files: Sides[Mapping[str, Blob]], reader: FileReader) -> Sides[frozenset[str]]:
    """The leftovers of one site on both sides. Only a change that touches one takes reading the whole site."""
    found = leftovers.find_leftovers(for_each_side(lambda side: _below(roots[side], files[side])), reader)
    return for_each_side(lambda side: frozenset(posixpath.join(roots[side], path) for path in found[side]))


def outdated_files(sites: Mapping[str, Mapping[str, Blob]], reader: FileReader) -> Outdated:
    """Return the outdated files of sites, each given by its root and its files. It reads every page."""
    files, reached = set[str](), set[str]()
    for root, own in sites.items():
        site = Reach(_below(root, own), reader)
        files.update(posixpath.join(root, path) for path in leftovers.all_leftovers(site))
        reached.update(posixpath.join(root, path) for path in site.reached if site.reliable)
        reached.update(() if site.reliable else own)
    return Outdated(frozenset(files), frozenset(reached - files))


def is_generated(content: bytes) -> bool:
    """Say whether Doxygen wrote a page, so that only its links and menus lead to other pages."""
    return read_stamp(content).doxygen is not None


def home_of(path: str) -> str:
    """The root of the site that a file would help to tell its leftovers."""
    if is_search_data(path):
        return posixpath.dirname(posixpath.dirname(path))
    return names.site_folder(path.rpartition("/")[0])


@lru_cache(maxsize=2**16)
def lasting_name(path: str) -> str:
    """The path without a number that each build gives out anew, or the folder that follows from that number."""
    name = path.rpartition("/")[2]
    return posixpath.join(home_of(path), name.lstrip("a0123456789")) if names.is_short(name.partition(".")[0]) else path


def _below(root: str, files: Mapping[str, Blob]) -> Mapping[str, Blob]:
    return {path[len(root) + 1 :]: blob for path, blob in files.items()} if root else files
