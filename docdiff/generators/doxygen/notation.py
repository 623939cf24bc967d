"""Tells what the colours, arrows and node names of Doxygen's graphs mean."""

from collections.abc import Sequence
from functools import cache, lru_cache

from docdiff.formats.marks import Marks, numbers
from docdiff.generators.doxygen.labels import is_uml_box, read_edge_label, read_label
from docdiff.generators.doxygen.names import looks_like_source_file
from docdiff.generators.notation import Notation, line_style, sorts_later
from docdiff.model.graph import FAMILIES, UNROOTED, Edge, EdgeStyle, GraphKind, Node
from docdiff.model.patterns import regex

ROOT_IDS = ("node1", "Node000001")
DRAWN_BACKWARDS: frozenset[GraphKind] = frozenset(
    {"included-by", "caller", "inheritance", "collaboration", "class", "hierarchy"}
)
"""The arrows of these kinds run against their titles."""
UNSTYLED: frozenset[GraphKind | None] = frozenset({"include", "included-by", "call", "caller"})
"""The edges of these kinds say nothing beyond their titles."""
NUMBERED_NODE = regex(r"Node\d+")
NODE_NAME = regex(r"Node\d+|dir_[0-9a-f]+")
TRUNCATED_BORDERS = frozenset({"red", "#ff0000", "orangered", "#ff4500"})
TRUNCATED_FILL = "#fff0f0"
NO_BORDER = frozenset({"none", "transparent"})
ROOT_FILLS = frozenset({"#bfbfbf", "#999999", "grey75", "grey60", "black", "#000000"})
_KINDS_BY_TITLE: dict[str | None, GraphKind] = {"Graphical Class Hierarchy": "hierarchy", "Graph Legend": "legend"}
_STYLES: dict[str, EdgeStyle] = {
    "darkgreen": "protected",
    "#006400": "protected",
    "#8b1a1a": "private",
    "firebrick4": "private",
    "#9a32cd": "usage",
    "darkorchid3": "usage",
    "#404040": "usage",
    "orange": "template",
    "#ffa500": "template",
}


class DoxygenNotation(Notation, frozen=True):
    @property
    def names_matter(self) -> bool:
        return self.kind == "directory"

    def label(self, marks: Marks) -> tuple[str, tuple[str, ...]]:
        return read_label(marks)

    def has_compartments(self, marks: Marks) -> bool:
        return is_uml_box(marks)

    def is_truncated(self, marks: Marks) -> bool | None:
        if is_truncated(marks):
            return True
        # Only its border marks an undocumented class, and DOT_NODE_ATTR can take that away.
        return None if FAMILIES[self.kind] == "class" and NO_BORDER.issuperset(marks.strokes) else False

    def edge(self, marks: Marks, first: int, second: int, nodes: Sequence[Node]) -> Edge:
        kind = self.kind
        if kind in DRAWN_BACKWARDS:
            first, second = second, first
        if kind in UNSTYLED:
            return plain_edge(first, second)
        if FAMILIES[kind] == "class":
            return Edge(first, second, _class_edge_style(marks), read_edge_label(marks))
        if kind == "group":
            turned = sorts_later(nodes[first], nodes[second]) if marks.dashes else True
        else:
            turned = kind == "legend" and _points_back(marks)
        return Edge(*((second, first) if turned else (first, second)), line_style(marks), marks.edge_label())

    def root(self, nodes: Sequence[Marks]) -> int | None:
        if self.kind in UNROOTED:
            return None
        unlinked = [(index, node) for index, node in enumerate(nodes) if node.href is None or self.kind == "group"]
        filled = next((index for index, node in unlinked if node.fill in ROOT_FILLS), None)
        return filled if filled is not None else next((i for i, node in unlinked if node.id in ROOT_IDS), None)


@cache
def notation_of(kind: GraphKind) -> Notation:
    return Notation() if kind == "plain" else DoxygenNotation(kind)


@lru_cache(maxsize=2**16)
def plain_edge(tail: int, head: int) -> Edge:
    """Return an edge without a style. Equal ones are shared, because a site holds millions of them."""
    return Edge(tail, head, "plain")


def is_truncated(marks: Marks) -> bool:
    return marks.fill == TRUNCATED_FILL or not TRUNCATED_BORDERS.isdisjoint(marks.strokes)


def kind_from_marks(title: str | None, nodes: Sequence[Marks], edges: Sequence[Marks]) -> GraphKind:
    """Return the kind of a graph whose file name does not tell, as under SHORT_NAMES or for a renamed copy."""
    names = [node.name for node in nodes if node.name]
    if names and all(name.startswith("dir_") for name in names):
        return "directory"
    if not all(map(NUMBERED_NODE.fullmatch, names)):
        return "plain"
    return _KINDS_BY_TITLE.get(title) or _kind_from_drawing(title, nodes, edges)


def _kind_from_drawing(title: str | None, nodes: Sequence[Marks], edges: Sequence[Marks]) -> GraphKind:
    root = next((node for node in nodes if node.fill in ROOT_FILLS and node.href is None), None)
    if root and not edges and is_uml_box(root):
        return "class"  # Only UML_LOOK draws a root alone.
    drawn = [edge for edge in edges if edge.paths and _arrowheads(edge)]
    if not drawn or (root is None and any(node.id in ROOT_IDS and node.fill for node in nodes)):
        return "plain"
    if any(edge.strokes[0] in ("black", "#000000") for edge in drawn):
        return "group" if root else "plain"
    return _kind_from_arrows(nodes, drawn) or _kind_from_labels(title, nodes, drawn, root)


def _kind_from_arrows(nodes: Sequence[Marks], drawn: Sequence[Marks]) -> GraphKind | None:
    """Return the kind that the style and direction of the edges show, or None if they leave it open."""
    styles = {_painted_style(edge) for edge in drawn}
    if "usage" in styles or (any(map(_has_diamond, drawn)) and any(map(is_uml_box, nodes))):
        return "collaboration"
    backwards = styles != {"plain"} or _points_back(drawn[0])
    if any("#" in node.href for node in nodes if node.href):
        return "caller" if backwards else "call"
    return None if backwards else "include"


def _kind_from_labels(
    title: str | None, nodes: Sequence[Marks], drawn: Sequence[Marks], root: Marks | None
) -> GraphKind:
    """Tell a graph of the files that include one from a graph of classes. The arrows of both point backwards."""
    labels = (read_label(node)[0] for node in nodes if not is_uml_box(node))
    if any(map(looks_like_source_file, (title or "", *labels))):
        return "included-by"
    has_derived = root and any(edge.name.startswith(f"{root.name}->") for edge in drawn)
    return "inheritance" if has_derived else "class"


def _class_edge_style(marks: Marks) -> EdgeStyle | None:
    if not marks.paths:
        return None
    if (style := _painted_style(marks)) != "plain":
        return style
    if not _arrowheads(marks):
        return None
    # UML_LOOK gives a member the colour of a base. The shape of an arrowhead is a setting, but not its place.
    return "plain" if _points_back(marks) else "usage"


def _painted_style(edge: Marks) -> EdgeStyle:
    """Return the style that an edge's colour, dashes and label show."""
    if style := _STYLES.get(edge.strokes[0]):
        return style
    if edge.dashes or read_edge_label(edge).startswith("<"):
        return "template"
    return "usage" if edge.texts else "plain"


def _has_diamond(edge: Marks) -> bool:
    return any(points.count(",") == 5 for points in edge.polygons)


def _arrowheads(edge: Marks) -> list[str]:
    return edge.polygons + edge.ellipses + edge.lines


def _points_back(edge: Marks) -> bool:
    """Tell whether an edge has an arrowhead, of whatever shape, at the start of its curve."""
    return _has_head_at_start(edge.paths[0] if edge.paths else "", *_arrowheads(edge))


@lru_cache(maxsize=2**12)
def _has_head_at_start(path: str, *heads: str) -> bool:
    """Tell whether a head lies nearer the curve's start. It is cached, since some graphs are asked twice."""
    curve = numbers(path)
    start, end = complex(*curve[:2]), complex(*curve[-2:])
    centres = [complex(sum(head[::2]), sum(head[1::2])) * 2 / len(head) for head in map(numbers, heads) if head[1:]]
    return any(abs(centre - start) < abs(centre - end) for centre in centres)
