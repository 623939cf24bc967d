"""Describes the marks that Graphviz draws for one node or edge."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from docdiff.model.graph import Box
from docdiff.model.patterns import regex

_NUMBER = regex(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_FARTHEST = 1e10


class Marks(Struct, gc=False):
    """Holds the shapes and text of one node or edge. Coordinates stay text until they are needed."""

    id: str = ""
    name: str = ""
    href: str | None = None
    fill: str | None = None
    strokes: list[str] = []
    dashes: str | None = None
    polygons: list[str] = []
    lines: list[str] = []
    paths: list[str] = []
    ellipses: list[str] = []
    """Each ellipse is given as two opposite corners."""
    texts: list[tuple[str, str, str]] = []
    """Each line is given as its text, x and y."""

    def add_shape(self, tag: str, attribute: Callable[[str, str], str]) -> None:
        """Record a polygon, polyline, path or ellipse. `attribute` gives an attribute's value, or else the default."""
        if tag == "polyline":
            self.lines.append(attribute("points", ""))
            return
        if tag == "polygon":
            self.polygons.append(attribute("points", ""))
        elif tag == "path":
            self.paths.append(attribute("d", ""))
            self.dashes = self.dashes or attribute("stroke-dasharray", "") or None
        else:
            self.ellipses.append(ellipse_corners(*(attribute(name, "0") for name in ("cx", "cy", "rx", "ry"))))
        self.strokes.append(attribute("stroke", ""))
        self.fill = self.fill or attribute("fill", "") or None

    def box(self) -> Box | None:
        outlines = self.polygons + self.ellipses + self.paths if self.ellipses or self.paths else self.polygons
        return _box_around(" ".join(outlines or (f"{x},{y}" for _, x, y in self.texts)))

    def edge_label(self) -> str:
        """Return an edge's label with its lines sorted, since their order differs between builds of the same source."""
        lines = [text.replace("\xa0", " ").strip() for text, _, _ in self.texts]
        return "".join(lines) if lines and lines[0].startswith("<") else ", ".join(sorted(filter(None, lines)))

    def points_back(self) -> bool | None:
        """Tell whether the only arrowhead sits at the start of the curve. Nothing else records `dir=back`."""
        curve = numbers(self.paths[0]) if self.paths else []
        heads = [numbers(polygon) for polygon in self.polygons if is_triangle(polygon)]
        if len(curve) < 4 or not heads:
            return None
        start, end = complex(*curve[:2]), complex(*curve[-2:])
        bases = [complex(head[0] + head[4], head[1] + head[5]) / 2 for head in heads if len(head) > 5]
        return all(abs(base - start) < abs(base - end) for base in bases)


def numbers(text: str) -> list[float]:
    try:
        return list(map(float, text.replace(",", " ").replace("M", " ").replace("C", " ").split()))
    except ValueError:
        return list(map(float, _NUMBER.findall(text)))


@lru_cache(maxsize=2**12)
def _box_around(points: str) -> Box | None:
    """Return the box around some points. It is cached, since a node has the same place in many small graphs."""
    values = numbers(points)
    return bounds(values) if len(values) > 1 else None


def bounds(values: list[float]) -> Box:
    """Return the box around points that are given as x, y, x, y and so on."""
    xs, ys = values[::2], values[1::2]
    box = min(xs), min(ys), max(xs), max(ys)
    if not abs(box[0]) + abs(box[1]) + abs(box[2]) + abs(box[3]) < _FARTHEST:
        raise ValueError("not a coordinate")
    return box


def is_triangle(points: str) -> bool:
    return points.count(",") == 4


def ellipse_corners(cx: str, cy: str, rx: str, ry: str) -> str:
    x, y, width, height = map(float, (cx, cy, rx, ry))
    return f"{x - width},{y - height} {x + width},{y + height}"
