"""The life of members, classes, files and relations, on real output of Doxygen."""

import json
from datetime import date

import pytest
from support.deploys import Deploys

import docdiff

RUN, HALT = "void run();", "void halt();"
OLD = "/** @deprecated Use run. */ "


def job(*members, head="class Job", top=""):
    return {"job.h": f"{top}\nnamespace lib {{\n{head} {{\npublic:\n{chr(10).join(members)}\n}};\n}}\n"}


@pytest.fixture(scope="module", params=[{}, {"SHORT_NAMES": True, "HAVE_DOT": True}], ids=["plain", "numbered"])
def project(request, tmp_path_factory):
    project = Deploys(tmp_path_factory.mktemp("log"), **request.param)
    project.deploy(job(RUN) | {"base.h": "class Base { public: void run(); };\n"}, "Start", "v1.0")
    project.deploy(job(RUN, HALT), "Add halt (#7)")
    project.deploy(job(RUN, "/** Stops. */ " + HALT, top="#include <map>"), "Use a map", "v1.1")
    project.deploy(job(RUN, "void halt(int code);", top="#include <map>"), "Take a code")
    project.deploy(job(RUN, OLD + "void halt(int code);", head="class Job : public Base", top='#include "base.h"'))
    project.deploy(job(RUN, head="class Job : public Base", top='#include "base.h"'), "Drop halt", "v2.0")
    project.deploy(job(RUN, HALT, head="class Job final : public Base", top='#include "base.h"'), "Bring halt back")
    return project


def test_a_member_has_each_event_with_its_deploy_and_its_first_release(project):
    assert project.events("Job::halt", fields=["release"]) == [
        (1, "added", "v1.1"),
        (3, "changed", "v2.0"),
        (4, "deprecated", "v2.0"),
        (5, "removed", "v2.0"),
        (6, "added", None),
    ]
    first = project.log("halt")["events"][-1]
    assert (first["name"], first["after"], first["evidence"]) == ("lib::Job::halt", "void halt()", "source")
    assert first["source_commit"] == first["made_in"]["id"] == project.sources[1]
    assert first["made_in"]["pull_request"]["id"] == "#7"


def test_what_the_first_deploy_has_is_not_added(project):
    assert sorted(project.events("run", fields=["name"])) == [
        (0, "present", "Base::run"),
        (0, "present", "lib::Job::run"),
    ]
    assert project.events("job.h") == [(0, "present")]


@pytest.mark.parametrize("name", ["lib::Job::halt", "Job.halt", "Job::halt()", "::lib::Job::halt", "J?b::h*t"])
def test_a_name_may_be_spelled_in_many_ways(project, name):
    assert [step for step, _ in project.events(name)] == [1, 3, 4, 5, 6]


def test_a_class_has_its_bases_and_its_head_but_not_its_members(project):
    assert project.events("Job", fields=["aspects", "after"]) == [
        (0, "present", [], "class Job"),
        (4, "changed", ["base"], "Base"),
        (6, "changed", ["signature"], "class Job final : public Base"),
    ]


def test_relations(project):
    assert project.events("job.h -> map") == [(2, "added"), (4, "removed")]
    assert project.events("* -> base.h", fields=["name"]) == [(4, "added", "job.h -> base.h")]
    assert project.events("Job→Base", fields=["kind"]) == [(4, "added", "inherits")]


def test_days_and_ranges_choose_the_events(project):
    assert project.events("halt", "--since", "2025-03-07", "--until", "2025-03-08") == [
        (3, "changed"),
        (4, "deprecated"),
    ]
    assert project.events("Base", "--since", "2025-03-07") == []
    assert [each["change"] for each in project.json("log", "halt", "v1.0..v1.1")["events"]] == ["added"]
    assert project.json("log", "halt")["events"] == project.log("halt")["events"]


def test_text_and_markdown(project):
    text = project.text("log", "halt", "gh-pages", "--until", "2025-03-09")
    assert text.startswith("lib::Job::halt: added in v1.1, changed in v2.0, deprecated in v2.0, removed in v2.0.\n")
    assert f"2025-03-05 · v1.1  Add halt ({project.sources[1][:8]}, #7) · deploy {project.deploys[1][:8]}\n" in text
    assert "~ Job::halt: void halt() is now void halt(int code).\n" in text
    assert "was deprecated: “Use run.”" in text
    markdown = project.text("log", "halt", "-f", "markdown")
    assert "## 2025-03-10 · unreleased\n" in markdown
    assert "- `Job::halt` was removed: `void halt(int code)`.\n" in markdown


def test_the_python_api_and_files_give_what_the_command_prints(project, tmp_path):
    log = docdiff.make_log("halt", "gh-pages", repo=project.path, since=date(2025, 3, 9))
    assert [(each.change, each.release) for each in log.events] == [("added", None), ("removed", "v2.0")]
    assert project.text("log", "halt", "gh-pages", "--since", "2025-03-09", "-o", tmp_path / "log.json") == ""
    assert json.loads(docdiff.render_log(log, "json")) == json.loads((tmp_path / "log.json").read_text())
    with pytest.raises(docdiff.SettingsError, match="text, markdown or json"):
        docdiff.render_log(log, "html")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Job::hlat", "The nearest names:\n  lib::Job::halt\n"),
        ("job", "The nearest names:\n  lib::Job\n"),
        ("job.h -> bsae.h", "The nearest names:\n  job.h -> base.h\n"),
        ("::halt", "No deploy of gh-pages documents '::halt'."),
        ("a -> b -> c", "a relation with two ends"),
        (" ", "Give a name"),
        ("*a" * 400 + "b", "No deploy"),
        ("x" * 2000, "longer than"),
    ],
    ids=lambda value: value[:16],
)
def test_an_unknown_name_is_refused(project, name, message):
    result = project.run("log", name, "gh-pages")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_shallow_or_squashed_history_gets_the_messages_of_the_changelog(project, tmp_path):
    project.git("clone", "-q", "--depth=3", "--branch=gh-pages", project.path.as_uri(), tmp_path / "shallow")
    refused = project.run("log", "halt", repo=tmp_path / "shallow")
    assert refused.stderr == project.run("changelog", "--by", "commit", repo=tmp_path / "shallow").stderr
    assert "--since 2025-03-09" in refused.stderr
    held = project.run("log", "halt", "--since", "2025-03-09", "-f", "json", repo=tmp_path / "shallow")
    assert [each["change"] for each in json.loads(held.stdout)["events"]] == ["added", "removed"]
    root = project.deploys[0]
    assert "only one commit" in project.run("log", "run", root).stderr


def test_renames_are_followed_in_both_directions(tmp_path):
    project = Deploys(tmp_path, HAVE_DOT=True)
    stop, wait = "/** Stops the job at once. */ void stop(int code);", "void wait();"

    def files(name, *members, scope="lib", header="job.h"):
        classes = "\n".join([f"class {name} {{", "public:", *members, "};", "class Pool {};"])
        return {
            header: f"#include <map>\nnamespace {scope} {{\n{classes}}}\n",
            "user.h": f'#include "{header}"\nclass User : public {scope}::{name} {{}};\n',
        }

    project.deploy(files("Job", wait))
    project.deploy(files("Job", wait, stop))
    project.deploy(files("Job", wait, stop.replace("stop", "halt")))
    project.deploy(files("Jobs", wait, stop.replace("stop", "halt")))
    project.deploy(files("Jobs", wait, stop.replace("stop", "halt"), header="jobs.h") | {"job.h": None})
    project.deploy(files("Jobs", wait, stop.replace("stop", "halt"), scope="core", header="jobs.h"))
    project.deploy(files("Jobs", wait, scope="core", header="jobs.h"))
    life = [
        (1, "added", "lib::Job::stop"),
        (2, "renamed", "lib::Job::halt"),
        (3, "renamed", "lib::Jobs::halt"),
        (5, "renamed", "core::Jobs::halt"),
        (6, "removed", "core::Jobs::halt"),
    ]
    assert project.events("Job::stop", fields=["name"]) == project.events("core::Jobs::halt", fields=["name"]) == life
    assert project.events("jobs.h", fields=["former_name"]) == [(0, "present", None), (4, "renamed", "job.h")]
    for name in ("user.h -> job.h", "jobs.h -> map"):
        assert project.events(name) == [(0, "present"), (4, "renamed")]
    assert not project.log("Job::stop")["gaps"]


def test_the_source_tells_the_commit_and_the_tag_that_were_not_deployed(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(job(RUN), tag="v1.0")
    adds_halt = project.commit(job(RUN, HALT), "Add halt")
    project.commit({"job.cpp": "void f() { halt(); }\n"}, "Use it", "v1.1")
    adds_wait = project.commit(job(RUN, HALT, "void wait();"), "Add wait")
    project.deploy({"README.md": "Jobs"}, tag="v1.2")
    for name, commit, release in (("halt", adds_halt, "v1.1"), ("wait", adds_wait, "v1.2")):
        [event] = project.log(name)["events"]
        assert (event["made_in"]["id"], event["source_commit"]) == (commit, project.sources[-1])
        assert (event["release"], event["release_at_latest"]) == (release, False)


def test_each_event_of_one_deploy_has_its_own_commit(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(job(RUN))
    project.commit({"pool.h": "// halt\nclass Pool {};\n"})
    project.commit(job(OLD + RUN, top="#include <map>"))
    project.commit(job(OLD + RUN, HALT, top="#include <map>"))
    project.commit({"pool.h": "class Pool { public: void fill(); };\n"})
    project.deploy({"README.md": "Jobs"})
    made = [project.log(name)["events"][0]["made_in"]["id"] for name in ("Pool", "job.h -> map", "halt", "fill")]
    assert made == project.sources[1:5]
    assert project.log("run")["events"][0]["made_in"] is None
    assert "5 source commits" in project.text("log", "run")


def test_deploys_that_name_no_source_still_get_their_release(tmp_path):
    project = Deploys(tmp_path)
    project.names_source = False
    project.deploy(job(RUN), tag="v1.0")
    project.deploy(job(RUN, HALT))
    project.deploy({"README.md": "Jobs"}, tag="v1.1")
    assert project.events("halt", fields=["source_commit", "release"]) == [(1, "added", None, "v1.1")]


def test_a_header_that_a_tag_file_links_keeps_its_spelling(tmp_path):
    compound = "<name>string_view</name><filename>header/string_view</filename>"
    (tmp_path / "std.tag").write_text(f'<tagfile><compound kind="file">{compound}</compound></tagfile>')
    project = Deploys(tmp_path, TAGFILES=f"{tmp_path / 'std.tag'}=https://example.org/std")
    project.deploy(job(RUN, top="/** @file */"))
    project.deploy(job(RUN, top="/** @file */\n#include <string_view>"))
    assert "example.org/std" in (project.site / "job_8h.html").read_text()
    assert project.events("job.h -> *", fields=["name"]) == [(1, "added", "job.h -> string_view")]
