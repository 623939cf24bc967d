"""The first screen, the list, and the ways to move about, in Chromium."""

import re

from playwright.sync_api import expect
from support.samples import DEMO_PATCH

import docdiff

PHONE = {"width": 360, "height": 740}


def test_the_first_screen_holds_the_verdict_the_findings_the_bar_and_a_change(visit, sample):
    page = visit(sample)
    expect(page.locator("h1")).to_contain_text("1 class added")
    expect(page.locator(".compared")).to_contain_text("tally-1.1.patch")
    expect(page.locator(".bar-key")).to_contain_text("structural")
    expect(page.locator("#findings .item").last).to_be_in_viewport()
    expect(page.locator("#stage .node.added")).to_be_in_viewport()


def test_one_click_on_a_finding_shows_its_neighbourhood_and_its_graph(visit, sample):
    page = visit(sample)
    finding = page.locator("#findings .item", has_text="no longer includes")
    finding.locator("summary").click()
    expect(finding.locator(".neighbourhood .edge.removed title")).to_have_text("include/tally/registry.h → iostream")
    expect(page.locator("#graph-title")).to_contain_text("registry.h")
    expect(page.locator("#stage .node.removed text")).to_have_text("iostream")

    other = finding.locator(".graph-row").nth(1)
    other.locator("a").click()
    expect(page.locator("#graph-title")).to_contain_text(other.locator(".graph-name").text_content())


def test_links_to_a_finding_and_to_a_graph_open_them(visit, sample):
    page = visit(sample)
    page.locator("summary", has_text="no longer includes").click()
    to_finding = page.evaluate("location.hash")
    page.locator("#graph-list a", has_text="clock.h").first.click()
    expect(page.locator("#graph-title")).to_contain_text("clock.h")
    to_graph = page.evaluate("location.hash")
    page.go_back()
    expect(page.locator("#graph-title")).to_contain_text("registry.h")

    expect(visit(sample, to_graph).locator("#graph-title")).to_contain_text("clock.h")
    expect(visit(sample, to_finding).locator(".item.current .neighbourhood")).to_contain_text("iostream")
    expect(visit(sample, "#graph/gone.svg").get_by_role("alert")).to_contain_text("does not hold")


def test_search_and_filters(visit, sample):
    page = visit(sample)
    graphs = docdiff.compare(DEMO_PATCH).graphs
    rows = page.locator("#graph-list .graph-row")
    page.locator("[data-group=calls] > summary").click()
    expect(rows).to_have_count(len(graphs))

    page.keyboard.press("/")
    page.keyboard.type("IOSTREAM")
    expect(rows).to_have_count(3)
    page.keyboard.press("Enter")
    expect(page.locator("#stage .node.selected text")).to_have_text("iostream")
    page.fill("#search", "no such thing")
    expect(page.locator("#graph-list")).to_contain_text("No graph matches")

    page.locator(".bar-key a", has_text="added").click()
    expect(rows).to_have_count(sum(graph.status == "added" for graph in graphs))
    page.select_option("#kind-filter", "Include graph")
    expect(rows).to_have_count(sum((graph.status, graph.kind) == ("added", "include") for graph in graphs))


def test_keys_go_through_findings_changes_and_graphs(visit, sample):
    page = visit(sample)
    for _ in range(4):
        page.keyboard.press("J")
    expect(page.locator(".item.current summary")).to_contain_text("thread")
    title, step = page.locator("#graph-title"), page.locator("#changes [aria-current]")
    expect(title).to_contain_text("clock.h")
    page.keyboard.press("n")
    expect(step).to_have_text("+thread")
    page.keyboard.press("n")
    expect(step).to_contain_text("clock.h → thread")
    page.keyboard.press("n")
    expect(title).not_to_contain_text("clock.h")
    page.keyboard.press("p")
    expect(title).to_contain_text("clock.h")
    expect(step).to_contain_text("clock.h → thread")
    page.keyboard.press("Escape")
    expect(step).to_have_count(0)
    page.keyboard.press("j")
    expect(title).not_to_contain_text("clock.h")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()


def test_ticks_survive_a_reload_and_stay_with_their_report(visit, sample, write_report):
    page = visit(sample)
    page.locator("#findings .item > .tick").first.check()
    page.keyboard.press("x")
    page.reload()
    expect(page.locator("#progress")).to_have_text(re.compile("^1 of"))
    expect(page.locator("#graph-tick")).to_be_checked()
    expect(page.locator("#graph-list .tick:checked")).to_have_count(1)

    sample_text = sample.read_bytes()
    try:
        sample.write_bytes(write_report(DEMO_PATCH, exclude=("**/clock*",)).read_bytes())
        page.reload()
        expect(page.locator("#progress")).to_have_text(re.compile("^0 of"))
    finally:
        sample.write_bytes(sample_text)


def test_the_theme_follows_the_system_until_it_is_switched(visit, sample):
    page = visit(sample, color_scheme="dark")
    body, label = page.locator("body"), page.locator("#stage .node text").first
    expect(body).to_have_css("background-color", "rgb(15, 18, 22)")
    expect(label).not_to_have_css("fill", "rgb(0, 0, 0)")
    page.click("#theme")
    page.reload()
    expect(body).to_have_css("background-color", "rgb(246, 247, 249)")
    expect(label).to_have_css("fill", "rgb(0, 0, 0)")


def test_on_a_phone_a_graph_covers_the_report_until_one_goes_back(visit, sample):
    page = visit(sample, viewport=PHONE)
    expect(page.locator("#viewer")).to_be_hidden()
    page.locator("summary", has_text="no longer includes").click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator(".evidence a").first.click()
    expect(page.locator("#stage .node.removed")).to_be_in_viewport(ratio=0.99)
    page.click("#back")
    expect(page.locator(".neighbourhood")).to_be_visible()


def test_without_script_and_in_print_the_findings_read(visit, sample):
    unscripted, printed = visit(sample, java_script_enabled=False), visit(sample)
    printed.emulate_media(media="print")
    for page in (unscripted, printed):
        expect(page.locator("h1")).to_be_visible()
        expect(page.locator("summary", has_text="no longer includes")).to_be_visible()
        expect(page.locator("#viewer")).to_be_hidden()
        expect(page.locator("#search")).to_be_hidden()
    expect(unscripted.get_by_text("Collaboration graph of").first).to_be_visible()
    expect(printed.locator(".fold .statement", has_text="2 pages added")).to_be_visible()


def test_a_saved_report_says_that_it_has_no_drawings(visit, write_report, tmp_path):
    saved = tmp_path / "report.json"
    saved.write_text(docdiff.render(docdiff.compare(DEMO_PATCH), "json"), encoding="utf-8")
    page = visit(write_report(saved))
    expect(page.locator(".notes")).to_contain_text("no drawings")
    page.locator("summary", has_text="no longer includes").click()
    expect(page.locator(".neighbourhood")).to_contain_text("iostream")
    expect(page.locator("#stage")).to_contain_text("node − iostream")
    for key in "n2p0c+":
        page.keyboard.press(key)


def test_an_unreadable_graph_leads_the_page(visit, write_report, dot, tmp_path):
    whole = dot("before/a.svg", "digraph { a -> b }")
    dot("after/a.svg", "digraph { a -> b }").write_bytes(whole.read_bytes()[:-200])
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    expect(page.locator(".pill")).to_have_text("Incomplete")
    expect(page.locator("#alerts")).to_contain_text("could not be read")
    expect(page.locator("#caveats")).to_contain_text("Only the old side is drawn")
    expect(page.locator("#stage .node")).to_have_count(2)
    expect(page.locator("#stage .badge")).to_have_count(0)


def test_identical_sides_give_a_page_without_a_viewer(visit, write_report, dot, tmp_path):
    for side in ("before", "after"):
        dot(f"{side}/a.svg", "digraph { a -> b }")
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    expect(page.locator(".pill")).to_have_text("Identical")
    for key in "njJ/x1":
        page.keyboard.press(key)
    expect(page.locator("#viewer")).to_be_hidden()
