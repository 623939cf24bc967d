"""Finds the few deploys at which the pages and graphs that show some names say something new about them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.table import is_page
from docdiff.generators.editions import preview_of
from docdiff.history.log.query import Query
from docdiff.inventory.generator import Generator
from docdiff.inventory.sought import DAMAGED, Gist
from docdiff.inventory.units import Catalog, GraphUnit, PageUnit
from docdiff.model.graph import INCOMING, Graph, Outline
from docdiff.pipeline.baselines import nearest
from docdiff.pipeline.outliner import Progress, Session, SourceOutliner
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.scopes import path_filter
from docdiff.pipeline.survey import survey_change
from docdiff.settings import Settings
from docdiff.sources.history.branch_history import BranchHistory
from docdiff.sources.snapshot import Blob, FileContent, Source

_DEPLOYS_AT_ONCE = 100
"""Their pages are read together, and then forgotten."""


class Lead(Struct, frozen=True):
    """A deploy that is worth a closer look."""

    index: int
    pages: frozenset[str]
    """The paths of the pages that show the names before it or after it."""
    previous: int | None
    """The last deploy before it that changed a page."""
    restores: int | None
    """The last deploy before it that took pages away, if this one brings some of those back."""
    rewrites: int | None
    """The earliest of the deploys that had last written those of the pages that this one edits."""


class _ReadGist(Struct, frozen=True, gc=False):
    generator: Generator
    page: PageUnit
    query: Query

    def __call__(self, content: FileContent) -> Gist | None:
        if not isinstance(content, bytes):
            return DAMAGED
        return self.generator.gist(self.page, content, self.query) if self.query.may_be_in(content) else None


class _ReadIndex(Struct, frozen=True, gc=False):
    generator: Generator
    page: PageUnit

    def __call__(self, content: FileContent) -> frozenset[str]:
        return self.generator.read(self.page, content, frozenset()).indexed


class _Written(Struct, frozen=True):
    """The files that one deploy wrote to one site."""

    generator: Generator
    catalog: Catalog
    pages: Sequence[PageUnit]
    """Those that may show the names."""
    is_new: bool


class Screen:
    """Reads each version of each page once, and keeps only the gist of those that show the names."""

    def __init__(self, history: BranchHistory, query: Query, settings: Settings, workers: Workers) -> None:
        self._history, self._query, self._workers = history, query, workers
        self._settings, self._wanted = replace(settings, baseline="none"), path_filter(settings)
        self._sites: dict[str, Generator] = {}
        self._folders: set[str] = set()
        """Those that hold pages of a site whose members are read."""
        self._gists: dict[str, Gist] = {}
        self._neighbours: dict[str, Hashable] = {}
        self.unread: set[Blob] = set()
        self.last_with_site: int | None = None
        """The last deploy that wrote a page of a site whose members are read."""

    def leads(self, start: int, stop: int, progress: Progress | None = None) -> Iterator[Lead]:
        """Yield those among the deploys from `start` up to `stop`. All that the first of them holds counts as new."""
        previous: int | None = None
        last_loss: int | None = None
        lost: set[str] = set()
        written_at: dict[str, int] = {}
        for index, (step, sites, reader) in enumerate(self._deploys(start, stop), start):
            pages = {path: sides for path, sides in step.changed.items() if is_page(path) or path in self._gists}
            shown = frozenset(self._gists)
            if self._take_in(step, sites, reader):
                is_back = any(path in lost for path, (old, _) in pages.items() if not old)
                earlier = (written_at[path] for path in self._gists.keys() & pages.keys() if path in written_at)
                restores = last_loss if is_back else None
                yield Lead(index, shown.union(self._gists), previous, restores, min(earlier, default=None))
            if gone := {path for path, (_, new) in pages.items() if not new}:
                last_loss, lost = index, gone
            written_at |= dict.fromkeys(pages, index)
            previous = index if pages else previous
            self.last_with_site = index if any(site.catalog.pages for site in sites) else self.last_with_site
            if progress:
                progress(index + 1 - start, stop - start)

    def _deploys(self, start: int, stop: int) -> Iterator[tuple[Source, list[_Written], SourceOutliner]]:
        """Yield each deploy with the sites that it wrote. The workers read many deploys ahead."""
        for first in range(start, stop, _DEPLOYS_AT_ONCE):
            steps = self._history.steps(first, min(first + _DEPLOYS_AT_ONCE, stop), from_nothing=first == start)
            reader = SourceOutliner(steps[-1], Session(self._workers))
            written = [self._written(step, reader) for step in steps]
            reader.begin_files(request for sites in written for site in sites for request in self._requests(site))
            yield from ((step, sites, reader) for step, sites in zip(steps, written, strict=True))

    def _written(self, step: Source, reader: SourceOutliner) -> list[_Written]:
        files = {path: new for path, (_, new) in step.changed.items() if new and self._is_wanted(path)}
        # A survey takes as long as the rest of a deploy's screening. Another generator brings its own style sheets.
        known = set(self._sites)
        added = (path for path in files if not step.changed[path][0])
        if any(path.endswith(".css") or (is_page(path) and _folder(path) not in self._folders) for path in added):
            for scope in survey_change(step, self._settings, self._is_wanted, reader).scopes:
                if scope.generator.name:
                    self._sites[scope.root] = scope.generator
                    self._folders.update(map(_folder, scope.after))
        by_root: dict[str, dict[str, Blob]] = defaultdict(dict)
        for path, blob in files.items():
            if (root := nearest(_folder(path), self._sites)) is not None:
                by_root[root][path] = blob
        catalogs = ((self._sites[root], self._sites[root].units(root, own, False)) for root, own in by_root.items())
        return [
            _Written(
                generator,
                catalog,
                [page for page in catalog.pages.values() if self._may_show(generator, page)],
                catalog.root not in known,
            )
            for generator, catalog in catalogs
        ]

    def _may_show(self, generator: Generator, page: PageUnit) -> bool:
        """Tell by its address whether a page is worth reading. A listing is read only for its own file."""
        subject = generator.subject_at(page.link)
        if subject.role == "file" and subject.name and (page.is_listing or self._query.relations):
            return self._query.may_be_subject("file", subject.name)
        return subject.role not in ("index", "directory")

    def _is_wanted(self, path: str) -> bool:
        return self._wanted(path) and not preview_of(path)

    def _requests(self, site: _Written) -> list[tuple[_ReadGist, Blob]]:
        return [(_ReadGist(site.generator, page, self._query), page.blob) for page in site.pages]

    def _take_in(self, step: Source, sites: Sequence[_Written], reader: SourceOutliner) -> bool:
        """Note what a deploy says about the names, and tell whether that may be new."""
        # A page that only moves, or gets another number, says nothing new.
        said: Counter[tuple[str | None, bytes]] = Counter()
        for path in self._gists.keys() & step.changed.keys():
            said[nearest(_folder(path), self._sites), self._gists.pop(path).digest] -= 1
        for site in sites:
            for page, gist in zip(site.pages, reader.read_each(self._requests(site)), strict=True):
                if gist:
                    self._gists[page.path] = gist
                    said[site.catalog.root, gist.digest] += 1
                    self.unread.update([page.blob] * gist.is_damaged)
        gone = [path for path in self._neighbours.keys() & step.changed.keys() if not step.changed[path][1]]
        undrawn = [self._neighbours.pop(path) for path in gone]
        redrawn = [self._redraws(site, reader) for site in sites]
        relisted = [self._relists(site, step, reader) for site in sites]
        # A new version can lack what the one before it has.
        return (bool(self._gists) and any(site.is_new for site in sites)) or any(
            (*said.values(), *undrawn, *redrawn, *relisted)
        )

    def _redraws(self, site: _Written, reader: SourceOutliner) -> bool:
        """Tell whether a graph of an entity that is sought now gives it other neighbours."""
        names = {name for gist in self._gists.values() for name in gist.embeds}
        names.update(
            n for gist in self._gists.values() for link in gist.subjects for n in site.generator.graphs_about(link)
        )
        drawn: Mapping[str, GraphUnit] = site.catalog.graphs
        own = [drawn[name] for name in sorted(names & drawn.keys())]
        units = [unit for unit in own if unit.readable and self._may_matter(unit)]
        found = {unit.path: self._neighbours_in(each) for unit, each in zip(units, reader.graphs(units), strict=True)}
        is_new = any(self._neighbours.get(path, frozenset()) != each for path, each in found.items())
        self._neighbours |= found
        return is_new

    def _may_matter(self, graph: GraphUnit) -> bool:
        """Tell whether a change may be part of a name's life. A class's bases are, and a file's includes are not."""
        kind = graph.meaning.kind
        return kind not in INCOMING if self._query.relations else kind in (None, "inheritance", "class")

    def _neighbours_in(self, outline: Outline) -> Hashable:
        if not isinstance(outline, Graph):
            return outline or frozenset()
        if not (outline.edges_known and outline.labelled):
            return frozenset(node.href for node in outline.nodes)
        ends = (
            (outline.nodes[edge.head].label or "", edge.style) for edge in outline.edges if edge.tail == outline.root
        )
        return frozenset(end for end in ends if not self._query.relations or self._query.may_be_target(end[0]))

    def _relists(self, site: _Written, step: Source, reader: SourceOutliner) -> bool:
        """Tell whether a page that shows the names left an index or came back, as one does that is left over."""
        generator, catalog = site.generator, site.catalog
        differing: set[str] = set()
        for page in (page for role in ("class", "file") for page in generator.indexes(catalog, role) or ()):
            if self._gists and (old := step.changed[page.path][0]):
                before, after = reader.read(_ReadIndex(generator, replace(page, blob="")), [old, page.blob])
                differing |= before ^ after
        shown = generator.units(catalog.root, dict.fromkeys(self._gists, ""), False).pages if differing else {}
        return any(page.link in differing for page in shown.values())


def _folder(path: str) -> str:
    return path.rpartition("/")[0]
