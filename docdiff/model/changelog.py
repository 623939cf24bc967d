"""Holds a history's net changes, period by period. docs/changelog.md describes its JSON."""

from datetime import date, datetime
from typing import Literal, get_args

from msgspec import Struct

from docdiff.model.change import UNREAD, Status
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.provenance import Provenance, SourceCommit, StandIn, Ticket
from docdiff.model.report import Site, Verdict
from docdiff.model.trends import Trend
from docdiff.model.version import VERSION

Unit = Literal["week", "day", "month", "commit", "tag"]
UNITS: tuple[Unit, ...] = get_args(Unit)
Coverage = Literal["complete", "open", "partial"]
"""A period is `open` if it has not ended, and `partial` if the range leaves out some of its commits."""
Bump = Literal["patch", "minor", "major"]
BUMPS: tuple[Bump, ...] = get_args(Bump)
"""The steps run from the smallest to the largest."""


class PeriodCommit(Struct, frozen=True):
    id: str
    """A patch that gives no id is named by its place in the series, as `patch 3`."""
    subject: str | None = None
    date: datetime | None = None
    url: str | None = None
    tickets: tuple[Ticket, ...] = ()
    provenance: Provenance | None = None
    """Describes the source commits that it deploys."""
    release: str | None = None
    """Names the first tag whose documentation is this commit or a later one."""
    release_at_latest: bool = False
    """An earlier tag that was never deployed may have its changes too."""


class PeriodFinding(Finding, frozen=True):
    commit: str | None = None
    """Names the commit of the site that published it. It is null where only the period's range is certain."""
    source_commit: str | None = None
    """Names the commit of the source that made it, or the merge of that commit's pull request."""
    file: str | None = None
    """Names the file of the source that declares it, or did."""
    successor: str | None = None
    """Gives the full name of what is known to have taken the place of something that was removed."""


class PeriodMember(MemberChange, frozen=True):
    """It adds the same fields as a finding. None is set if only its description changed, or callers cannot use it."""

    commit: str | None = None
    source_commit: str | None = None
    file: str | None = None
    successor: str | None = None


PeriodFact = PeriodFinding | PeriodMember


class Release(Struct, frozen=True, kw_only=True):
    """Holds what is known of a period that ends at a tag, or is not released yet."""

    previous: str | None = None
    """Names the tag that it is measured from: for a release the last release, and for a preview the tag before."""
    day: date | None = None
    """Gives the day of the tag, if that is a tag of the source."""
    stand_in: StandIn | None = None
    previous_stand_in: StandIn | None = None
    needed: Bump | None = None
    """Gives the step that the confirmed changes call for.

    It is null after a preview, and unless the period holds all since `previous`.
    """
    possible: Bump | None = None
    """Gives the larger step that the unconfirmed changes, and those that the rules cannot judge, may call for."""
    at_least: bool = False
    """What is unconfirmed or was not read may call for more."""
    initial: bool = False
    """The tag before is a 0.x version, for which `needed` is one step smaller."""
    made: Bump | None = None
    """Gives the step between the two tags' own numbers."""


class GraphCounts(Struct, frozen=True):
    """Counts a period's changed graphs by status. Call and caller graphs count apart, as Doxygen guesses them."""

    calls: dict[Status, int] = {}
    others: dict[Status, int] = {}

    def of(self, *statuses: Status) -> int:
        return sum(self.calls.get(status, 0) + self.others.get(status, 0) for status in statuses)


class Period(Struct, frozen=True, kw_only=True):
    """Holds the net change from `before` to the last of `commits`."""

    id: str
    first_day: date | None
    last_day: date | None
    coverage: Coverage
    before: str | None
    """This is null for patches. Where the history begins, it is the root, which is also the first of `commits`."""
    commits: tuple[PeriodCommit, ...]
    """The oldest comes first. A tag that has no deploy of its own has none."""
    provenance: Provenance | None = None
    source_commits: tuple[SourceCommit, ...] = ()
    """Lists those that its findings and members name, oldest first."""
    source_log: tuple[SourceCommit, ...] = ()
    """Lists the newest 100 of all source commits behind it, oldest first."""
    release: Release | None = None
    url: str | None = None
    """Gives the address at which the range from `before` to the last commit can be seen."""
    first_publication: bool = False
    """The root holds a site. What it holds is not listed."""
    unpublished: bool = False
    """There is no site at either end, so nothing is known of the software."""
    misdated: int = 0
    """Counts the commits that are here by their place in the history, though their own dates lie outside the period."""
    verdict: Verdict
    sites: tuple[Site, ...] = ()
    graphs: GraphCounts = GraphCounts()
    edited_pages: int = 0
    excluded_files: int = 0
    notes: tuple[str, ...] = ()
    findings: tuple[PeriodFinding, ...] = ()
    members: tuple[PeriodMember, ...] = ()
    pages: tuple[PageChange, ...] = ()
    """Lists the pages whose own text changed, or that are unknown or unreadable."""
    gone_pages: tuple[str, ...] = ()
    """Lists the pages named here that later commits removed, or gave to something else.

    A member's anchor that its page has lost since is listed as `page#anchor`.
    """
    trends: tuple[Trend, ...] = ()
    """Holds the figures of the includes of each site that changed or, if none did, of those that changed last."""

    @property
    def has_unread(self) -> bool:
        return bool(self.graphs.of(*UNREAD)) or any(page.status in UNREAD for page in self.pages)


class Changelog(Struct, frozen=True, kw_only=True):
    schema_version: Literal[1]
    docdiff_version: str = VERSION
    history: str
    """Gives the range or the patches, as the user named them."""
    by: Unit
    timezone: str
    since: date | None = None
    until: date | None = None
    site_url: str | None = None
    site_folder: str = ""
    built: bool = False
    """The commits are those of the source, and docdiff documented them itself."""
    periods: tuple[Period, ...] = ()
    """The newest comes first. Days, weeks and months without commits are left out."""
