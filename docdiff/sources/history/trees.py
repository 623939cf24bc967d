"""The trees of a line of commits. Starting git takes longer than comparing a small deploy, so answers are reused."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.sources.git import GitStore, GitTree, TreeDiff, diff_trees, promisor_of
from docdiff.sources.snapshot import Blob, Source

_KEPT_TREES = 6


class _RememberedTree(GitTree):
    def __init__(self, repo: Path, tree: str) -> None:
        super().__init__(repo, tree)
        self._listings: dict[str, Mapping[str, Blob]] = {}

    def files(self, folder: str) -> Mapping[str, Blob]:
        if folder not in self._listings:
            self._listings[folder] = super().files(folder)
        return self._listings[folder]

    def existing(self, paths: Sequence[str]) -> set[str]:
        for folder, listing in self._listings.items():
            if all(path.startswith(f"{folder}/") or not folder for path in paths):
                return {path for path in paths if path in listing}
        return super().existing(paths)

    def learn_from(self, other: "_RememberedTree", differing: Mapping[str, Blob | None]) -> None:
        """Takes over the listings of the folders in which files differ. `differing` holds those files' blobs here."""
        for folder in other._listings.keys() - self._listings.keys():
            start = f"{folder}/" if folder else ""
            if own := {path: blob for path, blob in differing.items() if path.startswith(start)}:
                merged = sorted({**other._listings[folder], **own}.items())
                self._listings[folder] = {path: blob for path, blob in merged if blob}


class Trees:
    def __init__(self, repo: Path) -> None:
        self._repo = repo
        self._promisor = promisor_of(repo)
        self._trees: dict[str, _RememberedTree] = {}
        self._diffs: dict[Sides[str], TreeDiff] = {}

    def diffs(self, pairs: Sequence[Sides[str]]) -> list[TreeDiff]:
        """They are kept until the next call, as these pairs are likely to be opened."""
        diffs = diff_trees(self._repo, pairs)
        self._diffs = dict(zip(pairs, diffs, strict=True))
        return diffs

    def open(self, pair: Sides[str], compared: Compared, paths: Collection[str] | None) -> Source:
        """Edits outside `paths` are left out."""
        diff = self._diffs.get(pair) or diff_trees(self._repo, [pair])[0]
        before, after = pair.map(self._tree)
        after.learn_from(before, {path: new for path, (_, new) in diff.files.items()})
        before.learn_from(after, {path: old for path, (old, _) in diff.files.items()})
        # Files that come or go always stay in, or a rename would look like something new.
        changed = {p: sides for p, sides in diff.files.items() if paths is None or p in paths or None in sides}
        store = GitStore(self._repo, tuple(pair), self._promisor)
        return Source(compared, before, after, changed, store, special=diff.special)

    def _tree(self, tree: str) -> _RememberedTree:
        self._trees[tree] = self._trees.pop(tree, _RememberedTree(self._repo, tree))
        if len(self._trees) > _KEPT_TREES:
            del self._trees[next(iter(self._trees))]
        return self._trees[tree]
