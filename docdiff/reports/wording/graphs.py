"""Words the change of each graph."""

from collections.abc import Iterable, Iterator, Sequence

from docdiff.model.change import SUBSTANTIAL, UNREAD, Detail, EdgeRef, GraphChange, NodeRef
from docdiff.model.finding import WARNING_KINDS
from docdiff.model.report import Report
from docdiff.reports.wording.graph_contents import contents, edge_ends, end_name, node_name, node_noun, what_it_shows
from docdiff.reports.wording.layout import layout_lines, layout_phrase, where
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Section, Sign, count, joined, listed, prose

KIND_NOUNS = {"class": "class graph", "hierarchy": "class hierarchy", "legend": "legend", "plain": "graph"}
_SIGNS: dict[str, Sign] = {"unreadable": "warning", "unknown": "warning"}
_READING_ORDER = ("unreadable", "structural", "added", "removed", "unknown", "details", "layout", "noise")


def kind_noun(kind: str) -> str:
    return KIND_NOUNS.get(kind, f"{kind} graph")


def is_call_graph(graph: GraphChange) -> bool:
    return graph.kind in ("call", "caller")


def ranked(graphs: Iterable[GraphChange]) -> list[GraphChange]:
    """Sort graphs by status and then by how much changed. Those of calls, which are guesses, come last."""

    def importance(graph: GraphChange) -> tuple[object, ...]:
        size = len(graph.nodes_added + graph.nodes_removed) + len(graph.edges_added + graph.edges_removed)
        return is_call_graph(graph), _READING_ORDER.index(graph.status), -size, -len(graph.nodes_moved), graph.path

    return sorted(graphs, key=importance)


def graph_sections(graphs: Iterable[GraphChange], names: Names, *, full: bool = False) -> Iterator[Section]:
    """List the graphs that were not read, that changed, and that only moved. The footer counts the noise."""
    ordered = ranked(graphs)
    groups = (
        ("could not be judged", ("unreadable", "unknown")),
        ("changed", ("structural", "added", "removed", "details")),
        ("only laid out differently", ("layout",)),
    )
    for phrase, statuses in groups:
        if items := [graph_item(graph, names, full=full) for graph in ordered if graph.status in statuses]:
            yield Section(f"{count(len(items), 'graph')} {phrase}", items)


def unexplained_graphs(report: Report) -> list[GraphChange]:
    """Return the graphs that no finding cites, and those that could not be judged."""
    cited = {path for finding in report.findings for path in finding.graphs if finding.kind not in WARNING_KINDS}
    return [graph for graph in report.graphs if graph.path not in cited or graph.status not in SUBSTANTIAL]


def explained_section(number: int) -> Section:
    """Return a section that only counts the graphs which findings explain."""
    title = f"{count(number, 'graph shows', 'graphs show')} the changes above"
    return Section(title, [Item("note", ())] if number else [], only_in_full=True)


def graph_item(graph: GraphChange, names: Names, *, full: bool = False) -> Item:
    """Tell what changed in a graph. With `full`, one that came or went lists all that it holds."""
    note: Line = (" (", prose(graph.note), ")") if graph.note else ()
    line = (*_title(graph, names), f": {describe(graph)}", *note, ".")
    if graph.status in ("added", "removed"):
        # What a graph that is gone showed may all still hold.
        shown = what_it_shows(graph, names) if graph.status == "added" else ()
        return Item(graph.status, (*line, *shown), list(contents(graph, names)) if full else ())
    return Item(_SIGNS.get(graph.status, "changed"), line, list(_changes(graph, names)))


def graph_news(graph: GraphChange, names: Names) -> Item:
    """Tell of a graph whose change no finding explains, in a line that can stand without those below it."""
    item = graph_item(graph, names, full=True)
    if graph.status in ("added", "removed"):
        return item
    halves = (("gained", graph.nodes_added), ("lost", graph.nodes_removed))
    clauses = [(f" {verb} ", *_nodes(graph, nodes, names)) for verb, nodes in halves if nodes]
    if not clauses:
        return Item(item.sign, (*item.line, " For one: ", *item.more[0], "."), item.more) if item.more else item
    # Where a node has no name, how far the rest moved is all else that is known.
    phrase = any(node.label is None for node in graph.nodes_added + graph.nodes_removed) and layout_phrase(graph)
    shifted = f" {phrase.capitalize()}." if phrase else ""
    line = (*_title(graph, names), *joined(clauses, ", and"), ".", shifted)
    is_all_said = len(graph.nodes_added + graph.nodes_removed) == 1 and not (
        graph.edges_added or graph.edges_removed or graph.details
    )
    return Item(item.sign, line, () if is_all_said else item.more)


def _title(graph: GraphChange, names: Names) -> Line:
    noun = kind_noun(graph.kind).capitalize()
    title: Line = (f"{noun} of ", names.of(graph.subject)) if graph.subject else (f"{noun} ", Name(graph.path))
    return (*title, " (", Name(graph.path), ")") if graph.subject and graph.status in UNREAD else title


def _nodes(graph: GraphChange, nodes: Sequence[NodeRef], names: Names) -> Line:
    named = [node_name(node, names) for node in nodes if node.label is not None]
    parts = [listed(named)] if named else []
    if unnamed := [node for node in nodes if node.label is None]:
        witness = "patch" if graph.witness == "hunks" else "image map"
        place = where(unnamed[0].place, names) if len(unnamed) == 1 else ()
        parts.append((f"{count(len(unnamed), node_noun(graph))} that the {witness} cannot name", *place))
    return joined(parts, ", as well as ")


def describe(graph: GraphChange) -> str:
    """Say what happened to a graph, in docdiff's own words and numbers."""
    if graph.status in ("added", "removed"):
        nodes, edges = graph.nodes_added + graph.nodes_removed, graph.edges_added + graph.edges_removed
        parts = [
            ("added" if graph.status == "added" else "no longer drawn")
            + ", a leftover that no page embeds" * graph.stale
        ]
        # Totals that depend on hidden lines are not printed.
        if nodes and (graph.exact or graph.witness != "hunks"):
            parts += [count(len(nodes), "node"), *([count(len(edges), "edge")] if graph.edges_known else [])]
        return ", ".join(parts)
    tallies = (
        (graph.nodes_added, "node", "added"),
        (graph.nodes_removed, "node", "removed"),
        (_edges(graph.edges_added, out_of_view=False), "edge", "added"),
        (_edges(graph.edges_removed, out_of_view=False), "edge", "removed"),
        (_edges(graph.edges_added, out_of_view=True), "edge", "came into view"),
        (_edges(graph.edges_removed, out_of_view=True), "edge", "went out of view"),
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
    if graph.status in UNREAD:
        parts.insert(0, graph.status)
    return ", ".join(parts) or ("resized" if graph.status == "layout" else "same picture")


def _edges(edges: Sequence[EdgeRef], *, out_of_view: bool) -> list[EdgeRef]:
    return [edge for edge in edges if edge.out_of_view is out_of_view]


def _changes(graph: GraphChange, names: Names) -> Iterator[Line]:
    """Yield a line for each change. Edges come first, since a node mostly comes or goes because an edge did."""
    for opening, edges in (("edge + ", graph.edges_added), ("edge − ", graph.edges_removed)):
        yield from ((opening, *edge_ends(edge, names)) for edge in _edges(edges, out_of_view=False))
    for opening, nodes in (("node + ", graph.nodes_added), ("node − ", graph.nodes_removed)):
        yield from ((opening, node_name(node, names), *where(node.place, names)) for node in nodes)
    yield from (detail_line(detail, names) for detail in graph.details)
    for opening, edges in (("came into view: ", graph.edges_added), ("went out of view: ", graph.edges_removed)):
        yield from ((opening, *edge_ends(edge, names)) for edge in _edges(edges, out_of_view=True))
    if graph.status == "layout":
        yield from layout_lines(graph, names)
    elif not graph.edges_known and (phrase := layout_phrase(graph)):
        yield (phrase,)


def detail_line(detail: Detail, names: Names) -> Line:
    node, before, after = end_name(detail.node, names), Name(detail.before or ""), Name(detail.after or "")
    if detail.kind == "label":
        return "label ", before, " → ", after
    if detail.kind == "member":
        return (node, " gained ", after) if detail.after else (node, " lost ", before)
    if detail.kind == "caption":
        return ("caption + ", after) if detail.after is not None else ("caption − ", before)
    if detail.kind == "link" and detail.before and detail.after:
        return node, " now links to ", after, " instead of ", before
    if detail.kind == "link":
        return node, " is now linked" if detail.after else " lost its link"
    if detail.kind == "truncation":
        return node, " is now truncated" if detail.after == "truncated" else " is no longer truncated"
    what = "label" if detail.kind == "edge_label" else "style"
    return "edge ", node, " → ", end_name(detail.to, names), f": {what} ", before, " is now ", after
