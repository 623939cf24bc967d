"""Turns the differences of members into claims: their sorts, what to ask the code, and what the pages leave open."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.questions import Declared
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.confirm import IN_PATCH, Claim
from docdiff.comparing.members.changes import MemberDiff
from docdiff.comparing.members.places import ParsedPages, Place, Shown
from docdiff.comparing.members.sightings import Overload
from docdiff.comparing.text import changes_letters
from docdiff.inventory.traits import Sort
from docdiff.languages.names import first_word
from docdiff.languages.successors import overload_key
from docdiff.languages.surface import may_use_macro
from docdiff.languages.text import compact, words
from docdiff.model.member import Aspect
from docdiff.model.page_content import Description
from docdiff.model.sides import Side, Sides, only_on

_HIDDEN_SCOPE = "its scope is on a page that could not be read"
_MACRO = "a setting may have expanded a macro"
_TWO_OVERLOADS = "they may be two overloads, of which each build shows one"
_UNREPEATED = "a setting can keep its brief description out of its section, and the patch shows only that"
_HIDDEN_ACCESS = "the patch does not show the heading above it"
_INHERITED = "the page may only repeat a member of a base"
_OTHER_PAGE = "a page that was not read may still list it"


class MemberClaim(Struct, frozen=True, eq=False):
    """A member that came or went, or some aspects of one that changed."""

    diff: MemberDiff
    overloads: Sides[Overload | None]
    aspects: tuple[Aspect, ...]
    claim: Claim


def member_claims(diffs: Sequence[MemberDiff], pages: ParsedPages, is_upgrade: bool) -> Iterator[MemberClaim]:
    """Yield the claims that the differences of members make.

    A rename is a removal and an addition. A signature, an access and changed words each have their own proof.
    """
    gaps = _Gaps(pages, _inherited_names(diffs, pages.site))
    for diff in _without_private_echoes(diffs):
        unmatched = pages.doubt_about(diff.present[0].sightings[0].place)
        if diff.difference is None:
            for side, own in ((side, own) for side, own in diff.overloads.items() if own):
                alone = only_on(side, own)
                claim = Claim(_sorts(own), side, declared_question(alone, pages.site), unmatched or gaps.of(own, side))
                yield MemberClaim(diff, alone, (), claim)
            continue
        aspects, gap = diff.difference.aspects, unmatched or gaps.hidden_scope(diff.present[0])
        # Versions of a generator differ in their quotes, dashes and brackets.
        is_reworded = not is_upgrade or any(map(changes_letters, diff.difference.edits))
        said = tuple(each for each in aspects if each == "deprecated" or (each == "description" and is_reworded))
        if "signature" in aspects:
            # They may be two overloads. Their words are then an edit only if the declaration is one.
            is_other_overload = len({len(each.parsed.parameters or ()) for each in diff.present}) > 1
            words_too, said = (said, ()) if is_other_overload else ((), said)
            claim = _declaration_claim(diff, "signature", gap or _macro_gap(diff), pages.site)
            yield MemberClaim(diff, diff.overloads, ("signature", *words_too), claim)
        if "access" in aspects:
            yield MemberClaim(diff, diff.overloads, ("access",), _declaration_claim(diff, "access", gap, pages.site))
        if said:
            sort: Sort = "deprecation" if "deprecated" in said else "description"
            yield MemberClaim(diff, diff.overloads, said, Claim([sort], gap=gap or _brief_gap(diff)))
        if diff.difference.may_differ_in_access:
            yield MemberClaim(diff, diff.overloads, ("access",), Claim(guess=_HIDDEN_ACCESS))


def _declaration_claim(
    diff: MemberDiff, aspect: Literal["signature", "access"], gap: str | None, site: SiteComparison
) -> Claim:
    question = replace(declared_question(diff.overloads, site), aspect=aspect)
    if aspect == "access":
        question = replace(question, lines=Sides((), ()))  # An edit of its own line says nothing of that.
    return Claim(["declaration"], None, question, gap or _overload_gap(diff))


def _brief_gap(diff: MemberDiff) -> str | None:
    """Doubt a first line that comes or goes in a section, if a patch hides the brief description that it may repeat."""
    if any(each.brief is not None for each in diff.present) or all(each.is_whole for each in diff.present):
        return None
    shorter, longer = sorted(((each.description or Description()).text for each in diff.present), key=len)
    return _UNREPEATED if longer and longer.partition("\n")[2].strip() == shorter.strip() else None


def _macro_gap(diff: MemberDiff) -> str | None:
    """Doubt a declaration that only gained or lost a macro, such as one that exports it."""
    old, new = (each.parsed for each in diff.present)
    shorter, longer = sorted((set(words(each.text)) for each in (old, new)), key=len)
    is_alike = shorter < longer and len(old.parameters or ()) == len(new.parameters or ())
    return _MACRO if is_alike and all(map(may_use_macro, longer - shorter)) else None


def _overload_gap(diff: MemberDiff) -> str | None:
    """Doubt that two functions are one if they share only their name. A setting may hide one and show the other."""
    old, new = (each.parsed for each in diff.present)
    was, now = ({parameter.type for parameter in each.parameters or ()} for each in (old, new))
    # Overloads are told apart by the types of their parameters, so a function that leaves one out has none.
    is_typed = all(was | now) and overload_key(old) != overload_key(new)
    is_unlike = is_typed and was.isdisjoint(now) and len(old.parameters or ()) != len(new.parameters or ())
    return _TWO_OVERLOADS if is_unlike and (old.type, old.access) != (new.type, new.access) else None


def _sorts(overload: Overload) -> list[Sort]:
    holds: dict[Sort, object] = {
        "member": True,
        "private member": overload.access == "private",
        "package member": overload.access == "package",
        "undescribed member": overload.description == Description() and not overload.brief,
        "member of a file": not overload.sightings[0].is_at_home,
    }
    return [sort for sort in holds if holds[sort]]


def declared_question(overloads: Sides[Overload | None], site: SiteComparison) -> Declared:
    present = [each for each in overloads if each]
    sightings = [sighting for each in present for sighting in each.sightings]
    files = {name for each in sightings for shown in each.place.present for name in files_of(shown, site)}
    old, new = (set(re.findall(r"\w+", each.member.full_declaration)) for each in (present[0], present[-1]))
    return Declared(
        shown=overloads.map_present(lambda each: each.parsed),
        files=tuple(sorted(files)),
        words=frozenset({first_word(present[0].member.bare_name), *(old ^ new)}),
        lines=overloads.map(lambda each: (compact(each.member.declaration),) if each else ()),
        is_in_class=sightings[0].place.role == "class",
        reached_in=site.generator.language,
    )


def files_of(shown: Shown, site: SiteComparison) -> tuple[str, ...]:
    """Return the names of the source files that declare what a page lists."""
    if shown.role == "file":
        return (site.name_on(site.subject_of(shown.page), shown.page.side),)
    return site.file_names(shown.fragment.files, shown.page.side)


def _inherited_names(diffs: Sequence[MemberDiff], site: SiteComparison) -> dict[tuple[Place, Side], frozenset[str]]:
    """Return the names that each class inherits on one side, of those that only the other lists as its own."""
    alone = ((side, own) for diff in diffs if diff.difference is None for side, own in diff.overloads.items() if own)
    wanted = dict.fromkeys((own.sightings[0].place, side.other) for side, own in alone if own.declared.marks is None)
    requests = {}
    for place, side in wanted:
        if (shown := place.sides[side]) and place.role == "class":
            own, other = ({member.bare_name for member in place.members(each)} for each in (side, side.other))
            requests[place, side] = site.builds[side].contents.fragment_request(shown.page.unit, frozenset(other - own))
    fragments = zip(requests, site.builds.after.contents.reader.read_each(list(requests.values())), strict=True)
    return {key: frozenset(member.bare_name for member in fragment.inherited) for key, fragment in fragments}


class _Gaps(Struct, frozen=True, dict=True):
    pages: ParsedPages
    inherited_names: Mapping[tuple[Place, Side], frozenset[str]]

    def of(self, overload: Overload, side: Side) -> str | None:
        """Return why the other build is not known to lack a member."""
        first, site = overload.sightings[0], self.pages.site
        if first.member.may_hide:
            return IN_PATCH
        inherited = self.inherited_names.get((first.place, side.other), ())
        if overload.declared.marks is None and first.member.bare_name in inherited:
            return _INHERITED
        if any(each.is_at_home and each.place.only_side is None for each in overload.sightings):
            return None
        if self._may_hide_members:
            return self.hidden_scope(overload) or _OTHER_PAGE
        if site.complete or first.is_at_home or site.generator.has_canonical_names:
            return None
        # Another file may declare it too. Its page is then not in the patch, but the index keeps the name.
        word = first_word(overload.member.bare_name)
        return None if not overload.scope and word in self._indexed[side] - self._indexed[side.other] else _OTHER_PAGE

    def hidden_scope(self, overload: Overload) -> str | None:
        """Return why a member's scope is in doubt, if it is.

        A file's page may show a member without its namespace, whose own page cannot be read.
        """
        first, member = overload.sightings[0], overload.member
        if first.scope or member.kind == "macro" or not self._may_hide_members:
            return None
        is_elsewhere = member.described_elsewhere not in (None, first.shown.link)
        return _HIDDEN_SCOPE if is_elsewhere or member.description == Description() else None

    @cached_property
    def _may_hide_members(self) -> bool:
        return self.pages.may_hide_members

    @cached_property
    def _indexed(self) -> Sides[frozenset[str]]:
        return self.pages.site.builds.map(lambda build: build.indexed("member") or frozenset())


def _without_private_echoes(diffs: Sequence[MemberDiff]) -> Iterator[MemberDiff]:
    """Leave out the private overrides whose description only follows that of their base."""

    def edit_of(diff: MemberDiff) -> Hashable:
        return diff.present[0].member.name, diff.difference and diff.difference.edits

    originals = {edit_of(diff) for diff in diffs if diff.present[0].access != "private"}
    for diff in diffs:
        is_echo = diff.difference and diff.difference.aspects == ("description",) and edit_of(diff) in originals
        if not (is_echo and diff.present[0].access == "private" and diff.present[0].member.overrides):
            yield diff
