"""The marks that Graphviz draws for one node or edge."""

from functools import lru_cache

from msgspec import Struct

from docdiff.model.graph import Box
from docdiff.model.patterns import regex

_NUMBER = regex(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_FARTHEST = 1e10


class Marks(Struct, gc=False):
    """Coordinates stay text until they are needed."""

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
    """Each as two opposite corners."""
    texts: list[tuple[str, str, str]] = []
    """Text, x and y."""

    def box(self) -> Box | None:
        outlines = self.polygons + self.ellipses + self.paths if self.ellipses or self.paths else self.polygons
        return _box_around(" ".join(outlines or (f"{x},{y}" for _, x, y in self.texts)))

    def edge_label(self) -> str:
        """Its lines are sorted, since their order differs between builds of the same source."""
        lines = [text.replace("\xa0", " ").strip() for text, _, _ in self.texts]
        return "".join(lines) if lines and lines[0].startswith("<") else ", ".join(sorted(filter(None, lines)))

    def points_back(self) -> bool | None:
        """Whether the only arrowhead sits at the start of the curve. Nothing else records `dir=back`."""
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
    """Remembered, since a node has the same place in many small graphs."""
    values = numbers(points)
    return bounds(values) if len(values) > 1 else None


def bounds(values: list[float]) -> Box:
    """The box around points that are given as x, y, x, y and so on."""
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
