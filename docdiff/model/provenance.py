"""Says which source commits a deploy was built from. docs/source-commits.md explains the rules."""

from datetime import datetime

from msgspec import Struct


class Ticket(Struct, frozen=True):
    id: str
    url: str | None = None


class SourceCommit(Struct, frozen=True):
    """Describes a commit of the documented software. Only its id is known if the clone lacks it."""

    id: str
    subject: str | None = None
    """For a forge's merge, this is the title of its pull request."""
    date: datetime | None = None
    url: str | None = None
    pull_request: Ticket | None = None
    tickets: tuple[Ticket, ...] = ()


class Provenance(Struct, frozen=True):
    """Describes the source commits behind a change of the documentation."""

    commit: SourceCommit
    """The later side was built from this commit."""
    since: str | None = None
    """The earlier side was built from this commit."""
    commits: int | None = None
    """Counts the commits from `since` to `commit`.

    It is null if that is unknown, or the one is no ancestor of the other.
    """
    alone: bool = False
    """`commit` follows `since` directly, so that the change is its own."""
    url: str | None = None
    """Gives the address at which the range can be seen."""
    steps: tuple[SourceCommit, ...] = ()
    """Lists the commits and merges that lead from `since` to `commit`, oldest first, if they are two or three."""


class StandIn(Struct, frozen=True):
    """Describes the deploy that is read for a revision of the source: that of its nearest deployed ancestor."""

    revision: str
    """Gives the revision as the user or its tag names it."""
    deploy: str
    built_from: str
    behind: int = 0
    """Says how many of the revision's commits the deploy lacks."""
