import pytest
from msgspec.structs import asdict
from support.reports import member, report

from docdiff import render
from docdiff.model.finding import Finding
from docdiff.model.member import MemberState
from docdiff.model.text_edit import TextEdit
from docdiff.reports.wording.members import member_items, member_phrase
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import plain_text

EDIT = TextEdit("Waits", "ten", "twenty", "seconds.")
RUN = "void run()"


def told(*members, **options):
    items = member_items(members, Names(), **options)
    return [(category, plain_text(item.line)) for category, found in asdict(items).items() for item in found]


def states(old, new):
    return {"old": MemberState(**old), "new": MemberState(**new)}


@pytest.mark.parametrize(
    ("members", "category", "sentence"),
    [
        ([member("A::run", RUN, breaking=True)], "breaking", "A lost void run()."),
        ([member("run", RUN, confidence="unconfirmed")], "removed", "Unconfirmed: Removed void run()."),
        ([member("A::run", RUN, public=False)], "private", "A lost void run()."),
        ([member("A::run", None, RUN, new=MemberState(brief="Runs."))], "added", "A gained void run(): “Runs.”"),
        (
            [member("A::run", None, "void run()=0", breaking=True, breakage="pure_virtual")],
            "breaking",
            "A gained void run()=0. Derived classes must implement it.",
        ),
        (
            [member(f"A::f{n}", f"void f{n}()", breaking=True) for n in range(38)],
            "breaking",
            "A lost 38 functions: f0, f1, f2, f3, f4 and 33 more.",
        ),
        ([member(f"{scope}::run", None, RUN) for scope in "ABC"], "added", "void run() was added to A, B and C."),
        (
            [member(name, f"property {name}", f"def {name}(*args)") for name in "fgh"],
            "changed",
            "3 declarations now have def instead of property and gained (*args): f, g and h.",
        ),
        (
            [member(name, f"def {name}(all=True)", f"def {name}(all=False)") for name in "fgh"],
            "changed",
            "3 declarations now have all=False instead of all=True: f, g and h.",
        ),
        ([member("A::run", RUN, "void run(int n=0)")], "changed", "In A, void run() → void run(int n=0)."),
        (
            [member(f"C{n}::f{n}", f"int f{n}() const", f"int f{n}() const override") for n in range(48)],
            "changed",
            "48 declarations gained override: C0::f0, C1::f1, C2::f2, C3::f3, C4::f4 and 43 more.",
        ),
        (
            [member(name, f"int {name}(int)", f"long {name}(long)", breaking=True) for name in "fgh"],
            "breaking",
            "3 declarations now have long instead of int: f, g and h.",
        ),
        (
            [member("A::run", RUN, group="g", breaking=True), member("A::go", None, "void go()", group="g")],
            "breaking",
            "A::run was renamed to go.",
        ),
        (
            [each for n in "fgh" for each in (member(f"A::{n}", n, group=n), member(f"B::{n}", None, n, group=n))],
            "changed",
            "3 functions moved from A to B: f, g and h.",
        ),
        (
            [
                member(
                    "A::run", RUN, RUN, "access", breaking=True, **states({"access": "public"}, {"access": "private"})
                )
            ],
            "breaking",
            "In A, void run() went from public to private.",
        ),
        (
            [member("A::run", RUN, RUN, "deprecated", new=MemberState(deprecated=True))],
            "deprecated",
            "In A, void run() is now deprecated.",
        ),
        (
            [member("A::run", RUN, RUN, "deprecated", new=MemberState(deprecated=False))],
            "changed",
            "In A, void run() is no longer deprecated.",
        ),
        (
            [member(f"{scope}::run", RUN, RUN, "description", edits=(EDIT,)) for scope in "AB"],
            "described",
            "Descriptions of A::run and B::run: “Waits [-ten-] {+twenty+} seconds.”",
        ),
        (
            [member("a.B::run", RUN, RUN, "description", **states({"brief": "Runs."}, {"brief": ""}))],
            "described",
            "In a.B, void run() lost its description.",
        ),
    ],
)
def test_a_change_is_one_sentence_in_its_category(members, category, sentence):
    assert told(*members) == [(category, sentence)]


def test_only_the_aspect_that_breaks_is_told_as_breaking():
    access = states({"access": "public"}, {"access": "protected"})
    both = member("A::run", RUN, "void run(int=0)", "signature", "access", breaking=True, breakage="narrowed", **access)
    assert told(both, with_scope=False) == [
        ("breaking", "void run(int=0) went from public to protected."),
        ("changed", "void run() → void run(int=0)."),
    ]
    assert member_phrase(both) == "signature changed, now protected"


def test_a_doubtful_change_shares_no_sentence_with_a_sure_one():
    members = member("A::f", "f()", confidence="unconfirmed"), member("A::g", "g()")
    assert [sentence for _, sentence in told(*members)] == [
        "A lost g(). Callers should not notice.",
        "Unconfirmed: A lost f().",
    ]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_breaking_changes_lead_the_report_and_its_headline(format):
    findings = Finding("class", "added", "New", brief="Counts."), Finding("class", "removed", "Old", breaking=True)
    members = member("A::go", None, "void go()"), member("A::run", RUN, breaking=True)
    text = render(report(findings=findings, members=members), format).replace("`", "")
    assert "Docs: 2 breaking changes. Also, 1 class added, 1 member added." in text
    lines = "Class Old was removed", "A lost void run()", "Other changes", "Class New is new: “Counts.”", "A gained"
    assert sorted(lines, key=text.index) == list(lines)


def test_a_member_that_graphs_show_too_is_told_once():
    findings = (
        Finding("member", "added", "A", "+ run()"),
        Finding("function", "added", "A::run"),
        Finding("uses", "added", "A", "ns::Clock"),
        Finding("member", "added", "A", "- hidden"),
    )
    members = member("A::run", None, RUN), member("A::clock", None, "Clock clock", kind="variable")
    listed = [line for line in render(report(findings=findings, members=members)).splitlines() if line.startswith("+")]
    assert listed == ["+ A gained void run() and Clock clock.", "+ A gained the member - hidden."]


def test_a_member_links_to_its_place_on_its_page():
    added = member("A::run", None, RUN, new=MemberState(page="classA.html", anchor="a1"))
    text = render(report(members=(added,), site_url="https://docs.example.org"), "markdown")
    assert "[`void run()`](https://docs.example.org/classA.html#a1)" in text
