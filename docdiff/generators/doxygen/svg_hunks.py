"""Reads two outlines from the visible parts of an edited SVG. Their `Gaps` tell whether a diff of them is exact."""

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.canvas import Canvas
from docdiff.formats.hunk_scan import Piece
from docdiff.formats.marks import Marks
from docdiff.formats.sketch import edge_ends
from docdiff.formats.svg_hunks import (
    Cuts,
    Visible,
    compare_cuts,
    hidden_names,
    hides_elements,
    read_visible,
    with_elements,
)
from docdiff.generators.doxygen.notation import (
    NODE_NAME,
    NUMBERED_NODE,
    UNSTYLED,
    is_truncated,
    kind_from_marks,
    notation_of,
)
from docdiff.generators.notation import Notation
from docdiff.model.doubt import Doubt
from docdiff.model.graph import UNROOTED, Gaps, Graph, GraphKind, Node
from docdiff.model.sides import Side, Sides, for_each_side
from docdiff.sources.snapshot import Excerpt, ExcerptSide


class PartialSide(Struct, frozen=True):
    graph: Graph
    edge_marks: list[Marks]
    """These are in the order of the graph's edges."""


def read_svg_hunks(excerpt: Excerpt, named_kinds: Sides[GraphKind | None], edit: str) -> Sides[PartialSide]:
    sides = for_each_side(lambda side: read_visible(ExcerptSide(excerpt, side).stretches))
    names = (piece.marks.name for side in sides for scan in side.scans for piece in scan.pieces)
    # Doxygen numbers its nodes, so in one of its graphs any other name is that of the graph or of a cluster.
    numbered = all(named_kinds) or any(map(NUMBERED_NODE.match, names))
    sides = sides.map(lambda side: with_elements(side, lambda name: not numbered or bool(NODE_NAME.match(name))))
    kinds = _kinds(sides, named_kinds)
    cuts = compare_cuts(sides, _look, label_ends_show=numbered, edges_have_text=not UNSTYLED.issuperset(kinds))
    hides, hidden = hides_elements(excerpt, sides), hidden_names(sides)
    doubt = Doubt.CUT_LABEL if cuts.label_in_doubt else None

    def outline(side: Side) -> PartialSide:
        gaps = Gaps(edit, sides[side].canvas.origin, hides, hides, cuts.loose_edges, doubt)
        return _outline(sides[side], notation_of(kinds[side]), cuts, hidden, gaps)

    return for_each_side(outline)


def _kinds(sides: Sides[Visible], named: Sides[GraphKind | None]) -> Sides[GraphKind]:
    def kind_of(side: Side) -> GraphKind:
        visible = sides[side]
        return named[side] or kind_from_marks(visible.title, [piece.marks for piece in visible.nodes], visible.edges)

    kinds = for_each_side(kind_of)
    if "plain" in kinds and sides.before.title == sides.after.title:
        # One side may show too little to tell its kind.
        shared = kinds.after if kinds.before == "plain" else kinds.before
        return Sides(shared, shared)
    return kinds


def _look(marks: Marks) -> object:
    return is_truncated(marks), bool(marks.dashes)


def _outline(side: Visible, notation: Notation, cuts: Cuts, hidden: list[str], gaps: Gaps) -> PartialSide:
    kind, canvas = notation.kind, side.canvas
    keys = {piece: f"{gaps.edit}:cut{hunk}" for piece, hunk in cuts.same_nodes.items()}
    nodes = [_node(piece, notation, canvas, keys.get(piece, "")) for piece in side.nodes]
    indexes = {node.name: index for index, node in enumerate(nodes)}
    for name in hidden:
        if name not in indexes:
            indexes[name] = len(nodes)
            label = name if kind == "plain" and not NODE_NAME.match(name) else None
            nodes.append(Node("", label, name=name, hidden_key=f"{gaps.edit}:{name}"))
    edges = []
    for marks in side.edges:
        first, second = edge_ends(marks.name, indexes)
        edges.append(notation.edge(marks, indexes[first], indexes[second], nodes))

    root = notation.root([piece.marks for piece in side.nodes])
    if root is None and kind not in UNROOTED and kind != "group" and any(n.id == n.name.lower() for n in nodes):
        # Ids count from 1, so names that equal them do too, and the first node is the root.
        root = indexes.get("Node1")
    graph = Graph(kind, "hunks", side.title, tuple(nodes), tuple(edges), True, True, root, canvas.size, canvas.graphviz)
    return PartialSide(replace(graph, gaps=gaps), side.edges)


def _node(piece: Piece, notation: Notation, canvas: Canvas, hidden_key: str) -> Node:
    node = notation.node(piece.marks, canvas, keep_name=True)
    if piece.closed:
        return node
    outlined = bool(piece.marks.polygons)
    label_known = piece.label_ended and notation.kind != "plain"
    return replace(
        node,
        label=node.label if label_known else None,
        members=node.members if label_known else (),
        box=node.box if outlined else None,
        # Newer UML boxes draw their border last.
        truncated=node.truncated if outlined and piece.marks.strokes[0] != "none" else None,
        hidden_key=hidden_key,
    )
