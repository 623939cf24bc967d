"""Parses Graphviz's dot language into nodes and edges, each with the attributes that Graphviz would give it."""

from collections.abc import Container, Iterator
from itertools import pairwise, product

from msgspec import Struct, field

from docdiff.formats.dot_tokens import END, NAME, STRING, Tokens
from docdiff.formats.markup import BrokenGraph
from docdiff.formats.sketch import check_size
from docdiff.model.limits import MAX_DOT_DEPTH, MAX_NODES

Attributes = dict[str, str]
_End = tuple[str, str | None]
"""Holds a node's name, and the port at which an edge meets it."""


class DotEdge(Struct, frozen=True):
    tail: str
    head: str
    attributes: Attributes


class Subgraph(Struct, eq=False):
    """Represents a subgraph, or the graph itself. A later statement that names it again adds to it."""

    name: str
    attributes: Attributes
    """It starts with the attributes that its parent has at that point."""
    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})
    """Holds the defaults for nodes and edges that the subgraph sets itself."""
    nodes: set[str] = field(default_factory=set)
    """Holds the nodes that its own statements name."""
    children: dict[str | int, "Subgraph"] = field(default_factory=dict)
    """Holds its subgraphs by name, or by a number if they have none."""

    def walk(self) -> Iterator["Subgraph"]:
        """Yield this subgraph and all within it, each before its children."""
        waiting = [self]
        while waiting:
            yield (subgraph := waiting.pop())
            waiting += reversed(subgraph.children.values())


class DotGraph(Struct, frozen=True):
    top: Subgraph
    directed: bool
    nodes: dict[str, Attributes]
    edges: list[DotEdge]


def parse_dot(text: str, wanted: Container[str]) -> DotGraph:
    """Parse one graph, and keep the attributes that are `wanted`. Raise BrokenGraph for anything else."""
    tokens = Tokens(text)
    if tokens.kind == END:
        raise BrokenGraph("an empty file")
    graph = _Parser(tokens, wanted).graph()
    if tokens.kind in ("strict", "graph", "digraph"):
        raise BrokenGraph("it holds more than one graph")
    if tokens.kind != END:
        raise tokens.error()
    return graph


class _Scope(Struct, frozen=True):
    """Holds what is in force within one pair of braces."""

    subgraph: Subgraph
    defaults: dict[str, Attributes]
    """New nodes and edges get these: the subgraph's own defaults, over those of the braces around it."""
    depth: int


class _Parser:
    def __init__(self, tokens: Tokens, wanted: Container[str]) -> None:
        self._tokens, self._wanted = tokens, wanted
        self._strict = tokens.accept("strict")
        self._directed = tokens.kind == "digraph"
        self._arrow = "->" if self._directed else "--"
        self._nodes: dict[str, Attributes] = {}
        self._places: dict[str, int] = {}
        self._edges: list[DotEdge] = []
        self._known_edges: dict[tuple[str, str, str | None], DotEdge] = {}
        self._stated_edges = self._subgraphs = 0

    def graph(self) -> DotGraph:
        self._tokens.expect("digraph" if self._directed else "graph")
        top = Subgraph(self._optional_name() or "", {})
        self._body(_Scope(top, {"node": {}, "edge": {}}, 0))
        return DotGraph(top, self._directed, self._nodes, self._edges)

    def _optional_name(self) -> str | None:
        return self._tokens.name() if self._tokens.kind in (NAME, STRING) else None

    def _body(self, scope: _Scope) -> None:
        tokens = self._tokens
        tokens.expect("{")
        while not tokens.accept("}"):
            if tokens.kind in ("graph", "node", "edge"):
                self._set_defaults(scope)
            elif (name := self._optional_name()) is not None and tokens.accept("="):
                value = tokens.attribute_value()
                if name in self._wanted:
                    scope.subgraph.attributes[name] = value
            else:
                self._nodes_or_edges(scope, name)
            tokens.accept(";")

    def _set_defaults(self, scope: _Scope) -> None:
        tokens = self._tokens
        kind = tokens.advance().lower()
        if self._optional_name() is not None:  # Graphviz accepts the name of a macro here, and ignores it.
            tokens.expect("=")
        if tokens.kind != "[":
            raise tokens.error()
        given = self._attributes()
        given.pop("key", None)
        if kind == "graph":
            scope.subgraph.attributes.update(given)
        else:
            scope.subgraph.defaults[kind].update(given)
            scope.defaults[kind].update(given)

    def _attributes(self) -> Attributes:
        tokens, given = self._tokens, {}
        while tokens.accept("["):
            while not tokens.accept("]"):
                name = tokens.name()
                tokens.expect("=")
                value = tokens.attribute_value()
                if name in self._wanted or name == "key":
                    given[name] = value
                if tokens.kind in (",", ";"):
                    tokens.advance()
        return given

    def _nodes_or_edges(self, scope: _Scope, first_name: str | None) -> None:
        operands = [self._operand(scope, first_name)]
        while self._tokens.accept(self._arrow):
            operands.append(self._operand(scope, self._optional_name()))
        given = self._attributes()
        key = given.pop("key", None)
        if len(operands) == 1:
            for name, _ in operands[0] if isinstance(operands[0], list) else ():
                self._nodes[name].update(given)
            return
        for tails, heads in pairwise(map(self._ends, operands)):
            self._stated_edges += len(tails) * len(heads)
            check_size(0, self._stated_edges)
            for tail, head in product(tails, heads):
                self._add_edge(scope, tail, head, key, given)

    def _operand(self, scope: _Scope, first_name: str | None) -> list[_End] | Subgraph:
        """Read a subgraph, or nodes with commas between them."""
        if first_name is None:
            return self._subgraph(scope)
        ends = [self._node(scope, first_name)]
        while self._tokens.accept(","):
            ends.append(self._node(scope, self._tokens.name()))
        return ends

    def _node(self, scope: _Scope, name: str) -> _End:
        tokens = self._tokens
        if name not in self._nodes:
            self._places[name] = len(self._nodes)
            self._nodes[name] = dict(scope.defaults["node"])
            check_size(len(self._nodes), 0)
        scope.subgraph.nodes.add(name)
        if not tokens.accept(":"):
            return name, None
        port = tokens.name()
        return name, f"{port}:{tokens.name()}" if tokens.accept(":") else port

    def _subgraph(self, scope: _Scope) -> Subgraph:
        parent = scope.subgraph
        name = self._optional_name() if self._tokens.accept("subgraph") else None
        key = len(parent.children) if name is None else name
        if key not in parent.children:
            parent.children[key] = Subgraph(name or "", dict(parent.attributes))
            self._subgraphs += 1
        if self._subgraphs > MAX_NODES or scope.depth == MAX_DOT_DEPTH:
            raise BrokenGraph(f"over the limit of {MAX_NODES:,} subgraphs, nested {MAX_DOT_DEPTH} deep, for one graph")
        subgraph = parent.children[key]
        defaults = {kind: scope.defaults[kind] | own for kind, own in subgraph.defaults.items()}
        self._body(_Scope(subgraph, defaults, scope.depth + 1))
        return subgraph

    def _ends(self, operand: list[_End] | Subgraph) -> list[_End]:
        if isinstance(operand, list):
            return operand
        names: set[str] = set()
        for subgraph in operand.walk():
            self._tokens.count(1 + len(subgraph.nodes))
            names |= subgraph.nodes
        return [(name, None) for name in sorted(names, key=self._places.__getitem__)]

    def _add_edge(self, scope: _Scope, tail: _End, head: _End, key: str | None, given: Attributes) -> None:
        """Make an edge. One that repeats a key, or any in a strict graph, only adds attributes to the earlier edge."""
        edge = self._known_edge(tail[0], head[0], key) if self._strict or key is not None else None
        if edge is None:
            if self._strict and (tail[0], head[0], None) in self._known_edges:
                return  # It has another key, and Graphviz drops it with its attributes.
            edge = DotEdge(tail[0], head[0], dict(scope.defaults["edge"]))
            self._edges.append(edge)
            if self._strict:
                self._known_edges[edge.tail, edge.head, None] = edge
            if key is not None:
                self._known_edges[edge.tail, edge.head, key] = edge
        if edge.tail != tail[0]:
            tail, head = head, tail
        if tail[1] is not None:
            edge.attributes["tailport"] = tail[1]
        if head[1] is not None:
            edge.attributes["headport"] = head[1]
        edge.attributes.update(given)

    def _known_edge(self, tail: str, head: str, key: str | None) -> DotEdge | None:
        edge = self._known_edges.get((tail, head, key))
        return edge if edge or self._directed else self._known_edges.get((head, tail, key))
