import re

import pytest
from msgspec.structs import replace
from support.reports import member, report

from docdiff import Finding, render
from docdiff.model.change import GraphChange
from docdiff.model.member import MemberState
from docdiff.model.page_change import PageChange
from docdiff.model.report import Coverage, FileCount, Gate, Site
from docdiff.model.statements.site import LEFT_OUT
from docdiff.model.text_edit import TextEdit
from docdiff.reports.markdown.parts import Flavour
from docdiff.reports.markdown.report import render_markdown

SITE = "https://docs.example.org"


def headline(**fields):
    return render(report(**fields)).partition("\n")[0]


def page(name, status="content", **fields):
    return PageChange(f"{name}.html", f"{name}.html", status, name, **fields)


@pytest.mark.parametrize(
    ("gates", "ending"),
    [
        ([Gate("a", "tripped", True), Gate("b", "passed", False)], "1 gate failed."),
        ([Gate("a", "undecided", True)], "identical. 1 gate undecided."),
        ([Gate("a", "undecided", False)], "identical. 1 gate undecided."),
        ([Gate("a", "tripped", True), Gate("b", "undecided", True)], "1 gate failed and 1 undecided."),
    ],
)
def test_the_headline_says_what_each_gate_is(gates, ending):
    assert headline(verdict="identical", gates=tuple(gates)).endswith(ending)


def test_a_doubtful_break_is_not_counted_as_one():
    doubtful = member("A::f", "f()", breaking=True, confidence="unconfirmed")
    assert headline(members=(doubtful,)).startswith("Docs: 1 possibly breaking change")
    sure = member("A::g", "g()", breaking=True)
    assert headline(members=(doubtful, sure)).startswith("Docs: 1 breaking change and perhaps 1 more")


def test_text_is_called_uncompared_only_where_it_is():
    sites = Site("old", pages_known=True), Site("new", pages_read=True)
    files = FileCount("old", "page", edited=3), FileCount("new/d1", "page", edited=814)
    mixed = render(report(verdict="no_graph_changes", sites=sites, files=files))
    assert mixed.startswith("Docs: no graph changes. The API was not compared. 3 other files changed, not compared.")
    assert "814 pages rewritten with the same documentation · 3 pages edited, text not compared" in mixed
    read = render(report(verdict="no_graph_changes", sites=sites[1:], files=files[1:]), full=True)
    assert read.startswith("Docs: no changes in members, text or graphs.\n")
    assert "not compared" not in read


def test_changed_pages_are_named_and_linked_with_their_edits():
    edits = TextEdit("Run", "make", "cmake --build", "first."), TextEdit("", "", "New.", "", "Usage")
    pages = page("Guide", edits=edits, edits_left_out=5), page("Widget"), page("Stamped", "noise")
    text = render(report(pages=pages, site_url=SITE), "markdown")
    assert text.startswith("**Docs: text changed on 1 page.**")
    assert f"[`Guide`]({SITE}/Guide.html): “Run <del>make</del> <ins>cmake `--build`</ins> first.” and 6 more" in text
    assert "under “Usage”: “<ins>New.</ins>”" in text
    assert f"1 other page changed: [`Widget`]({SITE}/Widget.html)." in text
    assert "Stamped" not in text


def test_pages_that_were_not_read_come_first():
    pages = page("a", "unreadable", note="it is cut off"), page("b", "unknown")
    lines = render(report(verdict="incomplete", pages=pages)).splitlines()
    assert lines[0] == "Docs: incomplete. No change was found, but 1 page unreadable and 1 unknown."
    assert lines[3] == "! 1 page could not be read: a.html (it is cut off)."
    assert lines[4] == "! 1 page may have changed; too little is visible to tell: b.html."


def test_a_few_details_stand_below_their_item_and_many_are_folded():
    def markdown(size):
        edits = tuple(TextEdit("", "old", f"new{n}", "") for n in range(size))
        return render(report(pages=(page("Guide", edits=edits),)), "markdown")

    assert "and 1 more edit.\n  - “<del>old</del> <ins>new1</ins>”" in markdown(2)
    assert "<details>" not in markdown(2)
    assert markdown(9).index("<details>") < markdown(9).index("new1")


@pytest.mark.parametrize(("listed", "warns"), [((), True), (("inherits",), True), (("includes", "inherits"), False)])
def test_graphs_that_hide_a_relation_are_owned_up_to_unless_pages_list_it(listed, warns):
    site = Site("", unexplained=2, pages_read=True, coverage=Coverage(listed=listed))
    assert ("may be incomplete" in render(report(sites=(site,), members=(member("A::f", "f()"),)))) == warns


def test_an_address_with_a_user_name_is_not_linked():
    assert "](" not in render(report(pages=(page("Widget"),), site_url="https://me:pw@example.org"), "markdown")


def test_the_page_of_a_directory_is_told_from_that_of_a_file():
    gone = tuple(Finding(kind, "removed", "src/ui", subject_page="dir_1.html") for kind in ("directory", "page"))
    assert "its URL stops working: src/ui/." in render(report(findings=gone))


def test_an_enumerator_names_its_enum_and_a_friend_says_so():
    members = (
        replace(member("ui::red", None, "red = 1", kind="enumerator"), name="Colour::red"),
        member("Job::Pool", None, "class Pool", kind="friend"),
    )
    assert "ui gained Colour::red = 1.\n+ Job gained friend class Pool." in render(report(members=members))


def test_a_changed_setting_is_the_headline_when_the_code_stayed():
    switched = Finding("setting", "changed", "UML_LOOK", names=("NO", "YES"))
    assert headline(findings=(switched,)) == "Docs: the build’s settings changed."


def test_pages_that_share_a_title_go_by_their_paths():
    pages = [PageChange(path, path, "content", "Robot") for path in ("api/robot.html", "guide/robot.html")]
    text = render(report(pages=(*pages, page("Gripper"))))
    assert "3 pages changed: api/robot.html, guide/robot.html and Gripper." in text


CHECKED = {"holds": "code_site", "sites": (Site("", pages_read=True, pages_known=True, evidence="source"),)}
PRIVATE = member("A::cache", "int cache", kind="variable", public=False)


def test_the_headline_says_when_the_api_is_unchanged():
    assert headline(members=(PRIVATE,), **CHECKED).startswith("Docs: no change to the public API. 1 private member")
    scripts = FileCount("search", "other", edited=12, by_products=12), FileCount("images", "other", edited=1)
    assert headline(verdict="no_graph_changes", holds="code_site", files=scripts) == (
        "Docs: no change to the documented API, the text or the graphs. 1 other file changed, not compared."
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"pages": (page("A", "unknown"),)},
        {"pages": (page("A", "unreadable"),)},
        {"sites": (Site("", pages_known=True),)},
        {"holds": "site"},
        {"members": (member("A::f", after="void f()", confidence="unconfirmed"),)},
        {"findings": (Finding("documented", "removed", "members", count=3, confidence="unconfirmed"),)},
    ],
)
def test_the_api_is_not_called_unchanged_if_that_is_not_known(fields):
    assert "API" not in headline(**CHECKED | {"members": (PRIVATE,)} | fields)


def test_the_headline_counts_nothing_twice_and_starts_its_sentences_with_capitals():
    gone = tuple(member(f"A::f{n}", f"void f{n}()", breaking=True) for n in range(38))
    assert headline(members=gone) == "Docs: 38 breaking changes."
    doubtful = member("A::f", "f()", breaking=True, confidence="unconfirmed")
    line = headline(members=(doubtful, member("A::g", after="g()", confidence="unconfirmed")), **CHECKED)
    assert line == "Docs: 1 possibly breaking change. Also, 1 unconfirmed change. No pages added or removed."


def test_the_headline_claims_no_more_than_the_pages_show():
    findings = Finding("class", "removed", "Old", evidence="pages"), Finding("class", "added", "New", evidence="source")
    assert headline(findings=findings) == "Docs: 1 class added, 1 class no longer documented."


def test_a_changed_settings_file_leads_as_one_item():
    settings = [
        Finding("setting", "changed", name, "Doxyfile", names=("a", "b")) for name in ("FILE_PATTERNS", "EXCLUDE")
    ]
    hidden = Finding("documented", "removed", "members", count=41, evidence="source")
    sites = (replace(CHECKED["sites"][0], code_is_same=True),)
    lines = render(report(findings=(*settings, hidden), sites=sites)).splitlines()
    assert (
        lines[3]
        == "· The Doxyfile changed: FILE_PATTERNS, EXCLUDE. 41 members left the documentation; the code is the same."
    )


def test_text_shows_only_the_graphs_that_no_finding_explains():
    graphs = tuple(GraphChange(path, path, "structural", kind="include", subject=path) for path in ("told", "untold"))
    changed = report(findings=(Finding("includes", "added", "a.h", "b.h", graphs=("told",)),), graphs=graphs)
    assert re.findall(r"graph of (\w+)", render(changed)) == ["untold"]
    assert "1 graph shows the changes above" in render(changed)
    assert re.findall(r"graph of (\w+)", render(changed, full=True)) == ["told", "untold"]


@pytest.mark.parametrize(("root", "is_linked"), [("docs", False), ("pr-preview/pr-9", True)])
def test_before_a_merge_a_new_page_gets_no_link_unless_it_is_in_a_preview(root, is_linked):
    new = Finding("class", "added", "Timer", subject_page=f"{root}/classTimer.html")
    grown = member("Job::stop", after="void stop()", new=MemberState(page=f"{root}/classJob.html"))
    changed = report(findings=(new,), members=(grown,), site_url=SITE, sites=(Site(root, preview=is_linked),))
    text = render_markdown(changed, Flavour(before_merge=True))
    assert ("classTimer.html" in text, "classJob.html" in text) == (is_linked, True)
    assert "classTimer.html" in render_markdown(changed, Flavour())


def test_a_member_that_is_left_out_is_not_called_more_documentation():
    left_out = Finding("documented", "added", LEFT_OUT, count=1, names=("Job::halt",), evidence="source")
    assert headline(findings=(left_out,)).startswith("Docs: 1 new public member missing from the documentation.")


@pytest.mark.parametrize(
    ("classes", "shown"),
    [
        (("org.example.shop.v1.model.Cart", "org.example.shop.v2.model.Cart"), "org.example.shop.v1.model.Cart"),
        (("org.example.shop.api.v1.Cart", "org.example.shop.api.v2.Cart"), "…api.v1.Cart"),
    ],
)
def test_only_many_packages_that_all_names_share_are_left_out(classes, shown):
    findings = tuple(Finding("class", "added", name) for name in classes)
    assert f"Class {shown} is new." in render(report(findings=findings))
