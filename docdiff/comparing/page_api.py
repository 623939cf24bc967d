"""The declarations that the pages of one build show, for the rules of a language to look up."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.codebase import Codebase
from docdiff.comparing.members.changes import MemberDiff, lost_names
from docdiff.comparing.members.places import ParsedPages, Place
from docdiff.comparing.members.sightings import parse_member
from docdiff.comparing.relations.candidates import Relations
from docdiff.inventory.entities import Entity
from docdiff.inventory.fragment import Fragment, Member
from docdiff.inventory.ids import EntityId
from docdiff.inventory.names import leaf, template_arguments
from docdiff.languages.declaration import Base, Declaration, Scope
from docdiff.languages.interface import Language
from docdiff.languages.names import scope_of
from docdiff.languages.registry import LANGUAGES, likely_language
from docdiff.model.sides import SIDES, Side


class PageApi:
    """Reads the page of a class or namespace when a rule first asks about it."""

    def __init__(self, pages: ParsedPages, relations: Relations, side: Side, diffs: Sequence[MemberDiff]) -> None:
        self._pages, self._relations, self._side = pages, relations, side
        self._site, self._build = pages.site, pages.site.builds[side]
        self._members: dict[Scope, Mapping[str, list[Member]]] = {}
        self._named: dict[tuple[Scope, str], Sequence[Declaration]] = {}
        self._entities: dict[Scope, Entity | None] = {}
        self._languages: dict[EntityId, Language] = {}
        self._lost = lost_names(diffs)
        """The names that each class no longer declares. Its page may show them as inherited."""
        overloads = (each for diff in diffs if (each := diff.overloads[side]))
        self._changed = {(scope_of(each.scope), each.member): each for each in overloads}

    def named(self, scope: Scope, name: str) -> Sequence[Declaration]:
        if (scope, name) not in self._named:
            members = self._members_of(scope).get(name) or self._on_other_pages(scope, name)
            found = [self._parsed(scope, member) for member in members]
            entity = self._entity((*scope, name))
            self._named[scope, name] = [*found, self.declaration_of(entity)] if entity else found
        return self._named[scope, name]

    def members(self, scope: Scope) -> Sequence[Declaration] | None:
        page = (entity := self._entity(scope)) and self._build.own_page(entity.id)
        if not page or self._build.contents.read_heads([page])[0].edit or (fragment := self._fragment(scope)) is None:
            return None
        return [self._parsed(scope, member) for member in (*fragment.members, *fragment.implied)]

    def declaration_of(self, entity: Entity, with_bases: bool = True) -> Declaration:
        """Return the head of a class, concept or namespace, with the bases that the build shows."""
        *scope, name = scope_of(entity.name) or (entity.name,)
        if entity.role in ("namespace", "module"):
            return Declaration(tuple(scope), name, "namespace", entity.name)
        fragment = (self._site.reads_pages and self._build.fragment_of(entity.id)) or Fragment()
        text = fragment.full_declaration or fragment.declaration or f"class {name}"
        parsed = self.language_of(entity).parse(text, tuple(scope), name, "class", None)
        parsed = replace(parsed, specialization=template_arguments(leaf("class", entity.name)))
        shared = self._site.entities.shared_id(entity.id, self._side)
        return (
            replace(parsed, bases=tuple(map(Base, self._relations.bases(shared, self._side)))) if with_bases else parsed
        )

    def language_of(self, entity: Entity) -> Language:
        if entity.id not in self._languages:
            fragment = self._site.reads_pages and self._build.fragment_of(entity.id)
            named = LANGUAGES.get(fragment.language or "") if fragment else None
            self._languages[entity.id] = named or likely_language(entity.name, "", self._site.languages)
        return self._languages[entity.id]

    def _parsed(self, scope: Scope, member: Member) -> Declaration:
        """Return the declaration of a member.

        A changed member is known with what its other pages show, such as a specifier in its own section.
        """
        overload = self._changed.get((scope, member))
        return overload.parsed if overload else parse_member(member, "::".join(scope), self._language(scope, member))

    def _entity(self, scope: Scope) -> Entity | None:
        if scope and scope not in self._entities:
            found = (each for role in ("class", "namespace") for each in self._build.find(role, scope[-1]))
            self._entities[scope] = next((each for each in found if scope_of(each.name) == scope), None)
        return self._entities.get(scope)

    def _fragment(self, scope: Scope) -> Fragment | None:
        entity = self._entity(scope)
        return self._build.fragment_of(entity.id, self._lost.get(scope, frozenset())) if entity else None

    def _language(self, scope: Scope, member: Member) -> Language:
        entity = self._entity(scope)
        return self.language_of(entity) if entity else likely_language("", member.declaration, self._site.languages)

    def _on_other_pages(self, scope: Scope, name: str) -> list[Member]:
        """Return a member that is described apart from its class or module, under its full name."""
        generator, contents = self._site.generator, self._build.contents
        if not (generator.has_canonical_names and self._site.reads_pages):
            return []
        wanted = Member(name, "function", scope=".".join(scope))
        fragments = contents.read_fragments(generator.pages_showing(contents, [wanted]))
        members = (*self._outside_classes.get(scope, ()), *(each for own in fragments for each in own.members))
        return list(dict.fromkeys(each for each in members if (each.scope, each.name) == (wanted.scope, name)))

    def _members_of(self, scope: Scope) -> Mapping[str, list[Member]]:
        """Return a scope's members by their names.

        A name that a class only inherits counts as its own, since a patch need not hold the page of its base.
        """
        if scope not in self._members:
            fragment = self._fragment(scope)
            own, inherited = (
                ((*fragment.members, *fragment.implied), fragment.inherited)
                if fragment
                else (self._outside_classes.get(scope, []), ())
            )
            by_name = self._members[scope] = defaultdict(list)
            only_inherited = self._lost.get(scope, frozenset()) - {each.bare_name for each in own}
            for member in (*own, *(each for each in inherited if each.bare_name in only_inherited)):
                by_name[member.bare_name].append(member)
        return self._members[scope]

    @cached_property
    def _outside_classes(self) -> Mapping[Scope, list[Member]]:
        """Return what the changed pages show in the scopes that have no page, such as the global one."""
        found = defaultdict(list)
        for place in self._pages.places:
            if place.role not in ("class", "namespace"):
                namesakes = _of_hidden_scopes(place)
                for member in place.members(self._side):
                    if member.scope or member.bare_name not in namesakes:
                        found[scope_of(member.scope)].append(member)
        return found


def _of_hidden_scopes(place: Place) -> set[str]:
    """Return the names that a file's page lists twice alike. Their scopes differ, so neither serves for the other."""
    shown = (Counter((m.scope, m.bare_name, m.identity) for m in place.members(side)) for side in SIDES)
    return {name for own in shown for (_, name, _), count in own.items() if count > 1 and place.role == "file"}


class LayeredApi(Struct, frozen=True):
    """The declarations of the code, and for what that does not show, those of the pages."""

    code: Codebase
    pages: PageApi

    def named(self, scope: Scope, name: str) -> Sequence[Declaration]:
        found = self.code.named(scope, name)
        return found if found or self.code.find_class(scope) else self.pages.named(scope, name)

    def members(self, scope: Scope) -> Sequence[Declaration] | None:
        found = self.code.members(scope)
        return self.pages.members(scope) if found is None else found

    def users(self, name: str) -> Sequence[Declaration]:
        return self.code.users(name)
