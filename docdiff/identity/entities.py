"""The documented things that one build shows: each has a link, and the best name found for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from docdiff.generators.doxygen.names import (
    documented_page,
    is_renumbered,
    is_short,
    link_of,
    name_from_link,
    page_name,
)
from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.naming import parts, plain_leaf, spells, template_arguments
from docdiff.model.graph import FAMILIES, Node
from docdiff.readers.page import page_subject

UNPLACED = "="
"""Starts the stand-in link of a root whose page is not known."""


class NameSource(IntEnum):
    LINK = 0
    SPELLING = 1
    """As an #include or a base clause has it."""
    LABEL = 2
    """In full, from a graph."""
    TITLE = 3


@dataclass(eq=False, slots=True)
class Entity:
    link: str
    role: str
    name: str
    source: NameSource
    linked_to: bool = False
    """Some graph has a node that links to it."""
    in_changed_file: bool = False

    @property
    def named_in_full(self) -> bool:
        return self.source >= NameSource.LABEL


def node_link(node: Node) -> str | None:
    if node.href:
        return link_of(node.href)
    # A directory that is drawn as a cluster has an unlinked node, which bears its page's name.
    return node.name if node.name.startswith("dir_") else None


class Entities:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.by_link: dict[str, Entity] = {}
        self.own_arguments: dict[str, str] = {}
        """How each class template writes its own parameters."""
        self._seen_graphs: set[SiteGraph] = set()
        self._numbered_pages: dict[str, tuple[str, str | None]] = {}
        self._read_families: set[str] = set()
        self._seen_pages: set[str] = set()
        self._seen_nodes: set[tuple[str, str | None, str | None]] = set()
        self.catch_up()

    def catch_up(self) -> None:
        """Takes in whatever the build has read since the last call."""
        changed = set(self.build.changed_pages)
        for stem in [*self.build.pages, *self.build.changed_pages] if self.build.has_pages else ():
            if stem not in self._seen_pages:
                self._seen_pages.add(stem)
                self._note_page(stem, stem in changed)
        graphs = [graph for graph in self.build.graphs.values() if graph not in self._seen_graphs]
        self._seen_graphs.update(graphs)
        graphs = [graph for graph in graphs if graph.graph and graph.family not in ("node", "function")]
        for graph in graphs:
            graph.stale = graph.stale or (self.build.checks_embeds and self._links_mislead(graph))
            if not graph.stale:
                self._note_nodes(graph)
        self._place_roots([graph for graph in graphs if graph.subject is None and graph.kind != "hierarchy"])
        for graph in graphs:
            if graph.subject and not graph.stale:
                self._note_subject(graph, graph.subject)

    def exists(self, link: str, role: str, other: "Entities") -> bool:
        """Whether this build holds an entity that the other one has under this link."""
        build = self.build
        if build.has_pages or (other.build.has_pages and not build.complete):
            # A patch lists a page on both sides or on neither, unless it comes or goes.
            if build.page_of(link) is not None or other.build.page_of(link) is None:
                return True
            # Doxygen redraws what links to an entity that it drops. Without that, only the page may be missing.
            if build.complete and build.is_after and not other.by_link[link].linked_to and role in ("file", "class"):
                self._read_everything(role)
            return link in self.by_link and self.by_link[link].linked_to
        if build.own_graphs(link):
            return True
        if not build.complete:
            return link in self.by_link or not other.build.own_graphs(link)
        if link not in self.by_link:
            self._read_everything(role)
        return link in self.by_link

    def _read_everything(self, role: str) -> None:
        for family in set(FAMILIES.values()) & {role} - self._read_families:
            self._read_families.add(family)
            self.build.read_family(family)
            self.catch_up()

    def _note(self, link: str, role: str, name: str | None, source: NameSource, changed: bool) -> Entity:
        if not name:
            name, source = name_from_link(link) or link, NameSource.LINK
        elif role == "file" and "/" not in name and "_2" in link and source != NameSource.SPELLING:
            name = name_from_link(link) or name  # Without FULL_PATH_NAMES, only the link tells namesakes apart.
        entity = self.by_link.get(link)
        if entity is None:
            entity = self.by_link[link] = Entity(link, role, name, source)
        elif (source, len(name), name) > (entity.source, len(entity.name), entity.name):
            entity.role, entity.name, entity.source = role, name, source
        entity.in_changed_file |= changed
        return entity

    def _note_page(self, stem: str, changed: bool) -> None:
        page = self.build.pages.get(stem)
        role, name = page_subject(stem, page)
        if is_short(stem):
            self._numbered_pages[stem] = role, name
        if role in ("index", "numbered"):
            return
        from_stem = page_name(stem)[1]
        titled = (
            page is not None
            and page.title is not None
            and (role != "file" or page.title.endswith(("Reference", "Source File")) or name != from_stem)
        )
        # A title in another language or form does not say what a numbered page is. A graph that draws it does.
        titled = titled and not (role == "text" and is_short(stem))
        if role == "class" and name and from_stem and len(parts(role, name)) < len(parts(role, from_stem)):
            name = from_stem  # HIDE_SCOPE_NAMES
        self._note(documented_page(stem), role, name, NameSource.TITLE if titled else NameSource.LINK, changed)

    def _links_mislead(self, site_graph: SiteGraph) -> bool:
        """A numbered graph that is left over from an older build links to pages that now show other things."""
        graph = site_graph.graph
        if not (graph and graph.labelled and is_renumbered(site_graph.files.name)):
            return False
        misnamed = []
        for node in graph.nodes:
            if node.href and node.label and (link := link_of(node.href)) in self._numbered_pages:
                role, name = self._numbered_pages[link]
                if role == "index" or (role != site_graph.family and role in ("file", "class", "namespace")):
                    return True
                if role == site_graph.family and name:
                    misnamed.append(_differ(role, name, node.label))
        # A base clause may name its class through an alias.
        return any(misnamed) and (site_graph.family == "file" or sum(misnamed) * 2 >= len(misnamed))

    def _note_nodes(self, site_graph: SiteGraph) -> None:
        graph, kind = site_graph.graph, site_graph.kind
        assert graph
        if not graph.labelled:
            source = NameSource.LINK
        else:
            source = NameSource.LABEL if kind in ("included-by", "group") else NameSource.SPELLING
        nodes = {(kind, node.href or node.name, node.label): node for node in graph.nodes}
        for key in nodes.keys() - self._seen_nodes:
            self._seen_nodes.add(key)
            if link := node_link(nodes[key]):
                label = nodes[key].label
                if label and site_graph.family == "class" and not is_short(link):
                    label = name_from_link(link) or label
                self._note(link, site_graph.family, label, source, site_graph.changed).linked_to = True

    def _note_subject(self, graph: SiteGraph, link: str) -> None:
        title, from_link = graph.title, name_from_link(link)
        if title and graph.family == "class":
            self.own_arguments[link] = template_arguments(title)
            if from_link and len(parts("class", title)) < len(parts("class", from_link)):
                title = from_link
        self._note(link, graph.family, title, NameSource.LABEL, graph.changed)

    def _place_roots(self, graphs: Iterable[SiteGraph]) -> None:
        """Finds the page of each root whose graph's name does not give it."""
        by_leaf: dict[tuple[str, str], list[Entity]] | None = None
        for graph in graphs:
            page = graph.files.name if graph.kind == "group" else self.build.page_that_embeds(graph.files.name)
            # A page that is left over from an older build may still embed this number.
            owner = self.by_link.get(page or "")
            if not graph.title or (
                page and not (owner and owner.named_in_full and _differ(owner.role, owner.name, graph.title))
            ):
                graph.subject = page
                continue
            if by_leaf is None:
                by_leaf = {}
                for entity in self.by_link.values():
                    by_leaf.setdefault((entity.role, parts(entity.role, entity.name)[-1]), []).append(entity)
            family, title = graph.family, graph.title
            namesakes = by_leaf.get((family, parts(family, title)[-1]), [])
            found = [entity for entity in namesakes if entity.name == title][:1] or [
                entity for entity in namesakes if not entity.named_in_full and spells(family, entity.name, title)
            ]
            graph.subject = found[0].link if len(found) == 1 else f"{UNPLACED}{family}:{title}"


def _differ(role: str, one: str, other: str) -> bool:
    return plain_leaf(role, one).partition("<")[0] != plain_leaf(role, other).partition("<")[0]
