"""Opens the trees of a line of commits."""

from collections.abc import Collection, Sequence
from pathlib import Path

from docdiff.model.report import Compared
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.sources.git import GitStore, GitTree, TreeDiff, diff_trees, promisor_of
from docdiff.sources.snapshot import Source

_KEPT_TREES = 6


class Trees:
    """Keeps recent trees and diffs for reuse, since starting git takes longer than comparing a small deploy."""

    def __init__(self, repo: Path) -> None:
        self._repo = repo
        self._promisor = promisor_of(repo)
        self._trees: dict[str, GitTree] = {}
        self._diffs: dict[Sides[str], TreeDiff] = {}

    def diffs(self, pairs: Sequence[Sides[str]]) -> list[TreeDiff]:
        """Return what differs in each pair, and keep that until the next call, as the pairs are likely to be opened."""
        diffs = diff_trees(self._repo, pairs)
        self._diffs = dict(zip(pairs, diffs, strict=True))
        return diffs

    def open(self, pair: Sides[str], compared: Compared, paths: Collection[str] | None) -> Source:
        """Open a pair of trees as a source, leaving out the edits outside `paths`."""
        diff = self._diffs.get(pair) or diff_trees(self._repo, [pair])[0]
        before, after = pair.map(self._tree)
        after.learn_from(before, diff.blobs(AFTER))
        before.learn_from(after, diff.blobs(BEFORE))
        # Files that come or go always stay in, or a rename would look like something new.
        changed = {p: sides for p, sides in diff.files.items() if paths is None or p in paths or None in sides}
        store = GitStore(self._repo, tuple(pair), self._promisor)
        return Source(compared, before, after, changed, store, special=diff.special)

    def _tree(self, tree: str) -> GitTree:
        self._trees[tree] = self._trees.pop(tree, GitTree(self._repo, tree))
        if len(self._trees) > _KEPT_TREES:
            del self._trees[next(iter(self._trees))]
        return self._trees[tree]
