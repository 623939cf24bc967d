"""Collects the relations of one build. Graphs, pages and listings each add facts and full lists. None overrules."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cached_property, partial
from typing import Literal

from msgspec import Struct

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.relations.drawn import GraphFacts
from docdiff.comparing.relations.facts import FAMILY_OF, Fact, ListKey, may_be_one
from docdiff.inventory.fragment import Extent, Reference, RelationList
from docdiff.inventory.graphs import RELATIONS_DRAWN, SiteGraph, ways_followed
from docdiff.inventory.ids import EntityId, linked
from docdiff.inventory.names import bare_leaf, plain_leaf, spells
from docdiff.languages.files import is_system_header
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Family, GraphKind
from docdiff.model.sides import AFTER, Side

Origin = GraphKind | Literal["page", "listing"]
"""Names the sort of unit that shows something."""
_OF_RELATIONS = ("include", "inheritance", "collaboration", "class")


class Listed(Struct):
    """Holds one entity's includes or bases, as its page or its listing has them."""

    extent: Extent = Extent.SOME
    edit: bytes | None = None
    """This is set if the list is known from hunks. It is then full only against the other side of the same hunks."""
    spellings: dict[EntityId, str] = {}
    """Gives the spelling of each far end that the list shows or leaves open."""
    possible: set[EntityId] = set()
    without_link: frozenset[str] = frozenset()
    """Holds the spellings that this unit itself leaves unlinked, whatever the graphs make of them."""

    def holds_all_like(self, target: EntityId) -> bool:
        return self.extent is Extent.ALL or (self.extent is Extent.LINKED and not target.unlinked)


class KnownRelations:
    """Knows a relation to hold if any unit shows it.

    The compared graphs are taken in when a kind is first asked for.
    """

    def __init__(self, site: SiteComparison, drawn: GraphFacts, side: Side) -> None:
        self._site, self._drawn, self._side, self._build = site, drawn, side, site.builds[side]
        self._families: set[Family] = set()
        self._graphs: set[SiteGraph] = set()
        self._facts: set[Fact] = set()
        self._shown_by: dict[GraphKind, set[Fact]] = defaultdict(set)
        self._ends: dict[ListKey, set[EntityId]] = defaultdict(set)
        self._possible_ends: dict[ListKey, set[EntityId]] = defaultdict(set)
        self._drawing: dict[EntityId | None, list[SiteGraph]] = defaultdict(list)
        self._full_lists: dict[ListKey, Mapping[GraphKind, bool]] = {}
        self._listed: dict[ListKey, dict[Origin, Listed]] = defaultdict(dict)
        self._subjects: set[EntityId] = set()

    def holds(self, fact: Fact) -> bool:
        self._take_compared(fact.kind)
        return fact in self._facts

    def is_drawn(self, fact: Fact) -> bool:
        self._take_compared(fact.kind)
        return any(fact in facts for facts in self._shown_by.values())

    def targets(self, kind: RelationKind, subject: EntityId) -> Set[EntityId]:
        self._take_compared(kind)
        return self._ends.get(ListKey(kind, "out", subject), frozenset())

    def possible_targets(self, kind: RelationKind, subject: EntityId) -> Set[EntityId]:
        """Return the targets, with those of conditional includes and of edges that may stand for another kind."""
        return self.targets(kind, subject) | self._possible_ends.get(ListKey(kind, "out", subject), frozenset())

    def sources(self, kind: RelationKind, target: EntityId) -> Set[EntityId]:
        self._take_compared(kind)
        return self._ends.get(ListKey(kind, "in", target), frozenset())

    def listed(self, kind: RelationKind, subject: EntityId) -> Mapping[Origin, Listed]:
        """Return the lists that an entity's page and listing have, as far as those were read."""
        return self._listed.get(ListKey(kind, "out", subject), {})

    def knows_all(self, kind: RelationKind, subject: EntityId) -> bool:
        """Tell whether some whole unit lists all such relations of an entity, and leaves none open."""
        lists = self.listed(kind, subject).values()
        is_listed = any(each.extent is Extent.ALL and not each.edit and not each.possible for each in lists)
        return is_listed or bool(self._drawn_in_full(ListKey(kind, "out", subject)))

    def may_be_hidden_file(self, header: EntityId) -> bool:
        """Tell whether an unlinked header may be the project's. Without listings, one with no comment has no page."""
        can_hide = self._build.has_pages and not self._build.catalog.listings
        return header.unlinked and can_hide and not is_system_header(self._spelling(header))

    def lacking(self, fact: Fact) -> set[Origin]:
        """Return the sorts of unit that would show the relation if it held, and do not."""
        in_graphs: set[Origin] = {
            kind
            for key, far in fact.lists
            for kind, all_named in self._drawn_in_full(key).items()
            if (all_named or far.shows_without_label) and fact not in self._shown_by[kind]
        }
        lists = self.listed(fact.kind, fact.subject).items()
        # A map links to a template, and does not say which instance it draws.
        target, forms = fact.target, {fact.target, fact.target.template}
        return in_graphs | {
            by for by, each in lists if each.holds_all_like(target) and forms.isdisjoint(each.spellings)
        }

    def read_own_graphs(self, entities: Iterable[EntityId]) -> None:
        """Take in the graphs that are drawn for these entities."""
        known, subjects = self._site.entities, set()
        for end in set(entities):
            entity = known.entity(end, self._side) or known.entity(end, self._side.other)
            own = entity.id if entity else known.own_id(end, self._side)
            subjects |= self._drawn.overloads.get(end) or ({own} if own else set())
        self._take(
            self._build.read_graphs([n for subject in sorted(subjects) for n in self._build.own_graphs(subject)])
        )

    def read_embedded_graphs(self, entities: Iterable[EntityId]) -> None:
        """Take in the graphs on the pages of these entities. Their names need not tell whose they are."""
        pages = filter(None, (self._site.entities.page(each, self._side) for each in entities))
        names = {name for head in self._build.contents.read_heads(pages) for name in head.embeds or ()}
        kinds = {name: unit.meaning.kind for name in names if (unit := self._build.catalog.graphs.get(name))}
        self._take(self._build.read_graphs(sorted(name for name in kinds if kinds[name] in (None, *_OF_RELATIONS))))

    def read_all_graphs(self, family: Family) -> None:
        self._take(self._build.read_graphs(self._build.graphs_that_may_draw(family)))

    def read_pages(self, entities: Iterable[EntityId]) -> None:
        """Take in the pages and listings of these files and classes."""
        known, side = self._site.entities, self._side
        fresh = [each for each in dict.fromkeys(entities) if each not in self._subjects and self._site.reads_pages]
        self._subjects.update(fresh)
        pages = [(each, page) for each in fresh for page in (known.page(each, side), known.listing(each, side)) if page]
        contents = self._build.contents
        heads, fragments = contents.read_heads(p for _, p in pages), contents.read_fragments(p for _, p in pages)
        for (subject, page), head, fragment in zip(pages, heads, fragments, strict=True):
            own = known.own_id(subject, side)
            if own and (shown := fragment.about(own.link, page)) and shown.relations:
                self._take_list(subject, "listing" if page.is_listing else "page", shown.relations, head.edit)

    def read_all_about(self, file: EntityId) -> None:
        """Take in all that a whole build shows of a file's includes and includers. Without a graph, any page may."""
        if self._build.complete:
            self.read_own_graphs([file])
            self.read_pages([file])
            if not self._drawn_in_full(ListKey("includes", "in", file)):
                self.read_pages(self._files)

    @cached_property
    def _files(self) -> list[EntityId]:
        subjects = (self._build.generator.subject_at(page.link) for page in self._build.catalog.pages.values())
        links = dict.fromkeys(each.link for each in subjects if each.role in ("file", "numbered"))
        return [self._site.entities.shared_id(linked(link), self._side) for link in links]

    def _take_compared(self, kind: RelationKind) -> None:
        if (family := FAMILY_OF[kind]) not in self._families:
            self._families.add(family)
            self._take(g for diff in self._site.diffs if (g := diff.pair[self._side]) and g.family == family)

    def _take(self, graphs: Iterable[SiteGraph]) -> None:
        for graph in graphs:
            if not graph.graph or graph.stale or graph.kind not in RELATIONS_DRAWN or graph in self._graphs:
                continue
            self._graphs.add(graph)
            self._full_lists.clear()
            if graph.graph.edges:
                self._take_edges(graph)
            if not graph.graph.edges_known:
                self._take_rows(graph)
            elif graph.graph.whole:
                for entity in self._drawn.ids(graph):
                    self._drawing[entity].append(graph)

    def _take_edges(self, graph: SiteGraph) -> None:
        drawn = self._drawn.of(graph)
        self._shown_by[graph.kind].update(drawn.facts, drawn.possible)
        self._add_facts(drawn.facts)
        for fact in drawn.possible:
            self._possible_ends[ListKey(fact.kind, "out", fact.subject)].add(fact.target)

    def _add_facts(self, facts: Set[Fact]) -> None:
        for fact in facts - self._facts:
            self._facts.add(fact)
            for key, far in fact.lists:
                self._ends[key].add(far)

    def _take_rows(self, graph: SiteGraph) -> None:
        """Add what a map without edges implies to the bases that its class's page lists.

        The inheritance graph does so best.
        """
        subject, ids, catalog = self._site.entities.subject_id(graph), self._drawn.ids(graph), self._build.catalog
        kinds = (
            {catalog.graphs[name].meaning.kind for name in self._build.own_graphs(graph.subject)}
            if graph.subject
            else ()
        )
        if subject and (graph.kind == "inheritance" or (catalog.complete and "inheritance" not in kinds)):
            for each in self._drawn.lists(graph):
                shown, possible = (
                    {end: self._site.name(end) for i in nodes if (end := ids[i])}
                    for nodes in (each.implied, each.possible)
                )
                self._extend(ListKey("inherits", "out", subject), "page", each.extent, shown, possible)

    def _take_list(self, subject: EntityId, origin: Origin, listed: RelationList, edit: bytes | None) -> None:
        kind, extent = listed.kind, listed.extent
        if extent is Extent.ALL_IF_USUAL:
            extent = Extent.ALL if kind in self._build.traits.listed else Extent.SOME
        key, others = ListKey(kind, "out", subject), defaultdict(list)
        for target in sorted(self.targets(kind, subject)):
            others[bare_leaf(FAMILY_OF[kind], self._spelling(target))].append(target)
        relink = partial(self._among_namesakes, subject) if origin == "listing" else self._with_listing
        on_page = self.listed(kind, subject).get("page", Listed()).spellings if origin == "listing" else {}
        # A page and a listing show the same lines, and only the page tells namesakes apart.
        linked_by_page = {spelling: end for end, spelling in on_page.items() if not end.unlinked}

        def end_of(each: Reference) -> EntityId:
            return linked_by_page.get(each.name) or self._end_of(
                relink(each) if kind == "includes" else each, kind, others
            )

        shown, possible = ({end_of(each): each.name for each in own} for own in (listed.shown, listed.possible))
        taken = self._extend(key, origin, extent, shown, possible)
        taken.edit, taken.without_link = edit, frozenset(each.name for each in listed.shown if not each.link)

    def _extend(
        self, key: ListKey, origin: Origin, extent: Extent, shown: dict[EntityId, str], possible: dict[EntityId, str]
    ) -> Listed:
        listed = self._listed[key].setdefault(origin, Listed())
        shown = {end: name for end, name in shown.items() if end.template != key.entity or key.kind != "inherits"}
        listed.extent = max(listed.extent, extent)
        listed.possible = (listed.possible | (possible.keys() - listed.spellings.keys())) - shown.keys()
        listed.spellings |= possible | shown
        if key.kind == "includes":
            self._possible_ends[key].update(possible)
        self._add_facts({Fact(key.kind, key.entity, end) for end in shown})
        return listed

    def _end_of(self, reference: Reference, kind: RelationKind, others: Mapping[str, list[EntityId]]) -> EntityId:
        """Return the id of what a page names. Where another unit shows the same relation, its id is taken."""
        family, link = FAMILY_OF[kind], reference.link
        own = self._site.entities.reference_id(link, reference.name, family, self._side)
        # A tag file can link an include to a page of another site, whose address does not give the header's name.
        is_foreign = link and family == "file" and self._build.generator.subject_at(link).role == "text"
        if own.unlinked or is_foreign or (self._side is AFTER and self._site.entities.is_bare_number(own)):
            self._site.page_spellings[own] = reference.name
        near = others.get(bare_leaf(family, reference.name), [])
        same = (each for each in near if may_be_one(family, {own: reference.name, each: self._spelling(each)}))
        return own if own in near else next(same, own)

    def _among_namesakes(self, includer: EntityId, include: Reference) -> Reference:
        """Return an include with the link of the file that it means. A listing links to any one file of that name."""
        include = self._with_listing(include)
        namesakes = self._build.find("file", include.name) if include.link else []
        if len(namesakes) < 2:
            return include
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self._spelling(includer)), include.name))
        fitting = [each for each in namesakes if spells("file", include.name, each.name)]
        meant = [each for each in namesakes if each.name == beside] or fitting
        return Reference(include.name, meant[0].id.link if len(meant) == 1 else None)

    def _spelling(self, target: EntityId) -> str:
        return self._site.name_on(target, self._side)

    def _with_listing(self, include: Reference) -> Reference:
        """Link an include to a header that has only a listing. A page does not link to that, although a graph does."""
        links = [] if include.link else self.headers_without_page(include.name)
        return Reference(include.name, links[0]) if len(links) == 1 else include

    def headers_without_page(self, spelling: str) -> list[str]:
        """Return the links of the files that have only a listing, and that an include may mean."""
        namesakes = self._only_listed.get(plain_leaf("file", spelling), ())
        return [link for link, name in namesakes if spells("file", spelling, name) or spells("file", name, spelling)]

    @cached_property
    def _only_listed(self) -> Mapping[str, list[tuple[str, str]]]:
        build, found = self._build, defaultdict(list)
        for link in sorted(build.catalog.listings.keys() - build.catalog.main_pages.keys()) if build.complete else ():
            entity = build.entities.get(linked(link))
            if name := entity.name if entity else build.generator.subject_at(link).name:
                found[plain_leaf("file", name)].append((link, name))
        return found

    def _drawn_in_full(self, key: ListKey) -> Mapping[GraphKind, bool]:
        """Return the kinds of graph that draw a whole list, each with whether one also names all its far ends."""
        self._take_compared(key.kind)
        if key not in self._full_lists:
            found: dict[GraphKind, bool] = {}
            for graph in self._drawing.get(key.entity, ()):
                may_list = key.way in ways_followed(graph.kind) and not found.get(graph.kind)
                if may_list and key in (lists := self._drawn.full_lists(graph)):
                    found[graph.kind] = lists[key]
            self._full_lists[key] = found
        return self._full_lists[key]
