"""How a changelog names commits: those of the source where they are known, and else those of the site."""

from collections.abc import Sequence

from docdiff.model.changelog import Period, PeriodCommit, PeriodFinding, PeriodMember
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.reports.wording.provenance import linked, references, short_id, source_line, ticket_names
from docdiff.reports.wording.view import Item, Line, Name, count, joined

_MOST_CITED = 3


def commit_name(commit: PeriodCommit) -> Name:
    return linked(short_id(commit.id), commit.url)


def commit_line(commit: PeriodCommit) -> Line:
    if commit.provenance:
        return source_line(commit.provenance)
    names = [commit_name(commit), *([Name(commit.subject)] if commit.subject else [])]
    return joined(((name,) for name in (*names, *(t for t in ticket_names(commit.tickets) if t.url))), " · ")


def range_line(period: Period) -> Line:
    """All that the period covers. Patches do not say what came before them."""
    if period.provenance and period.provenance.commits:
        return source_line(period.provenance)
    first, last = period.commits[0], period.commits[-1]
    ends: Line = (commit_name(last),)
    if len(period.commits) > 1 and period.before is None:
        ends = commit_name(first), " to ", commit_name(last)
    elif len(period.commits) > 1 and period.before:
        ends = (linked(f"{short_id(period.before)}..{short_id(last.id)}", period.url),)
    return f"{count(len(period.commits), 'deploy' if period.provenance else 'commit')}, ", *ends


def commit_of(fact: Finding | MemberChange) -> str | None:
    return fact.commit if isinstance(fact, PeriodFinding | PeriodMember) else None


class Citations:
    def __init__(self, period: Period, *, silent: bool) -> None:
        """`silent` is for a period whose heading names its commit."""
        self._period, self._silent = period, silent
        self._places = {commit.id: place for place, commit in enumerate(period.commits)}

    def commits(self, item: Item) -> list[PeriodCommit]:
        """Empty where no few commits are certain, which leaves the period's own range."""
        ids = {commit_of(fact) for facts in (item.findings, item.members) for fact in facts}
        places = sorted(self._places[commit] for commit in ids if commit)
        if self._silent or None in ids or len(places) > _MOST_CITED:
            return []
        return [self._period.commits[place] for place in places]

    def line(self, commits: Sequence[PeriodCommit]) -> Line:
        cited = list(map(self._cited, commits))
        return (" (", *joined(cited, "; "), ")") if cited and all(cited) else ()

    def _cited(self, commit: PeriodCommit) -> Line:
        """Nothing for a deploy of several source commits, as any of them may have made the change."""
        source = commit.provenance
        if source and source.alone:
            return joined(((name,) for name in references(source.commit)), ", ")
        if source or self._period.provenance:
            return ()
        return joined(((name,) for name in (commit_name(commit), *ticket_names(commit.tickets))), ", ")
