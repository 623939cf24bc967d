"""The check of one build, in words."""

from collections.abc import Iterator, Sequence

from docdiff.model.checkup import Checkup, SiteFigures
from docdiff.model.report import Report
from docdiff.reports.wording.view import Item, Line, Name, by, count, joined, listed, rest, version

_LEFTOVERS_NAMED = 3


def checkup_notes(checkup: Checkup) -> Iterator[Item]:
    with_members = (site for site in checkup.sites if site.public_members)
    for same in by(with_members, lambda site: (site.described_members, site.public_members)).values():
        roots = [Name(f"{site.root}/") for site in same]
        where: Line = (" in ", *listed(roots)) if len(checkup.sites) > 1 else ()
        yield Item("note", (*_described(same[0]), *where, "."), rest(roots))
    if leftovers := checkup.leftovers:
        opening = f"{count(len(leftovers), 'file is', 'files are')} left over from earlier builds: "
        names = listed([Name(path) for path in leftovers], _LEFTOVERS_NAMED)
        yield Item("note", (opening, *names, ". For the list, add ", Name("--leftovers"), "."))


def _described(site: SiteFigures) -> Line:
    described, members = site.described_members or 0, site.public_members or 1
    # Rounded down, so that only all of them are 100%.
    return (f"{described:,} of {count(members, 'public member')} ({100 * described // members}%) have a description",)


def checkup_footer(report: Report, sites: Sequence[SiteFigures]) -> Line:
    parts: list[Line] = [(count(len(sites), "site"),)] if len(sites) > 1 else []
    parts.append((f"{count(sum(site.page_count for site in sites), 'page')} checked",))
    if graphs := sum(site.graph_count or 0 for site in report.sites):
        parts.append((count(graphs, "graph"),))
    if len(versions := {found for site in report.sites if (found := site.doxygen[1])}) == 1:
        parts.append(("Doxygen ", version(versions.pop())))
    return joined(parts, " · ")
