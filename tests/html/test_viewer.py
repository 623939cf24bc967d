"""The views of a graph."""

import re
from difflib import unified_diff
from pathlib import Path

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from support.doxygen import document
from support.samples import PATCHES

import docdiff
from docdiff.reports.wording.layout import layout_phrase

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
FAN = "; ".join(f"top -> header_{number:02}; header_{number:02} -> leaf_{number:02}" for number in range(40))
NODE = "#stage .node"


@pytest.fixture(scope="module")
def wide_report(write_report, draw, tmp_path_factory):
    """A graph far wider than the window, in which one end changed and everything moved."""
    folder = tmp_path_factory.mktemp("wide")
    before = draw(folder / "before.svg", f"digraph {{ {FAN}; header_37 -> gone }}")
    after = draw(folder / "after.svg", f"digraph {{ nodesep=0.8; {FAN}; header_37 -> fresh }}")
    return write_report(before, after)


@pytest.fixture
def wide(visit, wide_report):
    return visit(wide_report)


def outline(page, label, pane=".pane"):
    [box] = page.each_box("it.querySelector('.backing')", f"{pane} .node", label)
    return box


def test_the_overlay_opens_on_the_change_with_a_ghost_beside_its_neighbour(wide):
    assert all(wide.in_view(NODE, label) for label in ("fresh", "gone", "header_37"))
    assert not wide.in_view(NODE, "header_00")
    assert wide.box(f"{NODE} text", "fresh").height > 11
    assert wide.shown(".node.added .badge.added") and wide.shown(".node.removed .badge.removed")
    ghost = outline(wide, "gone")
    assert not any(map(ghost.overlaps, wide.boxes(f"{NODE}:not(.removed) .backing")))


def test_pan_and_zoom_by_mouse_and_by_key(wide):
    x, y = outline(wide, "fresh").centre
    wide.drag((x, y), (x + 100, y))
    assert outline(wide, "fresh").centre == pytest.approx((x + 100, y), abs=1)
    assert not wide.count(".selected")
    wide.press(Keys.ARROW_RIGHT)
    assert outline(wide, "fresh").centre == pytest.approx((x + 20, y), abs=1)

    wide.press("0")
    assert wide.in_view(NODE, "header_00")
    origin = ScrollOrigin.from_viewport(*map(round, outline(wide, "fresh").centre))
    for _ in range(3):
        wide.act(lambda wheel: wheel.scroll_from_origin(origin, 0, -150))
    assert not wide.in_view(NODE, "header_00") and wide.in_view(NODE, "fresh")


def test_a_selected_node_gives_its_shift_and_names_its_neighbours(wide):
    wide.click(NODE, "header_37")
    assert wide.count("#stage .edge.lit") == 4
    assert "pt right" in wide.text("#selection")
    assert sorted(wide.texts("#selection .node-link")) == ["+ fresh", "leaf_37", "top", "− gone"]
    wide.click("#selection .node-link", "top")
    assert wide.in_view(f"{NODE}.selected", "top")


def test_side_by_side_is_linked_by_node(wide):
    before, after = ".pane:first-child", ".pane:last-child"
    wide.press("2")
    assert (wide.count(f"{before} .node", "gone"), wide.count(f"{after} .node", "gone")) == (1, 0)
    wide.fill("#find-node", "leaf_20")
    gap = wide.box(after).left - wide.box(before).left
    wide.run("arguments[0].focus()", wide.element(f"{before} .canvas"))
    for key in (Keys.ARROW_LEFT, "+"):
        wide.press(key)
        (old_x, old_y), (new_x, new_y) = (outline(wide, "leaf_20", pane).centre for pane in (before, after))
        assert (new_x - gap, new_y) == pytest.approx((old_x, old_y), abs=2)


def test_the_slider_moves_each_node_from_its_old_place_to_its_new_one(wide):
    wide.click(NODE, "header_37")
    wide.click("#view-morph")
    places = []
    for value in (0, 50, 100):
        wide.slide(value)
        places.append(outline(wide, "leaf_20").centre[0])
        assert float(wide.style(NODE, "opacity", "fresh")) == value / 100
    assert places[2] - places[0] > 500
    assert places[1] == pytest.approx((places[0] + places[2]) / 2, abs=1)


def test_on_the_slider_a_step_to_a_removed_node_shows_it_and_the_invisible_take_no_clicks(wide):
    wide.press("3")
    wide.click("#changes button", "gone")
    assert wide.in_view(f"{NODE}.selected", "gone")
    wide.press(Keys.ESCAPE)
    assert wide.style(NODE, "opacity", "fresh") == "0"
    wide.click_at(*outline(wide, "fresh").centre)
    assert not wide.count(".selected", "fresh")


def test_focus_shows_the_change_and_then_follows_the_selection(wide):
    wide.click("#view-focus")
    assert sorted(wide.texts(f"{NODE} text")) == ["fresh", "gone", "header_37", "leaf_37", "top"]
    wide.click(NODE, "leaf_37")
    assert sorted(wide.texts(f"{NODE} text")) == ["header_37", "leaf_37"]


@pytest.mark.parametrize("view", ["focus", "morph"])
def test_member_edges_stay_dashed_and_named(visit, sample, view):
    page = visit(sample, "#graph/classtally_1_1FileSink__coll__graph.svg")
    page.click(f"#view-{view}")
    look = "[it.querySelector('.dashed') !== null, it.querySelector('text')?.textContent.trim()]"
    assert page.each(look, "#stage .edge", "tally::FileSink → tally::BufferedSink") == [[False, None]]
    [[dashed, name]] = page.each(look, "#stage .edge", "tally::BufferedSink → std::vector")
    assert dashed and name


def test_an_edge_that_only_came_into_view_is_not_called_added(visit, sample):
    page = visit(sample, "#graph/classtally_1_1FileSink__coll__graph.svg")
    assert f"{page.count('#changes button', 'came into view')} edges came into view" in page.text("#entry-facts")
    assert "view" not in page.text("#changes button", "tally::FileSink → tally::BufferedSink")


def test_a_graph_with_marks_has_an_overview_of_its_shifts(wide):
    assert wide.text("#selection .shifts").startswith("80 nodes moved")
    assert "at most by" in wide.text("#selection .shifts")
    wide.click("#view-shifts")
    lengths = wide.each("it.value", "#changes meter")
    assert len(lengths) == wide.count("#stage .tint") == 80
    assert lengths == sorted(lengths, reverse=True)


def test_a_removed_edge_leaves_its_own_node_and_passes_behind_none(visit, write_report, dot):
    before = dot("before.svg", "digraph { node [shape=box]; a -> b -> c -> d; a -> d }")
    page = visit(write_report(before, dot("after.svg", "digraph { node [shape=box]; a -> b -> c -> d }")))
    way = page.points_along("#stage .edge.removed .curve")
    boxes = dict(zip(page.texts(f"{NODE} > title"), page.boxes(f"{NODE} .backing"), strict=True))
    assert boxes["a"].holds(way[0], margin=3) or boxes["a"].holds(way[-1], margin=3)
    assert not any(boxes[name].holds(point) for name in "bc" for point in way)


def test_a_click_beside_a_thin_edge_selects_it(visit, write_report, dot):
    page = visit(write_report(dot("a.svg", "digraph { a -> b }")))
    x, y = page.box("#stage .edge .curve").centre
    page.click_at(x + 6, y)
    assert page.text("#selection-title") == "Edge"


def test_an_edge_too_long_to_read_has_its_ends_named(visit, write_report, dot):
    before = dot("before.svg", f"digraph {{ {FAN} }}")
    after = dot("after.svg", f"digraph {{ {FAN}; header_00 -> leaf_39 [constraint=false, weight=0] }}")
    page = visit(write_report(before, after))
    page.press("n0")
    assert page.texts(".pin text") == ["header_00", "leaf_39"]


def test_a_resized_window_refits_and_a_low_one_leaves_room_for_the_drawing(wide):
    wide.press("0")
    wide.resize(1000, 860)
    assert wide.in_view(NODE, "header_00") and wide.in_view(NODE, "header_39")
    wide.resize(1366, 650)
    assert wide.box("#stage").height > 400


def test_members_that_came_and_went_are_shown_at_their_class(visit, write_report, tmp_path):
    sides = [
        document({"a.h": f"struct Base {{}}; struct Box : Base {{ int {name}; }};"}, tmp_path / name, UML_LOOK=True)
        for name in ("width", "height")
    ]
    page = visit(write_report(*sides), "#graph/structBox__inherit__graph.svg")
    assert page.count("#stage .node.changed .row.added") == 1
    assert page.text("#stage .remark text") == "+ width"


def test_a_map_without_its_picture_is_drawn_as_rectangles_and_says_so(visit, write_report):
    page = visit(write_report(FIXTURES / "png/before", FIXTURES / "png/after"), "#graph/shape_8h__incl.map")
    assert "image map" in page.text("#caveats")
    assert page.text("#stage .node.added text") == "unnamed"
    assert page.count("#stage .edge.added") == 1


@pytest.mark.parametrize(("leaves", "view"), [(3, "Overlay"), (160, "Focus")])
def test_a_dot_file_is_laid_out_whole_unless_it_is_large(visit, write_report, tmp_path, leaves, view):
    fan = "; ".join(f"far -> leaf{number}" for number in range(leaves))
    for name in ("old", "new"):
        (tmp_path / f"{name}.dot").write_text(f"digraph {{ top -> {name}; {fan} }}")
    page = visit(write_report(tmp_path / "old.dot", tmp_path / "new.dot"))
    assert page.text(".views [aria-pressed=true]") == view
    assert page.in_view(f"{NODE}.added", "new") and page.in_view(f"{NODE}.removed", "old")
    assert page.count(NODE, "leaf") == (leaves if view == "Overlay" else 0)
    assert not page.count(".guessed")


def test_a_graph_from_hunks_says_so(visit, write_report):
    page = visit(write_report(PATCHES["1.2"]), "#graph/registry_8h__incl.svg")
    assert "hunks" in page.text("#caveats")
    assert page.count("#stage .edge.added") == 1


def test_hunks_that_show_no_place_do_not_pass_for_an_empty_graph(visit, write_report, dot, tmp_path):
    before = dot("before.svg", "digraph { a -> b -> c }").read_text(encoding="utf-8")
    after = before.replace(">b</text>", ">renamed</text>")
    lines = unified_diff(before.splitlines(True), after.splitlines(True), "a/a_8h__incl.svg", "b/a_8h__incl.svg", n=0)
    (tmp_path / "change.patch").write_text("".join(lines), encoding="utf-8")
    page = visit(write_report(tmp_path / "change.patch"))
    assert page.text(".pill:not(.witness)") == "Incomplete"
    assert page.shown(".pane:last-child .blank", "The place of no node is known")


@pytest.mark.parametrize(
    "inputs",
    [
        [PATCHES["1.2"]],
        [FIXTURES / "png/before", FIXTURES / "png/after"],
        [FIXTURES / "svg-interactive/before", FIXTURES / "svg-interactive/after"],
    ],
    ids=["hunks", "maps", "zoomable"],
)
def test_every_graph_opens_in_every_view(visit, write_report, inputs):
    opened, empty = visit(write_report(*inputs)).open_every_graph()
    assert opened > 5 and empty == []


@pytest.fixture
def shuffled(dot, write_report):
    """A wide row of nodes whose order is turned round, and to which one is added."""
    names = [f"a_rather_long_name_{number}" for number in range(30)]
    sides = [
        dot(f"{side}/row.svg", f"digraph {{ {' '.join(order)}; top -> {{ {' '.join(order)} }} }}")
        for side, order in (("old", names), ("new", [*names[::-1], "fresh_and_even_longer_than_the_others"]))
    ]
    return sides, write_report(*sides)


def test_shifts_name_the_nodes_that_moved_most_and_tint_no_label(visit, shuffled):
    sides, path = shuffled
    page = visit(path)
    page.press("5")
    pins = page.boxes(".pin rect")
    assert len(pins) == 5 and not any(a.overlaps(b) for a in pins for b in pins if a is not b)
    assert page.texts("#changes .name")[0] in page.texts(".pin")
    assert page.count(".tint ~ text") and not page.count("text ~ .tint")
    [typical] = re.findall(r"typically by [\d,]+ pt", page.text(".shifts"))
    assert typical in layout_phrase(docdiff.compare(*sides).graphs[0])


def test_a_removed_edge_goes_around_the_nodes_that_stand_in_its_old_way(visit, dot, write_report):
    wall = "".join(f'w{n + 4} [pos="{n * 60},100" width=0.75 shape=box]; ' for n in range(-4, 5))
    graph = 'digraph {{ layout=nop; a [pos="0,200"]; b [pos="0,0"]; l [pos="-400,0"]; r [pos="400,200"]; l -> b; {} }}'
    page = visit(
        write_report(dot("old/g.svg", graph.format("a -> b")), dot("new/g.svg", graph.format(wall))), "#graph/g.svg"
    )
    way = page.points_along("#stage .edge.removed .curve")
    assert page.count("#stage .node.added") == 9
    assert not any(box.holds(point) for box in page.boxes("#stage .node.added .backing") for point in way)
