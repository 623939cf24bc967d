"""Defines the interface of a history, and the commits and tags in it."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Literal, Protocol

from msgspec import Struct

from docdiff.model.provenance import Provenance, StandIn
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.snapshot import Blob, Source


class HistoryCommit(Struct, frozen=True):
    id: str
    subject: str | None
    date: datetime | None


class Tag(Struct, frozen=True):
    name: str
    index: int
    """This is the index of the commit that holds the tag's documentation. Tags of the source can share one."""
    date: datetime | None = None
    stand_in: StandIn | None = None
    """A tag of the source has the deploy that stands in for it here."""
    in_source_range: bool = False
    """Tells whether the tag lies in the range that was asked for, even if its deploy lies before that."""


class Timeline(Struct, frozen=True):
    commits: Sequence[HistoryCommit]
    """They run oldest first, from as far back as is known, so that a range cuts the same periods as the whole does."""
    begins: Literal["root", "shallow", "patch"]
    skipped: int = 0
    """Counts the commits that lie before the range."""
    goes_on_at: datetime | None = None
    """Gives the date of the next commit, when the range stops short of a branch's tip."""


class History(Protocol):
    """Represents a line of commits of a published site, any run of which can be opened as a source."""

    name: str
    timeline: Timeline
    remote: str | None
    """Gives the address of the repository's origin, as git has it."""
    stand_ins: tuple[StandIn, ...]
    """Holds the deploys that stand in for the ends of the range, if that was given in the source's history."""

    def span(self, start: int, stop: int, paths: Collection[str] | None = None) -> Source:
        """Open the net change of `commits[start:stop]`, which must hold no root commit.

        Edits outside `paths` may be left out.
        """

    def touched(self, start: int, stop: int) -> list[set[str]]:
        """Return the paths that each of `commits[start:stop]` changes."""

    def whole(self, index: int) -> Source | None:
        """Open all files after a commit as new ones, or return None if only the changed files are known."""

    def since(self, index: int) -> Mapping[str, tuple[Blob | None, Blob | None]]:
        """Return the files that differ between a commit and what is published now."""

    def provenance(self, start: int, stop: int) -> Provenance | None:
        """Describe the source commits behind `commits[start:stop]`."""

    @property
    def built_from(self) -> "BuiltFrom | None":
        """Return what tells the source commit of each build, or None if the deploys name none that the clone has."""

    @property
    def source_clone(self) -> SourceClone | None:
        """Return the clone that holds the source commits, if there is one."""

    def tags(self) -> Sequence[Tag]:
        """Return the tags, oldest first."""
