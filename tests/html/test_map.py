"""The map of the change."""

import pytest
from selenium.webdriver import Keys
from support.reports import report

from docdiff.model.finding import Finding, Link, Relation
from docdiff.reports.html.change_map import change_map
from docdiff.reports.wording.names import Names

PHONE = (390, 800)


def include(change, subject, target, **fields):
    return Finding("includes", change, subject, target, **fields)


def map_of(*findings):
    return change_map(report(findings=findings), Names(), dict.fromkeys(findings, "item"))


def arrows(part):
    return [(part.nodes[edge.tail].name, part.nodes[edge.head].name, edge.mark) for edge in part.edges]


def test_each_entity_and_relation_stands_once():
    folded = (Relation("includes", "new.h", "map"), Relation("includes", "a.h", "new.h"))
    [files] = map_of(
        Finding("file", "added", "new.h", relations=folded),
        Finding("file", "renamed", "io/old.h", "io/pipe.h", relations=(Relation("includes", "io/pipe.h", "set"),)),
        include("added", "a.h", "new.h", neighbourhood=(Link("a.h", "new.h", "kept"), Link("main.c", "a.h"))),
        include("removed", "io/old.h", "map"),
    ).parts
    assert [(node.name, node.mark, node.note) for node in files.nodes if node.mark] == [
        ("new.h", "added", ""),
        ("io/pipe.h", "changed", "was old.h"),
    ]
    expected = [("a.h", "new.h", "added"), ("io/pipe.h", "map", "removed"), ("new.h", "map", "added")]
    assert arrows(files) == [*expected, ("main.c", "a.h", "")]


@pytest.mark.parametrize(
    ("kind", "name", "path"),
    [
        ("file", "src/io.d/a.h", ["src/", "io.d/", "a.h"]),
        ("class", "a::B< c::D, E... >::F", ["a::", "B< c::D, E... >::", "F"]),
        ("class", "org.app.Main", ["org.", "app.", "Main"]),
        ("function", "a::operator<", ["a::", "operator<"]),
        ("group", "Input / output", ["Input / output"]),
    ],
)
def test_entities_lie_in_their_folders_and_scopes(kind, name, path):
    [part] = map_of(Finding(kind, "added", name), Finding(kind, "added", "other")).parts
    assert part.nodes[0].path == path


def test_what_happened_in_different_sites_stays_apart():
    [files] = map_of(include("added", "a.h", "b.h", sites=("1",)), include("removed", "a.h", "b.h", sites=("2",))).parts
    assert len(files.nodes) == 4


def test_it_opens_first_only_for_several_relations_that_are_no_guesses():
    includes = [include("added", "a.h", name) for name in "bcd"]
    assert map_of(includes[0]) is None
    assert not map_of(*includes[:2], Finding("calls", "added", "f", "g", "inferred")).opens_first
    assert map_of(*includes).opens_first


@pytest.fixture(scope="module")
def small(write_report):
    """A saved report, whose longest arrow has to pass the middle column."""
    findings = (
        include("added", "app/main.c", "lib/io.h"),
        include("added", "lib/io.h", "sys/fd.h"),
        include("removed", "app/main.c", "sys/fd.h"),
        include("added", "app/<b>tool.c", "lib/net.h", confidence="unconfirmed"),
        include("removed", "lib/net.h", "lib/io.h"),
        Finding("class", "added", "io::Pipe", relations=(Relation("inherits", "io::Pipe", "io::Stream"),)),
    )
    return write_report(report(findings=findings))


@pytest.fixture(scope="module")
def large(write_report):
    switched = [
        include(change, f"src/part{folder}/file{folder}_{number}.c", header)
        for folder in range(8)
        for number in range(25)
        for change, header in (("added", "new/log.h"), ("removed", "old/log.h"))
    ]
    return write_report(report(findings=(*switched, include("added", "src/part5/file5_20.c", "rare.h"))))


@pytest.mark.parametrize("size", [(1400, 860), PHONE])
def test_arrows_join_their_rows_and_cross_no_box(visit, small, size):
    page = visit(small, "#map", size)
    boxes = page.boxes(".map-box")
    assert page.count(".wires .wire") == 6 and page.count(".wires .unconfirmed") == page.count(".to-base") == 1
    for title in page.texts(".wires title"):
        way = page.points_along(".wire-line", title)
        tail, head = (page.box(f".map-node[title^='{name}']") for name in title.rpartition(": ")[0].split(" → "))
        assert tail.holds(way[0], margin=3) and head.holds(way[-1], margin=10)
        assert not any(box.holds(point, margin=-1) for box in boxes for point in way)
    assert all(box.left >= 0 and box.right <= size[0] for box in boxes)
    assert page.count(".map-node", "<b>tool.c") == 1


def test_a_click_leads_to_the_finding_and_its_graph_and_a_finding_lights_its_place(visit, sample):
    page = visit(sample)
    assert page.shown(".change-map")
    page.click(".map-node", "iostream")
    assert page.in_view(".item.current summary", "iostream") and page.shown(".change-map")
    page.click(".map-links a")
    assert page.text("#stage .node.removed text") == "iostream"
    page.back()
    assert page.text(".map-row.chosen") == "iostream"
    page.each("it.click()", "#findings summary", "shows the include thread")
    page.settle()
    assert page.count(".wire.lit") == 1 and page.count(".map-row.lit") == 2 and page.in_view(".map-row.lit", "thread")
    page.press(Keys.ESCAPE)
    assert not page.count(".lit")
    page.press("j")
    assert "clock.h" in page.text("#entry-title")
    page.press("m")
    assert page.in_view(".map-row.lit", "thread")


@pytest.mark.parametrize("size", [(1280, 800), PHONE])
def test_hundreds_of_changes_start_folded_onto_one_screen(visit, large, size):
    page = visit(large, "#map", size)
    assert page.in_view(".map-field") and page.count(".map-row") < 30
    page.click(".map-bar button", "Unfold all")
    assert page.count(".map-node") == 203 and page.count(".wires .wire") == 250
    assert "401" in page.text(".map-share")
    page.click(".map-node", "file0_0.c")
    assert page.shown(".wire.lit") == 2


def test_a_group_folds_and_a_reload_keeps_that(visit, large):
    page = visit(large)
    page.click(".map-bar button", "Fold all")
    for folder in ("src/", "part7/"):
        page.click(".map-group[aria-expanded=false]", folder)
    assert page.count(".map-node", "file7_") == 6
    page.press(Keys.ENTER)
    assert not page.count(".map-node", "file7_")
    page.press(Keys.ENTER)
    page.reload()
    assert page.count(".map-node", "file7_") == 6


def test_what_is_sought_comes_out_of_its_folded_group_and_can_be_isolated(visit, large):
    page = visit(large)
    page.fill("#search", "file3_19")
    assert page.in_view(".map-row.chosen", "file3_19.c")
    page.click(".map-bar button", "Isolate")
    assert page.count(".map-node") == 3 and page.count(".wires .wire") == 2


def test_on_a_phone_a_finding_and_the_map_lead_to_each_other(visit, sample):
    page = visit(sample, size=PHONE)
    page.click("#findings summary", "shows the include thread")
    page.click(".current .on-map")
    assert page.in_view(".map-row.lit", "thread")
    page.click(".map-links a")
    assert page.shown("#stage .node.added")
    page.click("#back")
    assert page.in_view(".map-row.lit", "thread")
    page.click("#back")
    assert page.in_view(".item.current summary", "thread")
