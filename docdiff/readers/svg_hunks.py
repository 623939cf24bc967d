"""The hunks of an edited SVG to the visible part of both its sides, with an account of what stays hidden.

Hidden lines are the same on both sides. So an element that a gap cuts is the same on both sides if its visible
part is, and an element that is hidden whole is the same but for what its names now stand for. The diff decides
from `Gaps` whether its answer is exact.
"""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from docdiff.model.graph import CUT_LABEL, Gaps, Graph, GraphKind, Node
from docdiff.readers.assemble import (
    NUMBERED_NODE,
    UNROOTED,
    UNSTYLED,
    Canvas,
    check_size,
    edge_ends,
    find_root,
    kind_from_marks,
    make_edge,
    make_node,
    read_canvas,
)
from docdiff.readers.hunk_scan import Piece, Scan, scan
from docdiff.readers.marks import Marks
from docdiff.readers.markup import BrokenGraph
from docdiff.readers.svg import HEAD_LENGTH
from docdiff.sources.snapshot import Excerpt

_DOXYGEN_NAME = re.compile(r"Node\d+|dir_[0-9a-f]+")
_TITLE_COMMENT = re.compile(r"<!-- Title: (.{1,4000}) Pages: \d+ -->")
_FEWEST_LINES_OF_AN_EDGE = 2


@dataclass(slots=True)
class Visible:
    """One side, as far as the hunks show it."""

    scans: list[Scan]
    canvas: Canvas
    title: str | None
    nodes: list[Piece] = field(default_factory=list)
    edges: list[Marks] = field(default_factory=list)


@dataclass(slots=True)
class PartialSide:
    graph: Graph
    edge_marks: list[Marks]
    """In the order of the graph's edges."""


def read_svg_hunks(excerpt: Excerpt, kinds: list[GraphKind | None], edit: str) -> list[PartialSide]:
    sides = [
        _visible(["\n".join(hunk.before) for hunk in excerpt.hunks]),
        _visible(["\n".join(hunk.after) for hunk in excerpt.hunks]),
    ]
    # Nothing but Doxygen's numbered names may appear in a graph that has a Doxygen name.
    numbered = all(kinds) or any(NUMBERED_NODE.match(p.marks.name) for s in sides for c in s.scans for p in c.pieces)
    for side in sides:
        _sort_pieces(side, numbered)
        check_size(len(side.nodes), len(side.edges))
    known = [
        kind or kind_from_marks(side.title, [piece.marks for piece in side.nodes], side.edges)
        for kind, side in zip(kinds, sides, strict=True)
    ]
    if "plain" in known and sides[0].title == sides[1].title:
        # One side may show too little to tell its kind.
        known = [next((kind for kind in known if kind != "plain"), "plain")] * 2

    twins: dict[int, str] = {}
    doubt, loose = _compare_cut_pieces(sides, twins, edit, numbered, UNSTYLED.issuperset(known))
    hides = _hides_elements(excerpt, sides)
    hidden = _hidden_names(sides)
    return [
        _build(side, kind, twins, hidden, Gaps(edit, side.canvas.origin, hides, hides, loose, doubt))
        for side, kind in zip(sides, known, strict=True)
    ]


def _visible(texts: list[str]) -> Visible:
    # The scan would pass over these in silence.
    if any("<<<<<<< " in text or ">>>>>>> " in text or text.count("</g>") > 2 * text.count("\n") + 4 for text in texts):
        raise BrokenGraph("the hunks hold conflict markers or minified text")
    scans = [scan(text) for text in texts]
    head = "\n".join(texts[:8])[:HEAD_LENGTH]
    title = next((each.title for each in scans if each.title), None)
    if title is None and (comment := _TITLE_COMMENT.search(head)):
        title = scan(f"<title>{comment[1]}</title>").pieces[0].marks.name
    transform = next((each.transform for each in scans if each.transform), "")
    return Visible(scans, read_canvas(head, transform), None if title and title.startswith("%") else title)


def _sort_pieces(side: Visible, numbered: bool) -> None:
    for each in side.scans:
        for piece in each.pieces:
            name = piece.marks.name
            if name and piece.role == "unknown":
                if numbered and not _DOXYGEN_NAME.match(name):
                    piece.role = "other"
                    side.title = side.title or (None if name.startswith("cluster") else name)
                else:
                    piece.role = "edge" if "->" in name or "--" in name else "node"
            if name and piece.role == "node":
                side.nodes.append(piece)
            elif name and piece.role == "edge":
                side.edges.append(piece.marks)


def _compare_cut_pieces(
    sides: list[Visible], twins: dict[int, str], edit: str, numbered: bool, unstyled: bool
) -> tuple[str | None, bool]:
    """Whether a cut leaves a label in doubt, and whether something nameless was redrawn. Fills in the twins."""
    doubt, loose = None, False
    for number, scans in enumerate(zip(sides[0].scans, sides[1].scans, strict=True)):
        heads = [each.pieces[0] for each in scans]
        nameless = [head for head in heads if not head.marks.name and head.drawn]
        if nameless:
            old, new = heads
            # One side may end here and the other in hidden lines, which is all the same once no text can follow.
            more = not (unstyled and all(head.marks.paths or head.label_ended for head in heads))
            if len(nameless) < 2 or old.wording(more) != new.wording(more) or _colours(old) != _colours(new):
                doubt = CUT_LABEL
            loose = loose or old.marks != new.marks

        tails = [each.pieces[-1] for each in scans]
        cut = [tail for tail in tails if tail.role == "node" and tail.marks.name and not tail.closed]
        if len(cut) == 2 and cut[0].wording() == cut[1].wording():
            twins |= {id(tail): f"{edit}:cut{number}" for tail in cut}
        elif not all(numbered and tail.label_ended for tail in cut):
            doubt = CUT_LABEL
    return doubt, loose


def _colours(piece: Piece) -> list[bool]:
    return [piece.marks.truncated(), bool(piece.marks.dashes)]


def _hides_elements(excerpt: Excerpt, sides: list[Visible]) -> bool:
    """Whether the title of a node or edge can lie in a gap."""
    for side in sides:
        started = False
        for hunk, each in zip(excerpt.hunks, side.scans, strict=True):
            first, last = each.pieces[0], each.pieces[-1]
            if not started and not each.shows_start:
                if first.marks.name or len(each.pieces) > 1:
                    return True
                continue
            if started and (hunk.skipped >= _FEWEST_LINES_OF_AN_EDGE or (first.drawn and not first.marks.name)):
                return True
            started = True
            if each.shows_end:
                break
            if last.role in ("node", "edge") and not last.marks.name:
                return True
        else:
            return True
    return False


def _hidden_names(sides: list[Visible]) -> list[str]:
    """The nodes that visible edges end at and no hunk shows."""
    hidden: dict[str, None] = {}
    for side in sides:
        names = {piece.marks.name for piece in side.nodes}
        hidden |= dict.fromkeys(end for edge in side.edges for end in edge_ends(edge.name, names) if end not in names)
    return list(hidden)


def _build(side: Visible, kind: GraphKind, twins: dict[int, str], hidden: list[str], gaps: Gaps) -> PartialSide:
    nodes = [_node(piece, kind, side.canvas, twins.get(id(piece), "")) for piece in side.nodes]
    indexes = {node.name: index for index, node in enumerate(nodes)}
    for name in hidden:
        if name not in indexes:
            indexes[name] = len(nodes)
            label = name if kind == "plain" and not _DOXYGEN_NAME.match(name) else None
            nodes.append(Node("", label, name=name, twin=f"{gaps.edit}:{name}"))
    edges = []
    for marks in side.edges:
        first, second = edge_ends(marks.name, indexes)
        edges.append(make_edge(marks, indexes[first], indexes[second], kind, nodes))

    root = find_root([piece.marks for piece in side.nodes], kind)
    if root is None and kind not in UNROOTED and kind != "group" and any(n.id == n.name.lower() for n in nodes):
        # Ids count from 1, so names that equal them do too, and the first node is the root.
        root = indexes.get("Node1")
    canvas = side.canvas
    graph = Graph(kind, "hunks", side.title, tuple(nodes), tuple(edges), True, True, root, canvas.size, canvas.graphviz)
    return PartialSide(replace(graph, gaps=gaps), side.edges)


def _node(piece: Piece, kind: GraphKind, canvas: Canvas, twin: str) -> Node:
    node = make_node(piece.marks, kind, canvas, keep_name=True)
    if piece.closed:
        return node
    outlined = bool(piece.marks.polygons)
    label_known = piece.label_ended and kind != "plain"
    return replace(
        node,
        label=node.label if label_known else None,
        members=node.members if label_known else (),
        box=node.box if outlined else None,
        # Newer UML boxes draw their border last.
        truncated=node.truncated if outlined and piece.marks.strokes[0] != "none" else None,
        twin=twin,
    )
