"""Tells which commit of the source a folder of the docs branch was built from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from docdiff.model.provenance import Provenance
from docdiff.sources.git_program import git
from docdiff.sources.history.docs_branch import sources_named_by
from docdiff.sources.history.log import LogEntry, read_first_parents, read_writers
from docdiff.sources.history.source_clone import SourceClone

_HAND_EDITS = 5
"""At most this many commits that change no page, such as one that adds a CNAME file, may follow a deploy."""
_EDITS_BETWEEN = 20
"""At most this many commits that name no source are looked past for the deploy before."""


class BuiltFrom:
    """Follows the deploys of one docs repository to the commits of one clone of the source."""

    def __init__(self, repo: Path, clone: SourceClone, known: Mapping[str, str | None] | None = None) -> None:
        """Start from `known`, which maps some deploys to the source commits that they name."""
        self.repo, self.clone = repo, clone
        self._sources = dict(known or {})

    def source_of(
        self, commit: str, folder: str, others: Collection[str], is_one_of_several: bool, is_page: Callable[[str], bool]
    ) -> str | None:
        """Return the source of the deploy that last wrote a folder, if the clone has that.

        `others` are folders in it that other deploys write. The first commit of a squashed or shallow history seems to
        write all folders, so it does not speak for one of several.
        """
        if not folder and not others and self._sources.get(commit):
            return self._in_clone(commit)
        writers = read_writers(self.repo, commit, folder, others, _HAND_EDITS + 1)
        self._learn(writers[::-1])
        for entry in writers:
            if self._sources[entry.id]:
                return self._in_clone(entry.id) if entry.parents or not is_one_of_several else None
            if self._changes(entry, is_page):
                break
        return None

    def provenance(self, before: str | None, after: str) -> Provenance | None:
        """Describe the source commits behind any two commits of the branch, without reading the whole branch."""
        *earlier, last = read_first_parents(self.repo, after, most=_EDITS_BETWEEN + 1)
        if not self.clone.mentions(last.message):
            return None
        if not earlier or earlier[-1].id != before:
            earlier = read_first_parents(self.repo, before, most=_EDITS_BETWEEN) if before else []
        self._learn([*earlier, last])
        since = next(filter(None, (self._sources[entry.id] for entry in reversed(earlier))), None)
        return self.clone.provenance(commit, since) if (commit := self._sources[last.id]) else None

    def _learn(self, entries: Sequence[LogEntry]) -> None:
        """Note the source that each of some commits names. They are given oldest first."""
        unknown = [entry for entry in entries if entry.id not in self._sources]
        sources = sources_named_by(self.repo, unknown, self.clone)
        self._sources.update(zip((entry.id for entry in unknown), sources, strict=True))

    def _in_clone(self, deploy: str) -> str | None:
        source = self._sources[deploy]
        return source if self.clone.has(source) else None

    def _changes(self, entry: LogEntry, is_page: Callable[[str], bool]) -> bool:
        if not entry.parents:
            return True
        paths = git(self.repo, "diff-tree", "-r", "-z", "--name-only", entry.parents[0], entry.id)
        return any(map(is_page, paths.decode(errors="replace").split("\0")))
