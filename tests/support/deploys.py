"""A project whose source lies on `main`, and whose site is deployed to `gh-pages`."""

import json
import shutil
from datetime import date, timedelta

from click.testing import CliRunner

from docdiff.cli import docdiff
from support.doxygen import document
from support.repository import Repository


class Deploys:
    def __init__(self, folder, **options):
        self.repository = Repository(folder / "project")
        self.path = self.repository.path
        self.site = folder / "published"
        self.site.mkdir()
        self.options = {"HAVE_DOT": False} | options
        self.names_source = True
        self.days_apart = 1
        self.sources, self.deploys, self._files = [], [], {}
        self._build, self._day = folder / "build", date(2025, 3, 3)

    def git(self, *arguments, **env):
        return self.repository.git(*arguments, env=env).decode().strip()

    def commit(self, files, message="Edit", tag=None):
        """Change some files of the source. None deletes one."""
        self._files = {name: text for name, text in (self._files | files).items() if text is not None}
        self._day += timedelta(self.days_apart)
        self.sources.append(self.repository.commit(files, message, f"{self._day}T10:00:00+00:00"))
        if tag:
            self.git("tag", tag)
        return self.sources[-1]

    def build(self, folder="", keep_files=False, without=(), generated=None, **options):
        """Document the source into a folder of the site."""
        shutil.rmtree(self._build, ignore_errors=True)
        files = {name: text for name, text in self._files.items() if name not in without}
        built = document(files | (generated or {}), self._build, **(self.options | options))
        if not keep_files:
            shutil.rmtree(self.site / folder, ignore_errors=True)
        shutil.copytree(built, self.site / folder, dirs_exist_ok=True)

    def publish(self):
        """Commit the site as it is."""
        index, moment = str(self.path / ".git/site-index"), f"{self._day}T12:00:00+00:00"
        self.git(f"--work-tree={self.site}", "add", "-A", GIT_INDEX_FILE=index)
        message = f"deploy: {self.sources[-1]}" if self.names_source else "Update"
        parents = [word for parent in self.deploys[-1:] for word in ("-p", parent)]
        tree = self.git("write-tree", GIT_INDEX_FILE=index)
        self.deploys.append(self.git("commit-tree", "-m", message, *parents, tree, GIT_COMMITTER_DATE=moment))
        self.git("update-ref", "refs/heads/gh-pages", self.deploys[-1])

    def deploy(self, files, message="Edit", tag=None, **options):
        self.commit(files, message, tag)
        self.build(**options)
        self.publish()

    def run(self, *arguments, repo=None):
        return CliRunner().invoke(docdiff, [*map(str, arguments), "--repo", str(repo or self.path), "--jobs", "1"])

    def text(self, *arguments):
        result = self.run(*arguments)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "-f", "json"))

    def log(self, name, *options):
        return self.json("log", name, "gh-pages", *options)

    def events(self, name, *options, fields=()):
        """Return the number of the deploy, the change and some more fields of each event, oldest first."""
        events = reversed(self.log(name, *options)["events"])
        return [(self.deploys.index(each["commit"]), each["change"], *map(each.get, fields)) for each in events]
