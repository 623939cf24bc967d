"""Reads the visible part of both sides of an edited image map from its hunks. Each area has a line of its own."""

from msgspec.structs import replace

from docdiff.formats.character_references import unescape
from docdiff.formats.image_map import read_image_map
from docdiff.generators.doxygen.maps import outline_map
from docdiff.model.doubt import Doubt
from docdiff.model.graph import Gaps, Graph, GraphKind, Node
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides, for_each_side
from docdiff.sources.snapshot import Excerpt, ExcerptSide

_NODE_ID = regex(r' id="(Node\d+)"')
_EDGE_ID = regex(r' id="edge\d+_(Node\d+)_(Node\d+)"')
_NAME = regex(r'<map [^<>]*?name="([^"]*)"')


def shows_areas(excerpt: Excerpt) -> bool:
    return any(line.startswith(("<area ", "<map ")) for hunk in excerpt.hunks for line in hunk.after + hunk.before)


def read_map_hunks(
    excerpt: Excerpt, kinds: Sides[GraphKind | None], subjects: Sides[str | None], edit: str
) -> Sides[Graph]:
    lines = for_each_side(lambda side: ExcerptSide(excerpt, side).lines)
    first, *others = excerpt.hunks
    # The one line before the first area is the map's own tag.
    hides = first.skipped > 1 or any(hunk.skipped for hunk in others) or any("</map>" not in s[-1:] for s in lines)
    hidden = sorted(set().union(*map(_hidden_ends, lines))) if hides else []
    gaps = Gaps(edit, (0.0, 0.0), hides, hides, False, None)
    return for_each_side(lambda side: _read_side(lines[side], kinds[side], subjects[side], hidden, gaps))


def _hidden_ends(lines: list[str]) -> set[str]:
    text = "\n".join(lines)
    return {end for ends in _EDGE_ID.findall(text) for end in ends} - set(_NODE_ID.findall(text))


def _read_side(lines: list[str], kind: GraphKind | None, subject: str | None, hidden: list[str], gaps: Gaps) -> Graph:
    name = _NAME.match(lines[0]) if lines else None
    areas = [line for line in lines if line.startswith("<area ")]
    areas += [f'<area shape="rect" id="{node_id}" coords="0,0,0,0"/>' for node_id in hidden]
    graph = outline_map(read_image_map(f'<map name="{name[1] if name else ""}">{"".join(areas)}</map>'), kind, subject)
    if not gaps.hide_nodes:
        return graph
    stand_ins = set(hidden)
    nodes = tuple(
        Node(node.id, node.label, truncated=node.truncated, name=node.id, hidden_key=f"{gaps.edit}:{node.id}")
        if node.id in stand_ins
        else replace(node, name=node.id)
        for node in graph.nodes
    )
    if hidden and kind == "inheritance":
        gaps = replace(gaps, doubt=Doubt.HIDDEN_BASE)
    title = unescape(name[1]) if name else None
    return replace(graph, title=title, nodes=nodes, all_nodes=True, gaps=gaps)
