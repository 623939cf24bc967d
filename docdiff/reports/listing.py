"""One graph as sorted text that holds no ids or coordinates, so that a diff of two shows only what matters."""

from docdiff.generators.sites import LONE_FILES
from docdiff.model.graph import Graph, Node
from docdiff.reports.wording.view import printable


def render_listing(graph: Graph) -> str:
    names = list(map(_name, graph.nodes))
    nodes = [
        [
            f"node {name}{' [root]' * (index == graph.root)}{' [truncated]' * bool(node.truncated)}",
            *(f"  member {member}" for member in sorted(node.members)),
        ]
        for index, (name, node) in enumerate(zip(names, graph.nodes, strict=True))
    ]
    edges = [
        f"edge {names[edge.tail]} -> {names[edge.head]}"
        + (f" [{edge.style}]" if edge.style not in (None, "plain") else "")
        + (f" ({edge.label})" if edge.label else "")
        for edge in graph.edges
    ]
    lines = [*(line for node in sorted(nodes) for line in node), *sorted(edges)]
    if not graph.edges_known:
        lines.append("edges not visible")
    return "".join(f"{printable(line)}\n" for line in lines)


def _name(node: Node) -> str:
    if node.label is not None:
        return node.label
    return LONE_FILES.subject_at(node.href).link if node.href else "(unnamed)"
