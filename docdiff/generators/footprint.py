"""Which files of a site can show the same thing, in any build, as far as their names tell."""

from docdiff.formats.table import GRAPH_SUFFIXES, UNZOOMED_SVG, split_suffix, stem_of
from docdiff.generators.doxygen.names import LISTING, graph_name, is_short


def files_of_page(path: str) -> set[str] | None:
    """Return the paths of a page and its listing, or None if it may have had any other name."""
    if is_short(stem_of(path)):
        return None
    stem, suffix = split_suffix(path)
    plain = stem.removesuffix(LISTING)
    return {plain + suffix, plain + LISTING + suffix}


def files_of_graph(path: str) -> set[str] | None:
    """Return the paths of a graph's pictures, map and checksum, or None if it may have had any other name.

    A numbered part of the class hierarchy has none of its own, as it only repeats the graphs of its classes.
    """
    name = graph_name(stem_of(path))
    if name.numbered:
        return None
    return set() if name.shifts else {split_suffix(path)[0] + suffix for suffix in (*GRAPH_SUFFIXES, UNZOOMED_SVG)}


def page_of_call_graph(path: str) -> str | None:
    """Return the page for which a call or caller graph is drawn, or None for any other file."""
    name = graph_name(stem_of(path))
    return name.page if name.kind in ("call", "caller") else None
