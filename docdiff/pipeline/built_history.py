"""The commits of the source as a history, whose sites are built when a period needs them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.model.provenance import Provenance, StandIn
from docdiff.model.report import Compared
from docdiff.pipeline.builder import Builder, source_repository
from docdiff.settings import Settings
from docdiff.sources.history.branch_history import next_date
from docdiff.sources.history.links import origin_of
from docdiff.sources.history.log import read_tags, read_writers
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.history.source_line import line_through, successive
from docdiff.sources.history.timeline import HistoryCommit, Tag, Timeline
from docdiff.sources.revisions import merge_base, parse_range, recorded_parent, resolve_commit
from docdiff.sources.snapshot import Blob, Source


class BuiltHistory:
    def __init__(
        self, names: Sequence[str], repo: Path | None, settings: Settings, by_tag: bool, stack: ExitStack
    ) -> None:
        """Open the one revision or range in `names`, or HEAD if there is none."""
        clone = source_repository(names, repo, settings)
        if len(names) > 1:
            raise InputError(f"--build takes one revision or range, such as {names[0]}..{names[1]}.")
        self.name = names[0] if names else "HEAD"
        self.remote = origin_of(clone)
        self.stand_ins: tuple[StandIn, ...] = ()
        ends = parse_range(self.name)
        old, new = _commits_named(clone, self.name)
        self._builder = Builder(clone, [old, new] if old else [new], settings, stack)
        # Of several tags of one commit, the one that was asked for counts, or else the last.
        asked = (ends.old, ends.new) if ends else (self.name,)
        self._tags = {tag.commit: tag for tag in sorted(read_tags(clone), key=lambda tag: tag.name in asked)}
        tagged = list(self._tags) if by_tag else []
        stops = [*(successive(clone, old, None, tagged) if old else ()), old, *successive(clone, new, old, tagged), new]
        line = line_through(clone, list(dict.fromkeys(filter(None, stops))))
        ids = [entry.id for entry in line]
        start = 0 if old else self._place_of_doxyfile(ids)
        is_shallow = not start and recorded_parent(clone, ids[0]) is not None
        if not is_shallow:
            start = self._first_place(ids, start, by_tag, starts_at_tag=by_tag and not old)
        self._entries = line[start:]
        self._clone = SourceClone(clone, settings, self._entries)
        self.timeline = Timeline(
            [HistoryCommit(entry.id, entry.subject, entry.date) for entry in self._entries],
            "shallow" if is_shallow else "root",
            ids.index(old) + 1 if old else 0,
            next_date(clone, new),
        )

    def _first_place(self, ids: Sequence[str], start: int, by_tag: bool, starts_at_tag: bool) -> int:
        """Return the place at or after `start` where the history begins, and refuse one that ends there too."""
        if starts_at_tag:
            start = next((place for place in range(start, len(ids)) if ids[place] in self._tags), start)
        if start == len(ids) - 1:
            unit = "tag" if by_tag and ids[-1] in self._tags else "commit"
            raise InputError(
                f"{self.name} is the first {unit} with {self._builder.doxyfile.path}, so there is no history to tell. "
                "To begin earlier, give a range."
            )
        return start

    def _place_of_doxyfile(self, ids: Sequence[str]) -> int:
        """Return the place of the commit that added it, or 0 if none of these did."""
        writers = {entry.id for entry in read_writers(self._builder.repo, ids[-1], self._builder.doxyfile.path, (), -1)}
        return next((place for place, commit in enumerate(ids) if commit in writers), 0)

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        old, new = self._entries[start - 1].id, self._entries[stop - 1].id
        before, after = (self._tags[each].name if each in self._tags else each[:10] for each in (old, new))
        return self._builder.source(Compared("git", before, after, old, new))

    def touched(self, start: int, stop: int) -> list[set[str]]:
        """Name no paths, since that would take a build of each commit."""
        return [set() for _ in range(start, stop)]

    def whole(self, index: int) -> None:
        return None

    def since(self, index: int) -> Mapping[str, tuple[Blob | None, Blob | None]]:
        return self.span(index + 1, len(self._entries)).changed

    def provenance(self, start: int, stop: int) -> Provenance | None:
        since = self._entries[start - 1].id if start else None
        return self._clone.provenance(self._entries[stop - 1].id, since) if start < stop else None

    @property
    def built_from(self) -> None:
        return None

    @property
    def source_clone(self) -> SourceClone:
        return self._clone

    def tags(self) -> list[Tag]:
        tagged = ((index, self._tags.get(entry.id)) for index, entry in enumerate(self._entries))
        return [Tag(tag.name, index, tag.date) for index, tag in tagged if tag]


def _commits_named(clone: Path, name: str) -> tuple[str | None, str]:
    """Return the first and the last commit of a range, or None and the commit of a revision."""
    ends = parse_range(name)
    new = resolve_commit(clone, ends.new if ends else name)
    old = resolve_commit(clone, ends.old) if ends else None
    if ends and old and (base := merge_base(clone, old, new, ends.old, ends.new)) != old:
        if base == new:
            raise InputError(f"{ends.new} is older than {ends.old}. Give the range as {ends.new}..{ends.old}.")
        old = base if ends.from_merge_base else old
    return old, new
