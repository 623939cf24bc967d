"""Tells what one Doxygen build shows of the way that it was made."""

from collections.abc import Callable, Sequence
from itertools import islice

from docdiff.formats.table import SVG
from docdiff.generators.doxygen.graph_lists import is_lone_root
from docdiff.generators.doxygen.names import subject_at
from docdiff.generators.doxygen.pages.head import INCLUDES
from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import Extent
from docdiff.inventory.traits import BuildTraits
from docdiff.inventory.units import Catalog, PageUnit
from docdiff.model.finding import RelationKind
from docdiff.model.graph import FAMILIES, UNROOTED, Graph

_DEFAULT_NODE_LIMIT = 50
_SAMPLE, _BATCH = 40, 8
"""A kind of list that none of so many pages shows is taken to be switched off, so that an empty one proves nothing."""


def build_traits(contents: Contents, version: str | None) -> BuildTraits:
    catalog = contents.catalog
    graphs = [outline for outline in contents.outlines.values() if isinstance(outline, Graph)]
    kinds = {unit.meaning.kind for unit in catalog.graphs.values()}
    draws_bases = _draws_bases(catalog, graphs)
    has_bases = "hierarchy" in catalog.main_pages
    shows_bases = not (catalog.complete and has_bases) or bool(kinds & {None, "inheritance"})
    listed: dict[RelationKind, bool] = {
        "includes": catalog.has_pages and _lists_includes(contents),
        "inherits": catalog.has_pages and not draws_bases and (shows_bases or _states_bases(contents)),
    }
    return BuildTraits(
        version,
        listed=frozenset(kind for kind in listed if listed[kind]),
        drawn=frozenset(["inherits"] if draws_bases else []),
        undrawn=frozenset(["inherits"] if has_bases and "inheritance" not in kinds else []),
        node_limit=_node_limit([graph for graph in graphs if graph.kind not in UNROOTED]),
    )


def _draws_bases(catalog: Catalog, graphs: Sequence[Graph]) -> bool:
    """Tell whether the build has graphs of classes whose edges can be read."""
    return any(FAMILIES[graph.kind] == "class" and graph.edges_known for graph in graphs) or any(
        unit.meaning.kind == "inheritance" and unit.suffix == SVG for unit in catalog.graphs.values()
    )


def _lists_includes(contents: Contents) -> bool:
    def shown(pages: Sequence[PageUnit]) -> bool:
        return any(INCLUDES in head.features for head in contents.read_heads(pages))

    return shown(list(contents.heads)) or _any_in_sample(contents, "file", shown)


def _states_bases(contents: Contents) -> bool:
    def shown(pages: Sequence[PageUnit]) -> bool:
        lists = (fragment.relations for fragment in contents.read_fragments(pages))
        return any(each and each.extent >= Extent.LINKED for each in lists)

    return _any_in_sample(contents, "class", shown)


def _any_in_sample(contents: Contents, role: str, shown: Callable[[Sequence[PageUnit]], bool]) -> bool:
    """Tell whether any of a few pages with this role shows something. The changed pages are asked first."""
    pages = dict.fromkeys([*contents.changed_pages, *contents.catalog.pages.values()])
    roles = ((page, head.role if (head := contents.heads.get(page)) else subject_at(page.link).role) for page in pages)
    sample = list(islice((page for page, own in roles if own in (role, "numbered") and not page.is_listing), _SAMPLE))
    return any(shown(sample[start : start + _BATCH]) for start in range(0, len(sample), _BATCH))


def _node_limit(graphs: Sequence[Graph]) -> int:
    """Return the least that DOT_GRAPH_MAX_NODES can be, if truncation shows that it matters, or else its default."""
    largest = max((len(graph.nodes) for graph in graphs), default=0)
    truncated = any(node.truncated for graph in graphs for node in graph.nodes) or any(map(is_lone_root, graphs))
    return largest if truncated else max(largest, _DEFAULT_NODE_LIMIT)
