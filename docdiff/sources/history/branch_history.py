"""Opens the first parents of a revision as a history."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from docdiff.model.provenance import Provenance, StandIn
from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.sources.git import GitStore, GitTree, diff_trees, open_trees, promisor_of
from docdiff.sources.git_program import as_text, git
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.history.docs_branch import DocsBranch
from docdiff.sources.history.links import origin_of
from docdiff.sources.history.log import LogEntry, read_first_parents
from docdiff.sources.history.tags import own_tags, source_tags
from docdiff.sources.history.timeline import HistoryCommit, Tag, Timeline
from docdiff.sources.history.trees import Trees
from docdiff.sources.revisions import recorded_parent
from docdiff.sources.snapshot import Blob, Source


class BranchHistory:
    """Represents the `History` of a docs branch in a repository."""

    def __init__(
        self, name: str, branch: DocsBranch, old: str | None, new: str, stand_ins: Sequence[StandIn] = ()
    ) -> None:
        """Open the commits of the branch after `old`, up to `new`.

        If the user gave a range of the source, `stand_ins` has the deploys that stand in for its ends.
        """
        self.name, self.stand_ins = name, tuple(stand_ins)
        self._branch, self.repo = branch, branch.repo
        self.source_clone = branch.clone
        self.remote = origin_of(self.repo)
        self._entries = entries = branch.commits[: branch.places[new] + 1]
        self._trees = Trees(self.repo)
        skipped = 0
        if old:
            skipped = len(entries) - int(git(self.repo, "rev-list", "--first-parent", "--count", new, f"^{old}", "--"))
        begins_hidden = recorded_parent(self.repo, entries[0].id) is not None
        commits = [HistoryCommit(entry.id, entry.subject, entry.date) for entry in entries]
        self.timeline = Timeline(commits, "shallow" if begins_hidden else "root", skipped, next_date(self.repo, new))

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        old, new = self._entries[start - 1], self._entries[stop - 1]
        return self._trees.open(Sides(old.tree, new.tree), _compared(old, new), paths)

    def touched(self, start: int, stop: int) -> list[set[str]]:
        pairs = [Sides(self._entries[index - 1].tree, self._entries[index].tree) for index in range(start, stop)]
        return [{*diff.files, *diff.special} for diff in self._trees.diffs(pairs)]

    def steps(self, start: int, stop: int, from_nothing: bool = False) -> list[Source]:
        """Return the change that each of `commits[start:stop]` makes. One store has the files of all of them.

        With `from_nothing`, all that the first of them holds is new.
        """
        entries, first = self._entries[start - (not from_nothing) : stop], [self.whole(start)] if from_nothing else []
        store = GitStore(self.repo, tuple(entry.tree for entry in entries), promisor_of(self.repo))
        pairs = [Sides(old.tree, new.tree) for old, new in pairwise(entries)]
        later = [
            Source(
                _compared(old, new),
                GitTree(self.repo, old.tree),
                GitTree(self.repo, new.tree),
                diff.files,
                store,
                special=diff.special,
            )
            for (old, new), diff in zip(pairwise(entries), diff_trees(self.repo, pairs), strict=True)
        ]
        return [*first, *later]

    def whole(self, index: int) -> Source:
        entry = self._entries[index]
        return open_trees(self.repo, None, entry.tree, Compared("git", None, entry.id[:10], None, entry.id))

    def since(self, index: int) -> Mapping[str, tuple[Blob | None, Blob | None]]:
        return diff_trees(self.repo, [Sides(self._entries[index].tree, self._published_tree)])[0].files

    def provenance(self, start: int, stop: int) -> Provenance | None:
        return self._branch.provenance(start, stop)

    @cached_property
    def built_from(self) -> BuiltFrom | None:
        branch = self._branch
        return (
            BuiltFrom(self.repo, branch.clone, dict(zip(branch.places, branch.sources, strict=True)))
            if branch.deploys
            else None
        )

    @property
    def deployed_sources(self) -> Collection[str]:
        """Return the source commits that were deployed, as far as the clone has them."""
        return self._branch.deploys.keys()

    def tags(self) -> list[Tag]:
        tags = ([] if self.stand_ins else own_tags(self._branch)) or source_tags(self._branch, self.stand_ins)
        return [tag for tag in tags if tag.index < len(self._entries)]

    @cached_property
    def _published_tree(self) -> str:
        """Return the tree of the newest branch that goes on from here, as the range may stop short of it."""
        tip = self._branch.commits[-1]
        options = f"--contains={tip.id}", "--sort=-committerdate", "--count=1", "--format=%(tree)"
        return as_text(git(self.repo, "for-each-ref", *options, "refs/heads", "refs/remotes")).strip() or tip.tree


def next_date(repo: Path, tip: str) -> datetime | None:
    """Return the date of the commit that follows one on some branch, or None if a branch ends there."""
    if git(repo, "for-each-ref", "--count=1", f"--points-at={tip}", "refs/heads", "refs/remotes"):
        return None
    later = read_first_parents(repo, "--branches", "--remotes", f"^{tip}")
    return min((entry.date for entry in later if entry.parents[:1] == (tip,)), default=None)


def _compared(old: LogEntry, new: LogEntry) -> Compared:
    return Compared("git", old.id[:10], new.id[:10], old.id, new.id)
