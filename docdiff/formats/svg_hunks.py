"""Reads the visible part of both sides from the hunks of an edited SVG, and accounts for what stays hidden.

Hidden lines are the same on both sides. So an element that a gap cuts is the same on both sides if its visible
part is, and an element that is hidden whole is the same but for what its names now stand for.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from docdiff.formats.canvas import HEAD_LENGTH, Canvas, read_canvas
from docdiff.formats.hunk_scan import Piece, Scan, scan
from docdiff.formats.marks import Marks
from docdiff.formats.markup import BrokenGraph
from docdiff.formats.sketch import check_size, edge_ends
from docdiff.formats.svg import mentions_graphviz
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Excerpt

_TITLE_COMMENT = regex(r"<!-- Title: (.{1,4000}) Pages: \d+ -->")
_FEWEST_LINES_OF_AN_EDGE = 2
_GRAPHVIZ_LINES = (
    '<text text-anchor="',
    '<text xml:space="preserve" text-anchor="',
    '<polygon fill="',
    '<path fill="none" stroke="',
    '<g id="node',
    '<g id="edge',
    '<g id="a_',
    "<title>Node",
)


class Visible(Struct, frozen=True):
    """Holds one side, as far as the hunks show it."""

    scans: list[Scan]
    canvas: Canvas
    title: str | None
    nodes: list[Piece] = field(default_factory=list)
    edges: list[Marks] = field(default_factory=list)


class Cuts(Struct, frozen=True):
    """Describes what the ends of the hunks do to the elements that they cut through."""

    label_in_doubt: bool
    loose_edges: bool
    """Something whose name is hidden was redrawn."""
    same_nodes: dict[Piece, int]
    """Maps each cut node that looks the same on both sides to the number of its hunk."""


def shows_graphviz(excerpt: Excerpt) -> bool:
    return any(
        line.startswith(_GRAPHVIZ_LINES) or mentions_graphviz(line)
        for hunk in excerpt.hunks
        for line in hunk.after + hunk.before
    )


def read_visible(stretches: list[list[str]]) -> Visible:
    """Scan the hunks of one side. The result has no nodes or edges until `with_elements` finds them."""
    texts = ["\n".join(lines) for lines in stretches]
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


def with_elements(side: Visible, may_name_element: Callable[[str], bool]) -> Visible:
    """Return the side with its nodes and edges filled in.

    A piece whose opening tag is hidden is told by its name: as a node, an edge, or else the graph or a cluster.
    """
    title = side.title
    scans = []
    for each in side.scans:
        first, *others = each.pieces
        if name := first.marks.name:
            if may_name_element(name):
                first = replace(first, role="edge" if "->" in name or "--" in name else "node")
            else:
                first = replace(first, role="other")
                title = title or (None if name.startswith("cluster") else name)
        scans.append(replace(each, pieces=[first, *others]))
    named = [piece for each in scans for piece in each.pieces if piece.marks.name]
    nodes = [piece for piece in named if piece.role == "node"]
    edges = [piece.marks for piece in named if piece.role == "edge"]
    check_size(len(nodes), len(edges))
    return Visible(scans, side.canvas, title, nodes, edges)


def compare_cuts(
    sides: Sides[Visible], look: Callable[[Marks], object], *, label_ends_show: bool, edges_have_text: bool
) -> Cuts:
    """Compare the elements that the ends of the hunks cut through.

    `look` gives the colours and lines that carry meaning.
    """
    doubt = loose = False
    same: dict[Piece, int] = {}
    for number, scans in enumerate(zip(sides.before.scans, sides.after.scans, strict=True)):
        old, new = (each.pieces[0] for each in scans)
        if old.is_nameless or new.is_nameless:
            doubt |= not _say_the_same(old, new, edges_have_text) or look(old.marks) != look(new.marks)
            loose |= old.marks != new.marks

        tails = [each.pieces[-1] for each in scans]
        cut = [tail for tail in tails if tail.role == "node" and tail.marks.name and not tail.closed]
        if len(cut) == 2 and cut[0].wording() == cut[1].wording():
            same |= dict.fromkeys(cut, number)
        elif not all(label_ends_show and tail.label_ended for tail in cut):
            doubt = True
    return Cuts(doubt, loose, same)


def _say_the_same(old: Piece, new: Piece, edges_have_text: bool) -> bool:
    """Tell whether both sides of a hunk start inside an element, and show the same link and text of it."""
    # One side may end here and the other in hidden lines, which is all the same once no text can follow.
    text_may_follow = edges_have_text or not all(piece.marks.paths or piece.label_ended for piece in (old, new))
    return old.is_nameless and new.is_nameless and old.wording(text_may_follow) == new.wording(text_may_follow)


def hides_elements(excerpt: Excerpt, sides: Iterable[Visible]) -> bool:
    """Tell whether the title of a node or edge can lie in a gap."""
    for side in sides:
        started = False
        for hunk, each in zip(excerpt.hunks, side.scans, strict=True):
            first, last = each.pieces[0], each.pieces[-1]
            if not started and not each.shows_start:
                if first.marks.name or len(each.pieces) > 1:
                    return True
                continue
            if started and (hunk.skipped >= _FEWEST_LINES_OF_AN_EDGE or first.is_nameless):
                return True
            started = True
            if each.shows_end:
                break
            if last.role in ("node", "edge") and not last.marks.name:
                return True
        else:
            return True
    return False


def hidden_names(sides: Iterable[Visible]) -> list[str]:
    """Return the nodes that visible edges end at and no hunk shows."""
    hidden: dict[str, None] = {}
    for side in sides:
        names = {piece.marks.name for piece in side.nodes}
        hidden |= dict.fromkeys(end for edge in side.edges for end in edge_ends(edge.name, names) if end not in names)
    return list(hidden)
