"""Which source commits a deploy was built from. docs/source-commits.md explains the rules."""

from datetime import datetime

from msgspec import Struct


class Ticket(Struct, frozen=True):
    id: str
    url: str | None = None


class SourceCommit(Struct, frozen=True):
    """A commit of the documented software. Only its id is known if the clone lacks it."""

    id: str
    subject: str | None = None
    """For a forge's merge, the title of its pull request."""
    date: datetime | None = None
    url: str | None = None
    pull_request: Ticket | None = None
    tickets: tuple[Ticket, ...] = ()


class Provenance(Struct, frozen=True):
    """The source commits behind a change of the documentation."""

    commit: SourceCommit
    """What the later side was built from."""
    since: str | None = None
    """What the earlier side was built from."""
    commits: int | None = None
    """How many lead from `since` to `commit`. Null if that is not known, or the one is no ancestor of the other."""
    alone: bool = False
    """`commit` follows `since` directly, so that the change is its own."""
    url: str | None = None
    """Where the range can be seen."""


class StandIn(Struct, frozen=True):
    """The deploy that is read for a revision of the source: that of its nearest deployed ancestor."""

    revision: str
    """As the user or its tag names it."""
    deploy: str
    built_from: str
    behind: int = 0
    """How many of the revision's commits the deploy lacks."""
