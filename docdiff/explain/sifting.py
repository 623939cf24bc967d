"""Leaves out the changed relations that the build explains, and doubts those that it may."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.explain.declarations import Declarations
from docdiff.explain.evidence import Evidence
from docdiff.explain.facts import Fact, RelationChange
from docdiff.explain.settings import ChangedSettings
from docdiff.explain.visibility import Visibility
from docdiff.identity.ids import EntityId
from docdiff.identity.naming import class_word
from docdiff.model.sides import BEFORE, Side
from docdiff.model.statements.site import DocumentedChanged

_OF_CLASSES = ("inherits", "uses")


class Sifted(Struct, frozen=True):
    changes: list[RelationChange]
    statements: list[DocumentedChanged]
    """For the relations of unchanged code that no other finding accounts for."""


class Sieve(Struct, frozen=True, dict=True):
    evidence: Evidence
    settings: ChangedSettings
    visibility: Visibility
    code: Declarations | None
    untouched: Set[EntityId]
    """The subjects whose own source is the same in both builds."""

    def sift(self, changes: Sequence[RelationChange]) -> Sifted:
        kept, only_drawn = [], []
        for change in (each for each in changes if not self._is_explained(each)):
            if change.fact.subject in self.untouched and self.code and self.code.code_is_same:
                only_drawn.append(change)
            else:
                kept.append(replace(change, confidence="unconfirmed") if self._is_in_doubt(change) else change)
        return Sifted(kept, list(self._statements(only_drawn)))

    def _is_explained(self, change: RelationChange) -> bool:
        fact, side, site = change.fact, change.side, self.evidence.site
        if fact.kind == "calls":
            # Versions guess calls in different ways, and some draw a loop on functions that do not call themselves.
            owners = (self.evidence.owner_of(end, side) for end in fact.ends)
            hidden = any(owner and not self.visibility.is_news((owner, side)) for owner in owners)
            return hidden or fact.subject == fact.target or site.generator_changed or self.settings.explain("calls")
        if fact.kind == "depends":
            return self.settings.explain("depends")
        if fact.kind in _OF_CLASSES and any(site.builds[side].generator.is_anonymous(site.name(e)) for e in fact.ends):
            return True
        if not self.visibility.is_news((fact.subject.template, side)):
            # Its declaration is the same, but it may have gained a member in the same change.
            return fact.kind != "uses" or side is BEFORE or fact.subject in self.untouched
        target_is_hidden = not self.visibility.is_news((fact.target.template, side))
        return fact.subject in self.untouched and (bool(self.settings) or target_is_hidden)

    def _is_in_doubt(self, change: RelationChange) -> bool:
        fact, side = change.fact, change.side
        if change.confidence != "confirmed":
            return False
        subject = fact.subject.template, side
        if subject in self.visibility.doubted or not self.visibility.is_news(subject):
            return True
        target = fact.target.template, side
        is_hidden = target in self.visibility.doubted or not self.visibility.is_news(target)
        if fact.kind not in _OF_CLASSES:
            # A list of includes is whole either way, while a graph draws only what is documented.
            return is_hidden and bool(change.diffs)
        if self._lacks_its_edit(change) or self._is_only_in_hierarchy(change):
            return True
        suspect = (
            self.settings.explain(fact.kind, side) or is_hidden or (fact.target.unlinked and self.code is not None)
        )
        if not suspect or self._is_edited(fact.target, fact):
            return False
        return self.settings.explain(fact.kind, side) or not fact.target.unlinked or not self._draws_its_like(change)

    def _lacks_its_edit(self, change: RelationChange) -> bool:
        """Whether the listings would show the edit behind a class's relation, and do not."""
        fact = change.fact
        if self.code is None or any(self._is_edited(end, fact) for end in fact.ends):
            return False
        return self.code.covers_patch or self.code.shows_unedited(fact.subject.template, change.side)

    def _is_only_in_hierarchy(self, change: RelationChange) -> bool:
        """Some versions join the wrong nodes there. The class's own graph then contradicts it."""
        if not change.diffs or any(diff.change.kind != "hierarchy" for diff in change.diffs):
            return False
        return "inheritance" in self.evidence.own_graphs([change.fact.subject], change.side).deniers(change.fact)

    def _is_edited(self, end: EntityId, fact: Fact) -> bool:
        """Whether a statement that names it came or went, in the fact's subject or outside all classes."""
        word, owner = (class_word(self.evidence.site.name(each)) for each in (end, fact.subject))
        return self.code is not None and self.code.changed_words.has(word, owner)

    def _draws_its_like(self, change: RelationChange) -> bool:
        """Settings hide all classes without a page, or those of the standard library as the types of members."""
        other = self.evidence.site.builds[change.side.other]
        if change.fact.kind == "inherits" and other.generator.shows_undescribed(other.catalog, other.contents.outliner):
            return True
        return (change.side.other, *_sort_of(change.fact.kind, change.fact.target)) in self._unlinked_sorts

    @cached_property
    def _unlinked_sorts(self) -> set[tuple[Side, str, bool]]:
        return {
            (side, *_sort_of(fact.kind, fact.target))
            for side, _ in self.evidence.site.builds.items()
            for fact in self.evidence.all_graphs("class", side).facts
            if fact.target.unlinked
        }

    def _statements(self, changes: Sequence[RelationChange]) -> Iterator[DocumentedChanged]:
        name, arrows = self.evidence.site.name, defaultdict(list)
        for change in changes:
            arrows[change.side.change].append(f"{name(change.fact.subject)} → {name(change.fact.target)}")
        return (DocumentedChanged(way, "relations", len(each), names=tuple(each)) for way, each in arrows.items())


def _sort_of(kind: str, target: EntityId) -> tuple[str, bool]:
    return kind, kind == "uses" and target.key.startswith("std.")
