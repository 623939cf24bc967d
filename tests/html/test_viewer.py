"""The four views, in Chromium."""

from difflib import unified_diff
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.doxygen import document
from support.samples import PATCHES

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
FAN = "; ".join(f"top -> header_{number}; header_{number} -> leaf_{number}" for number in range(40))


def node(scope, label):
    return scope.locator(f'.canvas .node:has(> title:text-is("{label}"))')


def centre(locator):
    box = locator.locator(".backing").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def wide(visit, write_report, dot):
    """A graph far wider than the window, in which one end changed and everything moved."""
    before = dot("before.svg", f"digraph {{ {FAN}; header_37 -> gone }}")
    after = dot("after.svg", f"digraph {{ nodesep=0.8; {FAN}; header_37 -> fresh }}")
    return visit(write_report(before, after))


def test_the_overlay_opens_on_the_change_with_a_ghost_beside_its_neighbour(wide):
    stage = wide.locator("#stage")
    for label in ("fresh", "gone", "header_37"):
        expect(node(stage, label)).to_be_in_viewport(ratio=0.99)
    expect(node(stage, "header_0")).not_to_be_in_viewport()
    assert node(stage, "fresh").locator("text").bounding_box()["height"] > 11
    expect(node(stage, "fresh").locator(".badge.added")).to_be_visible()
    expect(node(stage, "gone").locator(".badge.removed")).to_be_visible()

    ghost = node(stage, "gone").locator(".backing").bounding_box()
    boxes = stage.locator(".node:not(.removed) .backing").evaluate_all("all => all.map(e => e.getBoundingClientRect())")
    assert not any(
        box["left"] < ghost["x"] + ghost["width"]
        and ghost["x"] < box["right"]
        and box["top"] < ghost["y"] + ghost["height"]
        and ghost["y"] < box["bottom"]
        for box in boxes
    )


def test_pan_and_zoom_by_mouse_and_by_key(wide):
    fresh = node(wide, "fresh")
    x, y = centre(fresh)
    wide.mouse.move(x, y)
    wide.mouse.down()
    wide.mouse.move(x + 100, y, steps=2)
    wide.mouse.up()
    assert centre(fresh) == pytest.approx((x + 100, y), abs=1)
    expect(wide.locator(".selected")).to_have_count(0)
    wide.keyboard.press("ArrowRight")
    assert centre(fresh) == pytest.approx((x + 20, y), abs=1)

    wide.keyboard.press("0")
    expect(node(wide, "header_0")).to_be_in_viewport()
    wide.mouse.move(*centre(fresh))
    for _ in range(3):
        wide.mouse.wheel(0, -150)
    expect(node(wide, "header_0")).not_to_be_in_viewport()
    expect(fresh).to_be_in_viewport()


def test_selecting_a_node_lights_its_edges_and_gives_its_shift(wide):
    node(wide, "header_37").click()
    expect(wide.locator("#stage .edge.lit")).to_have_count(4)
    expect(wide.locator("#selection")).to_contain_text("pt right")
    expect(wide.locator("#selection")).to_contain_text("1 in, 2 out")


def test_side_by_side_is_linked_by_node(wide):
    wide.keyboard.press("2")
    before, after = wide.locator(".pane").all()
    expect(node(before, "gone")).to_have_count(1)
    expect(node(after, "gone")).to_have_count(0)
    wide.keyboard.press("f")
    wide.keyboard.type("leaf_20")
    gap = after.bounding_box()["x"] - before.bounding_box()["x"]
    for key in ("ArrowLeft", "+"):
        before.locator(".canvas").press(key)
        (old_x, old_y), (new_x, new_y) = (centre(pane.locator(".node.selected")) for pane in (before, after))
        assert (new_x - gap, new_y) == pytest.approx((old_x, old_y), abs=2)


def test_the_slider_moves_each_node_from_its_old_place_to_its_new_one(wide):
    node(wide, "header_37").click()
    wide.get_by_role("button", name="Slider").click()
    places = []
    for value in ("0", "50", "100"):
        wide.fill("#slider", value)
        places.append(centre(node(wide, "leaf_20"))[0])
        expect(node(wide, "fresh")).to_have_css("opacity", f"{int(value) / 100:g}")
    assert places[2] - places[0] > 500
    assert places[1] == pytest.approx((places[0] + places[2]) / 2, abs=1)


def test_focus_shows_only_the_change_and_its_neighbours(wide):
    wide.get_by_role("button", name="Focus").click()
    labels = wide.locator("#stage .node text").all_text_contents()
    assert sorted(labels) == ["fresh", "gone", "header_37", "leaf_37", "top"]


def test_an_edge_too_long_to_read_has_its_ends_named(visit, write_report, dot):
    before = dot("before.svg", f"digraph {{ {FAN} }}")
    after = dot("after.svg", f"digraph {{ {FAN}; header_0 -> leaf_39 [constraint=false, weight=0] }}")
    page = visit(write_report(before, after))
    page.keyboard.press("n")
    page.keyboard.press("0")
    expect(page.locator(".pin text")).to_have_text(["header_0", "leaf_39"])


def test_layout_and_noise_are_listed_but_folded(visit, write_report, dot, tmp_path):
    for name, change in (("changed", "a -> c"), ("moved", "rankdir=LR"), ("same", "a [tooltip=other]")):
        dot(f"before/{name}.svg", f"digraph {name} {{ a -> b }}")
        dot(f"after/{name}.svg", f"digraph {name} {{ a -> b; {change} }}")
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    expect(page.locator(".group > summary")).to_have_text(["Changed in structure 1", "Only moved 1", "Noise 1"])
    expect(page.locator("#graph-list .graph-name")).to_have_text(["changed.svg"])
    page.get_by_text("Only moved 1").click()
    page.locator("#graph-list a", has_text="moved.svg").click()
    expect(page.locator("#changes-title")).to_contain_text("Largest moves")
    expect(page.locator(".trail").first).to_be_attached()


def test_members_that_came_and_went_are_shown_at_their_class(visit, write_report, tmp_path):
    sides = [
        document({"a.h": f"struct Base {{}}; struct Box : Base {{ int {name}; }};"}, tmp_path / name, UML_LOOK=True)
        for name in ("width", "height")
    ]
    page = visit(write_report(*sides), "#graph/structBox__inherit__graph.svg")
    expect(page.locator("#stage .node.changed .row.added")).to_have_count(1)
    expect(page.locator("#stage .remark text")).to_have_text("+ width")


def test_a_map_is_drawn_as_rectangles_and_says_so(visit, write_report):
    page = visit(write_report(FIXTURES / "png/before", FIXTURES / "png/after"), "#graph/shape_8h__incl.map")
    expect(page.locator("#caveats")).to_contain_text("image map")
    expect(page.locator("#stage .node.added text")).to_have_text("unnamed")
    expect(page.locator("#stage .edge.added")).to_have_count(1)


def test_a_graph_from_hunks_says_so(visit, write_report):
    page = visit(write_report(PATCHES["1.2"]))
    page.locator("summary", has_text="New include cycle").click()
    expect(page.locator("#caveats")).to_contain_text("hunks")
    expect(page.locator("#stage .edge.added")).to_have_count(1)


def test_hunks_that_show_no_place_do_not_pass_for_an_empty_graph(visit, write_report, dot, tmp_path):
    before = dot("before.svg", "digraph { a -> b -> c }").read_text(encoding="utf-8")
    after = before.replace(">b</text>", ">renamed</text>")
    lines = unified_diff(before.splitlines(True), after.splitlines(True), "a/a_8h__incl.svg", "b/a_8h__incl.svg", n=0)
    (tmp_path / "change.patch").write_text("".join(lines), encoding="utf-8")
    page = visit(write_report(tmp_path / "change.patch"))
    expect(page.locator(".pill")).to_have_text("Incomplete")
    expect(page.locator(".pane").last).to_contain_text("The place of no node is known")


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
    page = visit(write_report(*inputs))
    empty = page.evaluate("""async () => {
      const viewer = document.getElementById("viewer");
      const empty = [];
      for (const group of document.querySelectorAll(".group")) group.open = true;
      await new Promise((done) => setTimeout(done));
      for (const link of document.querySelectorAll("#graph-list a")) {
        link.click();
        while (viewer.ariaBusy === "true") await new Promise((done) => setTimeout(done));
        for (const button of document.querySelectorAll("[data-view]:enabled")) {
          button.click();
          if (!viewer.querySelector(".node")) empty.push(`${link.hash} ${button.textContent}`);
          document.querySelector("#changes button")?.click();
        }
      }
      return empty;
    }""")
    assert empty == []
