"""Spares the parsing of a graph that differs from one just read in nothing but the pages that it links to.

When Doxygen gives out its numbers anew, that is true of nearly every graph, and its earlier self is a near neighbour.
"""

from collections import OrderedDict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from docdiff.model.digest import digest
from docdiff.model.graph import Graph
from docdiff.model.patterns import regex

_LINKED_PAGE = regex(r' xlink:href="([\w./-]++)(?=["#])')
_REMEMBERED = 4096
_recent: OrderedDict[bytes, tuple[Graph, Sequence[str]]] = OrderedDict()


def read_or_relink(text: str, kind: str | None, read: Callable[[], Graph]) -> Graph:
    """Return a recent graph that differs only in its links, relinked, or else call `read` to parse the text.

    `kind` is all that the file's name adds to the text.
    """
    parts = _LINKED_PAGE.split(text)
    pages = parts[1::2]
    key = digest("\0".join([kind or "", *parts[::2]]))
    if known := _recent.get(key):
        graph, old_pages = known
        successors = dict(zip(old_pages, pages, strict=False))
        if [successors.get(page) for page in old_pages] == pages:
            return _relinked(graph, successors) if old_pages != pages else graph
    graph = read()
    _recent[key] = graph, pages
    if len(_recent) > _REMEMBERED:
        _recent.popitem(last=False)
    return graph


def _relinked(graph: Graph, successors: dict[str, str]) -> Graph:
    def relinked(href: str) -> str:
        page, mark, anchor = href.partition("#")
        return successors.get(page, page) + mark + anchor

    return replace(graph, nodes=tuple(replace(n, href=relinked(n.href)) if n.href else n for n in graph.nodes))
