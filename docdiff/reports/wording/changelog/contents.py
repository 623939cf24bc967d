"""Divides a period's changes among the parts of its section: one for each site, where the sites differ."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.history.audience import goes_unnoticed, is_about_api
from docdiff.languages.surface import is_built_in
from docdiff.model.changelog import Period, PeriodFact, PeriodFinding, PeriodMember
from docdiff.model.finding import RELATION_KINDS
from docdiff.model.page_change import PageChange
from docdiff.model.report import Site
from docdiff.reports.wording.members import unrepeated
from docdiff.reports.wording.view import Line, Name, listed


class Contents(Struct, frozen=True):
    """The changes of one part. They name no sites, since its title does that if it is needed."""

    title: Line
    sites: Sequence[Site]
    findings: Sequence[PeriodFinding]
    members: Sequence[PeriodMember]
    pages: Sequence[PageChange]
    is_new_folder: bool = False

    @property
    def noticed(self) -> list[PeriodFact]:
        """Return the changes of the API that ask something of callers, or offer them something."""
        facts: list[PeriodFact] = [*self.findings, *self.members]
        return [fact for fact in facts if is_about_api(fact) and not goes_unnoticed(fact)]


def divide(period: Period) -> Iterator[Contents]:
    """Yield the changes of the sites that were there already, and then those of each new version folder."""
    findings = list(_worth_telling(period))
    new_folders = [site for site in period.sites if site.baseline is not None]
    new_roots = {site.root for site in new_folders}
    facts: list[PeriodFact] = [*findings, *period.members]
    places = sorted({own for fact in facts if is_about_api(fact) and (own := _outside(fact.sites, new_roots))})

    def contents(title: Line, sites: Sequence[Site], place: object, is_new_folder: bool = False) -> Contents:
        def is_here(roots: Sequence[str]) -> bool:
            if is_new_folder:
                return sites[0].root in roots
            own = _outside(roots, new_roots)
            return bool(own or not roots) and (own if len(places) > 1 and own in places else None) == place

        return Contents(
            title,
            sites,
            [replace(each, sites=()) for each in findings if is_here(each.sites)],
            [replace(each, sites=()) for each in period.members if is_here(each.sites)],
            [page for page in period.pages if is_here([page.site])],
            is_new_folder,
        )

    old_sites = [site for site in period.sites if site.baseline is None]
    yield contents((), old_sites, None)
    for place in places if len(places) > 1 else ():
        folders = [Name(f"{root}/") if root else "the site at the top" for root in place]
        yield contents(("In ", *listed(folders)), [site for site in old_sites if site.root in place], place)
    yield from (contents(_folder_title(site), [site], None, is_new_folder=True) for site in new_folders)


def _outside(roots: Sequence[str], new_roots: set[str]) -> tuple[str, ...]:
    return tuple(root for root in roots if root not in new_roots)


def _folder_title(site: Site) -> Line:
    """Name a new folder. One such as `latest`, or the new place of a site that moved, is no release."""
    own_steps = set(site.root.split("/")) - set((site.baseline or "").split("/"))
    noun = "Release " if any(re.search(r"\d", step) for step in own_steps) else "New folder "
    return noun, Name(f"{site.root}/"), ", compared with ", Name(f"{site.baseline}/")


def _new_headers(findings: Sequence[PeriodFinding]) -> dict[PeriodFinding, PeriodFinding]:
    """Return for each new class the new file that holds it, if there is one."""
    classes = [each for each in findings if (each.kind, each.change) == ("class", "added")]
    files = [each for each in findings if (each.kind, each.change) == ("file", "added") and is_about_api(each)]
    return {each: header for each in classes if (header := next((f for f in files if _holds(f, each)), None))}


def _worth_telling(period: Period) -> Iterator[PeriodFinding]:
    headers = _new_headers(period.findings)
    with_members = {site.root for site in period.sites if site.pages_read}
    for finding in unrepeated(period.findings, period.members):
        if finding.kind == "file" and finding in headers.values() and not finding.members:
            continue
        # Graphs do not say which functions and members callers may use, and the pages do.
        if finding.kind in ("function", "member") and with_members.issuperset(finding.sites):
            continue
        if finding.kind == "uses" and is_built_in(finding.object or ""):
            continue
        if finding.kind in RELATION_KINDS:
            # How many graphs show a relation, and how far it reaches, matters to a review and not to a changelog.
            yield replace(finding, graphs=(), count=None)
        elif finding.kind == "class" and not finding.header and finding in headers:
            yield replace(finding, header=headers[finding].subject)
        else:
            yield finding


def _holds(header: PeriodFinding, new_class: PeriodFinding) -> bool:
    """Tell whether a new header is that of a new class. An include spells only the end of its header's path."""
    if header.file and new_class.file:
        return header.file == new_class.file
    return bool(new_class.header) and f"/{header.subject}".endswith(f"/{new_class.header}")
