"""Reads a whole Graphviz SVG as a sketch."""

from lxml import etree

from docdiff.formats.canvas import HEAD_LENGTH, read_canvas
from docdiff.formats.marks import Marks
from docdiff.formats.markup import LFS_POINTER, BrokenGraph, parse
from docdiff.formats.sketch import Sketch, check_size
from docdiff.model.limits import MAX_NODES
from docdiff.sources.snapshot import FileContent
from docdiff.sources.text import decode

_NAMESPACE = "{http://www.w3.org/2000/svg}"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
TAGS = {
    namespace + tag: tag
    for tag in ("title", "a", "polygon", "polyline", "path", "ellipse", "text")
    for namespace in (_NAMESPACE, "")
}
_TITLE_TAGS = (f"{_NAMESPACE}title", "title")


def mentions_graphviz(text: str) -> bool:
    return "raphviz version" in text or 'class="graph' in text or 'class="node' in text


def holds_graph(text: str) -> bool:
    """Tell a graph from a picture such as a logo.

    What is no SVG at all may be a damaged graph, and raises BrokenGraph.
    """
    if "svg" not in text and not mentions_graphviz(text):
        raise BrokenGraph("not an SVG" if text.strip() else "an empty file")
    return mentions_graphviz(text)


def svg_damage(content: FileContent) -> str | None:
    """Say what keeps a browser from showing an SVG, if anything does. A browser mends nothing in XML."""
    if not isinstance(content, bytes):
        return None
    text = decode(content).rstrip()
    if not text.endswith("svg>"):
        return (
            "a Git LFS pointer" if text.startswith(LFS_POINTER) else "the file is cut off" if text else "an empty file"
        )
    try:
        etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        return f"not well-formed XML, at line {error.lineno}"
    return None


def check_svg_size(text: str) -> None:
    if len(text) > 20 * MAX_NODES:
        check_size(text.count('class="node'), text.count('class="edge'))


def read_svg(text: str) -> Sketch:
    check_svg_size(text)
    frame, nodes, edges = graph_groups(parse(text))
    if frame is None:
        raise BrokenGraph("holds no Graphviz nodes; an SVG from the cairo renderer has none that can be read")
    title, canvas = _title(frame), read_canvas(text[:HEAD_LENGTH], frame.get("transform", ""))
    node_marks, edge_marks = list(map(_marks, nodes)), list(map(_marks, edges))
    texts = list(frame.iter("{*}text"))
    captions: tuple[str, ...] = ()
    if len(texts) != sum(len(marks.texts) for marks in node_marks + edge_marks):
        owned = {element for group in nodes + edges for element in group.iter("{*}text")}
        captions = tuple(each.text or "" for each in texts if each not in owned)
    return Sketch("svg", graph_title(title), canvas, node_marks, edge_marks, captions)


def graph_title(title: str | None) -> str | None:
    """Return a graph's title, or None for one such as `%3`, which Graphviz gives to an unnamed graph."""
    return title.replace("\xa0", " ") if title and title[0] != "%" else None


def graph_groups(root: etree._Element) -> tuple[etree._Element | None, list[etree._Element], list[etree._Element]]:
    """Return the group that frames the graph, and those of its nodes and edges, in the file's order."""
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
        elif tag == "a":
            marks.href = marks.href or element.get(_XLINK_HREF) or element.get("href")
        elif tag is not None and tag != "title":
            marks.add_shape(tag, element.get)
    return marks
