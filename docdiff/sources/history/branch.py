"""The first parents of a revision as a history."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path

from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.sources.git import GitTree, diff_trees, open_trees
from docdiff.sources.git_program import as_text, git, try_git
from docdiff.sources.history.timeline import HistoryCommit, Timeline
from docdiff.sources.revisions import parse_range, recorded_parent, resolve_commit
from docdiff.sources.snapshot import Blob, Source

_FIRST_PARENTS = ("log", "--first-parent", "--no-show-signature", "-z")
_LAST_SECOND = int(datetime(9000, 1, 1, tzinfo=UTC).timestamp())
_KEPT_TREES = 6


class _RememberedTree(GitTree):
    """Neighbouring comparisons share a tree, and listing it is a quarter of their work."""

    def __init__(self, repo: Path, tree: str) -> None:
        super().__init__(repo, tree)
        self._listings: dict[str, Mapping[str, Blob]] = {}

    def files(self, folder: str) -> Mapping[str, Blob]:
        if folder not in self._listings:
            self._listings[folder] = super().files(folder)
        return self._listings[folder]


class BranchHistory:
    def __init__(self, spec: str, repo: Path) -> None:
        self._repo = repo
        self.name = spec
        self.remote = as_text(try_git(self._repo, "config", "--get", "remote.origin.url").stdout).strip() or None
        ends = parse_range(spec)
        tip = resolve_commit(self._repo, ends.new if ends else spec)
        log = self._git(*_FIRST_PARENTS, "--reverse", "--format=%H %T %ct %s", tip, "--")
        rows = [row.split(" ", 3) for row in log.split("\0") if row]
        tags = self._tags()
        commits = [HistoryCommit(id, subject or None, _moment(time), tags.get(id)) for id, _, time, subject in rows]
        self._trees = [tree for _, tree, _, _ in rows]
        self._snapshot = lru_cache(_KEPT_TREES)(partial(_RememberedTree, self._repo))
        skipped = 0
        if ends:
            old = resolve_commit(self._repo, ends.old)
            skipped = len(commits) - int(self._git("rev-list", "--first-parent", "--count", tip, f"^{old}", "--"))
        is_cut = recorded_parent(repo, commits[0].id) is not None
        self.timeline = Timeline(commits, "shallow" if is_cut else "root", skipped, self._next_date(tip))

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        before, after = (self.timeline.commits[index - 1].id for index in (start, stop))
        old, new = self._trees[start - 1], self._trees[stop - 1]
        source = open_trees(self._repo, old, new, Compared("git", before[:10], after[:10], before, after))
        # Files that come or go always stay in, or a rename would look like something new.
        changed = {p: sides for p, sides in source.changed.items() if paths is None or p in paths or None in sides}
        return replace(source, before=self._snapshot(old), after=self._snapshot(new), changed=changed)

    def touched(self, start: int, stop: int) -> list[set[str]]:
        pairs = [Sides(self._trees[index - 1], self._trees[index]) for index in range(start, stop)]
        return [{*diff.files, *diff.special} for diff in diff_trees(self._repo, pairs)]

    def paths_after(self, index: int) -> Collection[str]:
        return self._snapshot(self._trees[index]).files("")

    def _tags(self) -> dict[str, str]:
        """By commit. Of several, the last as versions sort, which prefers `v1.2.0` to a moving `v1`."""
        layout = "--format=%(objectname) %(*objectname) %(refname:strip=2)"
        options = ("-c", "versionsort.suffix=-", "for-each-ref", "--sort=version:refname", layout, "refs/tags")
        rows = (row.split(" ", 2) for row in self._git(*options).split("\n") if row)
        return {peeled or target: name for target, peeled, name in rows}

    def _next_date(self, tip: str) -> datetime | None:
        if self._git("for-each-ref", "--count=1", f"--points-at={tip}", "refs/heads", "refs/remotes"):
            return None
        later = self._git(*_FIRST_PARENTS, "--format=%ct %P", "--branches", "--remotes", f"^{tip}", "--")
        rows = (row.split(" ") for row in later.split("\0") if row)
        return min((_moment(row[0]) for row in rows if row[1] == tip), default=None)

    def _git(self, *arguments: str) -> str:
        return as_text(git(self._repo, *arguments))


def _moment(seconds: str) -> datetime:
    """Git accepts dates that are missing or beyond any calendar."""
    return datetime.fromtimestamp(min(int(seconds) if seconds.isdigit() else 0, _LAST_SECOND), UTC)
