"""Finds the pages that belong to one of Doxygen's pages, and so move along with it."""

from collections.abc import Iterator, Mapping

from docdiff.formats.table import is_page, stem_of
from docdiff.generators.doxygen import names
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob

_PART = regex(r"(.+?)(-members|_source|_g?a[0-9a-f]{32})?")


def pages_moved_along(
    moves: Mapping[str, str], files: Sides[Mapping[str, Blob]]
) -> Iterator[tuple[str, str, str | None]]:
    """Yield the old and new path of each list of members, listing and member's page, and the page that it follows.

    One that only changed its folder, as under CREATE_SUBDIRS, follows none.
    """
    now = {_identity(path): path for path in files.after if is_page(path)}
    leaders = {(_identity(old)[0], names.documented_page(stem_of(old))): old for old in moves}
    for old in filter(is_page, files.before):
        root, name = _identity(old)
        part = _PART.fullmatch(name)
        if not part or old in moves or names.is_short(name):
            continue
        if part[2] and (leader := leaders.get((root, part[1]))):
            new_root, new_name = _identity(moves[leader])
            new_name = names.documented_page(new_name)
            # A member's own page is named after its anchor, which may have changed too.
            own_part = now.get((new_root, new_name + part[2]))
            yield old, own_part or moves[leader], leader
        elif old not in files.after and (new := now.get((root, name))):
            yield old, new, None


def _identity(path: str) -> tuple[str, str]:
    """Return a page's site and its base name, which is unique in that site."""
    return names.site_folder(path.rpartition("/")[0]), stem_of(path)
