"""Takes one site from its files to its part of the report."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.source import SourceChange
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.focus import Focus
from docdiff.comparing.graphs.pairs import diff_pairs
from docdiff.comparing.judge import Policy
from docdiff.comparing.matching.graphs import Pair, pair_graphs
from docdiff.comparing.matching.pages import pair_pages
from docdiff.comparing.matching.renames import match_entities
from docdiff.comparing.site import SiteOutcome, compare_site
from docdiff.generators.editions import preview_of
from docdiff.generators.sites import doxygen_versions
from docdiff.inventory.contents import Contents, Request, UnitReader
from docdiff.inventory.fragment import PageHead
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.opening import first_pages, list_changes, open_inventories
from docdiff.inventory.units import GraphUnit
from docdiff.model.change import GraphChange
from docdiff.model.report import Site
from docdiff.model.sides import Sides
from docdiff.model.statements.site import SiteMoved
from docdiff.pipeline.scopes import SiteFiles
from docdiff.settings import Settings


class ListedSite(Struct, frozen=True):
    """What differs in a site, before any file is read."""

    scope: SiteFiles
    contents: Sides[Contents]

    def graph_requests(self) -> list[GraphUnit]:
        """Return the changed graphs with both sides of each together, since git stores one as a delta of the other."""
        units = (side.catalog.graphs[name] for side in self.contents for name in side.changed_graphs)
        return sorted((unit for unit in units if unit.readable), key=lambda unit: unit.name)

    def page_requests(self) -> list[Request[PageHead]]:
        pages = sorted(
            ((page, side) for side in self.contents for page in first_pages(side)), key=lambda each: each[0].link
        )
        return [side.head_request(page) for page, side in pages]

    def page_paths(self) -> Iterator[str]:
        return (path for side in self.contents for path in side.catalog.pages)


class ComparedSite(Struct, frozen=True):
    listed: ListedSite
    outcome: SiteOutcome
    summary: Site

    @property
    def scope(self) -> SiteFiles:
        return self.listed.scope

    @property
    def has_pages(self) -> bool:
        """Tell whether it is a site of some generator, and not just a folder with graphs."""
        return self.scope.generator.name is not None or self.summary.text_only

    def graph_paths(self) -> Iterator[str]:
        for side in self.listed.contents:
            for name, unit in side.catalog.graphs.items():
                if side.outlines.get(name) is not None or unit.meaning.generated:
                    yield from unit.paths


def list_site(scope: SiteFiles, reader: UnitReader, complete: bool) -> ListedSite:
    generator = scope.generator
    catalogs = Sides(
        generator.units(scope.before_root, scope.before, complete), generator.units(scope.root, scope.after, complete)
    )
    return ListedSite(scope, list_changes(generator, catalogs, scope.changed, reader))


def run_site(
    listed: ListedSite,
    settings: Settings,
    policy: Policy,
    source: SourceChange | None,
    paired_by_user: bool,
    focus: Focus,
) -> ComparedSite:
    """Match and compare one site. `source` holds the commits that its builds were made from, if those are at hand."""
    scope = listed.scope
    entities, functions = match_entities(open_inventories(scope.generator, listed.contents))
    pairs = _as_given(entities.builds) if paired_by_user else pair_graphs(entities)
    diffs = diff_pairs(pairs, entities, scope.root, settings.layout_threshold)
    reads_pages = settings.pages and any(build.has_pages for build in entities.builds)
    site = SiteComparison(entities, functions, diffs, pair_pages(entities), reads_pages, focus)
    if paired_by_user and not entities.builds.before.graphs:
        outcome = SiteOutcome((), diffs)
    else:
        outcome = compare_site(site, policy, source, scope.may_be_whole)
    moved = [SiteMoved(scope.before_root, scope.root, len(entities.builds.before.catalog.pages))] * scope.moved
    outcome = replace(
        outcome,
        statements=[replace(each, sites=(scope.root,)) for each in (*outcome.statements, *moved)],
        members=[replace(each, sites=(scope.root,)) for each in outcome.members],
    )
    return ComparedSite(listed, outcome, _summary(site, outcome, source))


def _as_given(builds: Sides[Inventory]) -> list[Pair]:
    pair = builds.map(lambda build: next(iter(build.graphs.values()), None))
    return [pair] if any(pair) else []


def _summary(site: SiteComparison, outcome: SiteOutcome, source: SourceChange | None) -> Site:
    (before, after), (old, new) = site.builds, site.versions
    name, compared = site.generator.name, source.source.compared if source and outcome.evidence == "source" else None
    return Site(
        site.root,
        before.catalog.root if before.catalog.root != site.root else None,
        _graph_count(site) if after.complete else None,
        doxygen_versions(name, (old, new)),
        (site.graphviz_versions.before, site.graphviz_versions.after),
        links_checked=after.complete and after.has_pages,
        pages_known=before.has_pages or after.has_pages,
        unexplained=_count_unexplained(outcome),
        coverage=outcome.coverage,
        pages_read=site.reads_pages,
        preview=preview_of(site.root) is not None,
        text_only=name is None and after.has_pages,
        generator=name,
        generator_versions=(old, new),
        evidence=outcome.evidence if outcome.coverage else None,
        source_commits=(compared.before_commit or "", compared.after_commit or "") if compared else None,
        code_is_same=outcome.code_is_same,
    )


def _graph_count(site: SiteComparison) -> int:
    """Count the graphs. Unchanged files are not read, so a possible graph counts when another file says it is one."""
    after = site.builds.after
    return sum(
        unit.meaning.kind != "legend"
        and (name in after.graphs or unit.meaning.generated or len(unit.blobs) > 1 or name in after.catalog.main_pages)
        for name, unit in after.catalog.graphs.items()
    ) + sum(diff.after is None for diff in site.diffs)


def _count_unexplained(outcome: SiteOutcome) -> int:
    """Count the changes of structure that cannot be put as a relation, for want of a name or of edges."""
    cited = {path for each in outcome.statements for path in each.graphs} if outcome.coverage else set()
    changes = (diff.change for diff in outcome.diffs)
    return sum(_hides_a_relation(change) and (change.edges_known or change.path not in cited) for change in changes)


def _hides_a_relation(change: GraphChange) -> bool:
    if change.status != "structural" or change.kind in ("call", "caller", "directory", "plain", "legend"):
        return False
    nameless = any(None in (edge.tail, edge.head) for edge in change.edges_added + change.edges_removed)
    return nameless or not change.edges_known or change.kind == "group"
