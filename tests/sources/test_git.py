import shutil

import pytest
from support.cli import FIXTURES
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import InputError, Settings
from docdiff.sources.git import GitStore, GitTree
from docdiff.sources.git_inputs import open_revision

OLD, NEW = FIXTURES / "svg-interactive" / "before", FIXTURES / "svg-interactive" / "after"
EDIT = facts(docdiff.compare(OLD, NEW))


@pytest.fixture
def origin(tmp_path):
    repository = Repository(tmp_path / "origin")
    repository.commit({"docs": OLD})
    repository.git("tag", "old")
    repository.commit({"docs": NEW}, "Update the docs\n\nChange-Id: I123")
    return repository


def clone(origin, *options):
    target = origin.path.with_name("clone")
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("clone", "-q", *options, origin.path.as_uri(), target)
    return target


@pytest.mark.parametrize(
    "inputs", [["HEAD"], ["old..main"], ["old.."], ["old...main"], ["old", "main"], ["old:docs", "main:docs/"]]
)
def test_every_way_to_name_the_change(origin, inputs):
    assert facts(docdiff.compare(*inputs, repo=origin.path / "docs")) == EDIT


@pytest.mark.parametrize("top", ["", "docs", "docs/a\tb"])
@pytest.mark.parametrize("folders", [[""], ["docs"], ["docs/a\tb"], ["docs/a\tb", "other"], ["absent"]])
def test_a_tree_that_was_listed_has_the_same_entries(origin, top, folders):
    (origin.path / "latest").symlink_to("docs")
    origin.commit({"index.html": "top", "docs/a\tb/deep/c.js": "c", "docs/a\tb/d.js": "d", "other/e.js": "e"})
    listed = GitTree(origin.path, "HEAD")
    listed.files(top)
    assert listed.entries(folders) == GitTree(origin.path, "HEAD").entries(folders)


@pytest.mark.parametrize("folder", ["", "docs", "docs/new", "docs/old", "other"])
def test_the_earlier_listing_that_follows_from_the_later_is_gits_own(origin, folder):
    (origin.path / "docs" / "was-link").symlink_to("index.html")
    origin.commit({"docs/old/a.js": "a", "docs/old.js": "b", "docs/now-link": "c", "other/d.js": "d"})
    origin.write({"docs/old/a.js": None, "docs/was-link": None, "docs/now-link": None})
    (origin.path / "docs" / "now-link").symlink_to("index.html")
    origin.commit({"docs/new/a.js": "a", "docs/old.js": "edited", "docs/was-link": "e"})
    source = open_revision(origin.path, "HEAD")
    source.after.files(folder)
    assert list(source.before.files(folder).items()) == list(GitTree(origin.path, "HEAD~").files(folder).items())


@pytest.mark.parametrize("name", ["main", "merge^2", "merge^{/Update}", "annotated"])
def test_a_commit_is_compared_with_its_first_parent_however_it_is_named(origin, name):
    origin.git("tag", "-a", "-m", "A release", "annotated")
    old, new = origin.git("rev-parse", "old", "main").decode().split()
    merge = origin.git("commit-tree", "-m", "Merge", "-p", old, "-p", new, "main^{tree}").decode().strip()
    origin.git("branch", "merge", merge)
    compared = docdiff.compare(name, repo=origin.path).compared
    assert (compared.before_commit, compared.after_commit) == (old, new)
    assert docdiff.compare("merge", repo=origin.path).compared.before_commit == old


def test_the_order_of_reading_does_not_change_the_report(origin, monkeypatch):
    origin.git("repack", "-adq")
    by_name = docdiff.compare("HEAD", repo=origin.path)
    monkeypatch.setattr("docdiff.sources.git._WORTH_ORDERING", 0)
    assert docdiff.compare("HEAD", repo=origin.path) == by_name
    assert facts(docdiff.compare("old:docs", NEW, repo=origin.path)) == EDIT


def test_a_commit_is_described(origin):
    [commit] = docdiff.compare("main", repo=origin.path).compared.commits
    assert (commit.subject, commit.date[:10], commit.trailers) == (
        "Update the docs",
        "2026-03-04",
        (("Change-Id", "I123"),),
    )


def test_three_dots_start_from_the_merge_base(origin):
    origin.git("checkout", "-qb", "other", "old")
    origin.commit({"docs/polygon_8h__incl.svg": "broken"})
    assert facts(docdiff.compare("other...main", repo=origin.path)) == EDIT


def test_unrelated_commits(origin):
    origin.git("checkout", "-q", "--orphan", "forced")
    origin.commit()
    assert facts(docdiff.compare("old..forced", repo=origin.path)) == EDIT
    assert facts(docdiff.compare("forced", repo=origin.path)) == {("site", "added", "docs")}
    with pytest.raises(InputError, match=r"no common commit.*old\.\.forced"):
        docdiff.compare("old...forced", repo=origin.path)


@pytest.mark.parametrize("options", [["--bare"], ["--depth=2"]])
def test_clones(origin, options):
    assert facts(docdiff.compare("HEAD", repo=clone(origin, *options))) == EDIT


def test_a_missing_parent_names_the_fetch_that_mends_it(origin):
    shallow = clone(origin, "--depth=1")
    with pytest.raises(InputError, match="shallow") as refusal:
        docdiff.compare("HEAD", repo=shallow)
    origin.git("-C", shallow, *str(refusal.value).partition("Run: git ")[2].split())
    assert facts(docdiff.compare("HEAD", repo=shallow)) == EDIT


@pytest.mark.parametrize("mark", [None, ("extensions.partialClone", "origin"), ("remote.origin.promisor", "yes")])
def test_a_blobless_clone_fetches_in_one_batch(origin, monkeypatch, mark):
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    blobless = clone(origin, "--bare", "--filter=blob:none")
    if mark:
        for key in "promisor", "partialclonefilter":
            origin.git("-C", blobless, "config", "--unset", f"remote.origin.{key}")
        origin.git("-C", blobless, "config", *mark)
    assert facts(docdiff.compare("HEAD", repo=blobless)) == EDIT
    # One pack for the clone, one for the changed files, and one for each proof that asks for more.
    assert len(list(blobless.glob("objects/pack/*.pack"))) <= 3


def test_a_graft_makes_a_root_and_no_shallow_clone(origin):
    origin.write({".git/info/grafts": b"# A comment\n" + origin.git("rev-parse", "HEAD")})
    report = docdiff.compare("HEAD", repo=origin.path)
    assert (report.compared.before_commit, {graph.status for graph in report.graphs}) == (None, {"added"})


@pytest.mark.parametrize("kind", ["bare", "checkout", "linked"])
def test_git_dir_is_explicit_enough_for_safe_bare_repository(origin, tmp_path, monkeypatch, kind):
    origin.git("worktree", "add", "-q", "--detach", tmp_path / "linked")
    named = {"bare": clone(origin, "--bare").name, "checkout": "origin/.git", "linked": "linked/.git"}[kind]
    (tmp_path / "config").write_text("[safe]\nbareRepository = explicit\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_DIR", named)
    assert facts(docdiff.compare("HEAD")) == EDIT
    if kind != "bare":
        with pytest.raises(InputError, match=r"safe\.bareRepository"):
            docdiff.compare("HEAD", repo=tmp_path / "clone")


@pytest.mark.parametrize("revision", ["--output=leak", "old..--output=leak", "-h"])
def test_a_revision_is_never_an_option(origin, revision):
    with pytest.raises(InputError):
        docdiff.compare(revision, repo=origin.path)
    assert not list(origin.path.rglob("leak*"))


def test_one_broken_graph_leaves_the_rest_readable(origin):
    origin.commit({"docs/polygon_8h__incl.svg": "version https://git-lfs.github.com/spec/v1\n"})
    alone = docdiff.compare("HEAD", repo=origin.path)
    assert alone.verdict == "incomplete"
    assert "LFS pointer" in alone.graphs[0].note
    together = docdiff.compare("old..HEAD", repo=origin.path)
    assert facts(together) == EDIT
    assert "1 graph unreadable" in docdiff.render(together).splitlines()[0]


def test_globs_choose_what_is_compared_and_the_rest_is_counted(origin):
    everything = docdiff.compare("HEAD", repo=origin.path)
    report = docdiff.compare(
        "HEAD", repo=origin.path, settings=Settings(include=("docs/*__incl*",), exclude=("polygon*",))
    )
    assert {graph.kind for graph in report.graphs} == {"include"}
    assert not any("polygon" in graph.path for graph in report.graphs)
    assert "changed files excluded" in docdiff.render(report).splitlines()[0]
    assert sum(entry.total for entry in report.files) == sum(entry.total for entry in everything.files)


def test_an_include_glob_that_can_match_nothing_is_refused(origin):
    origin.commit({"README": "Elsewhere"})
    assert (
        docdiff.compare("HEAD", repo=origin.path, settings=Settings(include=("docs/**",))).verdict == "no_graph_changes"
    )
    with pytest.raises(InputError, match="No file matches"):
        docdiff.compare("HEAD", repo=origin.path, settings=Settings(include=("core/**",)))


def test_links_and_modes_are_only_counted(origin):
    (origin.path / "docs" / "link_8h__incl.svg").symlink_to("polygon_8h__incl.svg")
    (origin.path / "docs" / "polygon_8h__incl.svg").chmod(0o755)
    origin.commit()
    report = docdiff.compare("HEAD", repo=origin.path)
    assert (report.verdict, report.graphs, sum(entry.total for entry in report.files)) == ("no_graph_changes", (), 2)


def test_each_blob_is_read_once_and_unchanged_ones_are_left_alone(origin, monkeypatch, tmp_path):
    copy = shutil.copytree(NEW, tmp_path / "copy")
    with (copy / "polygon_8h__incl.svg").open("a") as graph:
        graph.write("<!-- rebuilt -->")
    origin.commit({"mirror": NEW})
    origin.commit({"docs": copy, "mirror": copy})
    fetched, fetch = [], GitStore.fetch
    monkeypatch.setattr(GitStore, "fetch", lambda store, blobs: fetched.extend(blobs) or fetch(store, blobs))
    assert len(docdiff.compare("HEAD", repo=origin.path).graphs) == 2
    assert len(fetched) == 2
