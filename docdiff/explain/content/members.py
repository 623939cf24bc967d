"""A difference in a member to its entry in the report."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.members import breaking
from docdiff.diffing.members.changes import MemberDiff
from docdiff.diffing.members.overloads import Overload
from docdiff.diffing.members.signature import declaration, signature
from docdiff.model.confidence import Confidence
from docdiff.model.declaration import is_implementation_file
from docdiff.model.member import Breakage, MemberChange, MemberState
from docdiff.model.page_content import Member, PageContent
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words, clip

_LONGEST_DECLARATION = 1000
_LONGEST_BRIEF = 160
_SENTENCE = regex(r".*?(?:[.!?](?= [A-Z]|$)|(?= (?:Parameters|Template parameters|Returns|Note|See also): )|$)")


def first_sentence(text: str) -> str:
    text = bare_words(text)
    found = _SENTENCE.match(text[: 2 * _LONGEST_BRIEF])
    return clip(found[0] if found and found[0] else text, _LONGEST_BRIEF)


class MemberEntries(Struct, frozen=True):
    root: str
    is_private: Callable[[str], bool]
    inherited: Mapping[MemberDiff, Sequence[Member]]
    """For a member that a class lost: those of that name which the class inherits now."""

    def of(self, diff: MemberDiff, confidence: Confidence) -> Iterator[MemberChange]:
        old, new = diff.overloads
        if old and new and diff.difference:
            yield self._changed(diff, old, new, confidence)
            return
        group = f"{_full_name(old)} → {_full_name(new)}: {declaration(old.member)}" if old and new else None
        if old:
            way: Breakage = "removed" if new is None else "renamed" if old.scope == new.scope else "moved"
            is_missed = breaking.is_missed(old.declared, old.scope, diff.namesakes, self.inherited.get(diff, ()))
            entry = self._entry(old, confidence, way if is_missed else None)
            yield replace(entry, change="removed", before=_shown(old.member), old=_state(old), group=group)
        if new:
            entry = self._entry(new, confidence, "pure_virtual" if _must_be_implemented(new) else None)
            yield replace(entry, after=_shown(new.member), new=_state(new), group=group)

    def _changed(self, diff: MemberDiff, old: Overload, new: Overload, confidence: Confidence) -> MemberChange:
        difference = diff.difference
        assert difference
        was, now = difference.members
        breakage: Breakage | None = None
        if "access" in difference.aspects and breaking.is_narrowed(old.access, new.access):
            breakage = "narrowed"
        elif "signature" in difference.aspects and (breakage := breaking.breakage_of_change(was, now)):
            breakage = (
                None
                if signature(was).parameters is not None and breaking.is_served_by(was, diff.namesakes.like(was))
                else breakage
            )
        entry = self._entry(old, confidence, breakage)
        return replace(
            entry,
            name=new.member.name,
            kind=now.kind,
            change="changed",
            aspects=difference.aspects,
            before=_shown(was),
            after=_shown(now),
            public=entry.public or self._is_public(new),
            old=_state(old),
            new=_state(new),
            edits=difference.edits,
        )

    def _entry(self, overload: Overload, confidence: Confidence, breakage: Breakage | None) -> MemberChange:
        member, public = overload.member, self._is_public(overload)
        # A derived class has to implement a pure virtual function, whatever its access.
        binds = breakage == "pure_virtual" and not self.is_private(_full_name(overload))
        breakage = breakage if public or binds else None
        return MemberChange(
            overload.scope,
            member.name,
            member.kind,
            "added",
            breaking=breakage is not None,
            confidence=confidence,
            breakage=breakage,
            public=public or binds,
            sites=(self.root,),
        )

    def _is_public(self, overload: Overload) -> bool:
        if overload.access in ("private", "package") or _is_internal(overload):
            return False
        return not self.is_private(_full_name(overload))


def _full_name(overload: Overload) -> str:
    return f"{overload.scope}::{overload.member.name}" if overload.scope else overload.member.name


def _is_internal(overload: Overload) -> bool:
    """No header declares it, or its language keeps it from other files."""
    member, first = overload.member, overload.sightings[0]
    if "anonymous_namespace{" in overload.scope:
        return True
    if member.untyped and member.name.startswith("_") and not member.name.endswith("__"):
        return True
    if first.place.pair.role == "class":
        return all(is_in_implementation_file(content) for content in first.place.contents if content)
    if first.is_at_home and "static" not in member.head.split():
        return False  # A header without a page of its own may declare it.
    on_files = [each for each in overload.sightings if each.place.pair.role == "file"]
    return bool(on_files) and all(each.is_local for each in on_files)


def is_in_implementation_file(class_page: PageContent) -> bool:
    return bool(class_page.sources) and all(is_implementation_file(each.name) for each in class_page.sources)


def _must_be_implemented(new: Overload) -> bool:
    """Not in a class that is new itself."""
    return (
        new.member.kind == "function" and breaking.is_pure(new.member) and not new.sightings[0].place.pair.is_one_sided
    )


def _shown(member: Member) -> str:
    return clip(declaration(member), _LONGEST_DECLARATION)


def _state(overload: Overload) -> MemberState:
    description = overload.description
    text = overload.brief or (description.text if description else overload.brief if overload.is_whole else None)
    deprecated = description.deprecation is not None if description else None
    reason = description.deprecation if description and description.deprecation else None
    described = next((each for each in overload.sightings if each.member.marks is not None), overload.sightings[0])
    anchor = described.member.anchor if described.anchor.strip("a0") else None
    return MemberState(overload.access, deprecated, text and first_sentence(text), described.page.path, anchor, reason)
