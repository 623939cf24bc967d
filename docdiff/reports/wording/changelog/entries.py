"""A period's findings as a changelog's entries: the report's own sentences, each with its commit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from docdiff.model.changelog import Changelog, Period, PeriodCommit, PeriodFinding
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.reports.wording.findings import build_items, finding_items, page_items, warning_items
from docdiff.reports.wording.names import Names, safe_url
from docdiff.reports.wording.view import Item, Line, Name, Section, Sign, by, count, joined

_Teller = Callable[[Sequence[Finding], Names], Iterable[Item]]

_HEADINGS: dict[Sign, str] = {"added": "Added", "changed": "Changed", "removed": "Removed", "warning": "Warnings"}
_MOST_COMMITS = 3
_SHORT_ID = 8


def commit_name(commit: PeriodCommit) -> Name:
    return Name(short_id(commit.id), commit.url and safe_url(commit.url))


def ticket_names(commits: Sequence[PeriodCommit]) -> list[Name]:
    tickets = dict.fromkeys(ticket for commit in commits for ticket in commit.tickets)
    return [Name(ticket.id, ticket.url and safe_url(ticket.url)) for ticket in tickets]


def short_id(commit: str) -> str:
    return commit if " " in commit else commit[:_SHORT_ID]


def range_line(period: Period) -> Line:
    """As git would take it. Patches do not say what came before them."""
    first, last = period.commits[0], period.commits[-1]
    if len(period.commits) == 1:
        return (commit_name(last),)
    if period.before is None:
        return commit_name(first), " to ", commit_name(last)
    return (Name(f"{short_id(period.before)}..{short_id(last.id)}", period.url and safe_url(period.url)),)


class Entries:
    def __init__(self, period: Period, changelog: Changelog) -> None:
        self._period = period
        self._headed_by_commit = changelog.by == "commit"
        # How many graphs show a relation matters to a review, and not to a changelog.
        self.findings: list[Finding] = [
            replace_fields(f, graphs=()) if f.kind in RELATION_KINDS else f for f in period.findings
        ]
        self._names = Names(changelog.site_url, period.findings)

    def sections(self, findings: Sequence[Finding], name_sites: bool) -> list[Section]:
        """Added, Changed and Removed, as Keep a Changelog has them, and then the warnings."""
        items = [
            *self._told(finding_items, [f for f in findings if f.confidence != "inferred"]),
            *(
                replace(item, sign="removed") if item.findings[0].change == "removed" else item
                for item in self._told(page_items, _pages(findings, of_entities=False))
            ),
            *(replace(item, sign="changed") for item in build_items(findings, self._names)),
            *warning_items([f for f in findings if f.kind != "broken_build"], self._names),
        ]
        cited = self._cited(items, name_sites)
        sections = (Section(title, [i for i in cited if i.sign == sign]) for sign, title in _HEADINGS.items())
        return [section for section in sections if section.items]

    def folded(self, findings: Sequence[Finding], name_sites: bool) -> list[Section]:
        calls = [finding for finding in findings if finding.confidence == "inferred"]
        pages = _pages(findings, of_entities=True)
        sections = (
            Section(
                f"{count(len(calls), 'call')} changed (inferred by Doxygen from names)",
                self._cited(list(self._told(finding_items, calls)), name_sites),
            ),
            Section(
                f"{count(len(pages), 'URL')} removed or moved",
                self._cited(list(self._told(page_items, pages)), name_sites),
            ),
        )
        return [section for section in sections if section.items]

    def broken_builds(self) -> list[Item]:
        broken = [finding for finding in self.findings if finding.kind == "broken_build"]
        return self._cited(list(warning_items(broken, self._names)), len(self._period.sites) > 1)

    def _told(self, tell: _Teller, findings: Sequence[Finding]) -> Iterator[Item]:
        """A sentence that only lists findings is told commit by commit. A group is one event, and stays whole."""
        for item in tell(findings, self._names):
            if any(finding.group for finding in item.findings):
                yield item
            else:
                for members in by(item.findings, _commit_of).values():
                    yield from tell(members, self._names)

    def _cited(self, items: Sequence[Item], name_sites: bool) -> list[Item]:
        return [
            replace(item, line=(*item.line, *(_site_of(item) if name_sites else ()), *self._citation(item.findings)))
            for item in items
        ]

    def _citation(self, findings: Sequence[Finding]) -> Line:
        if self._headed_by_commit:
            return ()
        ids = set(map(_commit_of, findings))
        commits = [commit for commit in self._period.commits if commit.id in ids]
        if None in ids or len(commits) > _MOST_COMMITS:
            return " (within ", *range_line(self._period), ")"
        names = [*map(commit_name, commits), *ticket_names(commits)]
        return " (", *joined(((name,) for name in names), ", "), ")"


def _commit_of(finding: Finding) -> str | None:
    return finding.commit if isinstance(finding, PeriodFinding) else None


def _site_of(item: Item) -> Line:
    """Sentences name their sites only when they are about several."""
    sites = {site for finding in item.findings for site in finding.sites}
    if len(sites) != 1 or item.findings[0].kind == "site":
        return ()
    return (" In ", Name(f"{site}/"), ".") if (site := sites.pop()) else (" In the site at the top.",)


def _pages(findings: Sequence[Finding], of_entities: bool) -> list[Finding]:
    """A new class's new page is no news, while a lost URL is, if minor. Index pages follow the alphabet."""
    entities = {f.subject for f in findings if f.kind in ENTITY_KINDS}
    pages = (f for f in findings if f.kind == "page" and f.subject_page)
    if of_entities:
        return [f for f in pages if f.change == "moved" or (f.subject in entities and f.change == "removed")]
    return [f for f in pages if f.change != "moved" and f.subject not in entities]
