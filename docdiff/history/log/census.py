"""Lists what one build shows of some names."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.members.changes import overloads_on
from docdiff.comparing.relations.candidates import Relations
from docdiff.history.log.events import identity
from docdiff.history.log.query import ENTITY_ROLES, Query
from docdiff.inventory.entities import Entity
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.ids import linked
from docdiff.inventory.units import PageUnit
from docdiff.model.finding import EntityKind, RelationKind
from docdiff.model.log import ARROW, Event
from docdiff.model.sides import AFTER

_RELATIONS_OF: dict[str, tuple[RelationKind, ...]] = {"file": ("includes",), "class": ("inherits", "uses")}


class Census(Struct, frozen=True):
    shown: Mapping[Hashable, Sequence[Event]] = {}
    """Each as `present`, by its identity. Overloads share one."""
    traits: frozenset[tuple[Event, Hashable]] = frozenset()
    """Each with what else can change about it. Two builds that agree in these have no event between them."""
    files: frozenset[str] = frozenset()
    """The paths of the pages and graphs that it was taken from."""
    is_numbered: bool = False
    """The link of one of the pages stands for something else in each build."""


def take_census(site: SiteComparison, pages: Sequence[PageUnit], query: Query) -> Census:
    """Return what these pages of a lone build, and their graphs, show of the names."""
    build = site.builds.after
    build.read_pages(pages)
    heads = [head for head in build.contents.read_heads(pages) if not head.damage]
    entities = [
        entity
        for link in dict.fromkeys(subject.link for head in heads for subject in head.subjects)
        if (entity := build.entities.get(linked(link))) and entity.role in ENTITY_ROLES
        if not site.generator.is_anonymous(entity.name)
    ]
    relations = Relations.of(site)
    found = [
        *_members(site, pages, query),
        *(_entity(each, relations) for each in entities if query.asks_for(each.role, each.name)),
        *_relations([each for each in entities if query.may_be_subject(each.role, each.name)], relations, query),
    ]
    files = [*(page.path for page in pages), *(path for each in build.graphs.values() for path in each.files.paths)]
    shown = defaultdict(list)
    for event, _ in found:
        shown[identity(event.kind, event.name)].append(event)
    return Census(
        dict(shown),
        frozenset((replace(event, advice=None), traits) for event, traits in found),
        frozenset(files),
        any(site.generator.subject_at(page.link).is_numbered for page in pages),
    )


def _members(site: SiteComparison, pages: Sequence[PageUnit], query: Query) -> Iterator[tuple[Event, Hashable]]:
    for overload in overloads_on(site, pages, query.may_be_member) if query.names else ():
        member, separator, description = overload.declared, overload.language.separator, overload.description
        name = separator.join(filter(None, [overload.scope.replace("::", separator), member.name]))
        if query.asks_for(member.kind, name):
            advice = description.deprecation if description else None
            event = Event(name=name, kind=member.kind, change="present", after=member.full_declaration, advice=advice)
            yield event, (overload.access, member.marks, advice is None)


def _entity(entity: Entity, relations: Relations) -> tuple[Event, Hashable]:
    build, kind = relations.site.builds.after, cast(EntityKind, entity.role)
    if kind not in ("class", "concept"):
        return Event(name=entity.name, kind=kind, change="present"), None
    fragment = build.fragment_of(entity.id) or Fragment()
    relations.known.after.read_embedded_graphs([entity.id])
    graphs = (each.graph for each in build.graphs.values() if (each.subject, each.kind) == (entity.id, "inheritance"))
    access = frozenset(edge.style for graph in graphs if graph for edge in graph.edges if edge.tail == graph.root)
    event = Event(
        name=entity.name, kind=kind, change="present", after=fragment.declaration, advice=fragment.deprecation
    )
    bases = frozenset(relations.bases(entity.id, AFTER))
    return event, (fragment.full_declaration, fragment.deprecation is None, bases, access)


def _relations(subjects: Iterable[Entity], relations: Relations, query: Query) -> Iterator[tuple[Event, Hashable]]:
    site, known = relations.site, relations.known.after
    ids = {each.id: each for each in subjects} if query.relations else {}
    known.read_embedded_graphs(key for key, each in ids.items() if each.role == "class")
    known.read_pages(ids)
    known.read_embedded_graphs(key for key in ids if not known.knows_all("includes", key))
    for key, subject in ids.items():
        for kind in _RELATIONS_OF.get(subject.role, ()):
            targets = known.possible_targets(kind, key) if kind == "includes" else known.targets(kind, key)
            wanted = sorted(each for each in targets if query.may_be_target(site.name(each)))
            site.learn_names(wanted)
            for name in (f"{subject.name}{ARROW}{site.name(each)}" for each in wanted):
                if query.asks_for(kind, name):
                    yield Event(name=name, kind=kind, change="present"), kind
