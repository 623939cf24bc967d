"""One side of one site, settled: its graphs and pages as far as they were read, and the entities that they show."""

from collections.abc import Mapping
from enum import IntEnum

from msgspec import Struct

from docdiff.generators.catalog import Catalog, GraphFiles, PageFile
from docdiff.generators.interface import Generator, Links
from docdiff.identity.contents import Contents
from docdiff.identity.ids import EntityId, Known, linked
from docdiff.model.graph import FAMILIES, Family, Graph, GraphKind, Unread
from docdiff.model.page import Page
from docdiff.model.sides import Side


class SiteGraph(Struct, frozen=True, eq=False, gc=False):
    """A graph in its place in a site."""

    files: GraphFiles
    graph: Graph | None
    unread: Unread | None
    """Why there is no graph."""
    kind: GraphKind
    subject: EntityId | None
    """What it is drawn for, by the id that this has in its own build."""
    side: Side
    changed: bool
    stale: bool
    """No page embeds it, so it proves nothing."""

    @property
    def family(self) -> Family:
        return FAMILIES[self.kind]

    @property
    def title(self) -> str | None:
        return self.graph.title if self.graph else None

    def overload_at(self, index: int, links: Links) -> EntityId | None:
        """What a node of a call graph links to, by the id that this has in its own build."""
        assert self.graph
        if index == self.graph.root:
            return self.subject
        href = self.graph.nodes[index].href
        return linked(links.of(href)) if href else None


class NameSource(IntEnum):
    LINK = 0
    SPELLING = 1
    """As an #include or a base clause has it."""
    LABEL = 2
    """In full, from a graph."""
    TITLE = 3


class Entity(Struct, frozen=True, gc=False):
    """A documented thing that one build shows, with the best name found for it."""

    id: EntityId
    """In its own build."""
    role: str
    name: str
    source: NameSource
    linked_to: bool = False
    """Some graph has a node that links to it."""
    in_changed_file: bool = False

    @property
    def named_in_full(self) -> bool:
        return self.source >= NameSource.LABEL


class Build(Struct, frozen=True, eq=False):
    side: Side
    contents: Contents
    changed_pages: tuple[str, ...]
    checks_embeds: bool
    """Whether a graph that no page is seen to embed counts as stale."""
    graphs: Mapping[str, SiteGraph]
    entities: Mapping[EntityId, Entity]
    parameters: Mapping[EntityId, str]
    """How each class template writes its own parameters."""

    @property
    def catalog(self) -> Catalog:
        return self.contents.catalog

    @property
    def generator(self) -> Generator:
        return self.contents.catalog.generator

    @property
    def complete(self) -> bool:
        return self.contents.catalog.complete

    @property
    def has_pages(self) -> bool:
        return self.contents.has_pages

    @property
    def pages(self) -> Mapping[str, Page | None]:
        return self.contents.pages

    def is_numbered(self, entity: EntityId) -> bool:
        return entity.known is Known.BY_LINK and self.generator.links.is_numbered(entity.key)

    def page_of(self, entity: EntityId) -> PageFile | None:
        pages = self.catalog.pages
        stems = self.generator.pages_of(entity.link) if entity.known is Known.BY_LINK else ()
        return next((pages[stem] for stem in stems if stem in pages), None)

    def listing_of(self, entity: EntityId) -> PageFile | None:
        """The page that shows a file's source."""
        stem = self.generator.listing_of(entity.link) if entity.known is Known.BY_LINK else None
        return self.catalog.pages.get(stem) if stem else None

    def own_graphs(self, entity: EntityId) -> list[str]:
        names = self.generator.own_graphs(entity.link) if entity.known is Known.BY_LINK else ()
        return [name for name in names if name in self.catalog.graphs]

    def graphs_that_may_draw(self, family: Family) -> list[str]:
        kinds = ((name, files.meaning.kind) for name, files in self.catalog.graphs.items())
        return [name for name, kind in kinds if kind is None or FAMILIES[kind] == family]
