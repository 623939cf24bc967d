"""The life of some names in a history. docs/history.md describes its JSON."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct

from docdiff.model.confidence import Confidence, Evidence
from docdiff.model.finding import EntityKind, RelationKind
from docdiff.model.member import MemberKind
from docdiff.model.provenance import Provenance, SourceCommit
from docdiff.model.version import VERSION

EventChange = Literal["present", "added", "changed", "deprecated", "renamed", "moved", "removed"]
"""`present`: the documentation shows it from here on, and nothing tells when the code got it."""
EventAspect = Literal["signature", "access", "deprecated", "base", "merged"]
ARROW = " -> "
"""Stands between the two ends in the name of a relation."""


class Event(Struct, frozen=True, kw_only=True):
    """What happened to one overload, class, file or relation."""

    name: str
    """In full. After a rename or a move, this is the new name."""
    kind: MemberKind | EntityKind | RelationKind
    change: EventChange
    commit: str = ""
    """The deploy."""
    date: datetime | None = None
    url: str | None = None
    source_commit: str | None = None
    """What the deploy was built from."""
    provenance: Provenance | None = None
    made_in: SourceCommit | None = None
    """The source commit that made it. Null where that is not certain."""
    release: str | None = None
    """The first tag whose documentation has the event, or else the version that its folder is named after."""
    release_at_latest: bool = False
    """An earlier tag may have it too, which was never deployed or is older than the documentation."""
    former_name: str | None = None
    aspects: tuple[EventAspect, ...] = ()
    before: str | None = None
    """The declaration. With the aspect `access` alone it is the access, and with `base` the base class."""
    after: str | None = None
    """The same. With the aspect `merged`, it is the header that took over."""
    advice: str | None = None
    """What a deprecation says to do."""
    confidence: Confidence = "confirmed"
    evidence: Evidence | None = None
    doubt: str | None = None
    sites: tuple[str, ...] = ()

    @property
    def is_witnessed(self) -> bool:
        """Tell whether the source or its listings bear it out."""
        return self.confidence == "confirmed" and self.evidence in ("source", "listing")


class Gap(Struct, frozen=True, kw_only=True):
    """Some deploys whose documentation lacks some names, although nothing shows that the code lost them."""

    names: tuple[str, ...]
    cause: Literal["undocumented", "unreadable", "no_site"]
    commit: str
    """The first of the deploys."""
    date: datetime | None = None
    url: str | None = None
    deploys: int | None = None
    """How many they are. Null if the names have not come back."""
    sites: tuple[str, ...] = ()


class Log(Struct, frozen=True, kw_only=True):
    """What a history shows of the names that fit one pattern."""

    schema_version: Literal[1]
    docdiff_version: str = VERSION
    name: str
    """As it was asked for."""
    history: str
    since: date | None = None
    until: date | None = None
    deploys: int = 0
    """How many commits were asked for."""
    events: tuple[Event, ...] = ()
    """Newest first."""
    gaps: tuple[Gap, ...] = ()
    """Newest first."""
    unread_pages: int = 0
    """How many versions of pages may show the name, and cannot be read."""
