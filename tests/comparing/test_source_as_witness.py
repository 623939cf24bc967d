"""Where deploys name their source commits, each change is held against those."""

import pytest
from support.members import events
from support.sites import facts, includes
from support.sourced_site import SourcedSite, outcomes

import docdiff
from docdiff.comparing.code import source

JOB = "/** @file */\n/** A job. */ class Job { public:\n/** Runs. */ void run();\n%s\n};\n"
STOP = "/** Stops. */ void stop();"
LIBRARY = {"job.h": JOB % STOP, "extra/log.h": "/** @file */\n/** A log. */ class Log { public: void clear(); };\n"}
LEAK = "include/** must not include src/**"


@pytest.fixture
def deploys(tmp_path):
    return SourcedSite(tmp_path)


def test_a_removal_that_the_source_shows_is_said_plainly(deploys):
    report = deploys.publish(LIBRARY).publish(LIBRARY | {"job.h": JOB % ""}).compare("breaking")
    assert [(m.name, m.change, m.confidence, m.evidence) for m in report.members] == [
        ("stop", "removed", "confirmed", "source")
    ]
    assert outcomes(report) == ["tripped"]
    assert "checked against the source" in docdiff.render(report)


@pytest.mark.parametrize(
    "setting",
    [
        {"EXCLUDE": "extra"},
        {"FILE_PATTERNS": "job.h"},
        {"EXCLUDE_SYMBOLS": "Log stop"},
        {"EXTRACT_ALL": False},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_an_edit_of_the_doxyfile_alone_changes_no_code(deploys, setting):
    report = deploys.publish(LIBRARY).publish(LIBRARY, **setting).compare("breaking", "structural")
    assert (report.members, facts(report, "class", "file"), outcomes(report)) == ((), set(), ["passed", "passed"])
    assert facts(report, "setting") >= {("setting", "changed", *setting, "Doxyfile")}


def test_an_edit_beside_a_changed_doxyfile_is_the_only_change_of_code(deploys):
    report = deploys.publish(LIBRARY).publish(LIBRARY | {"job.h": JOB % ""}, EXCLUDE="extra").compare("breaking")
    assert (events(report.members), facts(report, "class", "file")) == ([("Job", "stop", "removed")], set())
    assert [violation.name for violation in report.gates[0].violations] == ["Job::stop removed: void stop()"]


def test_a_member_that_only_lost_its_page_is_still_compared(deploys):
    hidden = LIBRARY | {"extra/log.h": LIBRARY["extra/log.h"].replace("void clear();", "")}
    report = deploys.publish(LIBRARY).publish(hidden, EXCLUDE="extra").compare("breaking")
    assert (events(report.members), outcomes(report)) == ([("Log", "clear", "removed")], ["tripped"])


def test_a_member_that_became_private_is_said_as_that(deploys):
    [member] = deploys.publish(LIBRARY).publish(LIBRARY | {"job.h": JOB % f"private: {STOP}"}).compare().members
    assert (member.aspects, member.new.access, member.breakage) == (("access",), "private", "narrowed")


def test_the_source_is_silent_about_a_generated_header(deploys):
    for number, stop in enumerate((STOP, "")):
        sources = {"other.h": "/** @file */ int other;", "job.h.in": f"{number}"}
        deploys.publish(sources, unversioned={"job.h": JOB % stop})
    report = deploys.compare("breaking")
    assert [(m.name, m.confidence, m.evidence) for m in report.members] == [("stop", "confirmed", "pages")]
    assert outcomes(report) == ["tripped"]


def test_each_version_folder_has_the_source_of_its_own_deploy(deploys):
    deploys.publish(LIBRARY, into="0.9").publish(LIBRARY, into="1.0")
    deploys.publish(LIBRARY | {"job.h": JOB % ""}, into="1.1", EXCLUDE="extra")
    report = deploys.compare()
    assert [(m.name, m.evidence) for m in report.members] == [("stop", "source")]
    assert not facts(report, "class")


def test_a_private_field_that_ends_copying_is_a_change_of_its_class(deploys):
    edited = LIBRARY | {"job.h": JOB % f"{STOP} private: std::unique_ptr<int> state;"}
    report = deploys.publish(LIBRARY).publish(edited, PROJECT_NUMBER="2").compare("breaking")
    assert (facts(report, "declaration"), report.members) == (
        {("declaration", "added", "Job", "std::unique_ptr<int> state")},
        (),
    )
    assert outcomes(report) == ["tripped"]


def test_a_new_member_that_the_site_hides_does_not_pass_for_described(deploys):
    options = {"EXTRACT_ALL": False, "HIDE_UNDOC_MEMBERS": True}
    deploys.publish(LIBRARY, **options)
    deploys.publish(LIBRARY | {"job.h": JOB % f"{STOP}\nvoid pause();"}, PROJECT_NUMBER="2", **options)
    report = deploys.compare("lost-descriptions", "breaking")
    assert outcomes(report) == ["undecided", "passed"]
    assert "Job::pause" in docdiff.render(report)


@pytest.mark.parametrize(("header", "outcome"), [("b.h", "undecided"), ("zlib.h", "passed"), ("stdio.h", "passed")])
def test_a_rule_knows_which_includes_lead_to_files_outside_the_input(deploys, header, outcome):
    sources = {"include/a.h": includes("c.h"), "include/c.h": "int c;", "src/b.h": "int b;"}
    deploys.publish(sources, INPUT="include")
    deploys.publish(sources | {"include/a.h": includes("c.h", header)}, INPUT="include")
    assert outcomes(deploys.compare(LEAK)) == [outcome]


def test_a_header_that_is_only_excluded_still_resolves(deploys):
    sources = LIBRARY | {"job.h": includes("extra/log.h") + JOB % ""}
    deploys.publish(sources).publish(sources | {"new.h": "int fresh;"}, EXCLUDE="extra")
    assert not facts(deploys.compare(), "unresolved_include")


def test_a_project_can_raise_or_lower_a_rule(deploys):
    deploys.publish(LIBRARY | {"job.h": JOB % "void wait(int ms = 1);"})
    deploys.publish(LIBRARY | {"job.h": JOB % "void wait(int ms = 2);"})
    assert outcomes(deploys.compare("breaking")) == ["passed"]
    for effect, outcome in (("breaking", "tripped"), ("undecided", "undecided")):
        assert outcomes(deploys.compare("breaking", breaking_rules={"default-changed": effect})) == [outcome]
    with pytest.raises(docdiff.SettingsError, match="Did you mean 'default-changed'"):
        deploys.compare(breaking_rules={"defaults-changed": "breaking"})


def test_a_file_that_cannot_be_read_bears_nothing_out(deploys, monkeypatch):
    deploys.publish(LIBRARY).publish(LIBRARY | {"job.h": JOB % "" + "// Long.\n" * 50})
    monkeypatch.setattr(source, "MAX_SOURCE_BYTES", 400)
    assert [(member.name, member.evidence) for member in deploys.compare().members] == [("stop", "pages")]


def test_a_class_is_found_among_many_changed_files_that_are_not_documented(deploys):
    vendored = {f"vendor/v{number}.h": f"int v{number};" for number in range(150)}
    moved = {"job.h": LIBRARY["job.h"], "vendor/log.h": LIBRARY["extra/log.h"]} | vendored
    report = deploys.publish(LIBRARY, EXCLUDE="vendor").publish(moved, EXCLUDE="vendor").compare()
    assert (facts(report, "class"), facts(report, "documented")) == (set(), {("documented", "removed", "classes")})


def test_a_class_that_moves_into_a_namespace_of_its_name_keeps_its_base(deploys):
    text = "namespace App { public class Base {} }\nnamespace %s { public class Job : Base {} }"
    report = deploys.publish({"a.cs": text % "App"}).publish({"a.cs": text % "App.Job"}).compare()
    assert facts(report, "inherits", "class") == {("class", "moved", "App.Job", "App.Job.Job")}


def test_a_namespace_that_an_undocumented_folder_opens_is_not_said_to_be_removed(deploys):
    kept = {"api/job.h": "class Job {};", "util/far.h": "namespace inner { class Far {}; }"}
    deploys.publish(kept | {"api/near.h": "namespace inner { class Near {}; }"}, EXCLUDE="util")
    report = deploys.publish(kept, EXCLUDE="util").compare()
    assert {f.subject: f.evidence for f in report.findings if f.kind in ("namespace", "class")} == {
        "inner": "pages",
        "inner::Near": "source",
    }


def test_a_macro_that_a_declaration_gains_is_confirmed_only_by_the_code(deploys):
    deploys.publish({"job.h": JOB % "void stop();"}).publish({"job.h": JOB % "JOB_API void stop();"})
    assert events(deploys.compare().members) == [("Job", "stop", "signature")]
    assert events(deploys.compare(source_pattern="none (x)").members) == []
