"""The parser of dot files against Graphviz itself, and on input that is damaged or built to be slow."""

import json
import subprocess
from collections import Counter
from random import Random

import pytest
from support.dot_files import RandomDot
from support.programs import need
from support.seeds import seeds

from docdiff.formats.dot import DRAWN_ATTRIBUTES, read_dot
from docdiff.formats.dot_source import parse_dot
from docdiff.formats.dot_tokens import starts_like_dot
from docdiff.formats.markup import BrokenGraph
from docdiff.generators.outline import outline_file
from docdiff.model.graph import Graph, Unread
from docdiff.reports.listing import render_listing

SCRAPS = [*'{}[]<>"\\;,:=+-.#/*\n', "--", "->", "/*", "1a", "1.2.3", "subgraph", "node", "strict"]


def graphviz(text, format):
    # The default layout fails on some tangles of ports and clusters.
    command = [need("dot"), f"-T{format}", "-Kcirco", "-Gmindist=3"]
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=60)


def drawn(attributes):
    # Graphviz gives an object that lacks an attribute the empty string for it, or \N for a node's label.
    given = ((name, value) for name, value in attributes.items() if name in DRAWN_ATTRIBUTES)
    return frozenset((name, value) for name, value in given if value not in ("", r"\N"))


def parsed_by_graphviz(text):
    done = graphviz(text, "dot_json")
    assert done.returncode == 0, done.stderr
    graph = json.loads(done.stdout, strict=False)
    nodes = {each["_gvid"]: each for each in graph.get("objects", [])[graph["_subgraph_cnt"] :]}
    edges = ((nodes[each["tail"]]["name"], nodes[each["head"]]["name"], drawn(each)) for each in graph.get("edges", []))
    return [(node["name"], drawn(node)) for node in nodes.values()], Counter(edges)


def parsed(text):
    graph = parse_dot(text, DRAWN_ATTRIBUTES)
    edges = ((edge.tail, edge.head, drawn(edge.attributes)) for edge in graph.edges)
    return [(name, drawn(attributes)) for name, attributes in graph.nodes.items()], Counter(edges)


def is_read(text):
    try:
        parsed(text)
    except BrokenGraph:
        return False
    return True


def damaged(random):
    tokens = RandomDot(random).tokens()
    for _ in range(random.randint(1, 2)):
        place = random.randrange(len(tokens))
        tokens[place : place + random.randint(0, 1)] = random.choices(SCRAPS + tokens, k=random.randint(0, 1))
    return " ".join(tokens) + "\n"


@pytest.mark.parametrize("seed", seeds(60))
def test_a_random_graph_has_the_nodes_edges_and_attributes_that_graphviz_finds(seed):
    text = RandomDot(Random(seed)).text()
    assert starts_like_dot(text)
    assert parsed(text) == parsed(text.replace("\n", "\r\n")) == parsed_by_graphviz(text), text


@pytest.mark.parametrize("seed", seeds(40))
def test_a_random_graph_reads_as_its_svg_does(seed):
    # Which clusters are drawn depends on the layout, and a quote in a link spoils the SVG.
    text = RandomDot(Random(seed), subgraph_names=("s", "t")).text().replace(r"q\"r", "qr")
    source, svg = outline_file("g.gv", text.encode()), outline_file("g.svg", graphviz(text, "svg").stdout)
    assert (render_listing(source), source.captions) == (render_listing(svg), svg.captions), text


@pytest.mark.parametrize("seed", seeds(60))
def test_a_damaged_graph_is_refused_if_graphviz_refuses_it(seed):
    text = damaged(Random(seed))
    done = graphviz(text, "dot_json")
    if is_read(text):
        assert b"syntax error in" not in done.stderr, text
    else:
        # Newer versions of Graphviz pass over what follows a whole graph.
        goes_on = any(is_read(text[: end + 1]) for end, letter in enumerate(text) if letter == "}")
        assert b"syntax error" in done.stderr or not done.stdout or goes_on, text


@pytest.mark.parametrize("seed", seeds(10))
def test_any_bytes_give_a_graph_or_a_reason(seed):
    random = Random(seed)
    for _ in range(100):
        data = bytearray(RandomDot(random).text().encode())
        for _ in range(random.randint(1, 4)):
            place = random.randrange(len(data) + 1)
            scrap = random.choice([random.randbytes(1), random.choice(SCRAPS).encode(), b""])
            data[place : place + random.choice([0, 1, 5, len(data)])] = scrap
        assert isinstance(outline_file("a_8h__incl.dot", bytes(data)), Graph | Unread)


def numbered(count):
    return " ".join(f"n{number}" for number in range(count))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{" * 101 + "}" * 101, "nested 100 deep"),
        ("{} " * 20_001, "20,000 subgraphs"),
        (numbered(20_001), "20,000 nodes"),
        (f"subgraph s {{ {numbered(500)} }} -> subgraph s {{}}", "200,000 edges"),
        (f"subgraph s {{ {numbered(5000)} }}" + "subgraph s {} -> {}" * 500, "2,000,000 names and signs"),
        ('a [x="' + "\\" * 2_000_002 + '"]', "2,000,000 names and signs"),
        (f'node [label="{"x" * 2**20}"] {numbered(100)}', "64 MB"),
        (f'node [URL="{"x" * 2**20}"] {numbered(100)}', "64 MB"),
        ("x" * 2**20 + ' [label="' + r"\N" * 100 + '"]', "64 MB"),
        ("x" * 2**20 + f" -> {{ {numbered(100)} }}", "64 MB"),
        ('a [shape=record label="' + "|" * 500_001 + '"]', "500,000 escapes"),
    ],
    ids=range(11),
)
def test_a_small_file_that_stands_for_much_is_refused(body, cause):
    with pytest.raises(BrokenGraph, match=f"over the limit of .*{cause}"):
        read_dot(f"digraph {{ {body} }}")


def test_a_graph_at_the_limits_of_nodes_and_depth_is_read():
    sketch = read_dot("digraph {" + "subgraph {" * 100 + numbered(20_000).replace(" ", " -> ") + "}" * 101)
    assert (len(sketch.nodes), len(sketch.edges)) == (20_000, 19_999)
