"""A clone turns hunks into whole files."""

import pytest
from support.repository import Repository

from docdiff.sources.snapshot import Excerpt

DIFF = ("diff", "HEAD~", "HEAD")


@pytest.fixture
def whole(site):
    return tuple(site.git("show", f"{revision}:html/edit.svg") for revision in ("HEAD~", "HEAD"))


def test_both_sides_come_from_any_folder_of_the_clone(site, read, contents, whole):
    source = read(site.git(*DIFF), site.path / "html")
    assert contents(source)["html/edit.svg"] == whole
    assert source.store.edit_of(source.changed["html/edit.svg"][0]) is None


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("context", ["-U0", "-U3"])
@pytest.mark.parametrize("side", [0, 1])
def test_one_side_gives_the_other(site, contents, whole, tmp_path, side, context, line_end):
    clone = Repository(tmp_path / "clone")
    clone.commit({"any": whole[side]})
    assert contents(site.git(*DIFF, context).replace(b"\n", line_end), clone.path)["html/edit.svg"] == whole


def test_a_blob_that_the_hunks_do_not_fit_is_ignored(site, contents, whole, tmp_path):
    clone = Repository(tmp_path / "clone")
    clone.commit({"any": whole[0]})
    patch = site.git(*DIFF).replace(b"id='26'", b"id='other'")
    assert contents(patch, clone.path) == contents(patch)


def test_binary_files_come_from_the_clone(repo, contents):
    repo.commit({".gitattributes": "*.svg binary\n", "x.svg": "a\n"})
    repo.commit({"x.svg": "b\n", "y.svg": "c\n"})
    assert contents(repo.git(*DIFF), repo.path) == {"x.svg": (b"a\n", b"b\n"), "y.svg": (None, b"c\n")}


def test_neither_a_clone_nor_git_is_needed(site, contents, tmp_path, monkeypatch):
    patch = site.git(*DIFF)
    assert contents(patch, tmp_path) == contents(patch)
    monkeypatch.setenv("PATH", "")
    assert contents(patch, site.path) == contents(patch)


def test_a_partial_clone_is_not_made_to_fetch(site, contents, tmp_path):
    site.git("config", "uploadpack.allowFilter", "true")
    site.git("clone", "-q", "--bare", "--filter=blob:none", site.path.as_uri(), tmp_path / "partial")
    packs = set((tmp_path / "partial/objects/pack").iterdir())
    assert isinstance(contents(site.git(*DIFF, "--full-index"), tmp_path / "partial")["html/edit.svg"][0], Excerpt)
    assert set((tmp_path / "partial/objects/pack").iterdir()) == packs
