"""The commits of the source between two builds: what each changed, and under which title it was merged."""

from collections.abc import Mapping
from functools import cached_property

from docdiff.model.provenance import SourceCommit
from docdiff.model.sides import Sides
from docdiff.sources.git import GitStore, diff_trees, promisor_of
from docdiff.sources.history.log import LogEntry, read_commits, read_range
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.snapshot import Blob

MOST_COMMITS = 5000
"""A longer range is taken for an empty one."""
_LARGEST_PULL_REQUEST = 20
"""In commits. A larger one, such as the merge of a development branch, is no single change."""


class SourceRange:
    def __init__(self, clone: SourceClone, ends: Sides[str]) -> None:
        self._clone = clone
        entries = read_range(clone.repo, ends.before, ends.after, MOST_COMMITS + 1)
        self._entries = entries if len(entries) <= MOST_COMMITS else []
        self._places = {entry.id: place for place, entry in enumerate(self._entries)}

    @cached_property
    def changes(self) -> Mapping[str, Mapping[str, tuple[Blob | None, Blob | None]]]:
        """Return the files that each commit changes, oldest commit first. Merges are left out."""
        diffs = diff_trees(self._clone.repo, list(self._trees.values())) if self._trees else []
        return {commit: diff.files for commit, diff in zip(self._trees, diffs, strict=True)}

    @cached_property
    def store(self) -> GitStore:
        trees = tuple({tree: None for pair in self._trees.values() for tree in pair})
        return GitStore(self._clone.repo, trees, promisor_of(self._clone.repo))

    def credited(self, commit: str) -> SourceCommit:
        """Return the first pull request that merged a commit, or the commit itself if none did."""
        merge = next((merge for merge, merged in self._pull_requests if merged >> self._places[commit] & 1), None)
        return self._clone.describe(merge or self._entries[self._places[commit]])

    def holds(self, later: str, commit: str) -> bool:
        """Tell whether a commit of the range is `later` itself or an ancestor of it."""
        return bool(self._ancestors.get(later, 0) >> self._places[commit] & 1)

    @cached_property
    def _trees(self) -> Mapping[str, Sides[str]]:
        plain = [entry for entry in self._entries if len(entry.parents) == 1]
        outside = read_commits(self._clone.repo, {entry.parents[0] for entry in plain} - self._places.keys())
        trees = {entry.id: entry.tree for entry in (*self._entries, *outside)}
        return {entry.id: Sides(trees[entry.parents[0]], entry.tree) for entry in plain}

    @cached_property
    def _ancestors(self) -> Mapping[str, int]:
        """Return for each commit a number that has one bit set for it, and one for each ancestor in the range."""
        ancestors: dict[str, int] = {}
        for place, entry in enumerate(self._entries):
            ancestors[entry.id] = 1 << place
            for parent in entry.parents:
                ancestors[entry.id] |= ancestors.get(parent, 0)
        return ancestors

    @cached_property
    def _pull_requests(self) -> list[tuple[LogEntry, int]]:
        """Return each merge of a pull request with the bits of the commits that it brought, oldest first."""
        merges = (each for each in self._entries if len(each.parents) > 1 and self._clone.describe(each).pull_request)
        brought = ((each, self._ancestors[each.id] & ~self._ancestors.get(each.parents[0], 0)) for each in merges)
        return [(merge, bits) for merge, bits in brought if bits.bit_count() - 1 <= _LARGEST_PULL_REQUEST]
