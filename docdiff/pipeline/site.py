"""One scope from its files to its changes and findings."""

from collections.abc import Iterator

from docdiff.diffing.pair_diff import PairDiff, PairDiffer
from docdiff.explain.comparison import SiteComparison
from docdiff.explain.site import explain_site, is_unexplained
from docdiff.generators.doxygen.names import is_doxygen_graph, is_short, is_twin
from docdiff.identity.build import Build
from docdiff.identity.entity_map import EntityMap
from docdiff.identity.functions import compare_functions
from docdiff.identity.pairing import Pair, pair_graphs
from docdiff.model.change import QUIET
from docdiff.model.finding import Finding
from docdiff.model.report import Site
from docdiff.pipeline.outliner import SourceOutliner
from docdiff.pipeline.scopes import Scope
from docdiff.readers.catalog import GraphFiles, PageFile, make_catalog
from docdiff.settings import Settings


class ComparedSite:
    def __init__(self, scope: Scope, outliner: SourceOutliner, complete: bool) -> None:
        self.scope = scope
        catalogs = make_catalog(scope.before, complete), make_catalog(scope.after, complete)
        self.is_doxygen = any(catalog.is_doxygen for catalog in catalogs)
        for catalog in catalogs:
            catalog.is_doxygen = self.is_doxygen
        self._builds = before, after = [
            Build(catalog, scope.changed, outliner, is_after=bool(side), complete=complete)
            for side, catalog in enumerate(catalogs)
        ]
        # A graph of which only one side has a changed file, such as a new twin, has changed on both.
        names = [*before.changed_graphs, *after.changed_graphs]
        for build in self._builds:
            build.changed_graphs = [name for name in dict.fromkeys(names) if name in build.catalog.graphs]
        self._first_pages = [build.page_requests() for build in self._builds]
        self.diffs: list[PairDiff] = []
        self.findings: list[Finding] = []
        self.summary = Site(scope.root)

    def graph_requests(self) -> list[GraphFiles]:
        """Both sides of a file lie next to each other, since git stores one as a delta of the other."""
        graphs = (build.catalog.graphs[name] for build in self._builds for name in build.changed_graphs)
        return sorted((files for files in graphs if files.readable), key=lambda files: files.name)

    def page_requests(self) -> list[tuple[PageFile, bool]]:
        requests = ((page, with_maps) for pages, with_maps in self._first_pages for page in pages)
        return sorted(requests, key=lambda request: request[0].stem)

    def compare(self, settings: Settings, paired_by_user: bool) -> None:
        before, after = self._builds
        for build, (pages, _) in zip(self._builds, self._first_pages, strict=True):
            build.read_pages(page.stem for page in pages)
            build.read_graphs(build.changed_graphs, changed=True)
        renumbered = self._is_renumbered()
        for build in self._builds if renumbered else ():
            build.settle_numbered_graphs()
        after.distrust_embeds_if_implausible()
        if after.has_pages and after.complete and not after.checks_embeds:
            before.stop_checking_embeds()
        for build, other in ((before, after), (after, before)):
            build.note_graphs_shown_only_here(other)
            build.tell_class_graphs_apart()

        entities = EntityMap(before, after, renumbered)
        functions = compare_functions(entities)
        pairs = self._as_given() if paired_by_user else pair_graphs(entities)
        differ = PairDiffer(entities, self.scope.root, settings.layout_threshold)
        self.diffs = differ.diff_all(pairs)
        # A patch may hold an unzoomed copy alone. Unless that differs in substance, its graph simply did not change.
        self.diffs = [d for d in self.diffs if d.change.status not in QUIET or not is_twin(d.sides[0].files.name)]
        site = SiteComparison(self.scope.root, entities, functions, self.diffs)
        if self.is_doxygen and not (paired_by_user and not before.graphs):
            self.findings = explain_site(site, self.scope.before_root, self.scope.moved)
        self.summary = Site(
            self.scope.root,
            self.scope.before_root if self.scope.before_root != self.scope.root else None,
            self._graph_count() if after.complete else None,
            site.doxygen,
            site.graphviz,
            links_checked=after.complete and after.has_pages,
            pages_known=before.has_pages or after.has_pages,
            unexplained=sum(is_unexplained(diff.change) for diff in self.diffs),
        )

    def graph_paths(self) -> Iterator[str]:
        for build in self._builds:
            for name, files in build.catalog.graphs.items():
                if name in build.graphs or is_doxygen_graph(name):
                    yield from files.paths

    def page_paths(self) -> Iterator[str]:
        return (page.path for build in self._builds if self.is_doxygen for page in build.catalog.pages.values())

    def _graph_count(self) -> int:
        """Unchanged files are not read, so those that only might be graphs count when a map or checksum says so."""
        after = self._builds[1]
        return sum(
            name != "graph_legend" or name in after.graphs
            for name, files in after.catalog.graphs.items()
            if name in after.graphs or is_doxygen_graph(name) or len(files.blobs) > 1
        ) + sum(diff.after is None for diff in self.diffs)

    def _as_given(self) -> list[Pair]:
        old, new = (next(iter(build.graphs.values()), None) for build in self._builds)
        return [(old, new)] if old or new else []

    def _is_renumbered(self) -> bool:
        """Whether SHORT_NAMES has given some number to something else."""
        before, after = (
            {stem: page and page.title for stem, page in build.pages.items() if is_short(stem) and stem in changed}
            | {f"{name}.": graph.title for name, graph in build.graphs.items() if is_short(name) and "_" not in name}
            for build, changed in ((build, set(build.changed_pages)) for build in self._builds)
        )
        return before != after
