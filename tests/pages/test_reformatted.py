"""Doxygen's pages after a real minifier, prettier or HTML Tidy."""

import pytest
from support.doxygen import document
from support.folders import edited_copy
from support.members import build_pair, compare_as_patch, events
from support.reformatters import REFORMATTERS, reformatted

import docdiff
from docdiff import Settings
from docdiff.generators.doxygen.pages.page_text import is_reformatted

BREAKING = Settings(fail_on=("breaking",))
HEADER = """
/** @file */
#include <vector>
/** The larger of two. */
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
namespace geo {
/** What can be drawn. */
class Base { public: /** Draws it. */ virtual void draw() const; };
/** A shape with corners &amp; edges, such as `a < b`.
    @code
    if (shape.area() > 0)
        shape.draw();
    @endcode */
class Shape : public Base {
public:
    /** How it is filled. */
    enum Fill { Solid, /**< All over. */ Hatched /**< With lines. */ };
    /** Gives the area, in <b>square</b> units. */
    double area() const;
    /** Scales it. @param factor By how much. */
    void scale(const unsigned int &factor = 1);
    /** Converts it. */
    template <typename T> std::vector<T> as(const Base *other);
    /** Its corners. */
    static const int corners = 4;
protected:
    /** Starts anew. */
    void reset();
};
}
"""
EDITED = (
    HEADER.replace("/** Gives the area, in <b>square</b> units. */\n    double area() const;", "")
    .replace("const unsigned int &factor", "double factor")
    .replace("Converts it.", "Converts all of it.")
    .replace("/** Starts anew. */", "/** Turns it. */ void turn(); /** Starts anew. */")
    .replace("with corners", "with many corners")
    .replace(" : public Base", "")
)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return build_pair(tmp_path_factory.mktemp("clean"), {"a.h": HEADER}, {"a.h": EDITED}, EXTRACT_ALL=False)


@pytest.fixture(scope="module", params=REFORMATTERS)
def rewritten(request, clean, tmp_path_factory):
    return [reformatted(site, tmp_path_factory.mktemp("rewritten") / "html", request.param) for site in clean]


def answer(before, after):
    report = docdiff.compare(before, after, settings=BREAKING)
    return (
        report.gates[0].outcome,
        events(report.members),
        {(each.kind, each.change, each.subject, each.object, each.confidence) for each in report.findings},
        {(each.path, each.status) for each in report.pages if each.status != "noise"},
    )


def test_the_clean_pages_show_each_edit(clean):
    outcome, members, *_ = answer(*clean)
    assert outcome == "tripped"
    assert [member[1:] for member in members] == [
        ("area", "removed"),
        ("as", "description"),
        ("scale", "signature"),
        ("turn", "added"),
    ]


def test_a_tool_on_both_builds_or_on_one_does_not_change_the_answer(clean, rewritten):
    assert answer(*rewritten) == answer(clean[0], rewritten[1]) == answer(rewritten[0], clean[1]) == answer(*clean)


def test_the_tool_alone_changes_nothing(clean, rewritten):
    assert answer(clean[0], rewritten[0]) == ("passed", [], set(), set())


def test_a_rewritten_site_is_sound(rewritten):
    assert docdiff.check(rewritten[0]).verdict == "sound"


def test_a_bare_patch_of_rewritten_pages_confirms_nothing_false_and_does_not_pass(clean, rewritten, tmp_path):
    report = compare_as_patch(tmp_path, rewritten, settings=BREAKING)
    assert report.gates[0].fails
    assert set(events(report.members)) <= set(answer(*clean)[1])


def test_a_rewritten_page_that_is_cut_off_does_not_pass(rewritten, tmp_path):
    name = "classgeo_1_1Shape.html"
    cut = (rewritten[0] / name).read_text("utf-8").rpartition("Scales")[0]
    outcome, members, _, pages = answer(rewritten[0], edited_copy(rewritten[0], tmp_path, {name: cut}))
    assert (outcome, members, pages) == ("undecided", [], {(name, "unreadable")})


@pytest.mark.parametrize("role", ["memberdecls", "contents", "memI", "mem"])
def test_pages_whose_classes_were_renamed_do_not_pass(tmp_path, role):
    sources = {"a.h": "struct Shape { /** Draws. Well. */ void draw(); /** Goes. Well. */ void gone(); };"}
    edited = {"a.h": sources["a.h"].replace("/** Goes. Well. */ void gone();", "")}
    sites = build_pair(tmp_path, sources, edited, VERBATIM_HEADERS=False)
    for page in (page for site in sites for page in site.glob("*.html")):
        page.write_text(page.read_text("utf-8").replace(f'class="{role}', 'class="x'), "utf-8")
    assert docdiff.compare(*sites, settings=BREAKING).gates[0].fails


def test_hunks_of_untouched_pages_are_not_taken_for_rewritten_wherever_they_lie(tmp_path):
    site = document({"a.h": HEADER}, tmp_path, HAVE_DOT=False, GENERATE_TREEVIEW=True)
    lines = (site / "classgeo_1_1Shape.html").read_text("utf-8").splitlines()
    hunks = ("\n".join(lines[start : start + size]) for start in range(len(lines)) for size in (7, 30, 60))
    assert not any(map(is_reformatted, hunks))
