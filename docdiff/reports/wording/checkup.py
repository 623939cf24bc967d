"""The check of one build, in words."""

from collections.abc import Iterator, Sequence

from docdiff.generators.sites import generator_versions
from docdiff.model.checkup import Checkup, SiteFigures, Undescribed
from docdiff.model.report import Report
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.trends import figures_in_words, heaviest_lines
from docdiff.reports.wording.view import Item, Line, Name, Section, by, count, joined, listed, prose, rest, version

_LEFTOVERS_NAMED = 3


def checkup_notes(checkup: Checkup) -> Iterator[Item]:
    with_members = (site for site in checkup.sites if site.public_members)
    for same in by(with_members, lambda site: (site.described_members, site.public_members)).values():
        roots = [Name(f"{site.root}/") for site in same]
        where: Line = (" in ", *listed(roots)) if len(checkup.sites) > 1 else ()
        yield Item("note", (*_described(same[0]), *where, "."), rest(roots))
    with_includes = by(checkup.sites, lambda site: site.include_figures)
    for figures, same in with_includes.items():
        where = (" in ", *listed([Name(f"{site.root}/") for site in same])) if len(checkup.sites) > 1 else ()
        if figures:
            yield Item("note", ("Includes", *where, f": {figures_in_words(figures)}"))
        if figures and (heaviest := heaviest_lines(figures)):
            names = listed([Name(each.name) for each in figures.heaviest], len(heaviest))
            yield Item("note", ("The heaviest headers", *where, ": ", *names, "."), heaviest)
    if leftovers := checkup.leftovers:
        opening = f"{count(len(leftovers), 'file is', 'files are')} left over from earlier builds: "
        names = listed([Name(path) for path in leftovers], _LEFTOVERS_NAMED)
        yield Item("note", (opening, *names, ". For the list, add ", Name("--leftovers"), "."))


def _described(site: SiteFigures) -> Line:
    described, members = site.described_members or 0, site.public_members or 1
    # Rounded down, so that only all of them are 100%.
    return (f"{described:,} of {count(members, 'public member')} ({100 * described // members}%) have a description",)


def undescribed_section(checkup: Checkup, names: Names) -> Section:
    """Return what lacks a description. What several versions of a site share is said once."""
    groups = by(checkup.undescribed, lambda each: (each.name, each.itself, each.members, each.public_members))
    lacking = [same[0] for same in groups.values()]
    numbers = {"class": sum(each.itself for each in lacking), "member": sum(len(each.members) for each in lacking)}
    counts = " and ".join(count(number, f"public {noun}") for noun, number in numbers.items() if number)
    has_versions = sum(site.public_members is not None for site in checkup.sites) > 1
    items = [_undescribed(same, names, has_versions) for same in groups.values()]
    return Section(f"{counts} without a description", items, only_in_full=True)


def _undescribed(same: Sequence[Undescribed], names: Names, with_sites: bool) -> Item:
    first = same[0]
    share = f"{len(first.members):,} of {count(first.public_members, 'member')}"
    what = " and ".join([*["the class itself"] * first.itself, *[share] * bool(first.members)])
    where = (" in ", *listed([Name(f"{each.site}/") for each in same])) if with_sites else ()
    line = (names.of(first.name, first.page), *where, f": {what}.")
    return Item("note", line, [(Name(member),) for member in first.members])


def checkup_footer(report: Report, sites: Sequence[SiteFigures]) -> Line:
    parts: list[Line] = [(count(len(sites), "site"),)] if len(sites) > 1 else []
    parts.append((f"{count(sum(site.page_count for site in sites), 'page')} checked",))
    if graphs := sum(site.graph_count or 0 for site in report.sites):
        parts.append((count(graphs, "graph"),))
    tools = {(name, number) for name, (_, number) in map(generator_versions, report.sites) if name and number}
    parts += [(prose(name), " ", version(number)) for name, number in tools if len(tools) == 1]
    return joined(parts, " · ")
