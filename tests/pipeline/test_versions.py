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


def relink(repository, name, target):
    (repository.path / name).unlink(missing_ok=True)
    (repository.path / name).symlink_to(target)


@pytest.mark.parametrize("link", ["latest", "1.x"])
def test_a_link_to_another_version_shows_what_its_visitors_see_change(repository, link):
    relink(repository, link, "1.0")
    repository.commit({"1.0": OLD, "1.1": NEW})
    relink(repository, link, "1.1")
    repository.commit()
    report = docdiff.compare("HEAD", repo=repository.path, settings=Settings(fail_on=("structural",)))
    assert {fact for fact in facts(report) if fact[0] != "link"} == EDIT
    assert f"{link} now leads to 1.1/ instead of 1.0/." in docdiff.render(report)
    assert report.gates[0].outcome == "tripped"


def test_a_link_that_follows_a_release_repeats_nothing(repository):
    relink(repository, "latest", "1.0")
    repository.commit({"1.0": OLD})
    relink(repository, "latest", "1.1")
    repository.commit({"1.1": NEW})
    report = docdiff.compare("HEAD", repo=repository.path)
    assert (baselines(report), report.unfollowed_links) == ({"1.1": "1.0"}, ())


def test_a_folder_that_becomes_a_link_to_its_copy_is_no_change(repository):
    repository.commit({"1.0": OLD, "latest": OLD})
    repository.git("rm", "-rq", "latest")
    relink(repository, "latest", "1.0")
    repository.commit()
    assert not docdiff.compare("HEAD", repo=repository.path).findings


def test_a_link_that_leaves_the_tree_is_not_passed_off_as_no_change(repository):
    relink(repository, "1.x", "1.0")
    repository.commit({"1.0": OLD})
    relink(repository, "1.x", "../elsewhere")
    repository.commit()
    report = docdiff.compare("HEAD", repo=repository.path, settings=Settings(fail_on=("structural",)))
    assert (report.verdict, report.unfollowed_links, report.gates[0].outcome) == ("changes", ("1.x",), "undecided")
    assert [finding.kind for finding in report.findings] == ["dangling_symlink"]


def test_a_new_version_that_equals_its_baseline_changes_no_file(repository):
    def version(name):
        return {f"{name}/html": OLD, f"{name}/html/search/all_0.js": "x", f"{name}/latex/refman.tex": "y"}

    report = compare(repository, version("1.0"), version("1.1"))
    assert all(entry.total == entry.same for entry in report.files)
    assert "other file changed" not in docdiff.render(report).replace("No other files", "").replace("files", "file")


@pytest.mark.parametrize(
    ("main", "preview"),
    [("docs", "docs/pr-preview/pr-9"), ("html", "pr-preview/pr-9/html"), ("docs", "pr/9"), ("2.0", "previews/pr-9")],
)
def test_a_preview_is_compared_with_the_main_site(repository, main, preview):
    report = compare(repository, {main: OLD, preview.replace("9", "7"): NEW}, {preview: NEW})
    assert (baselines(report), facts(report), report.sites[0].preview) == ({preview: main}, EDIT, True)


def test_an_updated_preview_is_still_compared_with_the_main_site_and_a_closed_one_with_nothing(repository):
    repository.write({path.name: path.read_bytes() for path in OLD.iterdir()})
    report = compare(repository, {"pr-preview/pr-9": NEW}, {"pr-preview/pr-9": OLD})
    assert (baselines(report), report.verdict) == ({"pr-preview/pr-9": ""}, "no_graph_changes")
    repository.git("rm", "-rq", "pr-preview")
    repository.commit()
    report = docdiff.compare("HEAD", repo=repository.path, settings=Settings(fail_on=("removed-pages",)))
    assert (report.findings, report.gates[0].outcome) == ((), "passed")


def test_a_preview_is_no_release(repository):
    report = compare(repository, {"pr-9": OLD, "v1": NEW}, {"latest": NEW})
    assert baselines(report) == {"latest": "v1"}


@pytest.mark.parametrize("top", [".", "./", "/"])
def test_the_baseline_can_be_the_top(repository, top):
    report = compare(repository, {path.name: path.read_bytes() for path in OLD.iterdir()}, {"next": NEW}, baseline=top)
    assert (baselines(report), facts(report)) == ({"next": ""}, EDIT)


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
