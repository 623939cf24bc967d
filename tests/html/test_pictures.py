"""Sites whose graphs are PNG pictures with image maps."""

import subprocess
from pathlib import Path

import pytest
from support.doxygen import document
from support.graphs import FILE_NAME, ROOT, Includes, write_folder
from support.programs import need

import docdiff

BEFORE = Includes({ROOT: ["a.h", "map"], "a.h": ["b.h"], "b.h": ["c.h"], "c.h": []})
AFTER = Includes({ROOT: ["a.h", "c.h"], "a.h": ["b.h"], "b.h": ["c.h"], "c.h": []})
WITH_EDGES = Path(__file__).parent.parent / "fixtures" / "png-with-edges"
"""Written by Doxygen 1.18."""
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


# How far each point of the screen lies from the nearest ink of the published picture, in the picture's pixels.
DISTANCES_TO_INK = """return (async () => {
  const element = document.querySelector("#stage .picture image");
  const image = Object.assign(new Image(), { src: element.href.baseVal });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const pixels = Array.from({ length: width * height }, (_, index) => index);
  const ink = pixels.filter((index) => data[4 * index + 3] > 60 && data[4 * index] < 200);
  const frame = element.getBoundingClientRect();
  return arguments[0].map(([left, top]) => {
    const [x, y] = [((left - frame.left) / frame.width) * width, ((top - frame.top) / frame.height) * height];
    return Math.min(...ink.map((index) => Math.hypot((index % width) - x, Math.floor(index / width) - y)));
  });
})()"""


@pytest.mark.parametrize(
    ("graph", "tail", "head"), [("a_8h__incl", "a.h", "d.h"), ("structLeaf__inherit__graph", "Leaf", "Tag")]
)
def test_on_a_picture_of_a_new_doxygen_an_edges_mark_lies_on_its_ink(visit, write_report, graph, tail, head):
    page = visit(write_report(WITH_EDGES / "before", WITH_EDGES / "after"), f"#graph/{graph}.map")
    assert page.text("#stage .edge.added > title") == f"{tail} → {head}"
    way = page.points_along("#stage .edge.added .curve")
    assert max(page.run(DISTANCES_TO_INK, way)) < 4
    boxes = dict(zip(page.texts("#stage .node > title"), page.boxes("#stage .node .backing"), strict=True))
    assert boxes[tail].holds(way[0], margin=6) and boxes[head].holds(page.box("#stage .edge.added .polygon").centre, 20)


@pytest.mark.parametrize("size", [(1280, 800), (390, 800)])
def test_both_pictures_of_a_graph_that_cannot_be_judged_fit(visit, write_report, tmp_path, size):
    """Before 1.9.7 a map holds no edges."""
    leaves = {f"header_number_{number}.h": [] for number in range(16)}
    names = list(leaves)
    for side, more in (("before", {}), ("after", {names[0]: names[1:2]})):
        files = published(Includes({ROOT: names} | leaves | more))
        areas = files[f"{FILE_NAME}.map"].splitlines(keepends=True)
        write_folder(tmp_path / side, files | {f"{FILE_NAME}.map": b"".join(a for a in areas if b'"poly"' not in a)})
    page = visit(write_report(tmp_path / "before", tmp_path / "after"), f"#graph/{FILE_NAME}.map", size)
    panes, pictures = page.boxes(".pane"), page.boxes(".pane .picture")
    assert len(panes) == 2 and panes[1].top - panes[0].bottom >= 2
    for pane, picture in zip(panes, pictures, strict=True):
        assert pane.holds((picture.left, picture.top)) and pane.holds((picture.right, picture.bottom))
        assert picture.right - picture.left > (pane.right - pane.left) * 0.75
