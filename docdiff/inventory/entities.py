"""The entities that a build's pages and graphs show, each with the best name found for it."""

from collections import defaultdict
from enum import IntEnum

from msgspec import Struct

from docdiff.inventory.generator import Generator
from docdiff.inventory.graphs import SiteGraph
from docdiff.inventory.ids import EntityId, Known, linked, named
from docdiff.inventory.names import bare_leaf, parts, spells, template_arguments
from docdiff.inventory.units import Subject
from docdiff.model.graph import Family, Node


class NameSource(IntEnum):
    """Where a name is from. A later one is the better."""

    LINK = 0
    SPELLING = 1
    """As an #include or a base clause has it."""
    LABEL = 2
    """In full, from a graph."""
    TITLE = 3


class Entity(Struct, frozen=True, gc=False):
    """A documented thing that one build shows."""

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


class Entities(dict[EntityId, Entity]):
    """Grows as more of a build is read. That adds entities and improves names, and never changes an id."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        self._by_leaf: dict[tuple[str, str], dict[EntityId, None]] = defaultdict(dict)
        self._seen_nodes: set[tuple[str, str, str | None]] = set()
        self.parameters: dict[EntityId, str] = {}
        """How each class template writes its own parameters."""

    def with_leaf(self, role: str, name: str) -> list[Entity]:
        """Return those whose names end as this one does, whatever their scopes or folders."""
        return [self[key] for key in self._by_leaf.get((role, bare_leaf(role, name)), ())]

    def note_subject(self, subject: Subject, changed: bool) -> None:
        """Record what a page documents."""
        if subject.role not in ("index", "numbered"):
            key, name = linked(subject.link), subject.name
            self._note(key, subject.role, name, NameSource.TITLE if subject.is_titled else NameSource.LINK, changed)
            if subject.role == "class" and subject.is_titled and name and "<" in name:
                self.parameters.setdefault(key, template_arguments(name))

    def note_nodes(self, site_graph: SiteGraph) -> None:
        """Record what the nodes of a graph link to."""
        graph, kind, family = site_graph.graph, site_graph.kind, site_graph.family
        assert graph
        full = kind in ("included-by", "group")
        source = NameSource.LINK if not graph.labelled else NameSource.LABEL if full else NameSource.SPELLING
        for node in graph.nodes:
            if not (address := node.href or node.name) or (key := (kind, address, node.label)) in self._seen_nodes:
                continue
            self._seen_nodes.add(key)
            if target := target_of(node, family, self._generator):
                label = (target.name or node.label) if node.label and family == "class" else node.label
                self._note(linked(target.link), family, label, source, site_graph.changed, linked_to=True)

    def note_root(self, graph: SiteGraph, subject: EntityId) -> None:
        """Record what a graph is drawn for."""
        if graph.title and graph.family == "class":
            self.parameters[subject] = template_arguments(graph.title)
        self._note(subject, graph.family, graph.title, NameSource.LABEL, graph.changed)

    def drawn_in(self, graph: SiteGraph, page: str | None) -> EntityId | None:
        """Return the subject of a graph whose name does not give it. `page` is the link of the page that embeds it."""
        family, title = graph.family, graph.title
        # A page that is left over from an older build may still embed this number.
        owner = self.get(linked(page)) if page else None
        if not title or (page and not (owner and owner.named_in_full and differ(owner.role, owner.name, title))):
            return linked(page) if page else None
        namesakes = self.with_leaf(family, title)
        found = [entity for entity in namesakes if entity.name == title][:1] or [
            entity for entity in namesakes if not entity.named_in_full and spells(family, entity.name, title)
        ]
        return found[0].id if len(found) == 1 else named(Known.BY_TITLE, title, family)

    def _note(
        self, key: EntityId, role: str, name: str | None, source: NameSource, changed: bool, linked_to: bool = False
    ) -> None:
        in_link = self._generator.subject_at(key.link).name if key.known is Known.BY_LINK else None
        if not name:
            name, source = in_link or key.link, NameSource.LINK
        elif in_link and source != NameSource.SPELLING and _leaves_out_more(role, name, in_link):
            name = in_link
        if known := self.get(key):
            if (source, len(name), name) <= (known.source, len(known.name), known.name):
                role, name, source = known.role, known.name, known.source
            changed, linked_to = changed or known.in_changed_file, linked_to or known.linked_to
        if not known or (known.role, known.name) != (role, name):
            self._by_leaf[role, bare_leaf(role, name)][key] = None
        self[key] = Entity(key, role, name, source, linked_to, changed)


def target_of(node: Node, family: Family, generator: Generator) -> Subject | None:
    """Return what a node links to. A folder that is drawn as a frame has no link, but is named after its page."""
    address = node.href or (node.name if family == "directory" else None)
    return generator.subject_at(address) if address else None


def differ(role: str, one: str, other: str) -> bool:
    """Tell whether two names cannot be those of one entity, however much of its scope each leaves out."""
    return one != other and bare_leaf(role, one) != bare_leaf(role, other)


def _leaves_out_more(role: str, title: str, name_in_link: str) -> bool:
    """Tell whether a link names an entity more fully than its title does.

    A setting can take the scope or the folder out of a title, while the link needs it to tell namesakes apart.
    """
    if role == "file":
        return "/" not in title and "/" in name_in_link
    return role == "class" and len(parts(role, title)) < len(parts(role, name_in_link))
