"""The first screen, the lists, and the page on a phone, in print and without its script."""

from selenium.webdriver import Keys
from support.doxygen import document
from support.samples import GRAPHS_PATCH

import docdiff

PHONE = (360, 740)


def test_the_first_screen_holds_the_verdict_the_findings_the_bar_and_a_change(visit, sample):
    page = visit(sample)
    assert "Docs: 1 class" in page.text("h1")
    assert "tally-1.1.patch" in page.text(".compared")
    assert "structural" in page.text(".bar-key")
    assert page.in_view(".item:has(> .tick)")
    assert page.in_view("#stage .map-node")


def test_one_click_on_a_finding_shows_its_neighbourhood_and_its_graph(visit, sample):
    page = visit(sample, "#graph/clock_8h__incl.svg")
    page.click("summary", "no longer shows the include")
    assert page.text(".current .neighbourhood .edge.removed title") == "include/tally/registry.h → iostream"
    assert "registry.h" in page.text("#entry-title")
    assert page.text("#stage .node.removed text") == "iostream"

    other = ".current .entry-row:nth-child(2) .row-name"
    page.click(other)
    assert page.text(other) in page.text("#entry-title")


def test_a_new_class_opens_its_own_graph_and_not_a_call_graph_that_shows_it(visit, write_report, tmp_path):
    old = "struct Part {}; inline void run() {} inline void start() { run(); }"
    new = "struct Part {}; inline void run() {} struct Mill { Part part; static void turn() { run(); } };"
    new += "inline void start() { Mill::turn(); }"
    sites = [document({"a.h": text}, tmp_path / name, CALLER_GRAPH=True) for name, text in (("old", old), ("new", new))]
    page = visit(write_report(*sites))
    page.click("summary", "Mill is new")
    assert page.text("#entry-title") == "+Mill"
    assert page.text("#entry-facts").startswith("Collaboration graph")


def test_a_finding_about_two_nodes_opens_a_graph_that_has_both(visit, write_report, dot, tmp_path):
    for name, news in (("a", "one"), ("b", "one two"), ("c", "two")):
        dot(f"before/{name}.svg", f"digraph {name} {{ hub -> old }}")
        dot(f"after/{name}.svg", f"digraph {name} {{ hub -> {{ old {news} }} }}")
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    page.click("#findings summary .sign")
    assert "one and two" in page.text(".item.current summary")
    assert page.texts("#stage .node.added text") == ["one", "two"]


def test_search_and_filters(visit, sample):
    page = visit(sample)
    graphs, rows = docdiff.compare(GRAPHS_PATCH).graphs, "#graphs .entry-row"
    page.click("[data-group=calls] summary")
    assert page.count(rows) == len(graphs)

    page.press("/IOSTREAM")
    assert page.count(rows) == 3
    assert page.shown(".item") == page.shown(".item", "iostream") == 1
    page.press(Keys.ENTER)
    assert page.text("#stage .node.selected text") == "iostream"
    page.fill("#search", "no-such-thing")
    assert page.shown("#no-match")

    page.click(".bar-key a", "added")
    assert page.count(rows) == sum(graph.status == "added" and "call" not in graph.kind for graph in graphs)
    page.choose("#kind-filter", "Include graph")
    assert page.count(rows) == sum((graph.status, graph.kind) == ("added", "include") for graph in graphs)


def test_search_needs_none_of_doxygens_spaces(visit, write_report, dot):
    page = visit(write_report(dot("before.svg", "digraph { a }"), dot("after.svg", 'digraph { a -> "Base< T & >" }')))
    page.fill("#search", "Base<T&>")
    assert page.count("#graphs .entry-row") == 1
    page.fill("#search", "Base<U&>")
    assert page.count("#graphs .entry-row") == 0


def test_the_bar_the_list_and_the_filter_count_alike(visit, sample):
    page = visit(sample)
    in_bar = dict(page.each("[it.dataset.show, it.querySelector('b').textContent]", ".bar-key a"))
    assert in_bar.keys() >= {"structural", "calls"}
    assert in_bar == dict(page.each("[it.dataset.group, it.querySelector('b').textContent]", "#graphs .group"))
    page.click(".bar-key a", "structural")
    assert page.count("#graphs .entry-row") == int(in_bar["structural"])


def test_layout_and_noise_are_listed_but_folded(visit, write_report, dot, tmp_path):
    for name, change in (("changed", "a -> c"), ("moved", "rankdir=LR"), ("same", "a [tooltip=other]")):
        dot(f"before/{name}.svg", f"digraph {name} {{ a -> b }}")
        dot(f"after/{name}.svg", f"digraph {name} {{ a -> b; {change} }}")
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    assert page.texts(".group summary") == ["Nodes or edges changed 1", "Only moved 1", "Noise 1"]
    assert page.texts("#graphs .row-name") == ["changed.svg"]
    page.click("summary", "Only moved")
    page.click("#graphs a", "moved.svg")
    assert page.text("#changes-title") == "Largest moves"
    assert page.count(".trail")


def test_the_theme_is_switched_and_remembered(visit, sample):
    page = visit(sample, "#graph/clock_8h__incl.svg")
    assert page.style("body", "background-color") == "rgb(246, 247, 249)"
    assert page.style("#stage .node text", "fill") == "rgb(0, 0, 0)"
    page.click("#theme")
    page.reload()
    assert page.style("body", "background-color") == "rgb(15, 18, 22)"
    assert page.style("#stage .node text", "fill") != "rgb(0, 0, 0)"


def test_on_a_phone_a_graph_covers_the_report_until_one_goes_back(visit, sample):
    page = visit(sample, size=PHONE)
    assert not page.shown("#viewer")
    page.click("summary", "no longer shows the include")
    assert page.run("return document.documentElement.scrollWidth") <= PHONE[0]
    page.click(".evidence .entry-row a")
    assert page.in_view("#stage .node.removed")
    page.click("#back")
    assert page.shown(".neighbourhood")


def test_without_script_the_findings_and_the_first_graphs_read(visit, sample, tmp_path):
    inert = tmp_path / "inert.html"
    inert.write_bytes(sample.read_bytes().replace(b'<script type="module">', b'<script type="text/plain">'))
    page = visit(inert)
    assert page.shown("summary", "no longer shows the include") and page.shown("li", "Collaboration graph of")
    assert not page.shown("#viewer, #search")


def test_a_saved_report_says_that_it_has_no_drawings(visit, write_report, tmp_path):
    saved = tmp_path / "report.json"
    saved.write_text(docdiff.render(docdiff.compare(GRAPHS_PATCH), "json"), encoding="utf-8")
    page = visit(write_report(saved))
    assert "no drawings" in page.text(".notes")
    page.click("summary", "no longer shows the include")
    assert "iostream" in page.text(".current .neighbourhood")
    page.click(".current .entry-row a")
    assert "node − iostream" in page.text("#stage")
    page.press("n2p0c+")


def test_an_unreadable_graph_leads_the_page(visit, write_report, dot, tmp_path):
    whole = dot("before/a.svg", "digraph { a -> b }")
    dot("after/a.svg", "digraph { a -> b }").write_bytes(whole.read_bytes()[:-200])
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    assert page.text(".pill") == "Incomplete"
    assert "could not be read" in page.text("#alerts")
    page.click("#alerts .sign")
    assert page.shown("#alerts .entry-row", "a.svg")
    assert "Only the old side is drawn" in page.text("#caveats")
    assert (page.count("#stage .node"), page.count("#stage .badge")) == (2, 0)


def test_identical_sides_give_a_page_without_a_viewer(visit, write_report, dot, tmp_path):
    for side in ("before", "after"):
        dot(f"{side}/a.svg", "digraph { a -> b }")
    page = visit(write_report(tmp_path / "before", tmp_path / "after"))
    assert page.text(".pill") == "Identical"
    page.press("njJ/x1c")
    assert not page.shown("#viewer")
