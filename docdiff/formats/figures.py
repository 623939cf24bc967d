"""Reads the figures of a Graphviz SVG. Only numbers, text and colours of a known form come through."""

import math
from collections.abc import Iterable, Iterator

from lxml import etree
from msgspec import Struct

from docdiff.formats.canvas import HEAD_LENGTH, Canvas, read_canvas
from docdiff.formats.marks import ellipse_corners, numbers
from docdiff.formats.markup import BrokenGraph, parse
from docdiff.formats.svg import TAGS, graph_groups
from docdiff.model.drawing import Figure, Shape, Text
from docdiff.model.graph import Graph
from docdiff.model.patterns import regex

_COLOUR = regex(r"#(?:[0-9a-fA-F]{3}){1,2}|[a-z]{3,24}")
_UNKNOWN_FILL, _UNKNOWN_INK = "#eeeeee", "black"
_BEZIERS = regex(r"[-\d.,\s]+C[-\d.,\sC]+")
_FARTHEST = 1e9
_LONGEST_TEXT = 1000


class Figures(Struct, frozen=True):
    """Holds the look of a graph's backdrop, nodes and edges, in the order of its outline."""

    backdrop: Figure
    nodes: list[Figure]
    edges: list[Figure]


def read_figures(text: str, outline: Graph) -> Figures | None:
    """Return the figures of an SVG, or None if the file is not a picture of this outline."""
    try:
        frame, nodes, edges = graph_groups(parse(text))
        if frame is None or len(nodes) > len(outline.nodes) or len(edges) != len(outline.edges):
            return None
        canvas = read_canvas(text[:HEAD_LENGTH], frame.get("transform", ""))
        # The outline ends with the invisible nodes, which the file leaves out.
        invisible = [Figure()] * (len(outline.nodes) - len(nodes))
        return Figures(
            _figure(_backdrop(frame), canvas),
            [_figure(group.iterdescendants(), canvas) for group in nodes] + invisible,
            [_figure(group.iterdescendants(), canvas) for group in edges],
        )
    except (BrokenGraph, ValueError, OverflowError):
        return None


def is_sane(values: Iterable[float]) -> bool:
    """Tell whether coordinates are finite, and small enough for a browser to draw."""
    return math.hypot(*values) < _FARTHEST


def _backdrop(frame: etree._Element) -> Iterator[etree._Element]:
    """Yield the elements of clusters and captions. The background is left out, as the report has its own."""
    for child in frame:
        if TAGS.get(child.tag) == "text":
            yield child
        elif "cluster" in (child.get("class") or "").split():
            yield from child.iterdescendants()


def _figure(elements: Iterable[etree._Element], canvas: Canvas) -> Figure:
    shapes: list[Shape] = []
    texts = []
    for element in elements:
        tag = TAGS.get(element.tag)
        if tag == "text":
            texts.append(_text(element, canvas))
        elif tag in ("polygon", "polyline", "path", "ellipse"):
            shapes += _shapes(element, tag, canvas)
    return Figure(tuple(shapes), tuple(text for text in texts if text.text.strip()))


def _shapes(element: etree._Element, tag: str, canvas: Canvas) -> Iterator[Shape]:
    get = element.get
    paint = (
        _colour(get("fill", "none"), _UNKNOWN_FILL),
        _colour(get("stroke", "none"), _UNKNOWN_INK),
        get("stroke-dasharray") is not None,
        _length(get("stroke-width", "1"), canvas, most=8),
    )
    if tag == "path":
        for part in get("d", "").split("M"):
            if _BEZIERS.fullmatch(part) and len(points := _place(part.replace("C", " "), canvas)) % 6 == 2:
                yield Shape("curve", points, *paint)
    elif tag == "ellipse":
        corners = ellipse_corners(*(get(name, "0") for name in ("cx", "cy", "rx", "ry")))
        yield Shape("ellipse", _place(corners, canvas), *paint)
    elif points := _place(get("points", ""), canvas):
        yield Shape("polygon" if tag == "polygon" else "polyline", points, *paint)


def _text(element: etree._Element, canvas: Canvas) -> Text:
    get = element.get
    x, y = _place(f"{get('x', '0')} {get('y', '0')}", canvas)
    family, anchor = get("font-family", "").lower(), get("text-anchor")
    traits = {
        "serif": "times" in family or ("serif" in family and "sans" not in family),
        "mono": "mono" in family or "courier" in family,
        "bold": get("font-weight") == "bold",
        "italic": get("font-style") == "italic",
    }
    return Text(
        "".join(map(str, element.itertext()))[:_LONGEST_TEXT],
        x,
        y,
        anchor if anchor in ("middle", "end") else "start",
        _length(get("font-size", "10"), canvas, most=200),
        _colour(get("fill", "black"), _UNKNOWN_INK),
        tuple(trait for trait, present in traits.items() if present),
    )


def _place(text: str, canvas: Canvas) -> list[float]:
    values = numbers(text)
    (left, top), tenths = canvas.origin, canvas.scale * 10
    if len(values) % 2 or not is_sane([*values, left, top, tenths]):
        raise ValueError("not coordinates")
    values[::2] = [round((x + left) * tenths) / 10 for x in values[::2]]
    values[1::2] = [round((y + top) * tenths) / 10 for y in values[1::2]]
    return values


def _length(text: str, canvas: Canvas, most: float) -> float:
    [value] = numbers(text)
    return round(value * canvas.scale, 1) if 0 <= value <= most else most


def _colour(text: str, otherwise: str) -> str:
    if text in ("none", "transparent"):
        return ""
    return text if _COLOUR.fullmatch(text) else otherwise
