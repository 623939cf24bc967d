"""Doxygen cuts a file name of 128 characters or more, and ends it with the MD5 of the whole name.

That takes away the ending which says what a graph is. The graph's title gives it back, and the hash proves it.
"""

from collections.abc import Iterator

from docdiff.generators.doxygen.names import KEPT_OF_LONG_NAME, SUFFIXES, escape, graph_name, is_hashed, shortened
from docdiff.inventory.units import GraphName

_GENERIC_MARKS = ("-g", *(f"-{count}-g" for count in range(1, 10)))
"""Some versions add one of these to the name of a generic type in C#."""
_LONGEST_TITLE = 2000


def titled_graph_name(stem: str, title: str | None) -> GraphName:
    """Return what a graph's name says, once its title is known."""
    if title and len(title) <= _LONGEST_TITLE and is_hashed(stem):
        start = stem[:KEPT_OF_LONG_NAME]
        for owner in (start + rest for name in _escaped_names(title) for rest in _rests(start, name)):
            for suffix, kind in SUFFIXES:
                if shortened(owner + suffix) == stem:
                    return GraphName(kind, shortened(owner), shortened(owner), generated=True)
    return graph_name(stem)


def _escaped_names(title: str) -> Iterator[str]:
    """Yield the ways in which the name of a page may end, if it documents what has this title."""
    bare = title.partition("<")[0].strip()
    for keeps_case in (True, False):
        for name in dict.fromkeys((bare, title, bare.replace(".", "::"), title.rpartition("/")[2])):
            yield escape(name, keeps_case)
        if bare != title:
            yield from (escape(bare.replace(".", "::"), keeps_case) + mark for mark in _GENERIC_MARKS)


def _rests(start: str, name: str) -> Iterator[str]:
    """Yield what may have followed the cut.

    A title can leave out the scope, so any part of it may lie before the cut.
    """
    return (name[kept:] for kept in range(min(len(name), len(start)), -1, -1) if start.endswith(name[:kept]))
