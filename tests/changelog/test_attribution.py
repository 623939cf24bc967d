"""Histories in which the commit that seems to have made a finding did not."""

from docdiff.history.attribution import attribute
from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.report import Compared, Report

FIRST, SECOND = (f"classA_a{digit * 32}_cgraph.svg" for digit in "12")
INCLUDES = "a_8h__incl.svg"
CALL = Finding("calls", "added", "A::f", "B::g", "inferred", (SECOND,), ("",))
INCLUDE = Finding("includes", "added", "a.h", "b.h", graphs=(INCLUDES,), sites=("",))


def report(*findings, graphs=()):
    return Report(
        schema_version=1, verdict="changes", compared=Compared("git", "a", "b"), findings=findings, graphs=graphs
    )


def named(finding, touched, reports):
    """`reports` holds those that are not empty, by their slice of the commits."""
    return attribute(
        report(finding), [finding], touched, lambda start, stop, *_: reports.get((start, stop), report())
    ).get(finding)


def test_a_call_that_a_second_overload_repeats_belongs_to_the_first():
    assert named(CALL, [{FIRST}, {SECOND}], {(0, 1): report(CALL), (1, 2): report(CALL)}) == 0


def test_a_new_signature_does_not_make_the_call():
    assert named(CALL, [{FIRST}, {FIRST, SECOND}], {(0, 1): report(CALL)}) == 0


def test_touching_the_evidence_is_not_enough():
    assert named(INCLUDE, [{"index.html"}, {INCLUDES}], {}) is None


def test_a_file_that_goes_and_comes_back_may_take_its_include_along():
    gone, back = (Finding("file", change, "a.h", sites=("",)) for change in ("removed", "added"))
    reports = {(0, 1): report(INCLUDE), (1, 2): report(gone), (2, 3): report(back)}
    assert named(INCLUDE, [{INCLUDES}] * 3, reports) is None


def test_only_unread_graphs_of_the_evidence_cast_doubt():
    for path, expected in (INCLUDES, None), ("c_8h__incl.svg", 0):
        reports = {(0, 1): report(INCLUDE), (1, 2): report(graphs=(GraphChange(path, path, "unknown"),))}
        assert named(INCLUDE, [{INCLUDES}] * 2, reports) == expected


def test_an_upgrade_that_trickles_in_names_no_commit():
    upgrade = Finding("toolchain", "changed", "Graphviz", sites=("",), names=("2.43.0", "9.0.0"))
    assert named(upgrade, [{FIRST}, {SECOND}], {(0, 1): report(upgrade), (1, 2): report(upgrade)}) is None
