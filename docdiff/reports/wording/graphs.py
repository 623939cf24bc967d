"""Each changed graph in words."""

from collections.abc import Iterable, Iterator

from docdiff.model.change import Detail, GraphChange, NodeRef
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Section, Sign, Span, count, prose

KIND_NOUNS = {"class": "class graph", "hierarchy": "class hierarchy", "legend": "legend", "plain": "graph"}
_SIGNS: dict[str, Sign] = {"added": "added", "removed": "removed", "unreadable": "warning", "unknown": "warning"}
_READING_ORDER = ("unreadable", "structural", "added", "removed", "unknown", "details", "layout", "noise")
_LARGEST_MOVES = 3


def kind_noun(kind: str) -> str:
    return KIND_NOUNS.get(kind, f"{kind} graph")


def is_call_graph(graph: GraphChange) -> bool:
    return graph.kind in ("call", "caller")


def ranked(graphs: Iterable[GraphChange]) -> list[GraphChange]:
    """The most important first: by status, with Doxygen's guesses last, and then by how much changed."""

    def importance(graph: GraphChange) -> tuple[object, ...]:
        size = len(graph.nodes_added + graph.nodes_removed) + len(graph.edges_added + graph.edges_removed)
        return is_call_graph(graph), _READING_ORDER.index(graph.status), -size, -len(graph.nodes_moved), graph.path

    return sorted(graphs, key=importance)


def graph_sections(graphs: Iterable[GraphChange], names: Names) -> Iterator[Section]:
    """Graphs that were not read, that changed, and that only moved. Noise is only counted, in the footer."""
    ordered = ranked(graphs)
    groups = (
        ("could not be judged", ("unreadable", "unknown")),
        ("changed", ("structural", "added", "removed", "details")),
        ("only moved", ("layout",)),
    )
    for phrase, statuses in groups:
        if members := [graph for graph in ordered if graph.status in statuses]:
            yield Section(f"{count(len(members), 'graph')} {phrase}", [graph_item(graph, names) for graph in members])


def graph_item(graph: GraphChange, names: Names) -> Item:
    noun = kind_noun(graph.kind).capitalize()
    title: Line = (f"{noun} of ", names.of(graph.subject)) if graph.subject else (f"{noun} ", Name(graph.path))
    if graph.subject and graph.status in ("unreadable", "unknown"):
        title += (" (", Name(graph.path), ")")
    note: Line = (" (", prose(graph.note), ")") if graph.note else ()
    line = (*title, f": {describe(graph)}", *note, ".")
    return Item(_SIGNS.get(graph.status, "changed"), line, list(_changes(graph, names)))


def describe(graph: GraphChange) -> str:
    """What happened to it, in docdiff's own words and numbers."""
    if graph.status in ("added", "removed"):
        nodes, edges = graph.nodes_added + graph.nodes_removed, graph.edges_added + graph.edges_removed
        parts = [graph.status + ", a leftover that no page embeds" * graph.stale]
        # Totals that depend on hidden lines are not printed.
        if nodes and (graph.exact or graph.witness != "hunks"):
            parts += [count(len(nodes), "node"), *([count(len(edges), "edge")] if graph.edges_known else [])]
        return ", ".join(parts)
    tallies = (
        (graph.nodes_added, "node", "added"),
        (graph.nodes_removed, "node", "removed"),
        (graph.edges_added, "edge", "added"),
        (graph.edges_removed, "edge", "removed"),
        (graph.details, "detail", "changed"),
        (graph.nodes_moved, "node", "moved"),
    )
    parts = [f"{count(len(entries), noun)} {verb}" for entries, noun, verb in tallies if entries]
    if (
        parts
        and graph.witness == "hunks"
        and not (graph.exact and graph.layout and graph.layout.share_moved is not None)
    ):
        parts[-1] += " that the patch shows" if graph.nodes_moved or not graph.exact else ""
    if graph.status in ("unknown", "unreadable"):
        parts.insert(0, graph.status)
    return ", ".join(parts) or ("resized" if graph.status == "layout" else "same picture")


def _changes(graph: GraphChange, names: Names) -> Iterator[Line]:
    if graph.status in ("added", "removed"):
        return
    for sign, nodes in (("+", graph.nodes_added), ("−", graph.nodes_removed)):
        yield from ((f"node {sign} ", _node(node, names)) for node in nodes)
    for sign, edges in (("+", graph.edges_added), ("−", graph.edges_removed)):
        yield from ((f"edge {sign} ", _end(edge.tail, names), " → ", _end(edge.head, names)) for edge in edges)
    yield from (detail_line(detail, names) for detail in graph.details)
    if graph.status == "layout" and (layout := graph.layout):
        for move in graph.nodes_moved[:_LARGEST_MOVES]:
            yield (
                "moved ",
                _node(NodeRef(move.id, move.label, move.href), names),
                f" by {move.dx:+.0f}, {move.dy:+.0f} pt",
            )
        if layout.changed_row or layout.changed_order:
            yield (f"{count(layout.changed_row, 'node')} changed row and {layout.changed_order:,} changed order",)
        if layout.size_before and layout.size_after and layout.size_before != layout.size_after:
            yield ("canvas {:.0f} × {:.0f} → {:.0f} × {:.0f} pt".format(*layout.size_before, *layout.size_after),)


def detail_line(detail: Detail, names: Names) -> Line:
    node, before, after = _end(detail.node, names), Name(detail.before or ""), Name(detail.after or "")
    if detail.kind == "label":
        return "label ", before, " → ", after
    if detail.kind == "member":
        return (node, " gained ", after) if detail.after else (node, " lost ", before)
    if detail.kind == "caption":
        return ("caption + ", after) if detail.after is not None else ("caption − ", before)
    if detail.kind == "link":
        return node, " is now linked" if detail.after else " lost its link"
    if detail.kind == "truncation":
        return node, " is now truncated" if detail.after == "truncated" else " is no longer truncated"
    what = "label" if detail.kind == "edge_label" else "style"
    return "edge ", node, " → ", _end(detail.to, names), f": {what} ", before, " is now ", after


def _end(label: str | None, names: Names) -> Span:
    return "an unnamed node" if label is None else names.of(label)


def _node(node: NodeRef, names: Names) -> Name:
    return names.of(node.label) if node.label is not None else Name(node.href or f"unnamed {node.id}".strip())
