"""The interface of a history, and the commits in it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Literal, Protocol

from msgspec import Struct

from docdiff.model.provenance import Provenance, StandIn
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.snapshot import Blob, Source


class HistoryCommit(Struct, frozen=True):
    id: str
    subject: str | None
    date: datetime | None


class Tag(Struct, frozen=True):
    name: str
    index: int
    """That of the commit which holds its documentation. Tags of the source can share one."""
    date: datetime | None = None
    stand_in: StandIn | None = None
    """For a tag of the source."""
    in_source_range: bool = False
    """It lies in the range that was asked for, even if its deploy lies before that."""


class Timeline(Struct, frozen=True):
    commits: Sequence[HistoryCommit]
    """Oldest first, as far back as is known, so that a range cuts the same periods as the whole history does."""
    begins: Literal["root", "shallow", "patch"]
    skipped: int = 0
    """How many of the commits lie before the range."""
    goes_on_at: datetime | None = None
    """The date of the next commit, when the range stops short of a branch's tip."""


class History(Protocol):
    name: str
    timeline: Timeline
    remote: str | None
    """The address of the repository's origin, as git has it."""
    stand_ins: tuple[StandIn, ...]
    """For the ends of the range, if that was given in the source's history."""

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        """The net change of `commits[start:stop]`, which holds no root. Edits outside `paths` may be left out."""

    def touched(self, start: int, stop: int) -> list[set[str]]:
        """The paths that each of `commits[start:stop]` changes."""

    def whole(self, index: int) -> Source | None:
        """All files after this commit, as new ones. None where only the changed ones are known."""

    def since(self, index: int) -> Mapping[str, tuple[Blob | None, Blob | None]]:
        """The files that differ between this commit and what is published now."""

    def provenance(self, start: int, stop: int) -> Provenance | None:
        """The source commits behind `commits[start:stop]`."""

    @property
    def built_from(self) -> "BuiltFrom | None":
        """Return what tells the source commit of each build, or None if the deploys name none that the clone has."""

    def tags(self) -> Sequence[Tag]:
        """Oldest first."""
