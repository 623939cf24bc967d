import json

import jsonschema
import pytest
from support.reports import member, report

import docdiff
from docdiff.model.change import Detail, GraphChange
from docdiff.reports.json.report import render_schema

SCHEMA = json.loads(render_schema())


def document():
    graph = GraphChange("a.svg", "a.svg", "details", details=(Detail("label", "a", "b", "a"),))
    changed = member("A::f", "f()", "f(int)", breaking=True, breakage="parameters")
    whole = report(findings=(docdiff.Finding("class", "added", "A"),), members=(changed,), graphs=(graph,))
    return json.loads(docdiff.render(whole, "json"))


def opened(tmp_path, saved):
    (tmp_path / "r.json").write_text(json.dumps(saved))
    return docdiff.compare(tmp_path / "r.json")


def test_the_schema_accepts_what_a_later_release_may_add():
    later = document() | {"novelty": 1}
    for part in (*later["findings"], *later["members"], *later["graphs"], *later["graphs"][0]["details"]):
        part |= {"kind": "concept", "novelty": 1}
    later["graphs"][0]["witness"] = "pdf"
    later["members"][0] |= {"aspects": ["constraint"], "breakage": "constrained"}
    jsonschema.validate(later, SCHEMA)


@pytest.mark.parametrize("fault", [{"kind": 1}, {"confidence": "fairly"}])
def test_the_schema_still_refuses_other_values(fault):
    wrong = document()
    wrong["findings"][0] |= fault
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(wrong, SCHEMA)


@pytest.mark.parametrize("origin", [{"docdiff_version": "99.0.0"}, {"schema_version": 2}, {}])
def test_a_report_that_only_a_newer_release_can_open_says_to_upgrade(tmp_path, origin):
    later = document() | origin
    later["findings"][0]["kind"] = "hologram"
    with pytest.raises(docdiff.InputError, match=r"newer docdiff.*[Uu]pgrade"):
        opened(tmp_path, later)


@pytest.mark.parametrize(("version", "warns"), [("99.0.0rc1", True), ("0.0.9", False), (docdiff.__version__, False)])
def test_a_newer_report_that_opens_says_that_it_may_hold_more(tmp_path, version, warns):
    text = docdiff.render(opened(tmp_path, document() | {"docdiff_version": version}))
    assert ("Upgrade docdiff" in text) == warns


def test_the_parts_of_a_report_are_exported(tmp_path):
    assert isinstance(opened(tmp_path, document()).members[0], docdiff.MemberChange)
    assert all(hasattr(docdiff, name) for name in docdiff.__all__)


def test_a_saved_gate_keeps_its_words_if_it_comes_out_the_same(tmp_path):
    settings = docdiff.Settings(fail_on=("breaking",))
    path = tmp_path / "saved.json"
    path.write_text(docdiff.render(report(holds="graphs"), "json"))
    saved = json.loads(docdiff.render(docdiff.compare(path, settings=settings), "json"))
    saved["gates"][0]["reason"] = "Earlier words."
    path.write_text(json.dumps(saved))
    [gate] = docdiff.compare(path, settings=settings).gates
    assert (gate.outcome, gate.reason) == ("undecided", "Earlier words.")
