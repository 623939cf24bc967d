"""A graph that repeats another but for its links is not parsed again, and reads as if it had been."""

import re

from support.sites import build_both, includes

import docdiff
from docdiff.comparing.graphs import graph_diff
from docdiff.generators import outline
from docdiff.generators.outline import outline_file, read_graph

SOURCES = {
    "shape.h": "class Point {};\nclass Shape { public: Point at; void draw(); void show() { draw(); } };\n",
    "square.h": includes("shape.h", "map") + "class Square : public Shape { public: Point corner; };\n",
}
NUMBERED = {"SHORT_NAMES": True, "CALL_GRAPH": True}


def test_the_report_is_the_same_as_without_the_shortcut(tmp_path, monkeypatch):
    builds = build_both(tmp_path, SOURCES, {"axis.h": "class Axis {};"}, **NUMBERED)
    parsed = []
    monkeypatch.setattr(outline, "read_graph", lambda *given: parsed.append(given) or read_graph(*given))
    short, parsed_with_shortcut = docdiff.compare(*builds), len(parsed)
    parsed.clear()
    monkeypatch.setattr(outline, "read_or_relink", lambda text, kind, read: read())
    monkeypatch.setattr(graph_diff, "_is_only_relinked", lambda before, after: False)
    assert docdiff.compare(*builds) == short
    assert parsed_with_shortcut < len(parsed) * 0.7


def test_links_that_part_ways_are_read_anew(tmp_path):
    _, build = build_both(tmp_path, SOURCES, {}, **NUMBERED)
    path = max(build.glob("a0*.svg"), key=lambda path: path.read_text().count("xlink:href"))
    numbers = iter(range(90000, 99999))
    same, apart = (
        re.sub(r'(?<=xlink:href=")a\d+', page, path.read_text()) for page in ("a00001", lambda _: f"a{next(numbers)}")
    )
    for text in (same, apart, same):
        assert outline_file(path.name, text.encode()) == read_graph(text, ".svg", path.stem)
