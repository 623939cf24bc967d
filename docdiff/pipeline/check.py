"""Checks one build, and reports all its faults, old ones included."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from docdiff.formats.links import scan_links
from docdiff.formats.svg import svg_damage
from docdiff.formats.table import SVG
from docdiff.gates.decide import evaluate_gates
from docdiff.generators.editions import preview_of
from docdiff.generators.publishing import Build, outdated_files
from docdiff.generators.sites import doxygen_versions
from docdiff.inventory.contents import Request
from docdiff.inventory.units import Outdated
from docdiff.model.checkup import Checkup, SiteFigures, Undescribed
from docdiff.model.errors import InputError
from docdiff.model.report import Report, Site
from docdiff.model.sides import Sides
from docdiff.model.statements import listing_order, publish
from docdiff.model.statements.publishing import DamagedFile
from docdiff.pipeline.include_graph import read_include_graph
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.policy import privacy_test
from docdiff.pipeline.publishing import as_served, unread_pages
from docdiff.pipeline.scopes import SiteFiles, path_filter
from docdiff.pipeline.survey import survey_change
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.descriptions import PageFacts, ReadFacts, find_descriptions
from docdiff.publishing.faults import Faults, new_faults
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.leftovers import Leftovers, Walk, find_leftovers, scan_words
from docdiff.publishing.tree import Tree
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, Source

GATES = ("broken-site", "broken-build")
"""Those that need no second build."""


class _CheckedSite(Struct, frozen=True):
    summary: Site
    figures: SiteFigures
    graphs: Sequence[str] = ()
    """The SVGs, whose nodes are links too."""
    damaged: Sequence[DamagedFile] = ()
    undescribed: Sequence[Undescribed] = ()


def check_source(source: Source, settings: Settings, session: Session) -> Report:
    """Report the faults of one build. In `source`, every file is new."""
    settings = as_served(source, settings)
    wanted, reader = path_filter(settings), SourceOutliner(source, session)
    survey = survey_change(source, replace(settings, baseline="none", pages=True), wanted, reader)
    scopes = [scope for scope in survey.scopes if scope.generator.name]
    hosting = Hosting(source, settings)
    for scope in scopes:
        _begin_reading(scope, reader)
    outdated = outdated_files((Build(scope.generator, scope.root, scope.after) for scope in scopes), reader)
    leftovers = _leftovers(hosting, outdated, reader, session)
    sites = [
        *(_check_site(scope, outdated.files, leftovers, settings, reader) for scope in scopes),
        *(_text_site(scope) for scope in survey.scopes if not (scope.is_flat or scope.generator.name)),
    ]
    if not any(site.figures.page_count for site in sites):
        raise InputError(f"{source.compared.after} holds no pages{' that the globs let in' * _has_globs(settings)}.")
    graphs = frozenset(path for site in sites for path in site.graphs)
    faults = new_faults(PublishedChange(hosting, reader, wanted, Sides(frozenset(), leftovers.unvisited), {}, graphs))
    report = _report(source, settings, sites, faults, leftovers)
    gates = tuple(gate for gate in settings.fail_on if gate in GATES)
    return replace(report, gates=evaluate_gates(report, replace(settings, fail_on=gates)))


def _report(
    source: Source, settings: Settings, sites: Sequence[_CheckedSite], faults: Faults, leftovers: Leftovers
) -> Report:
    wanted = path_filter(settings)
    statements = [*faults.statements, *(each for site in sites for each in site.damaged if wanted(each.path))]
    return Report(
        schema_version=1,
        verdict="faults" if statements else "sound" if faults.is_complete else "incomplete",
        compared=source.compared,
        site_url=settings.site_url,
        site_folder=settings.site_folder or "",
        holds="code_site" if any(site.summary.generator for site in sites) else "site",
        sites=tuple(site.summary for site in sites),
        publishing_checked=faults.is_complete,
        unchecked_links=faults.unchecked_links,
        findings=tuple(sorted(map(publish, statements), key=listing_order)),
        pages=tuple(unread_pages(faults)),
        checkup=_checkup(sites, leftovers, wanted),
    )


def _checkup(sites: Sequence[_CheckedSite], leftovers: Leftovers, wanted: Callable[[str], bool]) -> Checkup:
    lacking = (each for site in sites for each in site.undescribed if wanted(each.page))
    return Checkup(
        tuple(site.figures for site in sites),
        tuple(sorted(filter(wanted, leftovers.removable))),
        tuple(sorted(lacking, key=lambda each: (-each.total, each.name, each.site))),
    )


def _has_globs(settings: Settings) -> bool:
    return bool(settings.include or settings.exclude)


def _leftovers(hosting: Hosting, outdated: Outdated, reader: SourceOutliner, session: Session) -> Leftovers:
    """Return the leftovers. If the input is one folder of a branch, the pages around it may lead into it."""
    if not outdated.files or not (around := hosting.surroundings) or not around.folder:
        return find_leftovers(Walk(hosting.trees.after, hosting, reader), hosting.source.after.files(""), outdated)
    whole, start = around.whole, f"{around.folder}/"
    walk = Walk(Tree(whole.after), hosting, SourceOutliner(whole, session))
    outer = Outdated(*(frozenset(start + path for path in paths) for paths in astuple(outdated)))
    found = astuple(find_leftovers(walk, whole.after.files(""), outer))
    return Leftovers(*(frozenset(p.removeprefix(start) for p in paths if p.startswith(start)) for paths in found))


def _fact_requests(scope: SiteFiles) -> dict[str, Request[PageFacts]]:
    pages = scope.generator.units(scope.root, scope.after, True).pages
    return {path: (ReadFacts(scope.generator, page), page.blob) for path, page in pages.items()}


def _begin_reading(scope: SiteFiles, reader: SourceOutliner) -> None:
    requests = _fact_requests(scope).values()
    reader.begin_files((reading, blob) for facts, blob in requests for reading in (scan_links, scan_words, facts))


def _check_site(
    scope: SiteFiles, outdated: frozenset[str], leftovers: Leftovers, settings: Settings, reader: SourceOutliner
) -> _CheckedSite:
    """Return the figures of the newest build, and the damage in all that a visitor gets to."""
    generator = scope.generator
    live = {path: blob for path, blob in scope.after.items() if path not in leftovers.unvisited}
    catalog = generator.units(scope.root, live, True)
    pages = {path: request for path, request in _fact_requests(scope).items() if path in live}
    facts = dict(zip(pages, reader.read_each(list(pages.values())), strict=True))
    graphs = [files for files in catalog.graphs.values() if files.meaning.generated and files.meaning.kind != "legend"]
    drawn = {path: live[path] for files in graphs for path in files.paths if path.endswith(SVG)}
    current = {path: each for path, each in facts.items() if path not in outdated}
    descriptions = find_descriptions(scope.root, current, privacy_test(settings.private_scopes))
    versions = (facts[path].version for path in sorted(current, key=lambda path: "index." not in path))
    version = next(filter(None, versions), None)
    summary = Site(
        scope.root,
        graph_count=len(graphs),
        doxygen=doxygen_versions(generator.name, (None, version)),
        generator=generator.name,
        generator_versions=(None, version),
        links_checked=True,
        pages_known=True,
        pages_read=True,
        preview=preview_of(scope.root) is not None,
    )
    includes = read_include_graph(generator, scope.root, {p: live[p] for p in live.keys() - outdated}, reader)
    figures = SiteFigures(
        scope.root,
        len(pages),
        len(leftovers.removable & scope.after.keys()),
        descriptions.members,
        descriptions.described,
        includes.figures if includes else None,
    )
    return _CheckedSite(summary, figures, list(drawn), list(_damaged(facts, drawn, reader)), descriptions.lacking)


def _damaged(facts: Mapping[str, PageFacts], svgs: Mapping[str, Blob], reader: SourceOutliner) -> Iterator[DamagedFile]:
    for path, each in facts.items():
        if each.damage:
            yield DamagedFile(path=path, reason=each.damage)
    reader.begin_files((reading, blob) for blob in svgs.values() for reading in (scan_links, svg_damage))
    reasons = reader.read(svg_damage, list(svgs.values()))
    yield from (DamagedFile(path=path, reason=reason) for path, reason in zip(svgs, reasons, strict=True) if reason)


def _text_site(scope: SiteFiles) -> _CheckedSite:
    preview = preview_of(scope.root) is not None
    summary = Site(
        scope.root,
        graph_count=0,
        links_checked=True,
        pages_known=True,
        pages_read=True,
        preview=preview,
        text_only=True,
    )
    return _CheckedSite(summary, SiteFigures(scope.root, len(scope.after)))
