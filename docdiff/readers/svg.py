"""A whole Graphviz SVG to its outline."""

from lxml import etree
from msgspec.structs import replace

from docdiff.model.graph import Graph, GraphKind
from docdiff.model.limits import MAX_NODES
from docdiff.readers.assemble import UNSTYLED, Canvas, assemble, check_size, read_canvas
from docdiff.readers.marks import Marks, ellipse_corners
from docdiff.readers.markup import BrokenGraph, parse
from docdiff.readers.svg_shortcut import split_rigid

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
TAGS = {
    namespace + tag: tag
    for tag in ("title", "a", "polygon", "polyline", "path", "ellipse", "text")
    for namespace in (_NAMESPACE, "")
}
_TITLE_TAGS = (f"{_NAMESPACE}title", "title")
HEAD_LENGTH = 12_000
"""Enough for all that Graphviz and Doxygen write before the first node."""


def mentions_graphviz(text: str) -> bool:
    return "raphviz version" in text or 'class="graph' in text or 'class="node' in text


def read_svg(text: str, kind: GraphKind | None) -> Graph:
    if len(text) > 20 * MAX_NODES:
        check_size(text.count('class="node'), text.count('class="edge'))
    return (kind in UNSTYLED and kind and _by_shortcut(text, kind)) or read_by_parser(text, kind)


def read_by_parser(text: str, kind: GraphKind | None) -> Graph:
    frame, node_groups, edge_groups = graph_groups(parse(text))
    if frame is None:
        raise BrokenGraph("holds no Graphviz nodes; an SVG from the cairo renderer has none that can be read")
    nodes = [_marks(group) for group in node_groups]
    if any(not node.name for node in nodes) and kind is not None:
        raise BrokenGraph("a node has no title; the file was probably minified")
    graph = assemble(kind, *_describe(frame, text), nodes, [_marks(group) for group in edge_groups])
    if graph.kind != "plain":
        return graph
    owned = {element for group in node_groups + edge_groups for element in group.iter("{*}text")}
    return replace(graph, captions=tuple(each.text or "" for each in frame.iter("{*}text") if each not in owned))


def _by_shortcut(text: str, kind: GraphKind) -> Graph | None:
    if (rigid := split_rigid(text)) is None:
        return None
    try:
        frame, more_nodes, more_edges = graph_groups(parse(rigid.frame))
    except BrokenGraph:
        return None  # The parser then says where in the whole file.
    return None if frame is None or more_nodes or more_edges else rigid.assemble(kind, *_describe(frame, text))


def _describe(frame: etree._Element, text: str) -> tuple[str | None, Canvas]:
    title = _title(frame)
    # An unnamed graph is given a title such as %3.
    return title if title and title[0] != "%" else None, read_canvas(text[:HEAD_LENGTH], frame.get("transform", ""))


def graph_groups(root: etree._Element) -> tuple[etree._Element | None, list[etree._Element], list[etree._Element]]:
    """The group that frames the graph, and those of its nodes and edges, in the file's order."""
    frame, nodes, edges = None, [], []
    for group in root.iter(f"{_NAMESPACE}g", "g"):
        classes = group.get("class")
        if classes is None and frame is not None:
            continue
        role = classes and classes.partition(" ")[0]
        if role == "edge":
            edges.append(group)
        elif role == "node":
            nodes.append(group)
        elif frame is None and (role == "graph" or group.get("id") == "viewport"):
            frame = group
    return frame, nodes, edges


def _title(group: etree._Element) -> str | None:
    try:
        first = group[0]
    except IndexError:
        return None
    return (first.text or "").replace("\xa0", " ") if first.tag in _TITLE_TAGS else None


def _marks(group: etree._Element) -> Marks:
    marks = Marks(group.get("id", ""), _title(group) or "")
    for element in group.iterdescendants():
        tag = TAGS.get(element.tag)
        if tag == "text":
            text = "".join(map(str, element.itertext())) if len(element) else element.text or ""
            marks.texts.append((text, element.get("x", "0"), element.get("y", "0")))
        elif tag == "polygon":
            marks.polygons.append(element.get("points", ""))
            marks.strokes.append(element.get("stroke", ""))
            marks.fill = marks.fill or element.get("fill")
        elif tag == "a":
            marks.href = marks.href or element.get(_XLINK_HREF) or element.get("href")
        elif tag == "path":
            marks.paths.append(element.get("d", ""))
            marks.strokes.append(element.get("stroke", ""))
            marks.dashes = marks.dashes or element.get("stroke-dasharray")
        elif tag == "polyline":
            marks.lines.append(element.get("points", ""))
        elif tag == "ellipse":
            marks.ellipses.append(ellipse_corners(*(element.get(name, "0") for name in ("cx", "cy", "rx", "ry"))))
    return marks
