"""Sphinx's inheritance diagrams. A file's name is a hash of what it draws, and its edges run from base to derived."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from lxml import etree
from msgspec.structs import replace

from docdiff.formats.canvas import Canvas
from docdiff.formats.image_map import read_inlined_map
from docdiff.formats.marks import Marks
from docdiff.formats.markup import guarded
from docdiff.generators.notation import Notation
from docdiff.generators.page_tree import PageTree
from docdiff.generators.python_api.objects import class_at
from docdiff.inventory.graphs import DrawnList
from docdiff.inventory.units import GraphName, GraphUnit, best_suffix
from docdiff.model.graph import Edge, Graph, Node
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Blob

_NAME = r"inheritance-[0-9a-f]{40}"
_FILE = regex(rf"(?:^|/)_images/({_NAME})(\.svg|\.png|\.png\.map)$")
_STEM = regex(_NAME)
_MEANING = GraphName("hierarchy", generated=True, numbered=True, shifts=True)


def is_diagram_file(path: str) -> bool:
    return _FILE.search(path) is not None


def names_diagram(stem: str) -> bool:
    return _STEM.fullmatch(stem) is not None


def diagram_units(files: Mapping[str, Blob]) -> dict[str, GraphUnit]:
    by_stem: dict[str, dict[str, Blob]] = defaultdict(dict)
    for path, blob in files.items():
        if found := _FILE.search(path):
            by_stem[path[: found.end(1)]][found[2]] = blob
    units = (GraphUnit(stem, stem.rpartition("/")[2], _MEANING, own, best_suffix(own)) for stem, own in by_stem.items())
    return {unit.name: unit for unit in units if unit.readable or unit.image}


class DiagramNotation(Notation, frozen=True):
    def node(self, marks: Marks, canvas: Canvas, keep_name: bool = False) -> Node:
        """Read a node. A class of another project may have a link too, which makes it no part of this one."""
        node = super().node(marks, canvas, keep_name)
        return replace(node, label=marks.name or node.label, href=node.href if class_at(node.href or "") else None)

    def edge(self, marks: Marks, first: int, second: int, nodes: Sequence[Node]) -> Edge:
        return Edge(second, first, "plain")


def embedded_diagrams(tree: PageTree) -> tuple[frozenset[str], dict[str, Graph]]:
    """Return the names of the diagrams that a page shows, and the image map of each that is a bitmap."""
    areas = {f"#{each.get('name')}": each for each in tree.root.iter("map")}
    names, maps = set[str](), dict[str, Graph]()
    for element in tree.root.iter("object", "img"):
        if found := _FILE.search(element.get("data") or element.get("src") or ""):
            names.add(found[1])
            if (own := areas.pop(element.get("usemap", ""), None)) is not None:
                graph = guarded(partial(_map_outline, etree.tostring(own, encoding="unicode", with_tail=False)))
                maps |= {found[1]: graph} if isinstance(graph, Graph) else {}
    return frozenset(names), maps


def _map_outline(markup: str) -> Graph:
    """Read a diagram from its map, which has only the classes that have links, and no edges."""
    linked = ((area, class_at(area.href or "")) for area in read_inlined_map(markup).areas)
    nodes = tuple(Node(area.id, name, f"#{name}", area.box()) for area, name in linked if name)
    return Graph("hierarchy", "page", None, nodes, (), edges_known=False, all_nodes=False)


def full_lists(graph: Graph) -> Iterator[DrawnList]:
    """Yield the classes whose bases are all shown. A diagram may be cut off above any class that shows none."""
    yield from (DrawnList(node, "out") for node in sorted({edge.tail for edge in graph.edges}))
