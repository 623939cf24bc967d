"""Turns a dot file into the marks that Graphviz would draw, without a layout, so that it reads the same as its SVG."""

from collections.abc import Iterator

from docdiff.formats.canvas import Canvas
from docdiff.formats.dot_labels import Labels, without_entities
from docdiff.formats.dot_source import Attributes, DotEdge, DotGraph, Subgraph, parse_dot
from docdiff.formats.marks import Marks
from docdiff.formats.markup import STRAY_BYTE
from docdiff.formats.sketch import Sketch

_ROW_HEIGHT = 10
_EDGE_LENGTH = 100
_DASHES = {"dashed": "5,2", "dotted": "1,5"}
_CORNERS = {"normal": 4, "empty": 4, "inv": 4, "diamond": 5, "box": 5, "dot": 2, "vee": 9, "open": 9, "crow": 9}
_EDGE_LABELS = ("label", "xlabel", "headlabel", "taillabel")
DRAWN_ATTRIBUTES = frozenset(
    {*_EDGE_LABELS, "id", "URL", "href", "style", "color", "fillcolor", "shape", "cluster"}
    | {"dir", "arrowhead", "arrowtail", "headport", "tailport"}
)


class _Unplaced(Canvas, frozen=True):
    def place(self, box: object) -> None:
        return None


def read_dot(text: str) -> Sketch:
    # The backslash that stands before a stray byte would read as an escape.
    graph = parse_dot(STRAY_BYTE.sub("\ufffd", text), DRAWN_ATTRIBUTES)
    labels = Labels()
    nodes = [
        _node(number, name, attributes, graph, labels)
        for number, (name, attributes) in enumerate(graph.nodes.items(), 1)
        if _is_drawn(attributes, labels)
    ]
    edges = [_edge(edge, graph, labels) for edge in graph.edges if _is_drawn(edge.attributes, labels)]
    captions = tuple(
        line
        for part in (graph.top, *_clusters(graph.top, labels))
        for line in labels.lines(part.attributes.get("label", ""), {"G": part.name})
    )
    return Sketch("dot", without_entities(graph.top.name) or None, _Unplaced(), nodes, edges, captions)


def _is_drawn(attributes: Attributes, labels: Labels) -> bool:
    """Return whether a node, edge or cluster is visible, and count its attributes against the limit on text."""
    labels.count("".join(value for name, value in attributes.items() if name not in _EDGE_LABELS))
    return "invis" not in attributes.get("style", "")


def _clusters(top: Subgraph, labels: Labels) -> Iterator[Subgraph]:
    """Yield the clusters that Graphviz draws, which are the visible ones that hold a node."""
    for part in top.walk():
        is_cluster = part.name[:7].lower() == "cluster" or part.attributes.get("cluster") in ("true", "yes")
        if (
            part is not top
            and is_cluster
            and _is_drawn(part.attributes, labels)
            and any(each.nodes for each in part.walk())
        ):
            yield part


def _node(number: int, name: str, attributes: Attributes, graph: DotGraph, labels: Labels) -> Marks:
    names = {"N": name, "G": graph.top.name}
    link = labels.expanded(attributes.get("href") or attributes.get("URL", ""), names)
    marks = Marks(labels.expanded(attributes.get("id", ""), names) or f"node{number}", name, link or None)
    marks.fill = attributes.get("fillcolor") or None
    marks.strokes = [attributes.get("color") or "black"]
    shape, y = attributes.get("shape", "").lower(), 0
    label = "" if shape == "point" else attributes.get("label", r"\N")
    parts = labels.compartments(label, names, is_record=shape in ("record", "mrecord"))
    parts[-1] += [[line] for line in labels.lines(attributes.get("xlabel", ""), names)]
    for index, rows in enumerate(parts):
        if index:
            marks.lines.append(f"0,{y + 1} 1,{y + 1}")
        for cells in rows:
            y += _ROW_HEIGHT
            marks.texts += [(cell, "0", str(y)) for cell in cells if cell]
    return marks


def _edge(edge: DotEdge, graph: DotGraph, labels: Labels) -> Marks:
    attributes = edge.attributes
    ports = attributes.get("tailport"), attributes.get("headport")
    ends = (f"{name}:{port}" if port else name for name, port in zip((edge.tail, edge.head), ports, strict=True))
    marks = Marks(name=labels.count(("->" if graph.directed else "--").join(ends)), paths=[f"0,0 0,{_EDGE_LENGTH}"])
    marks.strokes = [attributes.get("color") or "black"]
    marks.dashes = next((dashes for style, dashes in _DASHES.items() if style in attributes.get("style", "")), None)
    direction = attributes.get("dir") or ("forward" if graph.directed else "none")
    for end, drawn_when, y in (("arrowtail", "back", 0), ("arrowhead", "forward", _EDGE_LENGTH)):
        shape = attributes.get(end) or "normal"
        if direction in (drawn_when, "both") and shape != "none":
            corners = next((count for name, count in _CORNERS.items() if shape.endswith(name)), 6)
            marks.polygons.append(" ".join([f"0,{y}"] * corners))
    names = {"T": edge.tail, "H": edge.head, "E": marks.name, "G": graph.top.name}
    lines = (line for key in _EDGE_LABELS if key in attributes for line in labels.lines(attributes[key], names))
    marks.texts = [(line, "0", "0") for line in lines]
    return marks
