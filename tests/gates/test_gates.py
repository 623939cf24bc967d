import msgspec
import pytest
from support.gates import ALL, DRAWN, PATCH, RULE, WHOLE, gate, graph, includes, not_passed, report

from docdiff.gates.decide import causes, evaluate_gates
from docdiff.model.change import Detail, EdgeRef
from docdiff.model.finding import Finding, Relation
from docdiff.model.member import MemberChange, MemberState
from docdiff.model.page_change import PageChange
from docdiff.model.report import BlindSpot, Report, Site, Violation
from docdiff.model.text_edit import TextEdit
from docdiff.settings import Settings, Waiver


@pytest.mark.parametrize(
    ("name", "part", "violation"),
    [
        ("structural", includes("a.h", "b.h"), "a.h includes b.h"),
        ("structural", Finding("inherits", "removed", "A", "B"), "A no longer inherits B"),
        ("structural", Finding("class", "added", "A"), "class A added"),
        ("structural", graph("structural"), "include graph of include/a.h changed"),
        ("structural", graph("structural", edges_known=False), "include graph of include/a.h changed"),
        ("structural", graph("removed", "plain"), "graph a.svg removed"),
        ("removed-pages", Finding("page", "removed", "ns::A", subject_page="a00012.html"), "page ns::A removed"),
        ("removed-pages", Finding("site", "removed", "v1"), "site v1 removed"),
        ("new-cycle", Finding("include_cycle", "added", "b", names=("b", "c", "a", "b")), "cycle a -> b -> c -> a"),
        ("new-cycle", Finding("include_cycle", "added", "c", names=("c", "a", "b")), "cycle a -> b -> c -> a"),
        ("unresolved-includes", Finding("unresolved_include", "added", "a.h", "b.h"), "unresolved b.h in a.h"),
        ("dead-links", Finding("dead_link", "added", "b.html"), "dead link to b.html"),
        ("broken-build", Finding("broken_build", "added", "include"), "broken build: include"),
        (RULE, includes("include/a.h", "src/b.h"), "include/a.h includes src/b.h"),
    ],
)
def test_each_gate_trips_and_its_violation_can_be_waived(name, part, violation):
    tripped = gate(name, part, allow_undecided=True)
    assert (tripped.outcome, tripped.fails, tripped.reason) == ("tripped", True, "1 violation found.")
    assert tripped.violations == (Violation(violation),)
    waived = gate(name, part, waivers=(Waiver(violation=violation, reason="Agreed"),))
    assert (waived.outcome, waived.fails, waived.violations[0].waived) == ("passed", False, "Agreed")


@pytest.mark.parametrize(
    "part",
    [
        graph("noise"),
        graph("details"),
        graph("layout", edges_known=False),
        graph("unreadable", stale=True),
        graph("structural", "caller"),
        graph("unknown", "call"),
        Finding("calls", "added", "f", "g", "inferred"),
        Finding("page", "moved", "A", subject_page="a.html", object_page="b.html"),
        Finding("page", "removed", "index pages", count=2),
    ],
)
def test_what_no_gate_objects_to(part):
    assert not_passed(report(part)) == {}


OF_INCLUDES = {"structural", "new-cycle", "unresolved-includes", RULE}
LOST_WORDS = TextEdit(lead="", removed="Stops.", added="", trail="")
OF_PAGES = {"dead-links", "removed-pages", "breaking", "lost-descriptions"}


@pytest.mark.parametrize(
    ("parts", "undecided"),
    [
        ([graph("unreadable")], set(ALL) - {"removed-pages", "lost-descriptions"}),
        ([graph("unknown", "plain")], OF_INCLUDES | {"dead-links", "breaking"}),
        ([graph("unknown", witness="map", edges_known=False)], OF_INCLUDES),
        ([graph("unknown", "inheritance", witness="map")], {"structural", "breaking"}),
        ([graph("structural", exact=False)], OF_INCLUDES),
        ([graph("layout", exact=False)], OF_INCLUDES),
        ([graph("details", edges_known=False)], OF_INCLUDES),
        ([includes("include/a.h", "src/b.h", confidence="unconfirmed")], {"structural", "new-cycle", RULE}),
        ([Finding("undrawn_graph", "added", "include/a.h")], OF_INCLUDES - {"structural"}),
        ([PATCH], {"dead-links"}),
        ([PageChange("a.html", "a.html", "unreadable")], set(ALL)),
        ([PageChange("a.html", "a.html", "unknown")], {"breaking", "lost-descriptions"}),
        ([PATCH, PageChange("a.html", "a.html", "content", edits=(LOST_WORDS,))], {"dead-links", "lost-descriptions"}),
        ([PageChange("a.html", "a.html", "content", edits=(LOST_WORDS,))], set()),
        ([PATCH, PageChange("a00012.html", None, "removed")], OF_INCLUDES | {"dead-links", "removed-pages"}),
        ([graph("structural", stale=True)], set(ALL)),
        ([Site("", graph_count=3)], OF_PAGES),
    ],
)
def test_missing_evidence_leaves_just_the_gates_that_need_it_undecided(parts, undecided):
    assert not_passed(report(*parts)) == dict.fromkeys(undecided, "undecided")


def site(**fields):
    return msgspec.structs.replace(WHOLE, coverage=msgspec.structs.replace(DRAWN, **fields))


def listed(*spots):
    return site(listed=("includes", "inherits"), blind_spots=spots)


@pytest.mark.parametrize(
    ("parts", "undecided"),
    [
        ([site(shown=("inherits",))], OF_INCLUDES - {"structural"}),
        ([listed(), graph("unknown", witness="map"), Finding("undrawn_graph", "added", "a.h")], {"structural"}),
        ([listed(), graph("unreadable")], set(ALL) - {"removed-pages", "lost-descriptions"}),
        ([listed(BlindSpot("includes", "include/a.h"))], OF_INCLUDES),
        ([listed(BlindSpot("includes", "/w/include/a.h"))], OF_INCLUDES),
        ([listed(BlindSpot("includes", "a.h"))], OF_INCLUDES),
        ([listed(BlindSpot("includes", "src/a.h"))], OF_INCLUDES - {RULE}),
        ([listed(BlindSpot("inherits", "A"))], {"structural", "breaking"}),
    ],
)
def test_gates_follow_what_the_comparison_could_see(parts, undecided):
    assert not_passed(report(*parts)) == dict.fromkeys(undecided, "undecided")


def test_a_new_include_has_to_be_followed_to_its_end():
    assert gate("new-cycle", site(cycles_searched=False)).outcome == "passed"
    assert gate("new-cycle", site(cycles_searched=False), includes("a.h", "b.h")).outcome == "undecided"


def test_a_new_data_member_counts_where_no_graph_draws_it():
    rule = "ui::* must not use db::*"
    field = MemberChange("ui::Row", "cells", "variable", "added", after="std::vector< db::Cell > cells")
    assert gate(rule, field).violations == (Violation("ui::Row uses db::Cell", certain=False),)
    assert gate(rule, field, Finding("uses", "added", "ui::Row", "db::Cell")).outcome == "tripped"
    second = graph("details", "collaboration", details=(Detail("edge_label", "Row", "a", "a cells", to="Cell"),))
    assert gate(rule, field, second).outcome == "passed"


def test_a_broken_build_decides_nothing_else():
    found = not_passed(report(Finding("broken_build", "added", "include"), graph("removed")))
    assert found == dict.fromkeys(ALL, "undecided") | {"broken-build": "tripped", "broken-site": "tripped"}


def test_an_incomplete_report_never_passes_without_a_known_cause():
    assert not_passed(report(verdict="incomplete")) == dict.fromkeys(ALL, "undecided")


def test_a_site_with_nothing_before_it_passes_no_gate_until_that_is_waived():
    first = report(Finding("site", "added", "docs", sites=("",)))
    assert not_passed(first) == dict.fromkeys(ALL, "undecided") | {"structural": "tripped"}
    assert not_passed(first, waivers=(Waiver(violation="site docs added", reason="The first build"),)) == {}


def test_a_removed_site_may_be_an_empty_build():
    gone = Finding("site", "removed", "old", sites=("old",)), Site("old")
    tripped = dict.fromkeys(["structural", "removed-pages", "breaking"], "tripped")
    assert (
        not_passed(report(*gone, WHOLE)).items()
        <= (tripped | dict.fromkeys(["broken-build", "broken-site"], "undecided")).items()
    )
    assert "broken-build" in not_passed(report(*gone, WHOLE))
    assert not_passed(report(*gone)).keys() == set(ALL)


def test_a_guessed_rename_excuses_nothing():
    relations = (Relation("includes", "include/net.h", "src/b.h"),)
    rename = Finding("file", "renamed", "include/log.h", "include/net.h", relations=relations)
    page = Finding("page", "moved", "include/log.h", "include/net.h", subject_page="l.html", object_page="n.html")
    assert not_passed(report(rename, page)) == {}
    guess = msgspec.structs.replace(rename, confidence="unconfirmed")
    assert not_passed(report(guess, page)) == dict.fromkeys(
        ["structural", "removed-pages", "new-cycle", RULE], "undecided"
    )


def test_each_violation_leads_to_its_cause():
    parts = includes("include/a.h", "src/b.h"), graph("unreadable")
    gated = msgspec.structs.replace(report(*parts), gates=(gate(RULE, *parts),))
    assert causes(gated) == {
        violation.name: part for violation, part in zip(gated.gates[0].violations, parts, strict=True)
    }


def test_loose_graph_files_say_nothing_of_their_site():
    loose = msgspec.structs.replace(report(graph("noise")), sites=())
    assert not_passed(loose) == dict.fromkeys(OF_PAGES, "undecided")


def test_a_patch_is_undecided_only_where_the_rest_of_the_site_matters():
    assert gate("new-cycle", PATCH, includes("a.h", "b.h")).outcome == "undecided"
    assert gate("new-cycle", WHOLE, includes("a.h", "b.h")).outcome == "passed"
    assert gate("broken-build", PATCH, graph("removed")).outcome == "undecided"
    assert gate("broken-build", WHOLE, graph("removed")).outcome == "passed"


def test_new_edges_that_no_finding_covers_are_not_passed():
    drawn = graph("added", edges_added=(EdgeRef("a.h", "b.h"),))
    assert gate(RULE, drawn, Finding("site", "added", "", sites=("",))).outcome == "undecided"
    assert gate(RULE, drawn, msgspec.structs.replace(WHOLE, unexplained=1)).outcome == "undecided"
    assert gate(RULE, drawn).outcome == "passed"


def test_undecided_fails_unless_allowed_and_says_why_without_input_text():
    parts = graph("unreadable", subject="@all"), PATCH
    strict, lenient = gate("dead-links", *parts), gate("dead-links", *parts, allow_undecided=True)
    assert (strict.fails, lenient.fails, lenient.outcome) == (True, False, "undecided")
    assert strict.reason == (
        "1 possible violation could not be ruled out. Links can be checked only on a whole site with its pages."
    )


def test_one_waiver_covers_every_graph_that_shows_the_edit():
    parts = includes("a.h", "b.h", graphs=("1", "2")), graph("structural", path="1"), graph("structural", path="2")
    waivers = (Waiver(violation="a.h includes b.h", reason="Agreed"),)
    assert gate("structural", *parts, waivers=waivers).outcome == "passed"
    assert gate("structural", *parts, graph("structural", path="3"), waivers=waivers).outcome == "tripped"


def test_a_waiver_can_be_kept_to_one_gate():
    waiver = Waiver(violation="include/a.h  includes src/b.h", reason="Agreed", gate=RULE.replace(" ", "  "))
    assert not_passed(report(includes("include/a.h", "src/b.h")), waivers=(waiver,)) == {"structural": "tripped"}


def test_calls_count_when_asked_for():
    call = Finding("calls", "added", "ui::draw", "db::query", "inferred")
    for name in "structural", "ui::* must not depend on db::*":
        assert gate(name, call).outcome == "passed"
        assert gate(name, call, count_inferred=True).outcome == "tripped"
    assert gate("ui::* must not call db::*", call).outcome == "tripped"


def test_a_saved_report_gives_the_same_gates_once_each():
    fresh = report(includes("include/a.h", "src/b.h"), graph("unknown"))
    saved = msgspec.json.decode(msgspec.json.encode(fresh), type=Report)
    gates = evaluate_gates(saved, Settings(fail_on=ALL + ALL))
    assert gates == evaluate_gates(fresh, Settings(fail_on=ALL))
    assert tuple(result.name for result in gates) == ALL


def member(change, *aspects, old=None, new=None, **fields):
    """`old` and `new` are brief descriptions."""
    before, after = (None if change == absent else "void stop()" for absent in ("added", "removed"))
    states = {"old": before and MemberState(brief=old), "new": after and MemberState(brief=new)}
    return MemberChange("Job", "stop", "function", change, aspects, before, after, **states | fields)


@pytest.mark.parametrize(
    ("part", "outcome", "violation"),
    [
        (member("removed", breaking=True), "tripped", "Job::stop removed: void stop()"),
        (member("changed", "access", breaking=True, breakage="narrowed"), "tripped", "Job::stop narrowed: void stop()"),
        (member("removed", confidence="unconfirmed"), "undecided", "Job::stop removed: void stop()"),
        (member("changed", "signature", confidence="unconfirmed"), "undecided", "Job::stop changed: void stop()"),
        (Finding("class", "renamed", "Job", "Task", breaking=True), "tripped", "class Job became Task"),
        (Finding("inherits", "removed", "A", "B", "unconfirmed", breaking=True), "undecided", "A no longer inherits B"),
        (member("changed", "signature"), "passed", None),
        (member("removed", public=False, confidence="unconfirmed"), "passed", None),
    ],
)
def test_breaking(part, outcome, violation):
    assert_outcome_and_waiver("breaking", [part], outcome, violation)


LOST, NONE = "Job::stop lost its description: void stop()", "Job::stop has no description: void stop()"


@pytest.mark.parametrize(
    ("parts", "outcome", "violation"),
    [
        ([member("changed", "description", old="Stops.", new="")], "tripped", LOST),
        ([member("changed", "description", old="Stops.")], "undecided", LOST),
        ([member("added", new="")], "tripped", NONE),
        ([member("added")], "undecided", NONE),
        ([Finding("class", "added", "Job", brief="Work.", members=(member("added", new=""),))], "tripped", NONE),
        ([Finding("class", "added", "Job", brief="")], "tripped", "class Job has no description"),
        ([member("removed", old="Stops.", group="g"), member("added", new="", group="g")], "tripped", NONE),
        ([member("removed", old="", group="g"), member("added", new="", group="g")], "passed", None),
        ([member("changed", "description", old="Stops.", new="Halts.")], "passed", None),
        ([member("changed", "signature", old="", new="")], "passed", None),
        ([member("added", new="", public=False)], "passed", None),
        ([member("removed", old="Stops.")], "passed", None),
    ],
)
def test_lost_descriptions(parts, outcome, violation):
    assert_outcome_and_waiver("lost-descriptions", parts, outcome, violation)


def assert_outcome_and_waiver(name, parts, outcome, violation):
    result = gate(name, *parts)
    assert (result.outcome, [each.name for each in result.violations]) == (outcome, [violation] if violation else [])
    assert gate(name, *parts, waivers=(Waiver(violation=violation or "none", reason="Agreed"),)).outcome == "passed"
