"""The data behind the HTML report's list of graphs. The page's script shows it, and words none of it."""

import math
import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct

from docdiff.model.change import SUBSTANTIAL, UNREAD, GraphChange
from docdiff.model.doubt import Doubt
from docdiff.model.drawing import Drawings
from docdiff.reports.wording.graphs import describe, detail_line, graph_item, is_call_graph, kind_noun, ranked
from docdiff.reports.wording.layout import typical_shift
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Line, Name, count, plain_text, printable


class Group(Struct, frozen=True):
    title: str
    label: str
    """For the bar, where there is little room."""


GROUPS = {
    "unread": Group("Could not be judged", "not judged"),
    "structural": Group("Nodes or edges changed", "structural"),
    "added": Group("Added", "added"),
    "removed": Group("Removed", "removed"),
    "details": Group("Changed in details", "details"),
    "calls": Group("Calls, inferred from names", "calls"),
    "layout": Group("Only moved", "moved"),
    "noise": Group("Noise", "noise"),
}
"""The most important first. The bar, the filter and the list all count by these."""

_SIGNS = {
    "added": "added",
    "removed": "removed",
    "unknown": "warning",
    "unreadable": "warning",
    "layout": "moved",
    "noise": "note",
}
_MOST_LINES = 200


def group_of(graph: GraphChange) -> str:
    if graph.status in UNREAD:
        return "unread"
    return "calls" if is_call_graph(graph) and graph.status in SUBSTANTIAL else graph.status


def by_importance(graphs: Sequence[GraphChange]) -> list[int]:
    """Return indexes into `graphs` in the order of the list. Drawings are dropped from its end."""
    places = {id(graph): index for index, graph in enumerate(graphs)}
    groups = list(GROUPS)
    return [places[id(graph)] for graph in sorted(ranked(graphs), key=lambda graph: groups.index(group_of(graph)))]


def fragments(graphs: Sequence[GraphChange]) -> list[str]:
    """Return the address of each graph, made from its path. One that was removed may have left its path to another."""
    seen: Counter[str] = Counter()
    result = [""] * len(graphs)
    for index in sorted(range(len(graphs)), key=lambda index: graphs[index].after is None):
        path = quote(graphs[index].path, errors="replace")
        seen[path] += 1
        result[index] = f"graph/{path}" + f"@{seen[path]}" * (seen[path] > 1)
    return result


def graph_entries(graphs: Sequence[GraphChange], names: Names, drawings: Drawings | None) -> list[dict[str, object]]:
    addresses = fragments(graphs)
    return [_entry(index, graphs[index], addresses[index], names, drawings) for index in by_importance(graphs)]


def _entry(index: int, graph: GraphChange, fragment: str, names: Names, drawings: Drawings | None) -> dict[str, object]:
    drawing = drawings.packed.get(index) if drawings else None
    pictures = drawings.pictures.get(index) if drawings else None
    listed = [node.label for node in graph.nodes_added + graph.nodes_removed] + [m.label for m in graph.nodes_moved]
    ends = (end for edge in graph.edges_added + graph.edges_removed for end in (edge.tail, edge.head))
    labels = drawing.labels if drawing else sorted(filter(None, {*listed, *ends}))
    paths = [printable(path) for path in dict.fromkeys((graph.before, graph.after)) if path]
    # Doxygen writes a map's links from the root of the site, and an SVG's from its own folder.
    from_root = graph.witness in ("map", "page", "dot") and graph.kind != "plain"
    return {
        "index": index,
        "fragment": fragment,
        "title": names.of(graph.subject).text if graph.subject else Name(posixpath.basename(graph.path)).text,
        "kind": kind_noun(graph.kind).capitalize(),
        "path": " → ".join(paths),
        "linkBase": quote(graph.site if from_root else posixpath.dirname(graph.path), errors="replace"),
        "status": graph.status,
        "section": "graphs",
        "group": group_of(graph),
        "tags": [group_of(graph)],
        "sign": _SIGNS.get(graph.status, "changed"),
        "shifts": " ".join(_shifts(graph)),
        "summary": describe(graph),
        "caveats": list(_caveats(graph, index, drawings)),
        "pictures": [side.value for side in pictures.by_side] if pictures else [],
        "edgesKnown": graph.edges_known,
        "hasLayout": graph.witness != "dot",
        "fromSvg": graph.witness == "svg",
        "words": [*paths, *map(printable, labels)],
        "buildFolder": printable(max((label.removesuffix(names.short(label)) for label in labels), default="")),
        "undrawn": "" if drawing or pictures else _why_undrawn(index, drawings),
        "lines": _spans(_lines(graph, names)) if not drawing else [],
        "details": [
            {
                "kind": detail.kind,
                "before": printable(detail.before or ""),
                "after": printable(detail.after or ""),
                "line": _spans([detail_line(detail, names)])[0],
            }
            for detail in (graph.details if drawing else ())
        ],
    }


def _lines(graph: GraphChange, names: Names) -> list[Line]:
    lines = list(graph_item(graph, names).more)
    if graph.status in ("added", "removed"):
        lines = [("node ", names.of(node.label)) for node in graph.nodes_added + graph.nodes_removed if node.label]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [(f"and {count(len(lines) - _MOST_LINES, 'more line')}, which the JSON report holds",)]
    return lines


def _spans(lines: Iterable[Line]) -> list[list[str | list[str]]]:
    """Return lines as the script takes them, with each name in a list of its own."""
    return [[span if isinstance(span, str) else [span.text] for span in line] for line in lines]


def _shifts(graph: GraphChange) -> Iterator[str]:
    """Say in a few sentences how the layout changed."""
    layout = graph.layout
    if lengths := [math.hypot(move.dx, move.dy) for move in graph.nodes_moved]:
        share = f" ({layout.share_moved:.0%})" if layout and layout.share_moved is not None else ""
        shown = " that the patch shows" * (graph.witness == "hunks" and not share)
        far = f"by {max(lengths):,.0f} pt"
        if not round(max(lengths)):
            far = "only in that the rest moved away"
        elif round(min(lengths)) < round(max(lengths)):
            far = f"typically by {typical_shift(graph):,.0f} pt and at most by {max(lengths):,.0f} pt"
        yield f"{count(len(lengths), 'node')}{shown} moved{share}, {far}."
    if layout and (layout.changed_row or layout.changed_order):
        changes = ((layout.changed_row, "row"), (layout.changed_order, "order"))
        yield " and ".join(f"{count(number, 'node')} changed {what}" for number, what in changes if number) + "."
    if layout and layout.size_before and layout.size_after and layout.size_before != layout.size_after:
        yield "Canvas: {:,.0f} × {:,.0f} → {:,.0f} × {:,.0f} pt.".format(*layout.size_before, *layout.size_after)


def _caveats(graph: GraphChange, index: int, drawings: Drawings | None) -> Iterator[str]:
    shows_map = graph.witness in ("map", "page") and drawings and index in drawings.packed
    said_below = (Doubt.NO_EDGES.value, Doubt.ANONYMOUS.value) if shows_map else (Doubt.NO_EDGES.value,)
    if graph.note and graph.note not in said_below:
        note = plain_text((Name(graph.note),))
        yield f"{note[0].upper()}{note[1:]}."
    if graph.witness == "hunks":
        yield "Known only from a patch’s hunks."
    elif graph.witness == "dot" and drawings:
        yield "Known from a dot file, so the layout is docdiff’s own."
    elif shows_map:
        mixed = any(path and path.endswith(".svg") for path in (graph.before, graph.after))
        yield f"{'One side is known' if mixed else 'Known'} from an image map, so only linked nodes have names."
    if not graph.edges_known and (graph.status not in UNREAD or graph.note == Doubt.NO_EDGES.value):
        pictured = drawings and index in drawings.pictures
        yield "Edges are not compared, as only the picture shows them." if pictured else "Edges not visible."
    if drawings and index in drawings.pictures_over_budget and index in drawings.packed:
        yield "Its published pictures were left out to keep this page within its size budget."
    if graph.stale:
        yield "No page embeds this graph, so it proves nothing."


def _why_undrawn(index: int, drawings: Drawings | None) -> str:
    if drawings is None:
        return "This page was made without drawings, which a saved report does not hold."
    if index in drawings.over_budget or index in drawings.pictures_over_budget:
        return "Its drawing was left out to keep this page within its size budget."
    return "There is nothing to draw, as no side of this graph could be read."
