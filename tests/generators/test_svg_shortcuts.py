"""The readers that spare the XML parser give what it would have given."""

import random
import re
from functools import partial

import pytest
from support.cli import FIXTURES
from support.sites import build_both

from docdiff.formats import tidy_svg
from docdiff.formats.markup import guarded
from docdiff.formats.svg import read_svg
from docdiff.formats.tidy_svg import read_tidy_svg
from docdiff.generators.doxygen.names import graph_name
from docdiff.generators.doxygen.rigid_svg import read_rigid_svg
from docdiff.generators.outline import outline_file, read_graph

SITES = FIXTURES / "svg-interactive" / "after", FIXTURES / "pages-1.9.1" / "after", FIXTURES / "pages-1.18.0" / "after"
JUNK = "<!--", "-->", "</g>", "<<<<<<< HEAD", '<g class="node"><title>Node77</title></g>', '<text x="1" y="2">x</text>'


def graphs(*endings):
    paths = [path for site in SITES for ending in endings for path in sorted(site.glob(f"*{ending}.svg"))]
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parts[-3]}/{path.name}")


@pytest.fixture
def parsed(monkeypatch):
    def with_the_parser(text, path):
        with monkeypatch.context() as patched:
            patched.setattr(tidy_svg, "read_tidy_svg", lambda text: None)
            return guarded(partial(read_graph, text, ".svg", path.stem))

    return with_the_parser


@graphs("incl", "cgraph")
def test_include_and_call_graphs(path, parsed):
    assert read_rigid_svg(path.read_text(), graph_name(path.stem).kind) == parsed(path.read_text(), path)


@graphs("incl", "__graph")
def test_the_marks_of_numbered_nodes(path):
    assert read_tidy_svg(path.read_text()) == read_svg(path.read_text())


def test_uml_boxes(tmp_path):
    source = "template <class T> class Box { T item; };\nclass Crate : protected Box<int> { public: int &size(); };"
    _, site = build_both(tmp_path, {"crate.h": source}, {}, UML_LOOK=True, EXTRACT_PRIVATE=True)
    texts = [path.read_text() for path in site.glob("*__graph.svg")]
    assert [read_tidy_svg(text) for text in texts] == [read_svg(text) for text in texts] != []


@graphs("polygon_8h__incl_org", "Polygon__coll__graph")
def test_a_line_too_many_or_too_few(path, parsed):
    rng, lines = random.Random(0), path.read_text().split("\n")
    for _ in range(300):
        at = rng.randrange(len(lines))
        text = "\n".join([*lines[:at], *rng.choice([[], [rng.choice([*JUNK, *lines]), lines[at]]]), *lines[at + 1 :]])
        copy = path.with_stem(path.stem.removesuffix("_org"))
        assert outline_file(copy.name, text.encode()) == parsed(text, copy)


@graphs("polygon_8h__incl")
def test_a_node_with_four_corners_need_not_be_a_box(path, parsed):
    diamond = 'points="50,-40 0,-20 50,0 100,-20 50,-40"'
    text, count = re.subn(r'points="(?:\S+ ){4}\S+"(?=/>\s*<text)', diamond, path.read_text())
    assert count
    assert outline_file(path.name, text.encode()) == parsed(text, path)


def test_graphs_with_a_frame_for_zooming_share_its_parsing(tmp_path):
    parts = [f"PartWithALongName{n}" for n in range(30)]
    wholes = (f"class Whole{n} {{ public: {' '.join(f'{p} m{p};' for p in parts[n:])} }};" for n in range(4))
    source = "".join([*(f"class {part} {{}};" for part in parts), *wholes])
    _, site = build_both(tmp_path, {"wide.h": source}, {}, INTERACTIVE_SVG=True)
    texts = [path.read_text() for path in site.glob("classWhole*__graph.svg")]
    tidy_svg._parse_common_frame.cache_clear()
    assert [read_tidy_svg(text) for text in texts] == [read_svg(text) for text in texts]
    assert tidy_svg._parse_common_frame.cache_info()[:2] == (3, 1)


@graphs("Polygon__coll__graph", "polygon_8h__incl")
def test_a_wrong_character(path, parsed):
    rng, whole = random.Random(0), path.read_text()
    for _ in range(1000):
        at = rng.randrange(len(whole))
        text = whole[:at] + rng.choice(["", *'<>&"-/ x\t\r']) + whole[at + 1 :]
        assert outline_file(path.name, text.encode()) == parsed(text, path)
