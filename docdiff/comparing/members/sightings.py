"""Gathers what several pages show of one member: those of its class or namespace, its files, its group, and its own."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.members.places import Place, Shown
from docdiff.inventory.fragment import Member
from docdiff.inventory.names import leaf, template_arguments
from docdiff.languages.declaration import Declaration
from docdiff.languages.files import is_implementation_file
from docdiff.languages.interface import Language
from docdiff.languages.names import scope_of, split_scope
from docdiff.languages.registry import likely_language
from docdiff.languages.successors import overload_key
from docdiff.languages.surface import is_file_local
from docdiff.model.member import Access
from docdiff.model.page_content import Description
from docdiff.model.sides import SIDES, Sides

_PAGE_ORDER = {"class": 0, "namespace": 0, "group": 1, "file": 2}


class Sighting(Struct, frozen=True):
    """One member on one page."""

    member: Member
    place: Place
    shown: Shown
    scope: str
    """By the name that it has after the change."""

    @property
    def is_at_home(self) -> bool:
        """Tell whether the page is that of its class or namespace, which lists all members of that scope."""
        return self.place.role in ("class", "namespace")

    @property
    def language(self) -> Language:
        return self.place.language or likely_language(self.scope, self.member.declaration, self.place.languages)

    @property
    def parsed(self) -> Declaration:
        return parse_member(self.member, self.scope, self.language)

    @property
    def is_local(self) -> bool:
        """Tell whether no other file than this page's can use it, so that namesakes elsewhere are other members."""
        path = self.place.name or ""
        return self.place.role == "file" and is_implementation_file(path) and is_file_local(self.parsed)


@lru_cache(maxsize=2**14)
def parse_member(member: Member, scope: str, language: Language) -> Declaration:
    """Take apart a member's declaration, with what its page shows beside that."""
    enum = member.name.rpartition("::")[0] if member.kind == "enumerator" else ""
    steps = (*scope_of(scope), *filter(None, [enum]))
    parsed = language.parse(member.full_declaration, steps, member.bare_name, member.kind, member.access)
    return replace(
        parsed,
        modifiers=parsed.modifiers.union(member.marks or (), ["override"] * member.overrides),
        specialization=template_arguments(leaf("class", scope)),
        imports=member.imports,
    )


class Overload(Struct, frozen=True, eq=False, dict=True):
    """One member of one build, with all pages that show it."""

    sightings: list[Sighting]
    """At most one for each page, the most telling first."""

    @property
    def scope(self) -> str:
        return self.sightings[0].scope

    @property
    def member(self) -> Member:
        return self.sightings[0].member

    @property
    def declared(self) -> Member:
        """Return the member with what only its section shows, where that stands on another page."""
        sections = [each.member for each in self.sightings if each.member.marks is not None]
        if not sections or (len(sections) == 1 and sections[0] is self.member):
            return self.member
        marks = tuple(dict.fromkeys(mark for each in sections for mark in each.marks or ()))
        section = next((each for each in sections if each.description), sections[0])
        value = self.member.value or section.value
        return replace(self.member, marks=marks, prototype=section.prototype, value=value, overrides=section.overrides)

    @property
    def language(self) -> Language:
        return next((each.place.language for each in self.sightings if each.place.language), self.sightings[0].language)

    @cached_property
    def parsed(self) -> Declaration:
        """Return its declaration in parts, in the scope that it has in its own build."""
        first = self.sightings[0]
        is_renamed = first.is_at_home and first.shown.name != first.place.name
        scope = first.shown.name or "" if is_renamed else self.scope
        return parse_member(replace(self.declared, access=self.access), scope, self.language)

    @property
    def access(self) -> Access | None:
        return next((each.member.access for each in self.sightings if each.member.access), None)

    @property
    def brief(self) -> str | None:
        return max((each.member.brief for each in self.sightings if each.member.brief is not None), default=None)

    @property
    def description(self) -> Description | None:
        """Return its whole description, or None if no page that was read has more of it than the brief one."""
        shown = [each.member.description for each in self.sightings if each.member.description]
        return max(shown, key=lambda each: (len(each.text), each.deprecation is not None), default=None)

    @property
    def is_whole(self) -> bool:
        return all(each.place.is_whole for each in self.sightings)


def gather(sightings: Sides[Sequence[Sighting]]) -> Iterator[Sides[list[Overload]]]:
    """Sort the sightings of one name into its overloads in each scope."""
    by_scope: dict[Hashable, Sides[list[Sighting]]] = defaultdict(lambda: Sides([], []))
    for side in SIDES:
        for sighting in _with_scopes(sightings[side], sightings[side.other]):
            key = sighting.scope.replace(" ", "").replace("::", ".").replace("\\", ".")
            by_scope[key or (sighting.is_local and sighting.place)][side].append(sighting)
    return (sides.map(_overloads) for sides in by_scope.values())


def _with_scopes(own: Sequence[Sighting], others: Sequence[Sighting]) -> Iterator[Sighting]:
    """Yield the sightings, each with the fullest scope that any page gives it.

    A file's page leaves out the scope of an undocumented member, but its identity shows which one it is.
    """
    scoped, scoped_others = _scoped_by_identity(sorted(own, key=_telling_first)), _scoped_by_identity(others)
    for each in own:
        same = [] if each.is_at_home else scoped.get(each.member.identity, [])
        if not (same or each.scope or each.is_at_home) and each.member.description == Description():
            same = scoped_others.get(each.member.identity, [])
        same = [lender for lender in same if lender.is_at_home and lender.scope == each.scope] or same
        lent = (lender.scope for lender in same if _may_lend_scope(lender, each))
        scope = next(lent, each.scope or _titled_scope(each.place))
        yield each if scope == each.scope else replace(each, scope=scope)


def _titled_scope(place: Place) -> str:
    """Return the scope in the title of a member's own page.

    The title of a member's own page has its scope, even where a setting takes that from its section.
    """
    return split_scope(place.name or "")[0] if place.role == "member" else ""


def _scoped_by_identity(sightings: Iterable[Sighting]) -> dict[str, list[Sighting]]:
    scoped: dict[str, list[Sighting]] = defaultdict(list)
    for each in sightings:
        if each.scope:
            scoped[each.member.identity].append(each)
    return scoped


def _may_lend_scope(lender: Sighting, sighting: Sighting) -> bool:
    """Tell whether one sighting's scope can be that of another.

    Like members of different scopes have equal identities. A cut row may take an enum's name for a scope.
    """
    if lender.place.role == "class" and sighting.place.role == "file":
        return False
    if _diverge(lender.scope, _titled_scope(sighting.place)):
        return False
    if sighting.place.role == "member" and scope_of(sighting.scope) == scope_of(lender.scope):
        return True  # The own page of a template's member may name an instance.
    return sighting.scope in ("", lender.scope) or (
        sighting.member.kind == "enumerator" and sighting.scope.startswith(f"{lender.scope}::")
    )


def _diverge(scope: str, other: str) -> bool:
    """Tell whether neither of two scopes begins or ends with the other."""
    shorter, longer = sorted(map(scope_of, (scope, other)), key=len)
    return bool(scope and other) and shorter not in (longer[: len(shorter)], longer[-len(shorter) :])


def _telling_first(sighting: Sighting) -> tuple[bool, int]:
    return not sighting.member.in_overview, _PAGE_ORDER.get(sighting.place.role or "", len(_PAGE_ORDER))


def _overloads(sightings: Collection[Sighting]) -> list[Overload]:
    """Join the sightings that show one overload.

    A function that one file declares and another defines may have two identities.
    """
    overloads: list[Overload] = []
    known: dict[object, Overload] = {}
    # A group's page may list a member twice. Elsewhere two such rows are namesakes whose scopes are hidden.
    distinct = {_row(each) if each.place.role == "group" else at: each for at, each in enumerate(sightings)}
    is_one_page = len({each.place for each in sightings}) == 1
    for sighting in sorted(distinct.values(), key=_telling_first):
        member = sighting.member
        keys = () if is_one_page else ((member.kind, member.identity), (member.name, overload_key(sighting.parsed)))
        candidates = (known[key] for key in keys if key in known)
        overload = next((o for o in candidates if all(each.place is not sighting.place for each in o.sightings)), None)
        if overload is None:
            overloads.append(overload := Overload([]))
        overload.sightings.append(sighting)
        known.update(dict.fromkeys(keys, overload))
    return overloads


def _row(sighting: Sighting) -> Hashable:
    return sighting.place, sighting.member.identity, sighting.member.name, sighting.member.full_declaration
