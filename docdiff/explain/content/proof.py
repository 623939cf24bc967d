"""How sure a difference in a member is, and whether the code or only its documentation differs."""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import starmap

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.members.breaking import is_constructor
from docdiff.diffing.members.changes import MemberDiff
from docdiff.diffing.members.overloads import Overload, ReadPair, bare_name
from docdiff.diffing.members.signature import spelling
from docdiff.explain.content.source_code import InSource
from docdiff.model.declaration import first_word
from docdiff.model.member import Aspect
from docdiff.model.page_content import Description, Member
from docdiff.model.prose import bare_words
from docdiff.model.sides import SIDES, Side, Sides
from docdiff.model.text_edit import TextEdit

_CATEGORIES: tuple[Callable[[Member, ReadPair], bool], ...] = (
    lambda member, _: member.access == "private",
    lambda member, _: member.access == "package",
    lambda member, _: member.description == Description() and not member.brief,
    lambda member, place: place.pair.role != "class" and "static" in member.head.split(),
)
"""Those that a setting shows or hides as a whole."""
_PAGES_FOR_A_SETTING = 2
_KEYWORDS = ("requires", "operator", "decltype", "noexcept", "static_assert", "alignas")
"""Doxygen takes one of these for the name of a declaration that it cannot parse."""


class Standing(Enum):
    CONFIRMED = "the code or its comments changed"
    UNCONFIRMED = "they may have"
    DOCUMENTATION = "the source listings show that the code did not change"
    LIKELY_SETTING = "all members of its category came or went, and no listing tells why"


class Circumstances(Struct, frozen=True):
    is_complete: bool
    """Unchanged pages could be asked. Not so in a patch."""
    has_blind_pages: bool
    """Some page that may list members of other scopes cannot be read."""
    is_upgrade: bool
    """Two versions of the generator parse and print the same code in different ways."""
    globals_index: Sides[frozenset[str]]
    """In a patch, the names that the hunks of the index show."""
    in_source: Mapping[MemberDiff, InSource]
    inherited_instead: Collection[MemberDiff]
    """Members of a class that seems to inherit nothing in their build, and one of their name in the other.

    Those that the class's own listing accounts for are left out.
    """


def judge(
    diffs: Sequence[MemberDiff], places: Sequence[ReadPair], known: Circumstances
) -> Iterator[tuple[MemberDiff, Standing]]:
    """A changed member may come twice, if its declaration and its description have different standings."""
    by_setting = dict(_whole_categories(diffs, places, known))
    # A changed macro can change declarations whose own lines stay as they were.
    macro_changed = any(
        each.member.kind == "macro" and known.in_source.get(diff) is not InSource.UNCHANGED and diff.difference
        for diff in diffs
        for each in diff.present
    )
    # After an upgrade, other words count only beside changed code, and outside the scopes that it reads differently.
    code_changed = InSource.CHANGED in known.in_source.values()
    misread = {diff.present[0].scope for diff, found in known.in_source.items() if found is InSource.UNCHANGED}
    for diff in _without_private_echoes(diffs):
        in_source = known.in_source.get(diff, InSource.UNKNOWN)
        if _has_hidden_scope(diff, known) or diff.present[0].member.name in _KEYWORDS:
            yield diff, Standing.UNCONFIRMED
        elif diff.difference:
            in_source = InSource.UNKNOWN if macro_changed and not known.is_upgrade else in_source
            yield from _judge_change(diff, in_source, code_changed and diff.present[0].scope not in misread, known)
        elif in_source is InSource.UNCHANGED and known.is_complete:
            if _is_listed_nowhere_else(diff, known):
                yield diff, Standing.DOCUMENTATION
        elif diff in by_setting:
            yield diff, by_setting[diff]
        else:
            yield diff, Standing.CONFIRMED if _is_proven(diff, in_source, known) else Standing.UNCONFIRMED


def _without_private_echoes(diffs: Sequence[MemberDiff]) -> Iterator[MemberDiff]:
    """An override inherits its description. Nobody reads that on a private one, so the base's edit says it all."""

    def edit_of(diff: MemberDiff) -> Hashable:
        return diff.present[0].member.name, diff.difference and diff.difference.edits

    originals = {edit_of(diff) for diff in diffs if diff.present[0].access != "private"}
    for diff in diffs:
        is_echo = diff.difference and diff.difference.aspects == ("description",) and edit_of(diff) in originals
        if not (is_echo and diff.present[0].access == "private" and diff.present[0].member.overrides):
            yield diff


def _has_hidden_scope(diff: MemberDiff, known: Circumstances) -> bool:
    """A file's page may show a member without its namespace, whose own page cannot be read."""
    first = diff.sightings[0]
    if first.scope or first.member.kind == "macro" or not known.has_blind_pages:
        return False
    return first.member.owner not in (None, first.page.stem) or first.member.description == Description()


def needs_source(diff: MemberDiff) -> bool:
    return diff.difference is None or not {"signature", "access"}.isdisjoint(diff.difference.aspects)


def _judge_change(
    diff: MemberDiff, in_source: InSource, trusts_words: bool, known: Circumstances
) -> Iterator[tuple[MemberDiff, Standing]]:
    difference = diff.difference
    assert difference
    standings: dict[Aspect, Standing] = {}
    for aspect in difference.aspects:
        if aspect in ("signature", "access"):
            standings[aspect] = _standing_of_declaration(diff, in_source, known)
        elif not known.is_upgrade or aspect == "deprecated":
            standings[aspect] = Standing.CONFIRMED
        elif any(map(changes_letters, difference.edits)):
            standings[aspect] = Standing.CONFIRMED if trusts_words else Standing.UNCONFIRMED
    if difference.may_differ_in_access and in_source is not InSource.UNCHANGED:
        standings["access"] = Standing.UNCONFIRMED
    for standing in dict.fromkeys(standings.values()):
        aspects = tuple(aspect for aspect in standings if standings[aspect] is standing)
        edits = difference.edits if "description" in aspects else ()
        yield replace(diff, difference=replace(difference, aspects=aspects, edits=edits)), standing


def _standing_of_declaration(diff: MemberDiff, in_source: InSource, known: Circumstances) -> Standing:
    assert diff.difference
    old, new = diff.difference.members
    # A value, or a long declaration in a hunk, may change far from its name.
    is_value = spelling(old) == spelling(new) and old.value != new.value and old.kind == "enumerator"
    if in_source is InSource.UNCHANGED and not is_value:
        return Standing.DOCUMENTATION if known.is_complete else Standing.UNCONFIRMED
    return Standing.UNCONFIRMED if known.is_upgrade and in_source is not InSource.CHANGED else Standing.CONFIRMED


def changes_letters(edit: TextEdit) -> bool:
    """Versions of a generator differ in their quotes, dashes and brackets."""
    return re.sub(r"[\W_]", "", bare_words(edit.removed)) != re.sub(r"[\W_]", "", bare_words(edit.added))


def _is_proven(diff: MemberDiff, in_source: InSource, known: Circumstances) -> bool:
    may_be_build = known.is_upgrade or any(map(_is_hidden_without_comment, diff.present))
    # A build can list inherited members as a class's own, and marks them only in their sections.
    if diff in known.inherited_instead and diff.present[0].declared.marks is None:
        return False
    is_open = in_source is InSource.UNKNOWN or (in_source is InSource.NOT_SEEN and _may_come_from_macro(diff, known))
    is_code = in_source is InSource.CHANGED or (is_open and not may_be_build)
    return is_code and _is_listed_nowhere_else(diff, known)


def _may_come_from_macro(diff: MemberDiff, known: Circumstances) -> bool:
    """For a member that the edited code does not name. A setting that adds a class's inherited members looks the same.

    So does any setting in a patch, whose edit may be in another file.
    """
    first = diff.present[0]
    return first.sightings[0].place.pair.role != "class" or (known.is_complete and first.declared.marks is not None)


def _is_hidden_without_comment(overload: Overload) -> bool:
    """Doxygen leaves out a destructor, or a constructor without parameters, that has no comment."""
    member = overload.member
    is_special = member.name.startswith("~") or (
        is_constructor(member, overload.scope) and member.tail.startswith("()")
    )
    return is_special and bool(overload.brief or (overload.description and overload.description.text))


def _is_listed_nowhere_else(diff: MemberDiff, known: Circumstances) -> bool:
    return all(_is_absent(each, side.other, known) for side in SIDES if (each := diff.overloads[side]))


def _is_absent(overload: Overload, side: Side, known: Circumstances) -> bool:
    if any(each.is_at_home and not each.place.pair.is_one_sided for each in overload.sightings):
        return True
    if known.has_blind_pages:
        return False
    if known.is_complete or overload.sightings[0].is_at_home:
        return True
    # Another file may declare it too. Its page is then not in the patch, but the index keeps the name.
    word = first_word(bare_name(overload.member))
    return not overload.scope and word in known.globals_index[side.other] and word not in known.globals_index[side]


def _whole_categories(
    diffs: Sequence[MemberDiff], places: Sequence[ReadPair], known: Circumstances
) -> Iterator[tuple[MemberDiff, Standing]]:
    """The members of which the other build shows none like them. On a single page that is a weak sign."""
    for side in SIDES:
        unexplained = [d for d in diffs if d.only_side is side and known.in_source.get(d) is not InSource.CHANGED]
        for belongs in _CATEGORIES if unexplained else ():
            inside = {diff: first for diff in unexplained if belongs((first := diff.sightings[0]).member, first.place)}
            pages = {each.place for each in inside.values() if not each.place.pair.is_one_sided}
            others = ((m, place) for place in places for m in place.members(side.other) if m.kind != "enumerator")
            if not pages or any(starmap(belongs, others)):
                continue
            if len(pages) >= _PAGES_FOR_A_SETTING:
                yield from ((diff, Standing.LIKELY_SETTING) for diff in inside)
            else:
                yield from (
                    (diff, Standing.UNCONFIRMED) for diff, each in inside.items() if _can_be_hidden(each.member)
                )


def _can_be_hidden(member: Member) -> bool:
    """A build that gives an undocumented member a section shows all of them."""
    return member.access in ("private", "package") or member.marks is None or "static" in member.head.split()
