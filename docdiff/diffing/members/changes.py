"""The members of the pages that were read, to those that came, went or changed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.members.aspects import Difference, compare
from docdiff.diffing.members.namesakes import Namesakes
from docdiff.diffing.members.overloads import Overload, ReadPair, Sighting, bare_name, gather
from docdiff.diffing.members.pairing import pair_overloads, pair_successors
from docdiff.model.declaration import split_scope, without_arguments
from docdiff.model.page_content import Member
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides

_NO_NAMESAKES = Namesakes()


class MemberDiff(Struct, frozen=True, eq=False):
    """With both overloads and no difference, it was renamed or moved."""

    overloads: Sides[Overload | None]
    difference: Difference | None = None
    namesakes: Namesakes = _NO_NAMESAKES
    """The overloads that its old name has in its old scope after the change."""

    @property
    def present(self) -> list[Overload]:
        return [each for each in self.overloads if each]

    @property
    def sightings(self) -> list[Sighting]:
        return [sighting for each in self.present for sighting in each.sightings]

    @property
    def only_side(self) -> Side | None:
        return None if len(self.present) == 2 else BEFORE if self.overloads.before else AFTER


class Renames(Struct, frozen=True, dict=True):
    """A class or namespace that got another name is one change, and not one more in each declaration that names it."""

    scopes: Mapping[str, str]

    @cached_property
    def _words(self) -> dict[str, str]:
        leaves = ((split_scope(without_arguments(name))[1] for name in pair) for pair in self.scopes.items())
        return {old: new for old, new in leaves if old != new}

    def of_member(self, member: Member) -> Member:
        if not self._words:
            return member
        name = self._respelled(member.name) if not member.head or member.kind == "function" else member.name
        return replace(member, name=name, head=self._respelled(member.head), tail=self._respelled(member.tail))

    def _respelled(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self._words.get(word[0], word[0]), text)


def diff_members(places: Sequence[ReadPair], renames: Renames, folded: Collection[str]) -> list[MemberDiff]:
    """`folded` names the classes that came or went, whose members are part of that."""
    diffs, gone, new = [], [], []
    namesakes: dict[Overload, Namesakes] = {}
    for sightings in _by_changed_name(places, renames).values():
        for overloads in gather(sightings):
            if (overloads.before or overloads.after)[0].scope in folded:
                continue
            pairing, remaining = pair_overloads(overloads), Namesakes([each.declared for each in overloads.after])
            for pair in pairing.pairs:
                if (difference := compare(pair)).aspects or difference.may_differ_in_access:
                    diffs.append(MemberDiff(pair, difference, remaining))
            gone += pairing.olds
            new += pairing.news
            namesakes.update(dict.fromkeys(pairing.olds, remaining))
    pairing = pair_successors(gone, new)
    for pair in pairing.pairs:
        old, successor = pair
        is_same = (old.scope, bare_name(old.member)) == (successor.scope, bare_name(successor.member))
        if not is_same:
            diffs.append(MemberDiff(pair, None, namesakes[old]))
        elif (difference := compare(pair)).aspects:  # An enumerator of a renamed enum.
            diffs.append(MemberDiff(pair, difference))
    diffs += [MemberDiff(Sides(old, None), None, namesakes[old]) for old in pairing.olds if not _goes_with_file(old)]
    return diffs + [MemberDiff(Sides(None, each)) for each in pairing.news if not _goes_with_file(each)]


def _goes_with_file(overload: Overload) -> bool:
    return all(each.is_local and each.place.pair.is_one_sided for each in overload.sightings)


def _by_changed_name(places: Sequence[ReadPair], renames: Renames) -> dict[str, Sides[list[Sighting]]]:
    """Only a name that differs on some page needs a closer look."""
    members = {place: _members(place, renames) for place in places}
    changed = {place: _changed_names(sides) for place, sides in members.items()}
    outside_classes = {name for place, names in changed.items() if place.pair.role != "class" for name in names}
    # A group's page and a member's own may describe a member of a class.
    anywhere = outside_classes.union(*changed.values())
    by_name: dict[str, Sides[list[Sighting]]] = defaultdict(lambda: Sides([], []))
    for place, sides in members.items():
        wanted = (changed[place], outside_classes) if place.pair.role == "class" else (anywhere, anywhere)
        for side in SIDES:
            chosen = (each for each in sides[side] if (name := bare_name(each)) in wanted[0] or name in wanted[1])
            for sighting in _sightings(chosen, place, side, renames):
                by_name[bare_name(sighting.member)][side].append(sighting)
    return by_name


def _members(place: ReadPair, renames: Renames) -> Sides[Sequence[Member]]:
    return Sides([renames.of_member(member) for member in place.members(BEFORE)], place.members(AFTER))


def _changed_names(members: Sides[Sequence[Member]]) -> set[str]:
    return {bare_name(member) for member in set(members.before).symmetric_difference(members.after)}


def _sightings(members: Iterable[Member], place: ReadPair, side: Side, renames: Renames) -> Iterator[Sighting]:
    page = place.pair.sides[side]
    own_scope = place.own_scope
    for member in members:
        assert page
        scope = renames.scopes.get(member.scope, member.scope) if side is BEFORE else member.scope
        if place.pair.role == "member" and member.listed:  # A field of an anonymous union.
            scope = (place.pair.name or "").rpartition("::")[0]
        yield Sighting(member, place, page, own_scope or scope)


def members_of_class(place: ReadPair, side: Side) -> list[MemberDiff]:
    """For a class that only this side has."""
    overloads = (Overload([each]) for each in _sightings(place.members(side), place, side, Renames({})))
    return [MemberDiff(Sides(each, None) if side is BEFORE else Sides(None, each)) for each in overloads]
