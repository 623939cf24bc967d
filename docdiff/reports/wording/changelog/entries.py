"""The entries of a period: the report's own sentences, grouped by class, each with its commit."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.model.changelog import Changelog, Period, PeriodCommit
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex
from docdiff.reports.wording.changelog.citations import Citations
from docdiff.reports.wording.changelog.topics import OPEN, Heading, placed_findings, placed_members, placed_pages
from docdiff.reports.wording.findings import warning_items
from docdiff.reports.wording.members import unrepeated
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.members import qualified_name
from docdiff.reports.wording.view import Item, Line, Name, Sign, by

_BUILT_IN = regex(
    r"(?:(?:const|volatile|unsigned|signed|short|long|int|bool|w?char(?:\d*_t)?|float|double|void|auto"
    r"|(?:std::)?(?:u?int\d+_t|size_t))\b[ *&]*)+"
)


class Entry(Struct, frozen=True):
    sign: Sign
    line: Line
    more: Sequence[Line] = ()
    """What the line sums up, in full."""
    commits: Sequence[PeriodCommit] = ()
    """Those that made it, where they are certain."""
    citation: Line = ()


class Group(Struct, frozen=True):
    """Entries that stand under the name of their class or namespace, or without one by themselves."""

    scope: Name | None
    entries: Sequence[Entry]


class Section(Struct, frozen=True):
    heading: Heading
    groups: Sequence[Group]

    @property
    def entries(self) -> list[Entry]:
        return [entry for group in self.groups for entry in group.entries]

    @property
    def is_folded(self) -> bool:
        return self.heading not in OPEN

    @property
    def title(self) -> str:
        return f"{self.heading.value} ({len(self.entries):,})" if self.is_folded else self.heading.value


class Entries:
    def __init__(self, period: Period, changelog: Changelog) -> None:
        self._period = period
        self._findings = list(_worth_telling(period))
        self._entities = {finding.subject for finding in period.findings if finding.kind in ENTITY_KINDS}
        self._entities.update(name for f in period.findings if f.kind == "documented" for name in f.names)
        self._names = Names(
            changelog.site_url,
            period.findings,
            gone=period.gone_pages,
            site_folder=changelog.site_folder,
            built=changelog.built,
        )
        self._citations = Citations(period, silent=changelog.by == "commit")

    def of_new_folder(self, root: str) -> list[Section]:
        return self._sections({root}, inside=True)

    def outside(self, roots: set[str]) -> list[Section]:
        return self._sections(roots, inside=False)

    def broken_builds(self) -> list[Line]:
        broken = [finding for finding in self._findings if finding.kind == "broken_build"]
        entries = (self._entry(item, len(self._period.sites) > 1) for item in warning_items(broken, self._names))
        return [(*entry.line, *entry.citation) for entry in entries]

    def _sections(self, roots: set[str], *, inside: bool) -> list[Section]:
        def wanted(sites: Sequence[str]) -> bool:
            return roots.isdisjoint(sites) != inside

        period, names = self._period, self._names
        placed = [
            *placed_findings([finding for finding in self._findings if wanted(finding.sites)], self._entities, names),
            *placed_members([member for member in period.members if wanted(member.sites)], names),
            *placed_pages([page for page in period.pages if wanted([page.site])], names),
        ]
        headed = by(placed, lambda pair: pair[0])
        name_sites = not inside and len(period.sites) > 1
        return [
            Section(heading, list(self._groups([item for _, item in headed[heading]], heading, name_sites)))
            for heading in Heading
            if heading in headed
        ]

    def _groups(self, items: Sequence[Item], heading: Heading, name_sites: bool) -> Iterator[Group]:
        scopes = by(items, lambda item: _owner(item.members[0]) if item.members and heading in OPEN else "")
        for scope, same in sorted(scopes.items()):
            yield Group(Name(scope) if scope else None, [self._entry(item, name_sites) for item in same])

    def _entry(self, item: Item, name_sites: bool) -> Entry:
        line = (*item.line, *_site_of(item)) if name_sites else item.line
        commits = self._citations.commits(item)
        return Entry(item.sign, line, item.more, commits, self._citations.line(commits))


def _worth_telling(period: Period) -> Iterator[Finding]:
    # An #include spells only the end of its header's path.
    headers = {finding.header for finding in period.findings if finding.header}
    with_members = {site.root for site in period.sites if site.pages_read}
    for finding in unrepeated(period.findings, period.members):
        if (finding.kind, finding.change) == ("file", "added") and not finding.members:
            steps = finding.subject.split("/")
            if any("/".join(steps[start:]) in headers for start in range(len(steps))):
                continue
        # Graphs do not say which functions and members callers may use, and the pages do.
        if finding.kind in ("function", "member") and with_members.issuperset(finding.sites):
            continue
        if finding.kind == "uses" and _BUILT_IN.fullmatch(finding.object or ""):
            continue
        # How many graphs show a relation, and how far it reaches, matters to a review and not to a changelog.
        yield replace(finding, graphs=(), count=None) if finding.kind in RELATION_KINDS else finding


def _owner(member: MemberChange) -> str:
    """An enumerator stands under its enum."""
    enum = member.name.rpartition("::")[0] if member.kind == "enumerator" else ""
    return qualified_name(replace(member, name=enum)) if enum else member.scope


def _site_of(item: Item) -> Line:
    """Sentences name their sites only when they are about several."""
    sites = {site for facts in (item.findings, item.members) for fact in facts for site in fact.sites}
    sites.update(page.site for page in item.pages)
    if len(sites) != 1 or any(finding.kind == "site" for finding in item.findings):
        return ()
    return (" In ", Name(f"{site}/"), ".") if (site := sites.pop()) else (" In the site at the top.",)
