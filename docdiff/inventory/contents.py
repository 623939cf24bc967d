"""The units of one build that have been read. Each is read when it is first asked for, and only once."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct

from docdiff.inventory.fragment import Fragment, PageHead
from docdiff.inventory.units import Catalog, GraphUnit, PageUnit
from docdiff.model.graph import Outline, Unread
from docdiff.model.limits import MAX_PAGE_MEMBERS
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")
Request = tuple[Callable[[FileContent], T], Blob]
_IMAGE_ONLY = Unread("unknown", "the input holds neither its SVG nor an image map")


class UnitReader(FileReader, Protocol):
    def graphs(self, graphs: Sequence[GraphUnit]) -> list[Outline]:
        """Return the outline of each graph, from the file that shows the most of it."""


class PageParser(Protocol):
    """Both methods are pure, and run in the workers."""

    @property
    def reads_inherited(self) -> bool: ...

    def glance(self, page: PageUnit, content: FileContent) -> PageHead: ...

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment: ...


class _Glance(Struct, frozen=True, gc=False):
    parser: PageParser
    page: PageUnit

    def __call__(self, content: FileContent) -> PageHead:
        return self.parser.glance(self.page, content)


class _Read(Struct, frozen=True, gc=False):
    parser: PageParser
    page: PageUnit
    inherited: frozenset[str]

    def __call__(self, content: FileContent) -> Fragment:
        page = self.parser.read(self.page, content, self.inherited)
        if len(page.members) + sum(1 + len(inner.members) for _, inner in page.inner) > MAX_PAGE_MEMBERS:
            return Fragment(damage=f"the page has more than {MAX_PAGE_MEMBERS:,} members")
        return page


class Contents:
    """Knows which units of a build changed, and keeps what was read of them and of others."""

    def __init__(
        self,
        catalog: Catalog,
        changed_pages: Sequence[PageUnit],
        changed_graphs: Sequence[str],
        parser: PageParser,
        reader: UnitReader,
    ) -> None:
        self.catalog = catalog
        self.changed_pages = changed_pages
        self.changed_graphs = changed_graphs
        self.reader = reader
        self._parser = parser
        self.heads: dict[PageUnit, PageHead] = {}
        self.outlines: dict[str, Outline] = {}
        self.embedded_in: dict[str, PageUnit] = {}
        """For each picture, a page that shows it."""
        self.hosts: dict[str, PageUnit] = {}
        """For the link of each entity without a page of its own, the page that describes it."""
        self.fresh_pages: list[PageUnit] = []
        self.fresh_graphs: list[str] = []
        """Those that were read, and that the inventory has yet to take in."""

    def head_request(self, page: PageUnit) -> Request[PageHead]:
        return _Glance(self._parser, page), page.blob

    def fragment_request(self, page: PageUnit, inherited: frozenset[str] = frozenset()) -> Request[Fragment]:
        # A request that differs in these names reads the page anew, and one page may hold hundreds of classes.
        return _Read(self._parser, page, inherited if self._parser.reads_inherited else frozenset()), page.blob

    def read_heads(self, pages: Iterable[PageUnit]) -> list[PageHead]:
        """Return the head of each page, and keep it."""
        pages = list(pages)
        fresh = [page for page in dict.fromkeys(pages) if page not in self.heads]
        for page, head in zip(fresh, self.reader.read_each(list(map(self.head_request, fresh))), strict=True):
            self.heads[page] = head
            self.embedded_in.update(dict.fromkeys(head.embeds or (), page))
            self.hosts.update((subject.link, page) for subject in head.subjects[1:])
        self.fresh_pages += fresh
        return [self.heads[page] for page in pages]

    def read_fragments(self, pages: Iterable[PageUnit]) -> list[Fragment]:
        return self.reader.read_each(list(map(self.fragment_request, pages)))

    def read_graphs(self, names: Iterable[str]) -> None:
        """Read these graphs, and the heads of the pages that are meant to embed them."""
        units = self.catalog.graphs
        fresh = [name for name in dict.fromkeys(names) if name in units and name not in self.outlines]
        self.read_heads(self.pages_for(fresh))
        drawn = [name for name in fresh if units[name].readable]
        read = dict(zip(drawn, self.reader.graphs([units[name] for name in drawn]), strict=True))
        self.outlines |= {name: read[name] if name in read else self._inlined_map(name) for name in fresh}
        self.fresh_graphs += (name for name in fresh if self.outlines[name] is not None)

    def pages_for(self, graphs: Iterable[str]) -> list[PageUnit]:
        """Return the pages that are meant to embed these graphs."""
        units, pages = self.catalog.graphs, self.catalog.main_pages if self.catalog.has_pages else {}
        return [page for name in graphs if (page := pages.get(units[name].meaning.page or name))]

    def head_of(self, link: str) -> PageHead | None:
        """Return the head of the page that a link leads to, if that was read."""
        page = self.catalog.main_pages.get(link)
        return self.heads.get(page) if page else None

    def _inlined_map(self, name: str) -> Outline:
        head = self.heads[self.embedded_in[name]] if name in self.embedded_in else self.head_of(name)
        if head and name in head.maps:
            return head.maps[name]
        return None if self.catalog.graphs[name].meaning.kind == "legend" else _IMAGE_ONLY
