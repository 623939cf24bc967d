"""The marks that Graphviz draws for one node or edge, and what Doxygen means by them."""

import re
from bisect import bisect_left
from itertools import groupby

from msgspec import Struct

from docdiff.model.graph import Box, EdgeStyle

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
TRUNCATED_BORDERS = frozenset({"red", "#ff0000", "orangered", "#ff4500"})
ROOT_FILLS = frozenset({"#bfbfbf", "#999999", "grey75", "black", "#000000"})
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
_FARTHEST = 1e10
_MEMBER_START = re.compile(r"[-+#~*](?: |$)|and \d+ more")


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
        values = numbers(" ".join(outlines or (f"{x},{y}" for _, x, y in self.texts)))
        return bounds(values) if len(values) > 1 else None

    def truncated(self) -> bool:
        return not TRUNCATED_BORDERS.isdisjoint(self.strokes)

    def filled_as_root(self) -> bool:
        return self.fill in ROOT_FILLS

    def is_uml_box(self) -> bool:
        return bool(self.lines) or len(self.polygons) > 1 or any(text.startswith("{") for text, _, _ in self.texts[:1])

    def doxygen_label(self) -> tuple[str, tuple[str, ...]]:
        """The label and, under UML_LOOK, the members. Wrapping loses no space, so lines join with nothing."""
        if not self.lines and len(self.polygons) < 2:
            label = "".join([text for text, _, _ in self.texts]).replace("\xa0", " ")
            return self._undrawn_record() if label.startswith("{") and "|" in label else (label, ())
        rules = sorted(ys[0] for shape in self.lines + self.polygons if len(set(ys := numbers(shape)[1::2])) == 1)
        label, members = "", []
        for rules_above, texts in groupby(self.texts, lambda text: bisect_left(rules, float(text[2]))):
            lines = [text.replace("\xa0", " ") for text, _, _ in texts]
            if rules_above:
                members += _members(lines)
            else:
                label += "".join(lines)
        return label, tuple(members)

    def _undrawn_record(self) -> tuple[str, tuple[str, ...]]:
        """Doxygen 1.9.5 has a UML box's source, `{name|members|methods}`, drawn as plain text."""
        source = "\n".join(text for text, _, _ in self.texts).replace("\xa0", " ")
        name, *compartments = re.split(r"(?<!operator)(?<!operator\|)\|", source[1:].removesuffix("}"))
        return name.replace("\n", ""), tuple(member for lines in compartments for member in _members(lines.split("\n")))

    def plain_label(self) -> tuple[str, tuple[str, ...]]:
        """A table or record is named by its first cell, and its other rows are its members."""
        texts = [(text.strip(), float(y)) for text, _, y in self.texts if text.strip()]
        if not texts:
            return self.name, ()
        if not self.lines and len(self.polygons) < 3:
            return " ".join(text for text, _ in texts), ()
        rows: list[tuple[float, list[str]]] = []
        for text, y in texts[1:]:
            if not rows or abs(rows[-1][0] - y) > 4:
                rows.append((y, []))
            rows[-1][1].append(text)
        return texts[0][0], tuple(" ".join(cells) for _, cells in rows)

    def edge_label(self) -> str:
        """Doxygen's versions list the members behind a usage edge in different orders."""
        lines = [text.replace("\xa0", " ").strip() for text, _, _ in self.texts]
        return "".join(lines) if lines and lines[0].startswith("<") else ", ".join(sorted(filter(None, lines)))

    def class_edge_style(self) -> EdgeStyle | None:
        if not self.paths:
            return None
        style = _STYLES.get(self.strokes[0], "plain")
        if style != "plain":
            return style
        if self.dashes or self.edge_label().startswith("<"):
            return "template"
        if not self.polygons:
            return None
        return "plain" if is_triangle(self.polygons[0]) else "usage"

    def edge_look(self) -> str:
        if not self.paths:
            return ""
        curve = numbers(self.paths[0])
        start, end = complex(*curve[:2]), complex(*curve[-2:])
        # Arrowheads of different shapes have different numbers of corners.
        tips = [
            (complex(*numbers(shape)[:2]), shape.count(",")) for shape in self.polygons + self.ellipses + self.lines
        ]
        ends = sorted(f"{'tail' if abs(at - start) < abs(at - end) else 'head'} mark of {n} points" for at, n in tips)
        ports = re.findall(r":(?!:)([^:]+?)(?=->|--|$)", self.name)
        return ", ".join([f"dashes {self.dashes}" if self.dashes else "solid", *ends, *(f"port {p}" for p in ports)])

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
        return list(map(float, text.replace(",", " ").split()))
    except ValueError:
        return list(map(float, _NUMBER.findall(text)))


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


def _members(lines: list[str]) -> list[str]:
    members: list[str] = []
    for line in filter(str.strip, lines):
        if not members or _MEMBER_START.match(line):
            members.append(f"{line} " if len(line) == 1 else line)
        else:
            members[-1] += line
    return [" ".join(member.split()) for member in members]
