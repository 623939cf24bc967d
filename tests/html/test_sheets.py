"""Changed members and text."""

import pytest
from msgspec.structs import replace
from selenium.webdriver import Keys
from support.graphs import write_folder
from support.reports import member, report
from support.sourced_site import SourcedSite

import docdiff
from docdiff.gates.decide import evaluate_gates
from docdiff.model.finding import Finding
from docdiff.model.member import MemberState
from docdiff.model.page_change import PageChange
from docdiff.model.report import Compared
from docdiff.model.text_edit import TextEdit
from docdiff.reports.html.declarations import marked_declarations

SITE = "https://docs.example.invalid/v2"


def on_page(anchor, **fields):
    return MemberState(page="classio_1_1Pipe.html", anchor=anchor, **fields)


CHANGES = report(
    site_url=SITE,
    members=(
        member("io::Buffer::clear", after="void clear()"),
        member("io::Buffer::grow", after="void grow()", public=False),
        *(member(f"io::Pipe::tap{number}", after=f"void tap{number}()") for number in range(12)),
        member(
            "io::Pipe::close",
            "void close()",
            "void close()",
            "description",
            new=on_page("a2"),
            edits=(TextEdit("Waits for the", "reader", "writer", "to finish."),),
        ),
        member(
            "io::Pipe::open",
            "int open(const Path &path)",
            "bool open(const Path &path, Mode mode)",
            breaking=True,
            breakage="parameters",
            new=on_page("a1"),
        ),
        member("io::Pipe::size", before="int size()", breaking=True, breakage="renamed", group="g"),
        member("io::Pipe::length", after="int length()", group="g"),
        member("io::Pipe::peek", before="char peek()", confidence="unconfirmed"),
    ),
    findings=(
        Finding(
            "class",
            "added",
            "io::Valve",
            brief="Stops a pipe.",
            members=(member("io::Valve::turn", after="void turn()"),),
        ),
    ),
    pages=(
        PageChange("classio_1_1Pipe.html", "classio_1_1Pipe.html", "content", "io::Pipe"),
        PageChange(
            "read me.html",
            "read me.html",
            "content",
            "Getting started",
            edits=(TextEdit("You need CMake", "3.16", "3.20", "or later.", "Building"), TextEdit("", "", "Enjoy.", "")),
            edits_left_out=3,
        ),
    ),
)


@pytest.fixture(scope="module")
def changes(write_report):
    return write_report(CHANGES)


def test_members_are_listed_by_class_and_breaking_first_with_the_differing_words_marked(visit, changes):
    page = visit(changes)
    assert page.texts("#api .row-name") == ["io::Pipe", "io::Buffer", "io::Valve"]
    assert page.text("#entry-title") == "!io::Pipe"
    assert page.texts(".card h3")[:3] == ["open", "size → length", "tap0"]
    assert page.texts(".card:first-child code") == [
        "int open(const Path &path)",
        "bool open(const Path &path, Mode mode)",
    ]
    assert page.texts(".card:first-child del") == ["int"]
    assert page.texts(".card:first-child ins") == ["bool", ", Mode mode"]
    assert page.text(".card:first-child .breakage") == "Breaking: callers must pass other arguments."
    assert page.each("it.href", ".card:first-child a") == [f"{SITE}/classio_1_1Pipe.html#a1"]
    assert page.count(".card", "Unconfirmed") == page.count(".card:has(.pill)", "peek") == 1


def test_the_samples_members_and_its_new_class_have_sheets(visit, sample):
    page = visit(sample)
    page.click("summary", "void rest(")
    assert page.text(".card .declaration.added code") == "void rest(int milliseconds)"
    page.click("summary", "Class tally::BufferedSink")
    assert page.texts(".current .row-name")[:2] == ["tally::BufferedSink"] * 2
    page.press("j")
    assert "Holds samples back" in page.text(".card:first-child")


def test_a_finding_leads_to_its_card(visit, changes):
    page = visit(changes)
    page.click("#text .sign.changed:not(.item:first-child *)")
    assert page.in_view(".card.named", "Waits for the reader writer to finish.")
    assert (page.text(".named del"), page.text(".named ins")) == ("reader", "writer")
    page.click("summary", "io::Valve")
    assert page.texts(".card :is(.passage, code)") == ["Stops a pipe.", "void turn()"]


def test_a_page_shows_each_edit_in_its_context_and_says_what_is_left_out(visit, changes):
    page = visit(changes, "#page/read%20me.html")
    assert page.texts(".card") == ["~BuildingYou need CMake 3.16 3.20 or later.", "+Enjoy."]
    assert "3 more edits" in page.text("#caveats")
    assert page.each("it.href", ".sheet a") == [f"{SITE}/read%20me.html"]


def test_a_long_edit_opens_whole_with_its_paragraphs_lists_and_code(visit, write_report, tmp_path):
    steps = "".join(f"<p>Step {number} is WORD, as all the steps here are.</p>" for number in range(12)) + "Next."
    long = "<p>So it goes on.</p>" * 30 + "<ul><li>Mix<li>Bake</ul><table><tr><td>heat<td>200</table>"
    long += "<pre>if hot:\n    wait()</pre><p>The end.</p>"
    for side, text in (("old", steps.replace("WORD", "easy")), ("new", steps.replace("WORD", "hard") + long)):
        write_folder(tmp_path / side, {"sitemap.xml": b"<urlset/>", "index.html": f"<main>{text}</main>".encode()})
    page = visit(write_report(tmp_path / "old", tmp_path / "new"))
    assert page.count(".card") == 13 and not page.shown("#caveats")
    page.click(".read-all")
    page.each("it.scrollIntoView()", ".passage p", "The end.")
    assert page.in_view(".passage p", "The end.") and page.count(".passage p", "So it goes on.") == 30
    assert page.texts(".passage li ins") == ["Mix", "Bake"] and page.texts(".passage td") == ["heat", "200"]
    assert page.each("it.textContent", ".passage pre ins") == ["if hot:", "    wait()"]


def test_a_card_gives_the_advice_of_a_deprecation(visit, write_report):
    now = MemberState(deprecated=True, brief="Draws a point.", deprecation="Use drawRect instead.")
    deprecated = member("drawPoint", "void drawPoint()", "void drawPoint()", "deprecated", new=now)
    page = visit(write_report(report(members=(deprecated, member("plot", None, "void plot()", new=now)))))
    assert page.count(".card", "Use drawRect instead.") == 2
    page.fill("#search", "drawRect")
    assert page.count("#api .entry-row") == 1


def test_search_and_filters_cover_members_and_text(visit, changes):
    page = visit(changes)
    for query, rows in (("Pipe::tap11", ["io::Pipe"]), ("3.20", ["Getting started"]), ("Path&path", ["io::Pipe"])):
        page.fill("#search", query)
        assert page.texts(".group .row-name") == rows
    page.fill("#search", "writer")
    page.press(Keys.ENTER)
    assert page.in_view(".card.named", "close")
    page.click("#clear-filters")
    page.choose("#show-filter", "Private")
    page.click(".group a")
    assert page.texts(".card.named h3") == ["grow"]
    page.choose("#show-filter", "Breaking")
    assert page.texts(".group .row-name") == ["io::Pipe"]
    assert page.shown(".item") == page.count("#breaking .item") == 2


def test_keys_ticks_links_and_print_cover_members_and_text(visit, changes):
    page = visit(changes, "#members/io::Buffer")
    page.press("xnn")
    assert page.text(".card[aria-current] h3") == "grow"
    page.press("n")
    assert page.text(".card[aria-current] h3") == "io::Valve"
    page.press("j2c+")
    assert page.run("return location.hash") == "#page/read%20me.html"
    page.reload()
    assert "Getting started" in page.text("#entry-title")
    assert page.texts("#api .entry-row:has(:checked) .row-name") == ["io::Buffer"]
    printed = page.printed()
    assert "voidtap11()" in printed and "Enjoy." in printed


def test_a_violation_leads_to_its_member(visit, write_report):
    gates = evaluate_gates(CHANGES, docdiff.Settings(fail_on=("breaking",)))
    page = visit(write_report(replace(CHANGES, gates=gates)))
    page.click("#alerts .sign")
    page.click("#alerts .more a", "size")
    assert page.in_view(".card.named", "size → length")


def test_hostile_declarations_descriptions_and_paths_stay_text(visit, write_report):
    hostile = "</script><img src=x onerror=alert(1)>{{ 7 * 7 }}\u202e"
    shown = hostile.replace("\u202e", "\\u202e")
    edits = (TextEdit(hostile, hostile + "a", hostile + "b", hostile, hostile),)
    state = MemberState(brief=hostile, page="javascript:alert(1)", anchor='" onclick="alert(1)')
    changed = member(
        f"{hostile}::{hostile}", hostile, f"{hostile} const", "signature", "description", new=state, edits=edits
    )
    pages = (PageChange("//example.invalid/a", "//example.invalid/a", "content", hostile, edits=edits),)
    page = visit(write_report(report(members=(changed,), pages=pages, compared=Compared("folders", "A", "B"))))
    for section in ("#api", "#pages"):
        page.click(f"{section} .entry-row a")
        assert shown in page.text("#entry-title") and page.text(".passage ins") == f"{shown}b"
        assert set(page.each("it.protocol + it.host", ".sheet a")) == {"file:"}
        assert not page.count("img, script:not([type]), [onclick]")


@pytest.mark.parametrize(
    ("before", "after", "went", "came"),
    [
        ("void f(int a)", "void f(int a) const", [], ["const"]),
        ("A< T > &f()", "A<T>& f(T &&t)", [], ["T &&t"]),
        ("a::b f()", "a::c f()", ["b"], ["c"]),
        ("x, " * 400, "y, " * 400, ["x, " * 400], ["y, " * 400]),
    ],
    ids=["qualifier", "blanks", "scope", "too long to match"],
)
def test_only_the_words_that_differ_are_marked(before, after, went, came):
    sides = marked_declarations(before, after)
    assert ["".join(piece.text for piece in side) for side in sides] == [before, after]
    assert [[piece.text for piece in side if piece.mark] for side in sides] == [went, came]


def test_a_violation_among_many_leads_to_its_own_line_and_card(visit, write_report):
    lost = tuple(member(f"Pipe::tap{n}", f"void tap{n}()", breaking=True, breakage="removed") for n in range(10, 60))
    gates = evaluate_gates(report(members=lost), docdiff.Settings(fail_on=("breaking",)))
    page = visit(write_report(report(members=lost, gates=gates)))
    page.click("#alerts .sign")
    page.click("#alerts .more a", "tap55")
    assert page.text(".card.named h3") == "tap55" and page.in_view(".card.named")
    assert page.in_view(".more > .named", "tap55")
    page.reload()
    assert page.in_view(".card.named", "tap55")


def test_the_members_of_an_unconfirmed_class_are_unconfirmed(visit, write_report):
    gone = Finding("class", "removed", "Valve", None, "unconfirmed", members=(member("Valve::turn", "void turn()"),))
    assert visit(write_report(report(findings=(gone,)))).count(".card", "Unconfirmed") == 2


def test_pages_of_one_title_are_told_apart(visit, write_report):
    pages = tuple(
        PageChange(p, p, "content", "Errors", edits=(TextEdit("", "", p[0], ""),)) for p in ("a.html", "b.html")
    )
    page = visit(write_report(report(pages=pages)))
    for rows in ("#pages .entry-row", "#text .item"):
        assert page.count(rows, "a.html") == page.count(rows, "b.html") == 1


@pytest.mark.parametrize(("source", "links"), [("git", False), ("patch", False), ("folders", True)])
def test_a_page_is_linked_only_where_a_site_can_be(visit, write_report, source, links):
    page = visit(write_report(replace(CHANGES, site_url=None, compared=Compared(source, "A", "B"))))
    assert page.count(".card") and bool(page.count(".sheet a")) == links


def test_the_page_shows_the_witness_the_doxyfile_and_the_declaration_of_a_class(visit, write_report, tmp_path):
    site, other = SourcedSite(tmp_path), {"x.h": "struct Extra { int e; };"}
    site.publish(other | {"a.h": "class Box { public: void open(); };"})
    site.publish(other | {"a.h": "class Box final { public: void open(); };"}, EXCLUDE="x.h")
    page = visit(write_report(site.compare()))
    assert page.text(".pill.witness") == "Checked against the source"
    assert page.count("summary", "The Doxyfile changed: EXCLUDE. 1 class and 1 file left the documentation") == 1
    assert page.texts(".card code") == ["class Box", "class Box final"]
    assert page.text(".card .breakage") == "Breaking: it can no longer be derived from or overridden."


def test_a_card_says_what_is_in_doubt(visit, write_report):
    doubts = {"may_break": True, "reason": "its type is not shown", "doubt": "the patch shows too little"}
    page = visit(write_report(report(members=(member("A::f", "T f()", "U f()", confidence="unconfirmed", **doubts),))))
    assert page.text(".card .breakage") == "May be breaking: its type is not shown."
    assert page.text(".card-doubt") == "Unconfirmed, because the patch shows too little."
