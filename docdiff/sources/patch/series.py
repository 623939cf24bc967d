"""Opens patches as a series of commits, and any run of those as a source."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from docdiff.model.errors import InputError
from docdiff.model.report import Commit, Compared
from docdiff.sources.patch.lineage import Lineage, trace
from docdiff.sources.patch.net_change import Version, versions_of
from docdiff.sources.patch.ordering import oldest_first
from docdiff.sources.patch.section import CommitPatch, ids_agree
from docdiff.sources.patch.splitter import split
from docdiff.sources.patch.spool import plain_file
from docdiff.sources.patch.store import Edited, PatchStore
from docdiff.sources.snapshot import Listing, Source

_FilesOfSide = dict[str, tuple[Lineage, Version]]


class Series:
    def __init__(self, patches: Sequence[CommitPatch], name: str, repo: Path | None) -> None:
        self._patches, self._name, self._repo = patches, name, repo
        self.commits: Sequence[Commit] = tuple(patch.commit for patch in patches)
        """The oldest comes first. A diff without a message counts as a commit of which nothing is known."""

    def span(self, start: int, stop: int) -> Source:
        """Open the net change of `commits[start:stop]`."""
        patches = self._patches[start:stop]
        before, after = self._sides(trace(patches, special=False))
        old = {path: version.blob for path, (_, version) in before.items()}
        new = {path: version.blob for path, (_, version) in after.items()}
        recipes = {version.blob: version.recipe for side in (before, after) for _, version in side.values()}
        commits = tuple(patch.commit for patch in patches if patch.commit != Commit())
        return Source(
            Compared(source="patch", before=None, after=self._name, commits=commits),
            Listing(old),
            Listing(new),
            changed={path: (old.get(path), new.get(path)) for path in sorted(old.keys() | new.keys())},
            store=PatchStore(recipes, self._repo),
            complete=False,
            special=_special(trace(patches, special=True)),
        )

    def _sides(self, lineages: Sequence[Lineage]) -> tuple[_FilesOfSide, _FilesOfSide]:
        before: _FilesOfSide = {}
        after: _FilesOfSide = {}
        for lineage, (old, new) in zip(lineages, versions_of(lineages, self._repo), strict=True):
            origin, path = lineage.origin, lineage.path
            if lineage.breaks and origin is None and path is None:  # Whether it came and went is in doubt too.
                origin = path = lineage.steps[0].new_path
            if origin is not None:
                before.setdefault(origin, (lineage, old))
            if path is not None:
                after[path] = lineage, new
        for path in before.keys() & after.keys():
            (first, old), (last, new) = before[path], after[path]
            if _has_same_content(first, old, last, new):
                if _changes_mode(first, last):
                    after[path] = last, old
                else:
                    del before[path], after[path]
        return before, after


def _has_same_content(first: Lineage, old: Version, last: Lineage, new: Version) -> bool:
    if first is last:
        return old.blob == new.blob
    # A side of an edit stays listed, because the other side, under another path, refers to it.
    if first.breaks or last.breaks or isinstance(old.recipe, Edited) or isinstance(new.recipe, Edited):
        return False
    return ids_agree(first.first_id, last.last_id)


def _changes_mode(first: Lineage, last: Lineage) -> bool:
    old_mode = next((step.old_mode for step in first.steps if step.old_mode), None)
    new_mode = next((step.new_mode for step in reversed(last.steps) if step.new_mode), None)
    return old_mode != new_mode


def _special(lineages: Sequence[Lineage]) -> dict[str, tuple[bool, bool]]:
    changed = [
        lineage
        for lineage in lineages
        if lineage.breaks or lineage.origin != lineage.path or not ids_agree(lineage.first_id, lineage.last_id)
    ]
    before = {lineage.origin for lineage in changed if lineage.origin is not None}
    after = {lineage.path for lineage in changed if lineage.path is not None}
    return {path: (path in before, path in after) for path in sorted(before | after)}


def open_series(streams: Sequence[tuple[BinaryIO, str]], repo: Path | None, stack: ExitStack) -> Series:
    """Read and check named patches. Their contents can be fetched until the stack closes."""
    patches: list[CommitPatch] = []
    for stream, name in streams:
        try:
            patches += split(plain_file(stream, name, stack), name)
        except OSError as error:
            raise InputError(f"{name} cannot be read or copied to a temporary file: {error}") from None
    if len(streams) > 1:
        patches = oldest_first(patches)
    return Series(patches, ", ".join(name for _, name in streams), repo)


def open_patch(stream: BinaryIO, name: str, repo: Path | None, stack: ExitStack) -> Source:
    """Open the net change of all the commits in a patch."""
    series = open_series([(stream, name)], repo, stack)
    return series.span(0, len(series.commits))
