"""Keys, links, Back, ticks and print: the reader loses neither their place nor their work."""

import pytest
from selenium.webdriver import Keys
from support.samples import GRAPHS_PATCH, sample_repository

GRAPHS = 46
"""More than a list shows at first."""


@pytest.fixture(scope="module")
def sides(draw, tmp_path_factory):
    """Each graph gains a node of its own, the first gains six, and one more graph only moves."""
    folder = tmp_path_factory.mktemp("many")
    old, new = (draw(folder / f"{n}.svg", f"digraph {{ a -> {{ {n} }} }}").read_text() for n in ("b", "b fresh"))
    draw(folder / "before/moved.svg", "digraph moved { x -> y }")
    draw(folder / "after/moved.svg", "digraph moved { rankdir=LR; x -> y }")
    for number in range(GRAPHS):
        (folder / f"before/g{number:02}.svg").write_text(old)
        (folder / f"after/g{number:02}.svg").write_text(new.replace("fresh", f"new{number:02}"))
    draw(folder / "after/g00.svg", "digraph { a -> { b new00 c d e f g } }")
    return folder / "before", folder / "after"


@pytest.fixture(scope="module")
def many(write_report, sides):
    return write_report(*sides)


@pytest.fixture(scope="module")
def gated(write_report, sides):
    return write_report(*sides, fail_on=("structural",))


def test_links_to_a_finding_and_to_a_graph_open_them(visit, sample):
    page = visit(sample)
    page.click("summary", "no longer shows the include")
    to_finding = page.run("return location.hash")
    page.click("#graphs a", "clock.h")
    to_graph = page.run("return location.hash")

    assert "clock.h" in visit(sample, to_graph).text("#entry-title")
    assert "iostream" in visit(sample, to_finding).text(".item.current .neighbourhood")
    assert visit(sample, "#graph/gone.svg").in_view("#bad-link")


def test_a_bad_link_in_an_open_tab_gets_a_message(visit, sample):
    page = visit(sample)
    assert not page.shown("#bad-link")
    page.follow("#graph/gone.svg")
    assert page.in_view("#bad-link")
    page.follow("#graph/clock_8h__incl.svg")
    assert not page.shown("#bad-link")


def test_back_returns_to_the_filter_the_search_and_the_row(visit, many):
    page = visit(many)
    page.click(".bar-key a", "structural")
    page.fill("#search", "new")
    page.click("#graphs a", "g29.svg")
    page.click("#graphs a", "g30.svg")
    page.follow("#graph/moved.svg")
    assert page.each("it.value", "#search, #show-filter") == ["", ""]
    page.back()
    assert page.each("it.value", "#search, #show-filter") == ["new", "structural"]
    assert page.in_view("#graphs a[aria-current]", "g30.svg")
    page.back()
    page.back()
    assert page.each("it.value", "#search, #show-filter") == ["new", "structural"]
    assert page.in_view("#graphs a", "g29.svg")


def test_back_from_a_finding_returns_to_the_graph(visit, sample):
    page = visit(sample)
    page.click("#graphs a", "clock.h")
    page.click("summary", "no longer shows the include")
    page.back()
    assert "clock.h" in page.text("#entry-title")
    assert page.count("#graphs a[aria-current]", "clock.h") and not page.count(".item.current")


def test_keys_go_through_findings_changes_and_graphs(visit, sample):
    page = visit(sample)
    page.click("summary", "shows the include thread")
    page.press("JK")
    assert "thread" in page.text(".item.current summary")
    step = "#changes [aria-current]"
    page.press("n")
    assert "clock.h" in page.text("#entry-title") and page.text(step) == "+thread"
    page.press("nn")
    assert "clock.h" not in page.text("#entry-title")
    page.press("p")
    assert "clock.h" in page.text("#entry-title") and "clock.h → thread" in page.text(step)
    page.press(Keys.ESCAPE)
    assert not page.count(step)
    page.press("j")
    assert "clock.h" not in page.text("#entry-title")
    page.press("?")
    assert page.shown("dialog")


def test_a_click_on_a_node_does_not_move_the_place_among_the_changes(visit, many):
    page = visit(many, "#graph/g00.svg")
    page.press("nnnnn")
    fifth = page.text("#stage .selected > title")
    page.click("#stage .node", "bb")
    page.press("c")
    assert page.text("#stage .selected > title") == fifth
    page.click("#stage .node", "bb")
    page.press("n")
    assert page.text("#changes-count") == "6 of 12"


def test_n_passes_over_graphs_without_a_change(visit, many):
    page = visit(many, f"#graph/g{GRAPHS - 1}.svg")
    page.press("nnnn")
    assert f"g{GRAPHS - 1}.svg" in page.text("#entry-title")
    page.press("j")
    assert "moved.svg" in page.text("#entry-title")


def test_the_list_follows_a_link_and_the_keys(visit, many):
    page = visit(many, "#graph/g39.svg")
    assert page.in_view("#graphs a[aria-current]", "g39.svg")
    page.press("jjj")
    assert page.in_view("#graphs a[aria-current]", "g42.svg")


def test_the_count_and_the_filter_cover_all_that_is_left(visit, gated):
    page = visit(gated)
    total = page.count(".item > .tick") + GRAPHS + 1
    page.run("for (const box of document.querySelectorAll('#findings .item > .tick')) box.click()")
    assert page.text("#progress") == f"{GRAPHS + 2} of {total} left"
    page.click("[data-group=structural] > .tick")
    page.press("u")
    assert page.text("#progress") == f"2 of {total} left"
    assert page.shown(".item") == page.shown("#alerts .item") == 1
    assert page.texts("#graphs .row-name") == ["moved.svg"]
    page.click("#alerts .item > .tick")
    page.click("#graphs .entry-row > .tick")
    assert page.text("#progress") == "All reviewed"


def test_ticks_stay_with_their_comparison_however_it_is_named(visit, write_report, tmp_path):
    repository = sample_repository(tmp_path / "clone")
    page = visit(write_report("v1.1", repo=repository.path))
    page.click(".item > .tick")
    page.press("jx")
    left = page.text("#progress")

    page = visit(write_report(repository.git("rev-parse", "v1.1").decode().strip(), repo=repository.path))
    assert page.text("#progress") == left
    page.press("j")
    assert page.count("#entry-tick:checked") == page.count(".item > .tick:checked") == 1
    assert not visit(write_report(GRAPHS_PATCH, exclude=("**/clock*",))).count(".tick:checked")


def test_a_gates_violations_are_a_list_that_leads_to_their_causes(visit, gated, write_report):
    page = visit(gated)
    assert page.texts(".pill") == ["Gate failed", "Changes"]
    page.click("#alerts .sign")
    assert page.count("#alerts .more a") == GRAPHS
    assert page.box("#alerts .more").height > GRAPHS * 18
    page.click("#alerts .more a", "g41.svg")
    assert "g41.svg" in page.text("#entry-title")

    page = visit(write_report(GRAPHS_PATCH, fail_on=("structural",)))
    page.click("#alerts .sign")
    page.click("#alerts .more a", "no longer includes iostream")
    assert page.in_view(".item.current summary", "no longer shows the include")
    assert page.text("#stage .node.removed text") == "iostream"


def test_print_holds_everything_whatever_is_folded_or_filtered(visit, gated):
    page = visit(gated)
    page.fill("#search", "g07")
    printed = page.printed()
    for number in range(GRAPHS):
        assert f"graphg{number:02}.svgchanged" in printed and f"g{number:02}.svgGraph:" in printed
    assert "moved.svg" in printed and "leavesoutthedrawings" in printed
    assert "1of47" not in printed and "Graphs47" in printed


@pytest.mark.parametrize("key", "jn")
def test_a_step_after_filtering_goes_to_the_first_row_and_keeps_the_filters(visit, many, key):
    page = visit(many, "#graph/g13.svg", size=(1280, 800))
    page.click("#findings summary")
    page.fill("#search", "g1")
    page.choose("#show-filter", "Nodes or edges changed")
    page.each("it.focus()", "#show-filter")
    page.press(key)
    assert page.each("it.value", "#search, #show-filter") == ["g1", "structural"]
    assert page.texts("#graphs .row-name")[0] in page.text("#entry-title")
    page.press("j" * 11)
    assert page.texts("#graphs .row-name")[-1] in page.text("#entry-title")
    assert page.run("return [scrollY, document.documentElement.scrollHeight]") == [0, 800]


def test_the_search_field_has_room_at_every_width(visit, sample):
    page = visit(sample)
    for width in (1920, 1280, 900, 700, 360):
        page.resize(width, 800)
        assert page.each("it.offsetWidth >= 170", "#search") == [True]
        assert page.each("it.offsetWidth >= 130", "#filters select") == [True, True]


def test_ticking_what_is_left_moves_the_focus_on(visit, gated):
    page = visit(gated)
    page.press("u")
    rows = page.texts("#graphs .row-name")
    page.each("it.focus()", "#graphs .entry-row:nth-child(2) .tick")
    page.press("  ")
    assert page.text(".entry-row:has(:focus) .row-name") == rows[3]
    page.click("#graphs a", rows[3])
    page.press("x")
    assert page.text("a:focus .row-name") == rows[4]
    page.each("it.focus()", "#alerts .item > .tick")
    page.press(" ")
    assert page.count("#findings .tick:focus") == 1


def test_a_reload_and_back_return_to_the_view_the_step_and_the_zoom(visit, many):
    page = visit(many, "#graph/g00.svg")
    page.press("2nnn++")

    def seen():
        return page.texts(".views [aria-pressed=true], #changes-count"), page.box("#stage .selected").centre

    (words, centre) = seen()
    assert words == ["Side by side", "3 of 12"]
    page.reload()
    assert seen() == (words, pytest.approx(centre, abs=1))
    page.click("#graphs a", "g01.svg")
    page.press("1")
    page.back()
    assert seen() == (words, pytest.approx(centre, abs=1))


@pytest.mark.parametrize("size", [(844, 340), (640, 400), (1100, 340), (422, 170)])
def test_in_a_low_window_the_changes_and_the_details_can_be_reached(visit, many, size):
    page = visit(many, "#graph/g00.svg", size)
    page.click("#changes button", "new00")
    page.each("it.scrollIntoView({ block: 'nearest' })", "#selection > p")
    assert page.in_view("#selection > p", "new00") and page.style("#viewer", "overflow-y") == "auto"


def test_on_a_phone_closing_a_graph_leaves_no_step_for_back(visit, many):
    page = visit(many, size=(390, 800))
    page.click(".bar-key a", "structural")
    page.click("#graphs a", "g02.svg")
    page.click("#next-entry")
    page.click("#back")
    assert page.in_view("#graphs a[aria-current]", "g03.svg")
    page.back()
    assert page.each("it.value", "#show-filter") == [""]
