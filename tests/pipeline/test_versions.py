"""Sites that publish several versions side by side."""

import pytest
from support.cli import FIXTURES
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import InputError, Settings

OLD, NEW = FIXTURES / "svg-interactive" / "before", FIXTURES / "svg-interactive" / "after"
EDIT = facts(docdiff.compare(OLD, NEW))


@pytest.fixture
def repository(tmp_path):
    return Repository(tmp_path)


def compare(repository, before, after, **settings):
    repository.commit(before)
    repository.commit(after)
    return docdiff.compare("HEAD", repo=repository.path, settings=Settings(**settings))


def baselines(report):
    return {site.root: site.baseline for site in report.sites}


def test_the_edit_between_the_fixtures():
    assert {(kind, change) for kind, change, *_ in EDIT} == {
        ("includes", "added"),
        ("inherits", "added"),
        ("inherits", "removed"),
        ("member", "added"),
    }


def test_a_new_version_is_compared_with_the_highest_lower_one(repository):
    report = compare(repository, {"v1.9/html": NEW, "v1.10/html": OLD, "v2.0/html": NEW}, {"v1.11/html": NEW})
    assert baselines(report) == {"v1.11/html": "v1.10/html"}
    assert facts(report) == EDIT
    assert docdiff.render(report).startswith("Docs (v1.11/html/ against v1.10/html/): ")
    assert sum(entry.total for entry in report.files) == len(list(NEW.iterdir()))


def test_latest_is_compared_with_the_highest_version_and_not_with_a_site_nested_in_it(repository):
    report = compare(repository, {"23.08": OLD, "24.05": NEW, "24.05/html": OLD}, {"latest": NEW})
    assert (baselines(report), report.verdict) == ({"latest": "24.05"}, "no_graph_changes")


def test_a_version_follows_only_its_own_series(repository):
    report = compare(repository, {"foo-1.0": OLD, "bar-1.1": NEW, "404": NEW}, {"foo-1.2": NEW, "next": NEW})
    assert baselines(report) == {"foo-1.2": "foo-1.0", "next": "foo-1.2"}


def test_a_link_to_another_version_is_not_passed_off_as_no_change(repository):
    (repository.path / "latest").symlink_to("1.0")
    repository.commit({"1.0": OLD, "1.1": NEW})
    (repository.path / "latest").unlink()
    (repository.path / "latest").symlink_to("1.1")
    repository.commit()
    report = docdiff.compare("HEAD", repo=repository.path)
    assert (report.verdict, "symbolic link" in report.notes[0]) == ("incomplete", True)


def test_the_same_change_in_two_folders_is_said_once(repository):
    report = compare(repository, {"1.0": OLD, "latest": OLD}, {"1.1": NEW, "latest": NEW})
    assert len(report.findings) == len(EDIT)
    assert {finding.sites for finding in report.findings} == {("1.1", "latest")}


def test_the_baseline_can_be_chosen(repository):
    report = compare(repository, {"1.0": OLD, "1.1": NEW}, {"1.2": NEW}, baseline="1.0")
    assert (baselines(report), facts(report)) == ({"1.2": "1.0"}, EDIT)
    assert facts(docdiff.compare("HEAD", repo=repository.path, settings=Settings(baseline="none"))) == {
        ("site", "added", "1.2")
    }
    with pytest.raises(InputError, match="holds no site"):
        docdiff.compare("HEAD", repo=repository.path, settings=Settings(baseline="0.1"))


def test_a_site_that_moves_is_followed(repository):
    repository.commit({"html": OLD, "html/search/close.svg": "<svg/>"})
    repository.git("rm", "-rq", "html")
    repository.commit({"docs": NEW, "docs/search/close.svg": "<svg/>"})
    assert facts(docdiff.compare("HEAD", repo=repository.path)) == EDIT | {("site", "moved", "html", "docs")}


def test_a_patch_says_that_it_has_no_baseline(repository, tmp_path):
    compare(repository, {"1.0": OLD}, {"1.1": NEW})
    (tmp_path / "new.patch").write_bytes(repository.git("show"))
    assert "no baseline" in docdiff.render(docdiff.compare(tmp_path / "new.patch"))
