"""What one build documents. It holds the changed units from the start, and reads others when a question needs them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from msgspec.structs import replace

from docdiff.inventory.contents import Contents
from docdiff.inventory.entities import Entities, Entity, differ
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.generator import Generator
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import EntityId, Known, linked
from docdiff.inventory.names import bare_leaf
from docdiff.inventory.traits import BuildTraits
from docdiff.inventory.units import PageUnit, Subject
from docdiff.model.graph import FAMILIES, Family, Graph
from docdiff.model.sides import Side


class Inventory:
    """The entities, pages and graphs of one build."""

    def __init__(self, side: Side, generator: Generator, contents: Contents, checks_embeds: bool) -> None:
        """Start with nothing taken in. With `checks_embeds`, a graph that no page is seen to embed counts as stale."""
        self.side = side
        self.generator = generator
        self.contents = contents
        self.catalog = contents.catalog
        self.complete = contents.catalog.complete
        self.has_pages = contents.catalog.has_pages
        self.changed_pages = dict.fromkeys(contents.changed_pages)
        self.entities = Entities(generator)
        self.graphs: dict[str, SiteGraph] = {}
        self._checks_embeds = checks_embeds
        self._numbered_subjects: dict[str, Subject] = {}

    @cached_property
    def traits(self) -> BuildTraits:
        return self.generator.build_traits(self.contents)

    def is_numbered(self, entity: EntityId) -> bool:
        """Tell whether its link stands for something else in each build."""
        return entity.known is Known.BY_LINK and self.generator.subject_at(entity.key).is_numbered

    def own_page(self, entity: EntityId) -> PageUnit | None:
        """Return the page that describes an entity, alone or among others."""
        if entity.known is not Known.BY_LINK:
            return None
        if page := self.catalog.main_pages.get(entity.link) or self.contents.hosts.get(entity.link):
            return page
        subject = self.generator.subject_at(entity.link) if self.generator.has_canonical_names else None
        if subject and subject.name and self.complete:
            self.contents.read_heads(self._pages_naming(bare_leaf(subject.role, subject.name)))
        return self.contents.hosts.get(entity.link)

    def may_hide(self, page: PageUnit) -> bool:
        """Tell whether its counterpart of another build's page was read, and cannot show what it documents."""
        head = self.contents.head_of(page.link)
        return head is not None and (head.damage is not None or head.is_foreign)

    def listing_of(self, entity: EntityId) -> PageUnit | None:
        """Return the page that shows a file's source."""
        return self.catalog.listings.get(entity.link) if entity.known is Known.BY_LINK else None

    def page_of(self, entity: EntityId) -> PageUnit | None:
        """Return its own page, or else its listing."""
        return self.own_page(entity) or self.listing_of(entity)

    def own_graphs(self, entity: EntityId) -> list[str]:
        names = self.generator.graphs_about(entity.link) if entity.known is Known.BY_LINK else ()
        return [name for name in names if name in self.catalog.graphs]

    def graphs_that_may_draw(self, family: Family) -> list[str]:
        kinds = ((name, files.meaning.kind) for name, files in self.catalog.graphs.items())
        return [name for name, kind in kinds if kind is None or FAMILIES[kind] == family]

    def overload_at(self, graph: SiteGraph, index: int) -> EntityId | None:
        """Return what a node of a call graph links to, by the id that this has in its own build."""
        assert graph.graph
        if index == graph.graph.root:
            return graph.subject
        href = graph.graph.nodes[index].href
        return linked(self.generator.subject_at(href).link) if href else None

    def fragment_of(self, entity: EntityId, inherited: frozenset[str] = frozenset()) -> Fragment | None:
        """Return what its page says of an entity, unless that is damaged."""
        if (page := self.own_page(entity)) is None:
            return None
        [fragment] = self.contents.reader.read_each([self.contents.fragment_request(page, inherited)])
        return fragment.about(entity.link, page)

    def indexed(self, role: str) -> frozenset[str] | None:
        """Return the links and names in sight in the index of this sort, or None if there may be no such index."""
        pages = self.generator.indexes(self.catalog, role)
        return None if pages is None else frozenset().union(*(f.indexed for f in self.contents.read_fragments(pages)))

    def find(self, role: str, name: str) -> list[Entity]:
        """Return the entities of the whole build whose names end as this one does."""
        self.read_pages(self._pages_naming(bare_leaf(role, name)))
        return self.entities.with_leaf(role, name)

    def _pages_naming(self, leaf: str) -> Iterable[PageUnit]:
        indexed = self.generator.pages_naming(self.contents, leaf)
        return self._pages_by_name.pop(None, []) + self._pages_by_name.get(leaf, []) if indexed is None else indexed

    @cached_property
    def _pages_by_name(self) -> dict[str | None, list[PageUnit]]:
        """Sort the pages by the last name that their links give. Under None are those that may document anything."""
        found = defaultdict(list)
        for page in self.catalog.pages.values():
            subject = self.generator.subject_at(page.link)
            if subject.role not in ("index", "text", "directory", "group"):
                found[subject.name and bare_leaf(subject.role, subject.name)].append(page)
        return found

    def read_pages(self, pages: Iterable[PageUnit]) -> None:
        """Add what the heads of these pages show."""
        self.contents.read_heads(pages)
        self.take_in()

    def read_graphs(self, names: Collection[str]) -> list[SiteGraph]:
        """Add what these graphs show, and return those that turn out to be graphs."""
        self.contents.read_graphs(names)
        fresh = self.contents.fresh_graphs if self._checks_embeds else ()
        self.take_in(stale={name for name in fresh if left_by_its_page(self.contents, name)})
        return [self.graphs[name] for name in dict.fromkeys(names) if name in self.graphs]

    def take_in(self, changed: Collection[str] = (), stale: Collection[str] = ()) -> None:
        """Note the units that were read since the last call. The arguments name some of their graphs."""
        contents = self.contents
        pages, names = contents.fresh_pages, contents.fresh_graphs
        contents.fresh_pages, contents.fresh_graphs = [], []
        for page in pages if self.has_pages else ():
            head = contents.heads[page]
            for subject in head.subjects:
                self.entities.note_subject(subject, page in self.changed_pages)
        graphs = {}
        for name, placed in self.generator.place_graphs(contents, names).items():
            unit, root = contents.catalog.graphs[name], linked(placed.subject) if placed.subject else None
            graph, unread = (placed.outline, None) if isinstance(placed.outline, Graph) else (None, placed.outline)
            # An unzoomed copy is listed as a graph only if the graph that it repeats is missing.
            is_stale = name in stale or unit.meaning.unzoomed_copy
            graphs[name] = SiteGraph(unit, graph, unread, placed.kind, root, self.side, name in changed, is_stale)
        of_entities = {name: g for name, g in graphs.items() if g.graph and g.family not in ("node", "function")}
        self.graphs |= graphs | self._with_subjects(of_entities)

    def _with_subjects(self, graphs: dict[str, SiteGraph]) -> dict[str, SiteGraph]:
        """Note the entities that these graphs draw, and find the subjects that their names do not give."""
        for name, graph in graphs.items():
            if not graph.stale and self._checks_embeds and self._links_mislead(graph):
                graphs[name] = replace(graph, stale=True)
            elif not graph.stale:
                self.entities.note_nodes(graph)
        for name, graph in graphs.items():
            if graph.subject is None and graph.kind != "hierarchy":
                page = self.contents.embedded_in.get(name)
                link = name if graph.kind == "group" else page.link if page else None
                graphs[name] = replace(graph, subject=self.entities.drawn_in(graph, link))
        for graph in graphs.values():
            if graph.subject and not graph.stale:
                self.entities.note_root(graph, graph.subject)
        return graphs

    def _links_mislead(self, site_graph: SiteGraph) -> bool:
        """Tell whether a numbered graph links to pages that now show other things, and so is from an older build."""
        graph, family = site_graph.graph, site_graph.family
        if not (graph and graph.labelled and site_graph.files.meaning.shifts):
            return False
        misnamed = []
        for node in graph.nodes:
            if node.href and node.label and (subject := self._numbered_subject(node.href)):
                role, name = subject.role, subject.name
                if role != family and role in ("index", "file", "class", "namespace"):
                    return True
                if role == family and name:
                    misnamed.append(differ(family, name, node.label))
        # A base clause may name its class through an alias.
        return any(misnamed) and (family == "file" or sum(misnamed) * 2 >= len(misnamed))

    def _numbered_subject(self, address: str) -> Subject | None:
        """Return what the page at a numbered address documents, if that page was read."""
        if address not in self._numbered_subjects:
            target = self.generator.subject_at(address)
            if target.is_numbered and (head := self.contents.head_of(target.link)) and head.subjects:
                self._numbered_subjects[address] = head.subjects[0]
        return self._numbered_subjects.get(address)


def left_by_its_page(contents: Contents, name: str) -> bool:
    """Tell whether the page that a graph is named after is gone, or was read whole and does not embed it."""
    owner = contents.catalog.graphs[name].meaning.page
    if owner is None or name in contents.embedded_in or owner in contents.hosts:
        return False
    head = contents.head_of(owner)
    return owner not in contents.catalog.main_pages or (head is not None and head.embeds is not None)
