"""One member can stand on several pages: those of its class or namespace, its files, its group, and its own."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.members.signature import signature
from docdiff.identity.page_pairs import PagePair, SitePage
from docdiff.model.declaration import is_implementation_file, split_scope, without_arguments
from docdiff.model.member import Access
from docdiff.model.page_content import Description, Member, PageContent
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides

_PAGE_ORDER = {"class": 0, "namespace": 0, "group": 1, "file": 2}


class ReadPair(Struct, frozen=True, eq=False):
    pair: PagePair
    contents: Sides[PageContent | None]

    @property
    def own_scope(self) -> str | None:
        """The class or namespace that it documents. Its sections spell that better than a file's name does."""
        name = self.pair.name if self.pair.role in ("class", "namespace") else None
        if name is None or self.pair.is_whole:
            return name
        spellings = (member.scope for side in (AFTER, BEFORE) for member in self.members(side))
        return next((each for each in spellings if _scope_key(without_arguments(each)) == _scope_key(name)), name)

    @property
    def titled_scope(self) -> str:
        """For a member's own page. Its title has the scope even where a setting takes that from its section."""
        return split_scope(self.pair.name or "")[0] if self.pair.role == "member" else ""

    def inlined(self, side: Side) -> Mapping[str, list[Member]]:
        """By bare name, the members of bases that a class's page lists as if they were its own."""
        content, own, found = self.contents[side], set(self.members(side)), defaultdict(list)
        for member in (*content.members, *content.inlined) if content else ():
            if member not in own:
                found[bare_name(member)].append(member)
        return found

    def members(self, side: Side) -> tuple[Member, ...]:
        content, page = self.contents[side], self.pair.sides[side]
        if content is None or page is None:
            return ()
        if self.pair.role != "class":
            return content.members
        return tuple(m for m in content.members if m.owner in (None, page.stem) or m.kind == "friend")


class Sighting(Struct, frozen=True):
    member: Member
    place: ReadPair
    page: SitePage
    scope: str
    """By the name that it has after the change."""

    @property
    def is_at_home(self) -> bool:
        """The page of a class or namespace lists all its members, so no other page need be asked."""
        return self.place.pair.role in ("class", "namespace")

    @property
    def is_local(self) -> bool:
        """It stands in a file that is no header, and no other file can use it. Namesakes elsewhere are others."""
        member, pair = self.member, self.place.pair
        has_linkage = member.kind in ("function", "variable") and member.head and member.name != "main"
        if pair.role != "file" or (has_linkage and "static" not in member.head.split()):
            return False
        return is_implementation_file(pair.name or "")

    @property
    def anchor(self) -> str:
        """The same on each page that shows the member."""
        return self.member.anchor.lstrip("g")


class Overload(Struct, frozen=True, eq=False):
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
        """With what only its section shows, where that stands on another page."""
        section = next((each.member for each in self.sightings if each.member.marks is not None), self.member)
        if self.member.marks is not None or section is self.member:
            return self.member
        value = self.member.value or section.value
        return replace(self.member, marks=section.marks, value=value, overrides=section.overrides)

    @property
    def access(self) -> Access | None:
        return next((each.member.access for each in self.sightings if each.member.access), None)

    @property
    def brief(self) -> str | None:
        return max((each.member.brief for each in self.sightings if each.member.brief is not None), default=None)

    @property
    def description(self) -> Description | None:
        """None if no page that was read has more of it than the brief one."""
        shown = [each.member.description for each in self.sightings if each.member.description]
        return max(shown, key=lambda each: (len(each.text), each.deprecation is not None), default=None)

    @property
    def is_whole(self) -> bool:
        return all(each.place.pair.is_whole for each in self.sightings)


def bare_name(member: Member) -> str:
    """An enumerator without its enum, which a hunk need not show."""
    return member.name.rpartition("::")[2] if member.kind == "enumerator" else member.name


def gather(sightings: Sides[Sequence[Sighting]]) -> Iterator[Sides[list[Overload]]]:
    """For sightings of one name: its overloads in each scope."""
    by_scope: dict[Hashable, Sides[list[Sighting]]] = defaultdict(lambda: Sides([], []))
    for side in SIDES:
        for sighting in _with_scopes(sightings[side], sightings[side.other]):
            by_scope[_scope_key(sighting.scope) or (sighting.is_local and sighting.place)][side].append(sighting)
    return (sides.map(_overloads) for sides in by_scope.values())


def _scope_key(scope: str) -> str:
    return scope.replace(" ", "").replace("::", ".")


def _with_scopes(own: Sequence[Sighting], others: Sequence[Sighting]) -> Iterator[Sighting]:
    """A file's page leaves out the scope of an undocumented member, but its anchor shows which one it is."""
    scoped, scoped_others = _scoped_by_anchor(sorted(own, key=_telling_first)), _scoped_by_anchor(others)
    for each in own:
        twins = [] if each.is_at_home else scoped.get(each.anchor, [])
        if not (twins or each.scope or each.is_at_home) and each.member.description == Description():
            twins = scoped_others.get(each.anchor, [])
        lent = (twin.scope for twin in twins if _may_lend_scope(twin, each))
        scope = next(lent, each.scope or each.place.titled_scope)
        yield each if scope == each.scope else replace(each, scope=scope)


def _scoped_by_anchor(sightings: Iterable[Sighting]) -> dict[str, list[Sighting]]:
    scoped: dict[str, list[Sighting]] = defaultdict(list)
    for each in sightings:
        if each.scope:
            scoped[each.anchor].append(each)
    return scoped


def _may_lend_scope(lender: Sighting, sighting: Sighting) -> bool:
    """Like members of different scopes have equal anchors. A cut row may take an enum's name for a scope."""
    if lender.place.pair.role == "class" and sighting.place.pair.role == "file":
        return False
    if _diverge(lender.scope, sighting.place.titled_scope):
        return False
    return sighting.scope in ("", lender.scope) or (
        sighting.member.kind == "enumerator" and sighting.scope.startswith(f"{lender.scope}::")
    )


def _diverge(scope: str, other: str) -> bool:
    """Whether neither begins or ends with the other."""
    shorter, longer = sorted((_scope_key(without_arguments(each)).split(".") for each in (scope, other)), key=len)
    return bool(scope and other) and shorter not in (longer[: len(shorter)], longer[-len(shorter) :])


def _telling_first(sighting: Sighting) -> tuple[bool, int]:
    return not sighting.member.listed, _PAGE_ORDER.get(sighting.place.pair.role or "", len(_PAGE_ORDER))


def _overloads(sightings: Iterable[Sighting]) -> list[Overload]:
    """A function that one file declares and another defines may have two anchors."""
    overloads: list[Overload] = []
    known: dict[object, Overload] = {}
    # A group's page may list a member twice.
    distinct = {(s.place, s.anchor, s.member.name, s.member.head, s.member.tail, s.member.value): s for s in sightings}
    for sighting in sorted(distinct.values(), key=_telling_first):
        member = sighting.member
        keys = (member.kind, sighting.anchor), (member.kind, member.name, signature(member).overload)
        candidates = (known[key] for key in keys if key in known)
        overload = next((o for o in candidates if all(each.place is not sighting.place for each in o.sightings)), None)
        if overload is None:
            overloads.append(overload := Overload([]))
        overload.sightings.append(sighting)
        known.update(dict.fromkeys(keys, overload))
    return overloads
