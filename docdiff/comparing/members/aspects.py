"""Finds how a member that both builds have differs between them."""

from collections.abc import Iterator

from msgspec import Struct

from docdiff.comparing.members.sightings import Overload, Sighting, parse_member
from docdiff.comparing.text import diff_text, same_words
from docdiff.inventory.fragment import Member
from docdiff.languages.interface import Language
from docdiff.languages.successors import imports_differ
from docdiff.languages.surface import spelling
from docdiff.model.member import Aspect
from docdiff.model.page_content import Description, Passage, after_brief
from docdiff.model.sides import Sides
from docdiff.model.text_edit import TextEdit


class Difference(Struct, frozen=True):
    aspects: tuple[Aspect, ...]
    members: Sides[Member]
    """The two declarations to show."""
    edits: tuple[TextEdit, ...] = ()
    may_differ_in_access: bool = False
    """A patch shows it in another place among the members, without the heading above it."""


def compare(overloads: Sides[Overload]) -> Difference:
    """Find how the two sides of a member differ."""
    old, new = overloads
    views = list(_on_same_pages(old, new)) or [Sides(old.sightings[0], new.sightings[0])]
    declarations = [view.map(lambda each: each.member) for view in views]
    redeclared = _redeclared(overloads, declarations, views[0].before.is_at_home)
    was, now = _descriptions(overloads, declarations) or Sides(Description(), Description())
    deprecated = (was.deprecation is None) != (now.deprecation is None)
    old_text, new_text = (each.text if deprecated else f"{each.text}\n{each.deprecation or ''}" for each in (was, now))
    is_shared = old.member.shares_description and new.member.shares_description
    is_respaced = any(seen.shown.page.head.is_respaced for each in overloads for seen in each.sightings)
    edits = () if is_shared else diff_text([Passage(old_text)], [Passage(new_text)], is_indented=not is_respaced)
    differs: dict[Aspect, object] = {
        "signature": redeclared,
        "access": old.access and new.access and old.access != new.access,
        "deprecated": deprecated,
        "description": edits,
    }
    unsure = not (old.access and new.access) and (old.member.hunk, old.access) != (new.member.hunk, new.access)
    aspects = tuple(aspect for aspect, found in differs.items() if found)
    return Difference(aspects, redeclared or declarations[0], edits, unsure and _is_in_class(old) and not old.is_whole)


def _redeclared(
    overloads: Sides[Overload], declarations: list[Sides[Member]], is_at_home: bool
) -> Sides[Member] | None:
    """Return the first pair of declarations that differ. `is_at_home` says that the first are from its own scope."""
    old, new = overloads
    # A file's page spells a member of a namespace in its own way, and changes that as links come and go.
    decisive = declarations[:1] if is_at_home else declarations
    if decisive[0] == Sides(old.member, new.member):
        decisive = [Sides(old.declared, new.declared), *decisive[1:]]
    return next((members for members in decisive if _is_redeclared(members, new.language)), None)


def _is_in_class(overload: Overload) -> bool:
    return overload.sightings[0].place.role == "class" and overload.member.kind not in ("enumerator", "friend")


def _on_same_pages(old: Overload, new: Overload) -> Iterator[Sides[Sighting]]:
    by_place = {each.place: each for each in new.sightings}
    return (Sides(each, by_place[each.place]) for each in old.sightings if each.place in by_place)


def _is_redeclared(members: Sides[Member], language: Language) -> bool:
    old, new = members
    if old.code and old.code == new.code:
        return False  # Only the generator prints it in another way.
    if old.imports != new.imports and imports_differ(*(parse_member(each, "", language) for each in members)):
        return True
    if old.in_overview != new.in_overview:
        # A section spells a declaration in another way than a row.
        was, now = (parse_member(each, "", language).parameters or () for each in members)
        return [each.type for each in was] != [each.type for each in now]
    if any(each.kind == "typedef" and each.hunk and not parse_member(each, "", language).type for each in members):
        return False  # Its type stands in a section that is not shown.
    if old.kind != new.kind or spelling(old.declaration) != spelling(new.declaration):
        return True
    sections = {(frozenset(each.marks), spelling(each.prototype)) for each in members if each.marks is not None}
    return len(sections) > 1 or _has_other_value(members)


def _has_other_value(members: Sides[Member]) -> bool:
    old, new = members
    if (old.value is None or new.value is None) and not all(map(_shows_its_value, members)):
        return False
    return not same_words((old.value or "").replace("\\", ""), (new.value or "").replace("\\", ""))


def _shows_its_value(member: Member) -> bool:
    """Tell whether a value would be in sight if the member had one.

    A long value stands in the member's section, which a hunk need not show.
    """
    if member.kind == "enumerator":
        return member.in_overview
    return member.value is not None or not member.hunk or (member.marks is not None and member.description is not None)


def _descriptions(overloads: Sides[Overload], declarations: list[Sides[Member]]) -> Sides[Description] | None:
    """Return as much of the two descriptions as both sides show."""
    shown = [
        Sides(old.description, new.description) for old, new in declarations if old.description and new.description
    ]
    if len(shown) > 1 and (differing := [each for each in shown if each.before != each.after]):
        return max(differing, key=lambda each: len(each.before.text + each.after.text))
    old, new = (_fullest(each) for each in overloads)
    if old and new and None in (overloads.before.brief, overloads.after.brief):
        return Sides(old, new)
    if old and new:  # The section may stand on another page than the brief description.
        return Sides(_with_brief(old, overloads.before.brief), _with_brief(new, overloads.after.brief))
    old_brief, new_brief = (
        each.brief or ("" if each.description == Description() else each.brief) for each in overloads
    )
    return None if old_brief is None or new_brief is None else Sides(Description(old_brief), Description(new_brief))


def _with_brief(description: Description, brief: str | None) -> Description:
    return Description(after_brief(brief or "", description.text), description.deprecation)


def _fullest(overload: Overload) -> Description | None:
    return overload.description or (Description(overload.brief or "") if overload.is_whole else None)
