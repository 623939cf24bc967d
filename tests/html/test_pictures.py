"""Sites whose graphs are PNG pictures with image maps."""

import subprocess

import pytest
from support.doxygen import document
from support.graphs import FILE_NAME, ROOT, Includes, write_folder
from support.programs import need

import docdiff

BEFORE = Includes({ROOT: ["a.h", "map"], "a.h": ["b.h"], "b.h": ["c.h"], "c.h": []})
AFTER = Includes({ROOT: ["a.h", "c.h"], "a.h": ["b.h"], "b.h": ["c.h"], "c.h": []})
PNG = f"{FILE_NAME}.png"


def published(graph):
    """As Doxygen writes it from 1.9.7, with edges in the map."""
    source = graph.dot_source(long_ids=True).encode()
    formats = {PNG: "-Tpng", f"{FILE_NAME}.map": "-Tcmapx"}
    return {name: subprocess.check_output([need("dot"), flag], input=source) for name, flag in formats.items()}


@pytest.fixture
def sides(tmp_path):
    return write_folder(tmp_path / "before", published(BEFORE)), write_folder(tmp_path / "after", published(AFTER))


def test_the_marks_lie_on_the_published_picture(visit, write_report, tmp_path):
    sites = [
        document({"a.h": "#include <map>\n" + more, "b.h": ""}, tmp_path / name, DOT_IMAGE_FORMAT="png")
        for name, more in (("before", ""), ("after", '#include "b.h"\n'))
    ]
    page = visit(write_report(*sites), "#graph/a_8h__incl.map")
    picture, mark = page.box("#stage .picture"), page.box("#stage .node.added .backing")
    assert picture.holds((mark.left, mark.top)) and picture.holds((mark.right, mark.bottom))
    assert picture.bottom - mark.bottom < picture.height * 0.1
    assert not page.count("#stage .node text")
    page.press("2")
    before, after = page.each("it.href.baseVal", ".picture image")
    assert before != after and not page.count(".cutting")
    page.click("#theme")
    assert "night" in page.style(".picture", "filter")


def test_a_new_edge_is_marked_along_its_own_way_and_a_ghost_is_cut_from_the_old_picture(visit, write_report, sides):
    page = visit(write_report(*sides))
    assert page.shown("#stage .edge") == page.count("#stage .edge:is(.added, .removed)") == 2
    way = page.points_along("#stage .edge.added .curve")
    boxes = dict(zip(page.texts("#stage .node > title"), page.boxes("#stage .node .backing"), strict=True))
    assert boxes[ROOT].holds(way[0], margin=4) and boxes["c.h"].holds(way[-1], margin=20)
    assert not any(boxes[name].holds(point) for name in ("a.h", "b.h") for point in way)
    assert page.count("#stage .cutting") == page.count("#stage .node.removed .cutting") == 1
    assert page.open_every_graph() == [1, []]


def test_pictures_without_a_map_stand_side_by_side(visit, write_report, sides):
    for side in sides:
        (side / f"{FILE_NAME}.map").unlink()
    page = visit(write_report(*sides))
    assert page.shown(".pane .picture") == 2 and not page.count(".blank")
    assert page.open_every_graph() == [1, []]


@pytest.mark.parametrize("fault", ["damaged", "of another graph"])
def test_a_picture_that_cannot_lie_under_its_map_is_left_out(visit, write_report, sides, fault):
    picture = sides[1] / PNG
    picture.write_bytes(picture.read_bytes()[:20] if fault == "damaged" else published(Includes({ROOT: []}))[PNG])
    page = visit(write_report(*sides))
    assert not page.count("#stage .picture") and page.count("#stage .node text", "b.h")
    assert "picture is left out" in page.text("#caveats")


def page_of(sides, **settings):
    report, drawings = docdiff.compare_and_draw(*sides, settings=docdiff.Settings(**settings))
    return docdiff.render(report, "html", drawings=drawings)


def test_what_is_no_picture_stays_out_of_the_page(sides):
    (sides[1] / PNG).write_text("<svg onload='alert(1)'/>")
    page = page_of(sides)
    assert 'id="picture-0-before"' in page and 'id="picture-0-after"' not in page


def test_pictures_give_way_to_drawings_when_the_budget_is_short(sides):
    budget = len(page_of(sides).encode()) - 1000
    page = page_of(sides, html_budget_mb=budget / 1e6)
    assert 'id="picture-' not in page and 'id="drawing-0"' in page and len(page.encode()) <= budget
    assert "1 graph left without pictures (1 structural)" in page
