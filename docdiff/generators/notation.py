"""From marks to nodes and edges. Whole files and hunks both end here, so both read the same."""

import re
from collections.abc import Sequence
from sys import intern

from msgspec import Struct

from docdiff.formats.canvas import Canvas
from docdiff.formats.marks import Marks, numbers
from docdiff.formats.markup import STRAY_BYTE, BrokenGraph
from docdiff.formats.sketch import Sketch, edge_ends
from docdiff.model.graph import Edge, EdgeStyle, Graph, GraphKind, Node


class Notation(Struct, frozen=True):
    """What the marks of one kind of graph mean. This class itself reads any Graphviz graph, and assumes nothing."""

    kind: GraphKind = "plain"

    def node(self, marks: Marks, canvas: Canvas, keep_name: bool = False) -> Node:
        label, members = self.label(marks)
        if STRAY_BYTE.search(label):
            raise BrokenGraph("a label is not UTF-8 text; the file was saved in another encoding")
        name = intern(marks.name) if keep_name or self.names_matter else ""
        href, box = marks.href and intern(marks.href), canvas.place(marks.box())
        return Node(
            intern(marks.id),
            intern(label),
            href,
            box,
            self.is_truncated(marks),
            members,
            name,
            "",
            self.has_compartments(marks),
        )

    @property
    def names_matter(self) -> bool:
        """Tell whether a node's name in the dot source says more than its place in a walk."""
        return True

    def label(self, marks: Marks) -> tuple[str, tuple[str, ...]]:
        """Return the label and the members. A table's first cell names it, and its other rows are members."""
        texts = [(text.strip(), float(y)) for text, _, y in marks.texts if text.strip()]
        if not texts:
            # An id with a number in it is made up anew by each build.
            return "" if any(map(str.isdigit, marks.name)) else marks.name, ()
        if not marks.lines and len(marks.polygons) < 3:
            return " ".join(text for text, _ in texts), ()
        rows: list[tuple[float, list[str]]] = []
        for text, y in texts[1:]:
            if not rows or abs(rows[-1][0] - y) > 4:
                rows.append((y, []))
            rows[-1][1].append(text)
        return texts[0][0], tuple(" ".join(cells) for _, cells in rows)

    def has_compartments(self, marks: Marks) -> bool:
        return False

    def is_truncated(self, marks: Marks) -> bool | None:
        return False

    def edge(self, marks: Marks, first: int, second: int, nodes: Sequence[Node]) -> Edge:
        """Read an edge. `first` and `second` are its ends, in the order of its name."""
        if sorts_later(nodes[first], nodes[second]) if "->" not in marks.name else marks.points_back():
            first, second = second, first
        return Edge(first, second, line_style(marks), marks.edge_label(), _edge_look(marks))

    def root(self, nodes: Sequence[Marks]) -> int | None:
        return None


def assemble(sketch: Sketch, notation: Notation) -> Graph:
    canvas, plain = sketch.canvas, notation.kind == "plain"
    nodes = [notation.node(marks, canvas) for marks in sketch.nodes]
    indexes = {marks.name: index for index, marks in enumerate(sketch.nodes)}
    edges = []
    for marks in sketch.edges:
        first, _, second = marks.name.partition("->")
        if first not in indexes or second not in indexes:
            first, second = edge_ends(marks.name, indexes)
            for name in (name for name in (first, second) if name not in indexes):
                if not plain:
                    raise BrokenGraph("an edge ends at a node that the file does not hold")
                # An invisible node is left out of the file, but its edges are not.
                indexes[name] = len(nodes)
                nodes.append(Node("", name, name=name))
        edges.append(notation.edge(marks, indexes[first], indexes[second], nodes))
    return Graph(
        notation.kind,
        sketch.witness,
        sketch.title,
        tuple(nodes),
        tuple(edges),
        root=notation.root(sketch.nodes),
        size=canvas.size,
        graphviz=canvas.graphviz,
        captions=sketch.captions if plain else (),
    )


def sorts_later(one: Node, other: Node) -> bool:
    """Order the ends of an edge without a direction by their labels, so that it reads the same in every build."""
    return (one.label or "") > (other.label or "")


def line_style(marks: Marks) -> EdgeStyle | None:
    return "dashed" if marks.dashes else "plain" if marks.paths else None


def _edge_look(marks: Marks) -> str:
    if not marks.paths:
        return ""
    curve = numbers(marks.paths[0])
    start, end = complex(*curve[:2]), complex(*curve[-2:])
    # Arrowheads of different shapes have different numbers of corners.
    tips = [(complex(*numbers(shape)[:2]), shape.count(",")) for shape in marks.polygons + marks.ellipses + marks.lines]
    ends = sorted(f"{'tail' if abs(at - start) < abs(at - end) else 'head'} mark of {n} points" for at, n in tips)
    ports = re.findall(r":(?!:)([^:]+?)(?=->|--|$)", marks.name)
    return ", ".join([f"dashes {marks.dashes}" if marks.dashes else "solid", *ends, *(f"port {p}" for p in ports)])
