"""Notes between the tags of the source, and what they link to."""

import re
from pathlib import Path

import pytest

import docdiff
from docdiff.model.changelog import Release
from docdiff.model.provenance import StandIn
from docdiff.reports.wording.changelog.release import bump_line
from docdiff.reports.wording.view import plain_text


def sections(text):
    return dict(re.findall(r"(?ms)^## `?([\w.]+)(.*?)(?=^## |\Z)", text))


def test_each_tag_of_the_source_gets_its_section_and_cites_the_source(project):
    buffer = project.commit("Buffer the output (#12)", "v1.1.0")
    deploys = [project.deploy("v1.1")]
    project.commit("Drop the gauge")
    last = project.commit("Raise the version", "v1.1.1")
    deploys.append(project.deploy("v1.2"))
    text = project.pages.text("v1.0.0..v1.1.1", "--by", "tag")
    notes = sections(text)
    assert list(notes) == ["v1.1.1", "v1.1.0"]
    assert f"- **Buffer the output** (`{buffer[:8]}`, `#12`)\n  - Class `tally::BufferedSink`" in notes["v1.1.0"]
    assert "`tally::Gauge` is no longer documented.\n" in notes["v1.1.1"]
    assert f"Raise the version (`{last[:8]}`)" in notes["v1.1.1"]
    assert not any(deploy[:8] in text for deploy in deploys)
    for whole in "main", "source":
        assert sections(project.pages.text(whole, "--by", "tag"))["v1.1.1"] == notes["v1.1.1"]


def test_a_tag_without_a_deploy_of_its_own_is_not_called_unchanged(project):
    project.commit("Buffer the output", "v1.1.0")
    project.commit("Drop the gauge", "v2.0.0")
    project.deploy("v1.2")
    notes = sections(project.pages.text("v1.0.0..v2.0.0", "--by", "tag", "--update", "log.md", "-f", "markdown"))
    assert "shows only with the next deploy" in notes["v1.1.0"]
    assert "also cover the last commit of `v1.1.0`" in notes["v2.0.0"]
    assert list(sections(Path("log.md").read_text("utf-8"))) == ["v2.0.0", "v1.1.0"]


def test_a_docs_branch_that_grew_out_of_the_source_goes_by_the_later_tags(project):
    project.pages.tip = project.commit("Mend a typo", "v1.0.1")
    for build in "v1.1", "v1.2":
        project.commit(f"Make {build}", f"{build}.0")
        project.deploy(build)
    assert list(sections(project.pages.text("main", "--by", "tag"))) == ["v1.2.0", "v1.1.0"]


def test_empty_deploys_say_nothing_about_the_api(project):
    for tag in "v1.1.0", "v1.1.1":
        project.commit(f"Make {tag}", tag)
        project.deploy(project.pages.compose({}, {".nojekyll": tag}))
    notes = project.pages.text("main", "--by", "tag", "--last")
    assert "No documentation was published." in notes
    assert "call for" not in notes


def test_pages_that_were_removed_later_get_no_link(pages):
    pages.publish("v1.0", "2025-03-04")
    pages.publish("v1.1", "2025-03-11")
    week = "--site-url", "https://docs.example.org/", "--until", "2025-03-16"
    assert "BufferedSink.html" in pages.text(*week)
    pages.publish("v1.0", "2025-03-18")
    assert "BufferedSink.html" not in pages.text(*week) + pages.text("main~2..main~1", *week[:2], "-f", "html")
    assert "clock_8h.html" in pages.text(*week)


def test_a_preview_is_no_release(pages):
    pages.publish("v1.0", "2025-03-04")
    pages.publish(pages.compose({"": "v1.0", "pr-preview/pr-9": "v1.1"}), "2025-03-11")
    assert "No net change." in pages.text()


def test_the_python_api_gives_what_the_command_does(three_weeks):
    changelog = docdiff.make_changelog("main~2..main", repo=three_weeks.path, by="month")
    assert docdiff.render_changelog(changelog) == three_weeks.text("main~2..main", "--by", "month")
    assert docdiff.render_changelog(changelog, "text", template="{{ periods[0].name }}") == "2025-03"


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"needed": "patch", "possible": "major"}, "The version step is undecided: it may be major."),
        (
            {"needed": "minor", "possible": "major"},
            "The version step is undecided: it is at least minor, and may be major.",
        ),
        ({"needed": "major"}, "The changes call for a major release, but the step from v1.0 is minor."),
        (
            {"needed": "major", "previous_stand_in": StandIn("v1.0", "a", "b", 2)},
            "The changes call for a major release.",
        ),
    ],
)
def test_a_version_step_is_claimed_only_as_far_as_it_is_known(fields, sentence):
    assert plain_text(bump_line(Release(previous="v1.0", made="minor", **fields))) == sentence
