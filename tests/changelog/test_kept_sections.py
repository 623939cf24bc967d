"""--update never replaces a section with one that knows less."""

import re
from pathlib import Path

import pytest

FILE = Path("log.md")


@pytest.fixture(params=["this release", "an earlier release"])
def store(request, pages):
    """Writes the file. Releases 0.1 and 0.2 wrote the same markers, and no basis line."""

    def store(*arguments):
        pages.text(*arguments, "--update", FILE)
        if request.param == "an earlier release":
            FILE.write_bytes(re.sub(rb"<!-- docdiff:basis.*\n", b"", FILE.read_bytes()))

    return store


def section(name):
    return re.search(rf"(?s)\n\n## {name}.*?docdiff:v1 end", FILE.read_text("utf-8"))[0]


def refusal(pages, name, *arguments):
    """Updates the file, in which the section must stay as it is, and returns the message."""
    before = section(name)
    done = pages.run(*arguments, "--update", FILE)
    assert (done.exit_code, section(name)) == (0, before)
    assert "delete it with its markers" in done.stderr
    return done.stderr


@pytest.mark.parametrize("message", ["Publish docs", "deploy: " + "a" * 40])
def test_a_squash_keeps_the_old_section_and_adds_the_new(pages, store, message):
    pages.publish("v1.0", "2025-03-04")
    pages.publish("v1.1", "2025-03-11", message)
    store()
    pages.publish("v1.1", "2025-03-11", message, parents=[])
    pages.publish("v1.2", "2025-03-18")
    assert "after a squash" in refusal(pages, "2025-W11")
    assert "Gauge" in section("2025-W12")


def test_another_branch_does_not_replace_a_section_however_many_commits_it_has(pages, store):
    root = pages.publish("v1.0", "2025-03-04")
    pages.publish("v1.1", "2025-03-11")
    store()
    pages.publish("v1.2", "2025-03-12", parents=[root])
    pages.publish("v1.0", "2025-03-13")
    assert "own file" in refusal(pages, "2025-W11")


def test_a_late_commit_refreshes_its_section(pages, store):
    pages.publish("v1.0", "2025-03-04")
    pages.publish("v1.1", "2025-03-11")
    store()
    pages.publish("v1.2", "2025-03-12")
    assert "refused" not in pages.run("--update", FILE).stderr
    assert "Gauge" in section("2025-W11")
    assert FILE.read_bytes().count(b"docdiff:basis") == FILE.read_bytes().count(b"docdiff:v1 begin") == 2


@pytest.mark.parametrize("by", ["week", "commit", "tag"])
def test_another_wording_of_the_same_commits_refreshes_every_section(project, store, by):
    for build in "v1.1", "v1.2":
        project.commit("Prepare")
        project.commit("Release", f"{build}.0")
        project.deploy(build)
    store("main", "--by", by)
    Path("notes.j2").write_text("## Anew")
    project.pages.text("main", "--by", by, "--template", "notes.j2", "--update", FILE)
    assert set(re.findall(r"(?m)^## .*", FILE.read_text("utf-8"))) == {"## Anew"}


def test_a_run_that_reads_less_does_not_replace_a_section(three_weeks, store):
    store()
    assert "could read more" in refusal(three_weeks, "2025-W12", "--no-pages")


def test_patches_do_not_replace_what_a_clone_wrote(three_weeks):
    Path("last.patch").write_bytes(three_weeks.repository.git("show", "main"))
    three_weeks.text("main~1..main", "--by", "commit", "--update", FILE)
    before = FILE.read_bytes()
    assert "from a clone" in three_weeks.run("last.patch", "--by", "commit", "--update", FILE).stderr
    assert FILE.read_bytes() == before


def test_a_clone_without_the_source_does_not_replace_a_section_that_names_it(project):
    project.commit("Add a buffered sink")
    project.deploy("v1.1")
    project.pages.text("main", "--by", "day", "--update", FILE)
    before = FILE.read_bytes()
    project.pages.git("update-ref", "-d", "refs/heads/source")
    project.pages.git("tag", "-d", "v1.0.0")
    project.pages.git("prune")
    assert "Fetch the source" in project.pages.run("main", "--by", "day", "--update", FILE).stderr
    assert b"Add a buffered sink" in before == FILE.read_bytes()


def test_an_earlier_section_that_names_no_commit_is_kept(three_weeks):
    key = "week 2025-W11"
    begin = f"<!-- docdiff:v1 begin {key} date=2025-03-10T00:00:00Z commits=1 -->"
    FILE.write_text(f"{begin}\n\n## 2025-W11\n\nFrom a template.\n\n<!-- docdiff:v1 end {key} -->\n")
    assert "earlier docdiff" in refusal(three_weeks, "2025-W11")
