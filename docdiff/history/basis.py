"""What a stored section was written from, and whether a new one knows all of that.

Each section records it in a line of its own, which earlier releases take for part of the text:

    <!-- docdiff:basis before=ID last=ID unread=0 sources=8 -->
"""

from typing import Literal

from msgspec import Struct

from docdiff.model.change import UNREAD
from docdiff.model.changelog import Period
from docdiff.model.patterns import regex

Loss = Literal["commits", "clone", "unread", "sources", "unknown"]
"""What the stored section has and the new one lacks. `unknown`: the stored one does not say what it has."""

BASIS_LINE = regex(
    rb"<!-- docdiff:basis before=(\w+) last=(\w+) unread=(\d{1,9}) sources=(\d{1,9})(?: \w+=\w+)* -->\r?\n"
)
_NONE = "none"
_CITED_COMMIT = regex(rb"(?:`|\.\.|begin commit )([0-9a-f]{8})(?:[0-9a-f]{32,56})?\b")
_ADMITS_UNREAD = regex(rb"Incomplete|not compared")


class Basis(Struct, frozen=True):
    before: str
    last: str
    unread: int
    """How many changed graphs and pages were not compared."""
    sources: int
    """How many of the deploys' source commits the clone had."""

    @property
    def line(self) -> str:
        fields = f"before={self.before} last={self.last} unread={self.unread} sources={self.sources}"
        return f"<!-- docdiff:basis {fields} -->\n"


def basis_of(period: Period) -> Basis:
    unread = period.graphs.of(*UNREAD) + sum(page.status in UNREAD for page in period.pages)
    if any(site.pages_known and not site.pages_read for site in period.sites):
        unread += period.edited_pages
    sources = sum(bool(commit.provenance and commit.provenance.commit.date) for commit in period.commits)
    return Basis(period.before or _NONE, period.commits[-1].id if period.commits else _NONE, unread, sources)


def loss_in_replacing(stored: bytes, stored_commits: int, period: Period) -> Loss | None:
    """Return what would be lost if the period's section took the place of the stored one, or None."""
    if stored_commits == 0:  # It says only that its tag was not deployed.
        return None
    if stored_commits > len(period.commits):
        return "commits"
    if not (found := BASIS_LINE.search(stored)):
        return _loss_by_text(stored, period)
    old, new = Basis(found[1].decode(), found[2].decode(), int(found[3]), int(found[4])), basis_of(period)
    commits = {commit.id for commit in period.commits}
    if old.last not in commits:
        return "commits"
    if old.before != _NONE and new.before == _NONE:
        return "clone"
    if old.before not in (_NONE, new.before, *commits):
        return "commits"
    # More commits may bring more that cannot be read, and then no run could do better.
    if new.unread > old.unread and stored_commits == len(period.commits):
        return "unread"
    return "sources" if new.sources < old.sources else None


def _loss_by_text(stored: bytes, period: Period) -> Loss | None:
    """Judge a section of release 0.1 or 0.2, which has no basis line, by the commits that its text names."""
    cited = {commit.decode() for commit in _CITED_COMMIT.findall(stored)}
    if not cited:
        return "unknown"
    # The root of a squashed history may name the same source commit as the deploy that it replaced.
    if period.first_publication and period.commits[0].id[:8] not in cited:
        return "commits"
    if not cited <= {commit[:8] for commit in _commits_known_to(period)}:
        return "commits"
    return "unread" if basis_of(period).unread and not _ADMITS_UNREAD.search(stored) else None


def _commits_known_to(period: Period) -> set[str]:
    known = {period.before, *(commit.id for commit in period.commits), *(each.id for each in period.source_commits)}
    for provenance in filter(None, (period.provenance, *(commit.provenance for commit in period.commits))):
        known |= {provenance.commit.id, provenance.since, *(step.id for step in provenance.steps)}
    if release := period.release:
        known |= {each.built_from for each in (release.stand_in, release.previous_stand_in) if each}
    return set(filter(None, known))
