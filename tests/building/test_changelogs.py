"""Changelogs of commits that docdiff documents itself."""

import logging
from types import SimpleNamespace

import pytest
from support.builds import DOXYFILE, changes, job
from support.cli import docdiff as run

import docdiff


@pytest.fixture
def releases(clone):
    """v1.0.0 follows a commit without code, and v2.0.0 one that cannot be built."""
    clone.commit({"README.md": ""}, date="2026-01-05T12:00:00+00:00")
    clone.commit({"Doxyfile": DOXYFILE}, date="2026-01-06T12:00:00+00:00")
    for tag, day, files in [
        ("v1.0.0", "01-07", job("run", "halt")),
        ("v1.1.0", "02-02", job("run", "halt", "pause")),
        (None, "03-02", {"Doxyfile": "INPUT = /opt"}),
        ("v2.0.0", "03-03", job("run", "pause") | {"Doxyfile": DOXYFILE}),
        (None, "04-06", job("run", "pause", "resume")),
    ]:
        clone.commit(files, f"Work of {day}", f"2026-{day}T12:00:00+00:00")
        if tag:
            clone.git("tag", tag)
    return clone


@pytest.fixture
def written(caplog):
    """Return what each period lists, and the commits that were built for that."""

    def write(clone, *inputs, **options):
        caplog.clear()
        with caplog.at_level(logging.INFO, "docdiff"):
            changelog = docdiff.make_changelog(*inputs, repo=clone.path, build=True, **options)
        built = [record.args[0] for record in caplog.records if record.msg.startswith("Documenting")]
        return {period.id: changes(period) for period in changelog.periods}, built

    return write


def test_each_tag_is_built_once_and_nothing_between(releases, written):
    periods, built = written(releases, by="tag", jobs=2)
    assert periods == {
        "Unreleased": [("resume", "added")],
        "v2.0.0": [("halt", "removed")],
        "v1.1.0": [("pause", "added")],
        "v1.0.0": [],
    }
    assert (built[:3], len(built)) == (["v1.0.0", "v1.1.0", "v2.0.0"], 4)


def test_only_the_chosen_periods_are_built(releases, written):
    expected = {"v2.0.0": [("halt", "removed")]}, ["v1.1.0", "v2.0.0"]
    assert written(releases, by="tag", last=True) == written(releases, "v1.1.0..v2.0.0", by="tag") == expected
    assert written(releases, "v1.0.0..v2.0.0", by="month") == (
        {"2026-03": [("halt", "removed")], "2026-02": [("pause", "added")]},
        ["v1.0.0", "v1.1.0", "v2.0.0"],
    )


def test_release_notes_rest_on_the_source_and_speak_of_no_deploy(releases):
    done = run(
        "changelog", "v1.0.0..v2.0.0", "--by", "tag", "--build", "-o", "a.json", "-f", "markdown", cwd=releases.path
    )
    assert ("halt" in done.stdout, "major" in done.stdout, "deploy" in done.stdout) == (True, True, False)
    assert '"evidence": "source"' in (releases.path / "a.json").read_text().replace('":"', '": "')
    for said in "added", "up to date":
        assert said in run("changelog", "--by", "tag", "--build", "--update", "NEWS.md", cwd=releases.path).stderr


def test_a_shallow_clone_and_a_first_tag_are_named_as_the_cause(releases, written, tmp_path):
    with pytest.raises(docdiff.InputError, match="is the first tag with Doxyfile"):
        written(releases, "v1.0.0", by="tag")
    releases.git("clone", "-q", "--depth=4", releases.path.as_uri(), tmp_path / "shallow")
    shallow = SimpleNamespace(path=tmp_path / "shallow")
    with pytest.raises(docdiff.InputError, match="unshallow"):
        written(shallow, by="tag")
    assert written(shallow, by="tag", last=True)[0] == {"v2.0.0": [("halt", "removed")]}


def test_tags_that_are_not_among_the_first_parents(releases, written):
    releases.git("checkout", "-qb", "patches", "v1.1.0")
    releases.commit(job("run", "halt", "pause", "mend"))
    releases.git("tag", "v1.1.1")
    assert written(releases, "v1.1.1..v2.0.0", by="tag") == (
        {"v2.0.0": [("halt", "removed"), ("mend", "removed")]},
        ["v1.1.1", "v2.0.0"],
    )
    releases.git("checkout", "-qb", "release", "main")
    releases.commit(job("run", "pause", "resume", "last"))
    releases.git("tag", "v2.1.0")
    releases.git("checkout", "-q", "main")
    releases.git("merge", "-q", "--no-ff", "release", "-m", "Merge the release")
    releases.git("merge", "-q", "-s", "ours", "patches", "-m", "Merge the patches")
    periods, _ = written(releases, "v1.1.0..main", by="tag")
    assert {name: sorted(own) for name, own in periods.items()} == {
        "Unreleased": [],
        "v2.1.0": [("last", "added"), ("resume", "added")],
        "v2.0.0": [("halt", "removed")],
    }


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [(["v2.0.0..v1.0.0"], "is older than"), (["v1.0.0", "v2.0.0"], "one revision"), (["v1.1.0..v2.0.0~"], "/opt")],
)
def test_what_cannot_be_told_is_refused(releases, written, inputs, cause):
    with pytest.raises(docdiff.InputError, match=cause):
        written(releases, *inputs, by="tag")
