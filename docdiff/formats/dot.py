"""A dot file to the marks that Graphviz would draw for it, so that it reads the same as its SVG. It has no layout."""

import re
from collections.abc import Mapping

from docdiff.formats.canvas import Canvas
from docdiff.formats.dot_source import Attributes, DotEdge, parse_dot, unquoted
from docdiff.formats.entities import unescape
from docdiff.formats.marks import Marks
from docdiff.formats.markup import STRAY_BYTE
from docdiff.formats.sketch import Sketch
from docdiff.model.patterns import regex

Compartments = list[list[list[str]]]
"""The parts of a label between its rules: rows of cells."""

_ROW_HEIGHT = 10
_EDGE_LENGTH = 100
_DASHES = {"dashed": "5,2", "dotted": "1,5"}
_CORNERS = {"normal": 4, "empty": 4, "inv": 4, "diamond": 5, "box": 5, "dot": 2, "vee": 9, "open": 9, "crow": 9}
_EDGE_LABELS = ("label", "xlabel", "headlabel", "taillabel")
_PIECE = regex(r"\\.|<[^<>]*>|[{}|]|[^\\<{}|]+|.", re.DOTALL)
_TAG_NAME = regex(r"<\s*(/?\w*)")
_ENTITY = regex(r"&#?\w{1,10};")


class _Unplaced(Canvas, frozen=True):
    def place(self, box: object) -> None:
        return None


def read_dot(text: str) -> Sketch:
    # The backslash that stands before a stray byte would read as an escape.
    graph = parse_dot(STRAY_BYTE.sub("\ufffd", text))
    nodes = [
        _node(number, name, attributes, graph.name)
        for number, (name, attributes) in enumerate(graph.nodes.items(), 1)
        if "invis" not in attributes.get("style", "")
    ]
    edges = [_edge(each, graph.directed) for each in graph.edges if "invis" not in each.attributes.get("style", "")]
    captions = tuple(line for label in graph.labels for line in _lines(label, {"G": graph.name}))
    return Sketch("dot", _without_entities(graph.name) or None, _Unplaced(), nodes, edges, captions)


def _value(attributes: Attributes, *names: str) -> str:
    return next((unquoted(attributes[name]) for name in names if name in attributes), "")


def _node(number: int, name: str, attributes: Attributes, graph_name: str) -> Marks:
    marks = Marks(_value(attributes, "id") or f"node{number}", name, _value(attributes, "URL", "href") or None)
    marks.fill = _value(attributes, "fillcolor") or None
    marks.strokes = [_value(attributes, "color") or "black"]
    is_record = _value(attributes, "shape").lower() in ("record", "mrecord")
    y = 0
    for index, rows in enumerate(
        _compartments(attributes.get("label", r"\N"), {"N": name, "G": graph_name}, is_record)
    ):
        if index:
            marks.lines.append(f"0,{y + 1} 1,{y + 1}")
        for cells in rows:
            y += _ROW_HEIGHT
            marks.texts += [(cell, "0", str(y)) for cell in cells if cell]
    return marks


def _edge(edge: DotEdge, directed: bool) -> Marks:
    attributes = edge.attributes
    ports = _value(attributes, "tailport"), _value(attributes, "headport")
    ends = (f"{name}:{port}" if port else name for name, port in zip((edge.tail, edge.head), ports, strict=True))
    marks = Marks(name=("->" if directed else "--").join(ends), paths=[f"0,0 0,{_EDGE_LENGTH}"])
    marks.strokes = [_value(attributes, "color") or "black"]
    marks.dashes = next((dashes for style, dashes in _DASHES.items() if style in attributes.get("style", "")), None)
    direction = _value(attributes, "dir") or ("forward" if directed else "none")
    for end, drawn_when, y in (("arrowtail", "back", 0), ("arrowhead", "forward", _EDGE_LENGTH)):
        shape = _value(attributes, end) or "normal"
        if direction in (drawn_when, "both") and shape != "none":
            corners = next((count for name, count in _CORNERS.items() if shape.endswith(name)), 6)
            marks.polygons.append(" ".join([f"0,{y}"] * corners))
    names = {"T": edge.tail, "H": edge.head, "E": marks.name}
    marks.texts = [(line, "0", "0") for key in _EDGE_LABELS for line in _lines(attributes.get(key, ""), names)]
    return marks


def _lines(label: str, names: Mapping[str, str]) -> list[str]:
    return [cell for rows in _compartments(label, names, is_record=False) for cells in rows for cell in cells if cell]


def _compartments(label: str, names: Mapping[str, str], is_record: bool) -> Compartments:
    """`names` are what escapes such as `\\N` stand for."""
    is_markup = label.startswith("<")
    parts: Compartments = [[[""]]]
    for piece in _PIECE.findall(label[1:-1] if is_markup else unquoted(label)):
        rows, is_tag = parts[-1], piece[0] == "<" and len(piece) > 1 and (is_markup or is_record)
        tag = found[1].lower() if is_tag and is_markup and (found := _TAG_NAME.match(piece)) else None
        if (piece == "|" and is_record) or (tag == "/tr" and len(parts) == 1):
            parts.append([[""]])
        elif tag in ("br", "/tr") or (piece in (r"\n", r"\l", r"\r", "\n") and not is_markup):
            rows.append([""])
        elif tag == "/td":
            rows[-1].append("")
        elif piece[0] == "\\" and not is_markup:
            rows[-1][-1] += names.get(piece[1:], piece[1:])
        elif not is_tag and not (is_record and piece in "{}"):
            rows[-1][-1] += _without_entities(piece)
    return [[[cell if cell.strip() else "" for cell in cells] for cells in rows] for rows in parts]


def _without_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)
