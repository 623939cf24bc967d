"""Compares the members of the pages that were read, and gives those that came, went or changed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.members import pair_namesakes, pair_successors
from docdiff.comparing.matching.pages import Page, PagePair
from docdiff.comparing.members.aspects import Difference, compare
from docdiff.comparing.members.places import ParsedPages, Place
from docdiff.comparing.members.sightings import Overload, Sighting, gather
from docdiff.inventory.fragment import REPEATING, Member
from docdiff.inventory.names import class_word
from docdiff.inventory.units import PageUnit
from docdiff.languages.declaration import Scope
from docdiff.languages.names import scope_of, split_scope
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides


class MemberDiff(Struct, frozen=True, eq=False):
    """With both overloads and no difference, it was renamed or moved."""

    overloads: Sides[Overload | None]
    difference: Difference | None = None

    @property
    def present(self) -> list[Overload]:
        return [each for each in self.overloads if each]


class _Renames(Struct, frozen=True, dict=True):
    """A class or namespace that got another name is one change, and not one more in each declaration that names it."""

    scopes: Mapping[str, str]

    @cached_property
    def _words(self) -> dict[str, str]:
        leaves = ((class_word(name) for name in pair) for pair in self.scopes.items())
        return {old: new for old, new in leaves if old != new}

    def of_member(self, member: Member) -> Member:
        if member.imports:
            member = replace(member, imports=tuple(sorted(self.scopes.get(each, each) for each in member.imports)))
        if not self._words:
            return member
        name = self._respelled(member.name) if member.kind in ("function", "enumerator") else member.name
        return replace(member, name=name, declaration=self._respelled(member.declaration))

    def _respelled(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self._words.get(word[0], word[0]), text)


def diff_members(pages: ParsedPages) -> list[MemberDiff]:
    """Return the members that came, went or changed.

    Where only a file's or a group's page shows a difference, the pages that did not change are asked too.
    """
    site = pages.site
    # The members of a class that came or went are part of that.
    lone = [place for place in pages.places if place.role == "class" and place.only_side]
    places = [place for place in pages.places if place.role != "class" or not place.only_side]
    folded = {place.name for place in lone} | {pair.name for pair in pages.blind if pair.role in ("class", "namespace")}
    renamed = (pair for pair in site.entities.matching.matches if pair[0].role in ("class", "namespace"))
    renames = _Renames({old.name: new.name for old, new in renamed if old.name != new.name})
    diffs = _diff(places, renames, folded)
    more = pages.unchanged_places(_shown_elsewhere(diffs)) if site.complete else []
    return _diff([*places, *more], renames, folded) if more else diffs


def _shown_elsewhere(diffs: Iterable[MemberDiff]) -> list[Member]:
    """Return the changed members whose scope's page, or whose description, is not among the pages that were read."""
    present = [each for diff in diffs for each in diff.present]
    elsewhere = [
        replace(o.member, scope=o.scope, described_elsewhere=None) for o in present if not o.sightings[0].is_at_home
    ]
    undescribed = [
        replace(seen.member, described_elsewhere=seen.member.described_elsewhere or seen.shown.link)
        for each in present
        if each.description is None
        for seen in each.sightings
    ]
    return [*elsewhere, *undescribed]


def _diff(places: Sequence[Place], renames: _Renames, folded: Collection[str | None]) -> list[MemberDiff]:
    diffs: list[MemberDiff] = []
    gone, new = [], []
    for overloads in (each for sightings in _by_changed_name(places, renames).values() for each in gather(sightings)):
        if (overloads.before or overloads.after)[0].scope not in folded:
            pairing = pair_namesakes(overloads)
            differences = ((pair, compare(pair)) for pair in pairing.pairs)
            diffs += (MemberDiff(pair, each) for pair, each in differences if each.aspects or each.may_differ_in_access)
            gone += pairing.olds
            new += pairing.news
    pairing = pair_successors(gone, new)
    for pair in pairing.pairs:
        old, successor = pair
        if (old.scope, old.member.bare_name) != (successor.scope, successor.member.bare_name):
            diffs.append(MemberDiff(pair))
        elif (difference := compare(pair)).aspects:  # An enumerator of a renamed enum.
            diffs.append(MemberDiff(pair, difference))
    diffs += [MemberDiff(Sides(old, None)) for old in pairing.olds if not _goes_with_file(old)]
    return diffs + [MemberDiff(Sides(None, each)) for each in pairing.news if not _goes_with_file(each)]


def _goes_with_file(overload: Overload) -> bool:
    return all(each.is_local and each.place.only_side for each in overload.sightings)


def _by_changed_name(places: Sequence[Place], renames: _Renames) -> dict[str, Sides[list[Sighting]]]:
    """Gather the sightings of each name that differs on some page."""
    members = {place: _members(place, renames) for place in places}
    changed = {place: _changed_names(sides) for place, sides in members.items()}
    outside_classes = {name for place, names in changed.items() if place.role != "class" for name in names}
    # A group's page and a member's own may describe a member of a class.
    anywhere = outside_classes.union(*changed.values())
    by_name: dict[str, Sides[list[Sighting]]] = defaultdict(lambda: Sides([], []))
    for place, sides in members.items():
        wanted = (changed[place], outside_classes) if place.role == "class" else (anywhere, anywhere)
        for side in SIDES:
            chosen = (each for each in sides[side] if (name := each.bare_name) in wanted[0] or name in wanted[1])
            for sighting in _sightings(chosen, place, side, renames):
                by_name[sighting.member.bare_name][side].append(sighting)
    return by_name


def _members(place: Place, renames: _Renames) -> Sides[Sequence[Member]]:
    return Sides([renames.of_member(member) for member in place.members(BEFORE)], place.members(AFTER))


def _changed_names(members: Sides[Sequence[Member]]) -> set[str]:
    """Return the names under which two lists of members differ.

    Members are counted, since a page that hides scopes can show two that look the same.
    """
    old, new = map(Counter, members)
    return {member.bare_name for member, _ in old.items() ^ new.items()}


def _sightings(members: Iterable[Member], place: Place, side: Side, renames: _Renames) -> Iterator[Sighting]:
    shown, own_scope = place.sides[side], place.own_scope
    for member in members:
        assert shown
        scope = renames.scopes.get(member.scope, member.scope) if side is BEFORE else member.scope
        if place.role == "member" and member.in_overview:  # A field of an anonymous union.
            scope = split_scope(place.name or "")[0]
        yield Sighting(member, place, shown, own_scope or scope)


def overloads_of_class(place: Place, side: Side) -> list[Overload]:
    """Return the members of a class that only this side has."""
    return [Overload([each]) for each in _sightings(place.members(side), place, side, _Renames({}))]


def overloads_on(site: SiteComparison, units: Sequence[PageUnit], is_wanted: Callable[[str], bool]) -> list[Overload]:
    """Return the members that some pages of the later build show, each once. `is_wanted` is given their bare names."""
    heads = site.builds.after.contents.read_heads(units)
    pages = [Page(unit, head, AFTER) for unit, head in zip(units, heads, strict=True) if head.role not in REPEATING]
    fragments = dict(zip(pages, site.read_fragments(pages), strict=True))
    by_name: dict[str, list[Sighting]] = defaultdict(list)
    for place in ParsedPages(site, fragments).places_on([PagePair.of(None, page) for page in pages], fragments):
        wanted = (each for each in place.members(AFTER) if is_wanted(each.bare_name))
        for sighting in _sightings(wanted, place, AFTER, _Renames({})):
            by_name[sighting.member.bare_name].append(sighting)
    return [each for sightings in by_name.values() for sides in gather(Sides([], sightings)) for each in sides.after]


def lost_names(diffs: Iterable[MemberDiff]) -> dict[Scope, frozenset[str]]:
    """Return the names under which each scope lost a member."""
    names = defaultdict(set)
    for old in (diff.overloads.before for diff in diffs if diff.overloads.before and not diff.difference):
        names[scope_of(old.scope)].add(old.member.bare_name)
    return {scope: frozenset(own) for scope, own in names.items()}


def pages_that_show(diffs: Iterable[MemberDiff]) -> Iterator[str]:
    """Yield the new build's paths of the pages on which these members differ."""
    for diff in diffs:
        sightings = (each.sightings if each else [] for each in diff.overloads)
        # The link to a member's description may be a new number.
        old, new = ({(each.place, replace(each.member, described_elsewhere=None)) for each in own} for own in sightings)
        yield from (place.sides.after.page.unit.path for place, _ in old ^ new if place.sides.after)
