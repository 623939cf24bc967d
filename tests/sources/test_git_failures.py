"""Each message names the true cause, and what git itself accepts works."""

import pytest
from support.cli import FIXTURES
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import InputError

OLD, NEW = FIXTURES / "svg-interactive" / "before", FIXTURES / "svg-interactive" / "after"
EDIT = facts(docdiff.compare(OLD, NEW))


@pytest.fixture
def origin(tmp_path):
    repository = Repository(tmp_path / "origin")
    repository.commit({"docs": OLD})
    repository.commit({"docs": NEW}, "Größe")
    return repository


def object_file(repository, name):
    found = repository.git("rev-parse", name).decode().strip()
    return repository.path / ".git/objects" / found[:2] / found[2:]


def test_another_owner_gets_the_advice_of_git_and_works_once_it_is_followed(origin, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    with pytest.raises(InputError, match="dubious ownership") as refusal:
        docdiff.compare("HEAD", repo=origin.path / "docs")
    (tmp_path / "gitconfig").write_text(f"[safe]\ndirectory = {str(refusal.value).split()[-1]}\n")
    assert facts(docdiff.compare("HEAD", repo=origin.path / "docs")) == EDIT


@pytest.mark.parametrize(
    ("folder", "variables"),
    [("", {"GIT_DIR": ".git"}), ("docs", {"GIT_DIR": "../.git", "GIT_WORK_TREE": ".."}), (".git", {"GIT_DIR": "."})],
)
def test_the_variables_of_a_hook_are_followed(origin, monkeypatch, folder, variables):
    monkeypatch.chdir(origin.path / folder)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert facts(docdiff.compare("main")) == EDIT


def test_a_named_repository_wins_over_the_variables(origin, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(Repository(tmp_path / "other").path / ".git"))
    assert facts(docdiff.compare("HEAD", repo=origin.path)) == EDIT


@pytest.mark.parametrize(
    ("lost", "inputs", "message"),
    [
        ("HEAD^{tree}", ["HEAD"], r"The tree of \w+, \w+, is missing"),
        ("HEAD~", ["HEAD"], r"The parent of HEAD, \w+, is missing"),
        ("HEAD", ["main"], r"The commit of main, \w+, is missing"),
        ("HEAD:docs", ["HEAD~:docs", "HEAD:docs"], r"The folder docs, \w+, is missing"),
        ("HEAD:docs", ["HEAD"], "unable to read tree"),
    ],
)
def test_a_lost_object_is_named(origin, lost, inputs, message):
    object_file(origin, lost).unlink()
    with pytest.raises(InputError, match=message):
        docdiff.compare(*inputs, repo=origin.path)


def test_a_damaged_object_is_told_in_the_words_of_git(origin):
    damaged = object_file(origin, "HEAD")
    damaged.unlink()
    damaged.write_bytes(b"")
    with pytest.raises(InputError, match=r"object file .* is empty"):
        docdiff.compare("HEAD", repo=origin.path)


def test_a_repository_that_git_refuses_is_not_called_none(origin):
    (origin.path / ".git/config").write_text("[core\n")
    with pytest.raises(InputError, match="bad config line 1"):
        docdiff.compare("HEAD", repo=origin.path)


def test_subjects_come_as_utf8_whatever_git_is_set_to(origin):
    origin.git("config", "i18n.logOutputEncoding", "ISO-8859-1")
    assert docdiff.compare("HEAD", repo=origin.path).compared.commits[0].subject == "Größe"
