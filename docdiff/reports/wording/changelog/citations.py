"""Names the commits in a changelog: those of the source where they are known, and else those of the site."""

from collections.abc import Iterable

from docdiff.model.changelog import Period, PeriodCommit, PeriodFinding, PeriodMember
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex
from docdiff.model.provenance import SourceCommit
from docdiff.reports.wording.provenance import (
    described,
    linked,
    references,
    short_id,
    source_line,
    source_range,
    ticket_names,
)
from docdiff.reports.wording.view import Item, Line, Name, count, joined

_MOST_CITED = 3
_SAYS_NOTHING = regex(
    r"(?i)merge (?:remote-tracking )?(?:branch|pull request|commit|tag) .*|\W*(?:wip|fix|update|tmp)?\W*"
)


def commit_name(commit: PeriodCommit) -> Name:
    return linked(short_id(commit.id), commit.url)


def commit_line(commit: PeriodCommit) -> Line:
    if commit.provenance:
        return source_line(commit.provenance)
    names = [commit_name(commit), *([Name(commit.subject)] if commit.subject else [])]
    return joined(((name,) for name in (*names, *(t for t in ticket_names(commit.tickets) if t.url))), " · ")


def commit_lines(period: Period) -> list[Line]:
    """List the commits that `range_line` counts, newest first."""
    if not (period.source_log and period.provenance):
        return [commit_line(commit) for commit in reversed(period.commits)]
    more = (period.provenance.commits or 0) - len(period.source_log)
    return [*map(described, reversed(period.source_log)), *[(f"and {count(more, 'earlier commit')}",)] * (more > 0)]


def range_line(period: Period, *, with_subjects: bool) -> Line:
    """Name all commits that a period covers. Patches do not say what came before them."""
    if period.provenance and period.provenance.commits:
        if with_subjects and (period.provenance.alone or period.provenance.steps):
            return "Source: ", *source_line(period.provenance)
        return source_range(period.provenance)
    first, last = period.commits[0], period.commits[-1]
    ends: Line = (commit_name(last),)
    if len(period.commits) > 1 and period.before is None:
        ends = commit_name(first), " to ", commit_name(last)
    elif len(period.commits) > 1 and period.before:
        ends = (linked(f"{short_id(period.before)}..{short_id(last.id)}", period.url),)
    return f"{count(len(period.commits), 'deploy' if period.provenance else 'commit')}, ", *ends


def commit_of(fact: Finding | MemberChange) -> str | None:
    """Return the id of the commit that made a change: that of the source if it is known, and else that of the site."""
    return fact.source_commit or fact.commit if isinstance(fact, PeriodFinding | PeriodMember) else None


class Citations:
    def __init__(self, period: Period, *, in_heading: bool) -> None:
        """`in_heading` is for a period whose heading names its commit, which then needs no citation."""
        # Any commit of a deploy may have made a change, so a deploy that names its source is never cited.
        of_site = [] if period.provenance or in_heading else period.commits
        own = period.provenance.commit.id if in_heading and period.provenance and period.provenance.alone else None
        self._sources = {commit.id: commit for commit in period.source_commits if commit.id != own}
        self._names = {commit.id: [commit_name(commit), *ticket_names(commit.tickets)] for commit in of_site}
        self._names |= {id_: references(commit) for id_, commit in self._sources.items()}

    def source_of(self, fact: Finding | MemberChange) -> SourceCommit | None:
        """Return the commit that a change is told under. One whose title says nothing is only cited."""
        commit = self._sources.get(commit_of(fact) or "")
        return commit if commit and commit.subject and not _SAYS_NOTHING.fullmatch(commit.subject) else None

    def of_item(self, item: Item) -> Line:
        return self.of([*item.findings, *item.members])

    def of(self, facts: Iterable[Finding | MemberChange]) -> Line:
        """Cite the commits of some changes in brackets, or nothing unless they are few and all are known."""
        ids = set(map(commit_of, facts))
        if not ids or len(ids) > _MOST_CITED or not ids <= self._names.keys():
            return ()
        cited = (joined(((name,) for name in names), ", ") for id_, names in self._names.items() if id_ in ids)
        return " (", *joined(cited, "; "), ")"
