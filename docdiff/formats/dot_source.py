"""A file in Graphviz's dot language to its nodes and edges, each with the attributes that apply to it."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import Struct, field

from docdiff.formats.markup import BrokenGraph
from docdiff.formats.sketch import check_size
from docdiff.model.limits import MAX_DOT_BYTES, MAX_DOT_NAMES
from docdiff.model.patterns import regex

Attributes = Mapping[str, str]
"""The values are as written, with their quotes or angle brackets."""

_COMMENT = r"//[^\n]*+|#[^\n]*+|/\*.*?(?:\*/|\Z)"
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_OPENING = regex(rf"(?:\s|{_COMMENT})*+(?:strict\s+)?(?:di)?graph\b[^{{}};]{{0,2000}}\{{", re.I | re.DOTALL)
_TOKEN = regex(rf"{_COMMENT}|(?P<name>{_QUOTED}|[\w.]++|<)|(?P<brace>[{{}}])|[\[\]]", re.DOTALL)
_END = regex(rf"({_QUOTED}|<.*>|[^:]*)(?::(.*))?", re.DOTALL)


class DotEdge(NamedTuple):
    tail: str
    head: str
    attributes: Attributes


class DotGraph(Struct):
    name: str
    directed: bool
    nodes: dict[str, dict[str, str]] = field(default_factory=dict)
    edges: list[DotEdge] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    """Its own, and those of its clusters."""


def starts_like_dot(text: str) -> bool:
    return _OPENING.match(text) is not None


def parse_dot(text: str) -> DotGraph:
    if not text.strip():
        raise BrokenGraph("an empty file")
    if limit := _limit_passed(text):
        raise BrokenGraph(f"over the limit of {limit} for a dot file, in which each level of subgraphs counts double")
    with warnings.catch_warnings(action="ignore"):  # pydot calls pyparsing by names that are deprecated.
        from pydot.dot_parser import GraphParser
        from pyparsing import ParseBaseException
    try:
        # pydot's own entry point prints its errors, and passes over what follows the last graph that it can read.
        top, *others = GraphParser.parser.parse_string(text, parse_all=True)
    except ParseBaseException as error:
        raise BrokenGraph(f"not valid dot, at line {error.lineno}") from None
    except (TypeError, AssertionError, AttributeError, RecursionError):
        raise BrokenGraph("it uses a form of dot that the parser does not know") from None
    if others:
        raise BrokenGraph("it holds more than one graph")
    graph = DotGraph(unquoted(top.obj_dict["name"]), directed=top.obj_dict["type"] == "digraph")
    _walk(top.obj_dict, graph, {}, {}, is_top=True)
    if top.obj_dict["strict"]:
        ends = tuple if graph.directed else frozenset
        graph.edges = list({ends((edge.tail, edge.head)): edge for edge in graph.edges}.values())
    return graph


def unquoted(value: str) -> str:
    return value[1:-1].replace('\\"', '"') if value.startswith('"') else value


def _limit_passed(text: str) -> str | None:
    """The parser reads a subgraph twice, and one within that four times."""
    size = names = depth = position = 0
    among_attributes = False
    for token in _TOKEN.finditer(text, 0, MAX_DOT_BYTES):
        readings = 1 << max(depth - 1, 0)
        size, position = size + (token.end() - position) * readings, token.end()
        if token["brace"]:
            depth = max(depth + (1 if token[0] == "{" else -1), 0)
        elif token["name"]:
            names += 0 if among_attributes else readings
        elif token[0] in ("[", "]"):
            among_attributes = token[0] == "["
        if names > MAX_DOT_NAMES:
            return f"{MAX_DOT_NAMES:,} names outside attribute lists"
        if size > MAX_DOT_BYTES:
            break
    size += (len(text) - position) << max(depth - 1, 0)
    return f"{MAX_DOT_BYTES // 1024:,} KB" if size > MAX_DOT_BYTES else None


def _walk(
    body: Mapping[str, Any], graph: DotGraph, for_nodes: Attributes, for_edges: Attributes, is_top: bool = False
) -> list[str]:
    """Adds what a graph or subgraph states, and gives the names of its nodes. A default holds for what follows it."""
    own, named = _given(body), dict[str, None]()

    def ends(end: str | Mapping[str, Any]) -> list[tuple[str, str]]:
        """Each node's name and port."""
        if not isinstance(end, str):
            found = [(name, "") for name in _walk(end, graph, for_nodes, for_edges)]
        else:
            parts = _END.fullmatch(end)
            found = [(unquoted(parts[1]), parts[2] or "") if parts else (end, "")]
        for name, _ in found:
            named[name] = None
            graph.nodes.setdefault(name, dict(for_nodes))
        return found

    for statement in _statements(body):
        given, keyword = _given(statement), statement.get("name", "").lower()
        if "points" in statement:
            tails, heads = map(ends, statement["points"])
            check_size(len(graph.nodes), len(graph.edges) + len(tails) * len(heads))
            for tail, tail_port in tails:
                for head, head_port in heads:
                    ports = {"tailport": tail_port, "headport": head_port}
                    graph.edges.append(DotEdge(tail, head, {**ports, **for_edges, **given}))
        elif "nodes" in statement:
            ends(statement)
        elif keyword == "node":
            for_nodes = {**for_nodes, **given}
        elif keyword == "edge":
            for_edges = {**for_edges, **given}
        elif keyword == "graph":
            own |= given
        else:
            graph.nodes[ends(statement["name"])[0][0]].update(given)
    check_size(len(graph.nodes), len(graph.edges))
    if "label" in own and (is_top or unquoted(body["name"]).startswith("cluster")):
        graph.labels.append(own["label"])
    return list(named)


def _given(statement: Mapping[str, Any]) -> dict[str, str]:
    return {unquoted(key): str(value or "") for key, value in statement["attributes"].items()}


def _statements(body: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """In the order of the file."""
    found = (each for kind in ("nodes", "edges", "subgraphs") for same in body[kind].values() for each in same)
    return iter(sorted(found, key=lambda each: each["sequence"]))
