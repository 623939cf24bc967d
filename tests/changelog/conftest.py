"""Histories made of the sample site's three builds, in any order and with any dates."""

import json

import pytest
from click.testing import CliRunner
from support.repository import Repository
from support.samples import sample_repository

from docdiff.cli import docdiff


class Pages:
    """A repository whose commits each hold one build: `v1.0`, `v1.1`, `v1.2`, or a tree's id."""

    def __init__(self, path, samples):
        self.repository = Repository(path)
        (path / ".git/objects/info/alternates").write_text(f"{samples.path / '.git/objects'}\n")
        self.path = path
        self._samples = samples
        self.tip = None

    def git(self, *arguments, **options):
        return self.repository.git(*arguments, **options).decode().strip()

    def tree(self, build):
        return self._samples.git("rev-parse", f"{build}^{{tree}}").decode().strip() if build[0] == "v" else build

    def compose(self, folders, files=None):
        """A tree with a build in each folder ("" is the top), and these files over them."""
        self.git("read-tree", "--empty")
        for folder, build in folders.items():
            self.git("read-tree", f"--prefix={folder}/" if folder else "--prefix=", self.tree(build))
        self.repository.write(files or {})
        for name in files or ():
            self.git("add", name)
        return self.git("write-tree")

    def path_of(self, build, name):
        return next(p for p in self.git("ls-tree", "-r", "--name-only", self.tree(build)).split() if p.endswith(name))

    def publish(self, build, date, message="Publish docs", parents=None):
        date += "" if "T" in date else "T12:00:00+00:00"
        parents = [self.tip] * bool(self.tip) if parents is None else parents
        options = [word for parent in parents for word in ("-p", parent)]
        dates = {"GIT_COMMITTER_DATE": date, "GIT_AUTHOR_DATE": "2020-01-01T00:00:00+00:00"}
        self.tip = self.git("commit-tree", "-m", message, *options, self.tree(build), env=dates)
        self.git("update-ref", "refs/heads/main", self.tip)
        return self.tip

    def run(self, *arguments, command="changelog", repo=None):
        words = [command, *arguments, "--repo", repo or self.path, "--jobs", "1"]
        return CliRunner().invoke(docdiff, list(map(str, words)))

    def text(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.exit_code == 0, result.output
        return result.stdout

    def periods(self, *arguments, **options):
        return {
            period["id"]: period for period in json.loads(self.text(*arguments, "-f", "json", **options))["periods"]
        }


class Project:
    """A source branch, `source`, beside the deploys on `main`."""

    def __init__(self, pages):
        self.pages = pages
        self.tip = None
        self._day = 0

    def commit(self, message, tag=None, parents=None):
        self._day += 1
        parents = [self.tip] * bool(self.tip) if parents is None else parents
        tree = self.pages.compose({}, {"lib.h": message, "icon.svg": "<svg/>"})
        options = [word for parent in parents for word in ("-p", parent)]
        dates = {"GIT_COMMITTER_DATE": f"2025-03-{self._day:02}T10:00:00+00:00"}
        self.tip = self.pages.git("commit-tree", "-m", message, *options, tree, env=dates)
        self.pages.git("update-ref", "refs/heads/source", self.tip)
        if tag:
            self.pages.git("tag", tag, self.tip)
        return self.tip

    def deploy(self, build, message="deploy: {}"):
        return self.pages.publish(build, f"2025-03-{self._day:02}", message.format(self.tip))


@pytest.fixture
def project(pages):
    """Its first release is deployed."""
    project = Project(pages)
    project.commit("Start", "v1.0.0")
    project.deploy("v1.0")
    return project


@pytest.fixture(scope="session")
def sample_builds(tmp_path_factory):
    return sample_repository(tmp_path_factory.mktemp("samples"))


@pytest.fixture
def pages(tmp_path, sample_builds, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Pages(tmp_path / "pages", sample_builds)


@pytest.fixture
def three_weeks(pages):
    """2025-W10, W11 and W12, with one build each."""
    for build, date in ("v1.0", "2025-03-04"), ("v1.1", "2025-03-11"), ("v1.2", "2025-03-18"):
        pages.publish(build, date, f"TALLY-{build[-1]}: publish {build}")
    return pages
