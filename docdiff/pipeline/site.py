"""One scope from its files to its changes and findings. Each step makes a new value of the one before."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from msgspec import Struct

from docdiff.diffing.pair_diff import PairDiff
from docdiff.explain.comparison import SiteComparison, site_comparison
from docdiff.explain.site import Explanation, count_unexplained, explain_site
from docdiff.generators.catalog import Catalog, GraphFiles, make_catalog
from docdiff.generators.editions import preview_of
from docdiff.generators.sites import generator_of
from docdiff.identity.build import Build
from docdiff.identity.identify import identify
from docdiff.identity.pairing import Pair, pair_graphs
from docdiff.identity.settle import Changed, list_changes, settle
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.report import Site
from docdiff.model.sides import Sides
from docdiff.model.statements import Statement
from docdiff.pipeline.outliner import SourceOutliner
from docdiff.pipeline.scopes import Scope
from docdiff.pipeline.tasks import Reading
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob


class ListedSite(Struct, frozen=True):
    """What differs in a scope, before any file is read."""

    scope: Scope
    changes: Sides[Changed]

    def graph_requests(self) -> list[GraphFiles]:
        """Both sides of a file lie next to each other, since git stores one as a delta of the other."""
        return sorted((files for side in self.changes for files in side.graph_files), key=lambda files: files.name)

    def page_requests(self) -> list[tuple[Reading, Blob]]:
        requests = ((page, side.contents.page_reading) for side in self.changes for page in side.page_files)
        return [(reading, page.blob) for page, reading in sorted(requests, key=lambda request: request[0].stem)]

    def page_paths(self) -> Iterator[str]:
        return _page_paths(side.contents.catalog for side in self.changes)


class ComparedSite(Struct, frozen=True):
    scope: Scope
    comparison: SiteComparison
    statements: Sequence[Statement]
    summary: Site
    members: Sequence[MemberChange] = ()
    pages: Sequence[PageChange] = ()

    @property
    def diffs(self) -> Sequence[PairDiff]:
        return self.comparison.diffs

    @property
    def documents_code(self) -> bool:
        return self.comparison.builds.after.generator.documents_code

    def graph_paths(self) -> Iterator[str]:
        for build in self.comparison.builds:
            for name, files in build.catalog.graphs.items():
                if name in build.graphs or files.meaning.generated:
                    yield from files.paths

    def page_paths(self) -> Iterator[str]:
        return _page_paths(build.catalog for build in self.comparison.builds)


def _page_paths(catalogs: Iterable[Catalog]) -> Iterator[str]:
    return (page.path for each in catalogs if each.generator.documents_code for page in each.pages.values())


def list_site(scope: Scope, outliner: SourceOutliner, complete: bool) -> ListedSite:
    generator = generator_of([*scope.before, *scope.after])
    catalogs = Sides(scope.before, scope.after).map(lambda files: make_catalog(files, generator, complete))
    return ListedSite(scope, list_changes(catalogs, scope.changed, outliner))


def compare_site(listed: ListedSite, settings: Settings, paired_by_user: bool) -> ComparedSite:
    scope = listed.scope
    entities, functions = identify(settle(listed.changes))
    pairs = _as_given(entities.builds) if paired_by_user else pair_graphs(entities)
    diffs = []
    if pairs:
        from docdiff.diffing.pairs import diff_pairs

        diffs = diff_pairs(pairs, entities, scope.root, settings.layout_threshold)
    site = site_comparison(Sides(scope.before_root, scope.root), entities, functions, diffs)
    before = site.builds.before
    explainable = before.generator.documents_code and not (paired_by_user and not before.graphs)
    explanation = (
        explain_site(site, moved=scope.moved, with_pages=settings.pages) if explainable else Explanation((), site)
    )
    compared = ComparedSite(scope, explanation.site, explanation.statements, _summary(explanation))
    return _with_pages(compared, settings) if settings.pages else compared


def _with_pages(site: ComparedSite, settings: Settings) -> ComparedSite:
    builds, root = site.comparison.builds, site.scope.root
    if builds.after.generator.page_format is None or not any(build.has_pages for build in builds):
        return site
    from docdiff.explain.content.outcome import doubted_if_broken, join_statements, with_relations
    from docdiff.pipeline.page_shelf import PageShelf
    from docdiff.pipeline.pages import compare_pages, privacy_test

    matches = site.comparison.entities.matching.matches
    shelf = PageShelf(
        builds.after.generator.page_format,
        builds.after.contents.outliner,
        builds.map(lambda build: build.catalog.pages),
        builds.map(lambda build: frozenset(build.changed_pages)),
        builds.map(lambda build: build.pages),
        {old.name: new.name for old, new in matches if old.name != new.name and old.role in ("class", "namespace")},
        builds.after.complete,
    )
    is_private = privacy_test(settings.private_scopes)
    outcome = doubted_if_broken(compare_pages(shelf, root, is_private), site.statements)
    statements = join_statements(site.statements, outcome, root, is_private)
    summary = msgspec.structs.replace(site.summary, pages_read=True)
    return ComparedSite(
        site.scope, site.comparison, statements, summary, outcome.members, with_relations(outcome.pages, statements)
    )


def _as_given(builds: Sides[Build]) -> list[Pair]:
    pair = builds.map(lambda build: next(iter(build.graphs.values()), None))
    return [pair] if any(pair) else []


def _summary(explanation: Explanation) -> Site:
    site = explanation.site
    before, after = site.builds
    return Site(
        site.root,
        site.roots.before if site.roots.before != site.root else None,
        _graph_count(site) if after.complete else None,
        (site.generator_versions.before, site.generator_versions.after),
        (site.graphviz_versions.before, site.graphviz_versions.after),
        links_checked=after.complete and after.has_pages,
        preview=preview_of(site.root) is not None,
        pages_known=before.has_pages or after.has_pages,
        unexplained=count_unexplained(explanation),
        coverage=explanation.coverage,
    )


def _graph_count(site: SiteComparison) -> int:
    """Unchanged files are not read, so those that only might be graphs count when another file says so."""
    after = site.builds.after
    return sum(
        files.meaning.kind != "legend"
        and (name in after.graphs or files.meaning.generated or len(files.blobs) > 1 or name in after.catalog.pages)
        for name, files in after.catalog.graphs.items()
    ) + sum(diff.after is None for diff in site.diffs)
