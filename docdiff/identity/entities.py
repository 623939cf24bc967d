"""Finds the entities that a build's pages and graphs show, and the best name for each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from docdiff.generators.interface import PageSubject
from docdiff.identity.build import Build, Entity, NameSource, SiteGraph
from docdiff.identity.ids import EntityId, Known, linked, named
from docdiff.identity.naming import parts, plain_leaf, spells, template_arguments


def with_entities(build: Build, pages: Iterable[str], graphs: Mapping[str, SiteGraph]) -> Build:
    """The build with these graphs, and with what they and these pages show."""
    return _Gatherer(build).gather(pages, graphs)


class _Gatherer:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._generator = build.generator
        self._links = build.generator.links
        self._entities = dict(build.entities)
        self._parameters = dict(build.parameters)
        self._subjects: dict[str, PageSubject] = {}
        self._seen_nodes: set[tuple[str, str | None, str | None]] = set()

    def gather(self, pages: Iterable[str], graphs: Mapping[str, SiteGraph]) -> Build:
        build, changed = self._build, set(self._build.changed_pages)
        for stem in pages:
            self._note_page(stem, stem in changed)
        telling = {name: g for name, g in graphs.items() if g.graph and g.family not in ("node", "function")}
        for name, graph in telling.items():
            if not graph.stale and build.checks_embeds and self._links_mislead(graph):
                telling[name] = replace(graph, stale=True)
            elif not graph.stale:
                self._note_nodes(graph)
        for name, graph in telling.items():
            if graph.subject is None and graph.kind != "hierarchy":
                telling[name] = replace(graph, subject=self._find_subject(graph))
        for graph in telling.values():
            if graph.subject and not graph.stale:
                self._note_subject(graph, graph.subject)
        everything = {**build.graphs, **graphs, **telling}
        return replace(build, graphs=everything, entities=self._entities, parameters=self._parameters)

    def _note(
        self, key: EntityId, role: str, name: str | None, source: NameSource, changed: bool, linked_to: bool = False
    ) -> None:
        if not name:
            name, source = self._name_in_link(key) or key.link, NameSource.LINK
        elif role == "file" and "/" not in name and source != NameSource.SPELLING and self._holds_folder(key):
            name = self._name_in_link(key) or name  # Where titles leave out folders, only links tell namesakes apart.
        if known := self._entities.get(key):
            if (source, len(name), name) <= (known.source, len(known.name), known.name):
                role, name, source = known.role, known.name, known.source
            changed, linked_to = changed or known.in_changed_file, linked_to or known.linked_to
        self._entities[key] = Entity(key, role, name, source, linked_to, changed)

    def _name_in_link(self, key: EntityId) -> str | None:
        return self._links.name(key.link) if key.known is Known.BY_LINK else None

    def _holds_folder(self, key: EntityId) -> bool:
        return key.known is Known.BY_LINK and self._links.holds_folder(key.link)

    def _note_page(self, stem: str, changed: bool) -> None:
        subject, link = self._page_subject(stem), self._generator.page_link(stem)
        if subject.role not in ("index", "numbered"):
            name = _with_scope(subject.name, self._links.name(link)) if subject.role == "class" else subject.name
            source = NameSource.TITLE if subject.titled else NameSource.LINK
            self._note(linked(link), subject.role, name, source, changed)
            if subject.role == "class" and subject.titled and name and "<" in name:
                self._parameters.setdefault(linked(link), template_arguments(name))

    def _page_subject(self, stem: str) -> PageSubject:
        if stem not in self._subjects:
            self._subjects[stem] = self._generator.page_subject(stem, self._build.pages.get(stem))
        return self._subjects[stem]

    @cached_property
    def _numbered_pages(self) -> set[str]:
        return set(filter(self._links.is_numbered, {*self._build.pages, *self._build.changed_pages}))

    def _links_mislead(self, site_graph: SiteGraph) -> bool:
        """A numbered graph that is left over from an older build links to pages that now show other things."""
        graph, family = site_graph.graph, site_graph.family
        if not (graph and graph.labelled and site_graph.files.meaning.shifts):
            return False
        misnamed = []
        for node in graph.nodes:
            if node.href and node.label and (stem := self._links.of(node.href)) in self._numbered_pages:
                page = self._page_subject(stem)
                if page.role == "index" or (page.role != family and page.role in ("file", "class", "namespace")):
                    return True
                if page.role == family and page.name:
                    misnamed.append(_differ(family, page.name, node.label))
        # A base clause may name its class through an alias.
        return any(misnamed) and (family == "file" or sum(misnamed) * 2 >= len(misnamed))

    def _note_nodes(self, site_graph: SiteGraph) -> None:
        graph, kind, family = site_graph.graph, site_graph.kind, site_graph.family
        assert graph
        if not graph.labelled:
            source = NameSource.LINK
        else:
            source = NameSource.LABEL if kind in ("included-by", "group") else NameSource.SPELLING
        nodes = {(kind, node.href or node.name, node.label): node for node in graph.nodes}
        for key in nodes.keys() - self._seen_nodes:
            self._seen_nodes.add(key)
            if link := self._links.of_node(nodes[key]):
                label = nodes[key].label
                if label and family == "class":
                    label = self._links.name(link) or label
                self._note(linked(link), family, label, source, site_graph.changed, linked_to=True)

    def _note_subject(self, graph: SiteGraph, subject: EntityId) -> None:
        title = graph.title
        if title and graph.family == "class":
            self._parameters[subject] = template_arguments(title)
            title = _with_scope(title, self._name_in_link(subject))
        self._note(subject, graph.family, title, NameSource.LABEL, graph.changed)

    def _find_subject(self, graph: SiteGraph) -> EntityId | None:
        """For a graph whose file name does not give it."""
        name, family, title = graph.files.name, graph.family, graph.title
        stem = name if graph.kind == "group" else self._build.contents.embedded_in.get(name)
        page = linked(stem) if stem else None
        # A page that is left over from an older build may still embed this number.
        owner = self._entities.get(page) if page else None
        if not title or (page and not (owner and owner.named_in_full and _differ(owner.role, owner.name, title))):
            return page
        namesakes = self._by_leaf.get((family, parts(family, title)[-1]), [])
        found = [entity for entity in namesakes if entity.name == title][:1] or [
            entity for entity in namesakes if not entity.named_in_full and spells(family, entity.name, title)
        ]
        return found[0].id if len(found) == 1 else named(Known.BY_TITLE, title, family)

    @cached_property
    def _by_leaf(self) -> dict[tuple[str, str], list[Entity]]:
        found = defaultdict(list)
        for entity in self._entities.values():
            found[entity.role, parts(entity.role, entity.name)[-1]].append(entity)
        return found


def _with_scope(title: str | None, name_in_link: str | None) -> str | None:
    """A setting can leave a class's scope out of its title, but not out of its link."""
    hidden = title and name_in_link and len(parts("class", title)) < len(parts("class", name_in_link))
    return name_in_link if hidden else title


def _differ(role: str, one: str, other: str) -> bool:
    return one != other and plain_leaf(role, one).partition("<")[0] != plain_leaf(role, other).partition("<")[0]
