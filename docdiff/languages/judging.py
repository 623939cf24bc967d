"""How a change is judged in any language that is parsed. Each language fills in what is its own."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from docdiff.languages import calls, rules
from docdiff.languages.declaration import Declaration, Parameter, Scope
from docdiff.languages.interface import Api, Rule
from docdiff.languages.lookup import OPENNESS, Ancestor, Habits, Lookup, belongs_to
from docdiff.languages.rules import gravity, worst
from docdiff.languages.successors import same_declaration
from docdiff.model.sides import Sides

TYPE_KINDS = ("class", "enum", "namespace")

_MOST_CANDIDATES = 50
_Index = Mapping[tuple[str, ...], Sequence[Declaration]]
_indexes: deque[tuple[Sequence[Declaration], _Index]] = deque(maxlen=4)


def types_of(parameters: Sequence[Parameter] | None) -> tuple[str, ...]:
    return tuple(each.type for each in parameters or ())


def callable_with(candidates: Sequence[Declaration], types: tuple[str, ...]) -> Sequence[Declaration]:
    """Return the overloads that can be called with just these types, as they are spelled."""
    index = next((index for indexed, index in _indexes if indexed is candidates), None)
    if index is None:
        index = fresh = defaultdict[tuple[str, ...], list[Declaration]](list)
        for each in candidates:
            for call in calls.calls_of(each.parameters) if each.parameters is not None else ():
                fresh[types_of(call)].append(each)
        if len(candidates) > _MOST_CANDIDATES:
            _indexes.append((candidates, index))
    return index.get(types, ())


class Judge:
    habits: ClassVar[Habits]
    has_overloads: ClassVar[bool] = True
    idle_bases: ClassVar[frozenset[str]] = frozenset()
    """Bases from outside that give callers nothing."""
    synonyms: ClassVar[Mapping[str, str]] = {}
    """The modifier for each label that a page gives a member."""

    def __init__(self, apis: Sides[Api]) -> None:
        self.before, self.after = (Lookup(api, self.habits) for api in apis)

    # What each language says.

    def is_public(self, found: Declaration, path: str | None) -> bool:
        """Tell whether a declaration of the side before is public."""
        raise NotImplementedError

    @staticmethod
    def judge_file(old: str, new: str | None) -> Rule:
        return rules.FILE_NOT_NAMED

    def compare(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        """Yield the rules for all that differs between two parsed declarations, apart from their access."""
        raise NotImplementedError

    def is_abstract(self, member: Declaration, side: Lookup) -> bool | None:
        """Tell whether derived classes must implement a member. None if that cannot be told."""
        raise NotImplementedError

    def can_be_overridden(self, member: Declaration) -> bool:
        """Tell whether code outside may have overridden a member of the side before, so that it must stay as it is."""
        return False

    def can_be_derived_from(self, head: Declaration, side: Lookup) -> bool:
        return True

    def constructor_name(self, scope: Scope) -> str:
        return scope[-1] if scope else ""

    def written(self, head: Declaration, name: str, side: Lookup) -> Sequence[Declaration]:
        """Return the members of a name that the language gives a class by itself."""
        return ()

    def effects_on_class(self, old: Declaration | None, new: Declaration) -> Iterator[Rule]:
        """Yield what a new or changed member, public or not, takes from the rest of its class."""
        return iter(())

    def candidates(self, old: Declaration) -> Sequence[Declaration]:
        """Return what the old name of a declaration leads to now."""
        scope = self.after.relocated(old.scope)
        name = self.constructor_name(scope) if self.is_constructor(old) else old.name
        return self.usable(scope, name, self.after, old.specialization)

    def is_nameable(self, head: Declaration) -> bool:
        """Tell whether callers can name a class of the side before, and not only inherit from it."""
        return True

    def outside_bases(self, name: str) -> frozenset[str] | None:
        """Return all bases of a well-known class from outside, or None for any other."""
        return None

    def has_same_arguments(self, was: str, old: Declaration, now: str, new: Declaration) -> bool:
        """Tell whether two spellings of a base have the same type arguments."""
        return True

    def effects_of_base(self, was: Declaration, now: Declaration, base: Ancestor) -> Iterator[Rule]:
        """Yield what a new base takes from a class, apart from the abstract members that it is known to have."""
        return iter(())

    def unserved(self, old: Declaration) -> Rule:
        """Return the rule for a declaration for which nothing is left."""
        is_override = not {"override", "@Override"}.isdisjoint(old.modifiers)
        return rules.STILL_INHERITED if is_override else rules.REMOVED

    # What follows from that.

    def is_constructor(self, found: Declaration) -> bool:
        return found.kind == "function" and found.name == self.constructor_name(found.scope)

    def usable(self, scope: Scope, name: str, side: Lookup, specialization: str = "") -> Sequence[Declaration]:
        """Return all that callers reach by a name in a scope, with what is inherited and what the language writes."""
        head = side.head(scope, specialization)
        if self.habits.has_local_imports and head is None:
            return [each for each in side.declared(scope, name) if each.kind not in ("import", "typedef")]
        found = (
            side.own(scope, name)
            if head and name == head.name == self.constructor_name(scope)
            else side.inside(scope, name)
        )
        if head is None:
            return found
        if head.specialization == specialization and len(side.declared(scope[:-1], scope[-1])) > 1:
            found = [each for each in found if each.scope != scope or belongs_to(each, specialization)]
        written = self.written(head, name, side)
        return [*found, *written] if written else found

    def judge(self, old: Declaration | None, new: Declaration | None) -> list[Rule]:
        """Return every rule that applies."""
        old, new = (each and self._in_own_words(each) for each in (old, new))
        effects = list(self.effects_on_class(old, new)) if new and new.is_parsed else []
        if old is None:
            return [*self._added(new), *effects] if new else []
        if not self.is_public(old, None):
            return [rules.NOT_PUBLIC, *effects]
        return [self.removed(old)] if new is None else [*self._changed(old, new), *effects]

    def _in_own_words(self, found: Declaration) -> Declaration:
        return replace(found, modifiers=frozenset(self.synonyms.get(each, each) for each in found.modifiers))

    def differences(self, old: Declaration, new: Declaration, is_overridden: bool) -> list[Rule]:
        found = list(self.compare_access(old, new, is_overridden))
        if not (old.is_parsed and new.is_parsed):
            return found if same_declaration(old, new) else [*found, rules.NOT_PARSED]
        if self.is_abstract(new, self.after) and not self.is_abstract(old, self.before):
            found.append(rules.BECAME_ABSTRACT)
        return [*self.compare(old, new, is_overridden), *found]

    def compare_access(self, old: Declaration, new: Declaration, is_overridden: bool) -> Iterator[Rule]:
        if old.access == new.access:
            return
        if old.access is None or new.access is None:
            if new.access != "public" and (new.access or self.after.owner(new)):
                yield rules.BECAME_PRIVATE if new.access == "private" else rules.NOT_SHOWN
        elif OPENNESS[new.access] > OPENNESS[old.access]:
            yield rules.ACCESS_WIDENED
        elif new.access != "protected" or not (self.is_constructor(old) and self.is_abstract_class(old, self.before)):
            yield rules.BECAME_PRIVATE if new.access == "private" else rules.ACCESS_NARROWED

    def is_abstract_class(self, member: Declaration, side: Lookup) -> bool:
        """Tell whether the class of a member has no instances but those of derived classes."""
        return (head := side.owner(member)) is not None and "abstract" in head.modifiers

    def _changed(self, old: Declaration, new: Declaration) -> list[Rule]:
        if old.kind in TYPE_KINDS and (old.name != new.name or old.scope[-1:] != new.scope[-1:]):
            if self.after.relocated(old.full_name)[-2:] != new.full_name[-2:]:
                return [rules.RENAMED if old.name != new.name else rules.MOVED]
            return [rules.KEPT_BY_ALIAS, *self.differences(old, new, False)]
        if old.kind != new.kind and ("import" in (old.kind, new.kind) or self.after.alias_in(new)):
            return [self.removed(old, [new])]
        if old.kind == "import":
            return (
                []
                if old.type == new.type and old.access == new.access
                else [*self.compare_access(old, new, False), self.removed(old)]
            )
        found = self.differences(old, new, self.can_be_overridden(old))
        if worst(found).effect == "breaking" and old.parameters is not None and self.has_overloads:
            others = self.served(old, self.candidates(old))
            return found if others is None or others.effect != "harmless" else [others]
        return found

    def removed(self, old: Declaration, known: Sequence[Declaration] = ()) -> Rule:
        """Judge a declaration that is gone. `known` is what has its name now, in case the side does not list it."""
        candidates = self.candidates(old) or known
        if old.kind == "import" and (targets := self.before.own(old.scope, old.name)) and old.name != "*":
            if candidates and any(each.kind == "import" for each in (*targets, *candidates)):
                is_same = self.before.final(targets)[0].type == self.after.final(candidates)[0].type
                return rules.KEPT_BY_ALIAS if is_same else rules.NOT_SHOWN
            verdicts = (self.served(each, candidates) for each in targets[:_MOST_CANDIDATES] if candidates)
            return max((each or rules.REMOVED for each in verdicts), key=gravity, default=rules.REMOVED)
        return (self.served(old, candidates) if old.name != "*" else None) or (
            rules.REMOVED
            if len(candidates) and any(each.scope != old.scope for each in candidates[:_MOST_CANDIDATES])
            else self.unserved(old)
        )

    def served(self, old: Declaration, candidates: Sequence[Declaration]) -> Rule | None:
        """Return how the candidates serve every use of an old declaration, or None if they plainly do not."""
        if not candidates:
            return None
        if old.kind != "typedef" and (
            old.kind in TYPE_KINDS or old.parameters is not None or candidates[0].kind == "import"
        ):
            final = self.after.final(candidates)
            candidates = (
                final
                if old.kind in TYPE_KINDS or final[0].parameters is not None or final[0].kind == "class"
                else candidates
            )
        if old.parameters is None or old.kind == "class" or not self.has_overloads:
            return self._best(old, candidates[:_MOST_CANDIDATES], self.can_be_overridden(old))
        verdicts = []
        for number, call in enumerate(calls.calls_of(old.parameters)):
            # An overload that takes just these types is chosen, even if it is deleted or private.
            exact = callable_with(candidates, types_of(call))
            if not exact and len(candidates) > _MOST_CANDIDATES:
                return rules.NOT_SHOWN
            is_overridden = number == 0 and self.can_be_overridden(old)
            verdict = self._best(replace(old, parameters=call), (exact or candidates)[:_MOST_CANDIDATES], is_overridden)
            if verdict is None:
                return None
            verdicts.append(verdict)
        return worst(verdicts)

    def _best(self, old: Declaration, candidates: Sequence[Declaration], is_overridden: bool) -> Rule | None:
        verdicts = [
            self._serves(old, each, is_overridden) for each in candidates if each.is_includable or not old.is_includable
        ]
        best = min(verdicts, key=gravity, default=None)
        if best is not None and best.effect == "breaking":
            telling = (rules.BECAME_PRIVATE, rules.ACCESS_NARROWED, rules.BECAME_ABSTRACT)
            return next((each for each in verdicts if each in telling), None)
        return best

    def _serves(self, old: Declaration, other: Declaration, is_overridden: bool) -> Rule:
        if other.kind == "import" or (old.kind in TYPE_KINDS and other.kind != old.kind and self.after.alias_in(other)):
            return rules.NOT_SHOWN
        if not (old.is_parsed and other.is_parsed):
            return rules.NOT_PARSED
        found = self.differences(old, other, is_overridden)
        if other.access is None and self.after.owner(other):
            found.append(rules.NOT_SHOWN)
        if old.kind in ("class", "enum") and worst(found).effect == "harmless":
            found += self._members_served(old, other)
        if (verdict := worst(found)).effect != "harmless":
            return verdict
        if "implicit" in other.modifiers:
            return rules.WRITTEN_BY_COMPILER
        if other.full_name[-2:] == old.full_name[-2:]:
            return rules.STILL_SERVED
        head = self.after.head(self.after.relocated(old.scope))
        is_inherited = head is not None and any(each.name == other.scope for each in self.after.ancestors(head))
        return rules.STILL_INHERITED if is_inherited else rules.KEPT_BY_ALIAS

    def _members_served(self, old: Declaration, new: Declaration) -> list[Rule]:
        """Judge the members of a class whose name now leads to another, since nothing else compares the two."""
        members, successors = self.before.members(old), self.after.members(new)
        if members is None or successors is None:
            return [] if old.kind == "enum" else [rules.NOT_SHOWN]
        known = {each.name for each in members} | {self.constructor_name(new.full_name)}
        found = [
            rules.ABSTRACT_ADDED for each in successors if each.name not in known and self.is_abstract(each, self.after)
        ]
        constructors = self.written(old, self.constructor_name(old.full_name), self.before)
        for each in (*members, *constructors):
            if each.kind not in TYPE_KINDS and self.is_public(each, None):
                name = self.constructor_name(new.full_name) if self.is_constructor(each) else each.name
                found.append(self.served(each, self.usable(new.full_name, name, self.after)) or self.unserved(each))
        return found

    def _added(self, new: Declaration) -> Iterator[Rule]:
        if new.kind in ("enumerator", *TYPE_KINDS, "typedef", "macro", "friend", "import"):
            yield rules.ENUMERATOR_ADDED if new.kind == "enumerator" else rules.ADDED
            return
        head = self.before.owner(new)
        if not new.is_parsed:
            yield rules.NOT_PARSED if head or self.is_constructor(new) else rules.ADDED
            return
        own = self.before.declared(new.scope, new.name) if head else ()
        earlier = self.usable(new.scope, new.name, self.before, new.specialization) if head and not own else ()
        is_abstract = self.is_abstract(new, self.after)
        if is_abstract is None:
            yield rules.NOT_SHOWN
        elif is_abstract and (head is None or self.can_be_derived_from(head, self.before)):
            inherited = self.before.inherited(head, new.name) if head else []
            if not any(self.is_abstract(each, self.before) and self.is_same_member(each, new) for each in inherited):
                yield rules.ABSTRACT_ADDED
        if self.is_constructor(new) and not own and (head is None or self.before.members(head) is None):
            yield (
                rules.ADDED
                if not any(map(calls.is_required, new.parameters or ())) and new.access == "public"
                else rules.NOT_SHOWN
            )
        elif self.is_constructor(new) or self.habits.hides:
            now = self.usable(new.scope, new.name, self.after, new.specialization) if earlier else ()
            yield from self.displaced(earlier, now or [new], new)
        is_field = new.kind == "variable" and "static" not in new.modifiers and head is not None
        yield rules.FIELD_ADDED if is_field else rules.VIRTUAL_ADDED if "virtual" in new.modifiers else rules.ADDED

    def displaced(self, earlier: Sequence[Declaration], now: Sequence[Declaration], new: Declaration) -> Iterator[Rule]:
        """Judge what a class inherited or the language wrote under the name that a new member takes."""
        for each in earlier[:_MOST_CANDIDATES]:
            if self.is_public(replace(each, scope=new.scope), None):
                verdict = self.served(replace(each, modifiers=each.modifiers | {"displaced"}), now)
                if verdict is None or verdict.effect == "breaking":
                    yield rules.CONSTRUCTOR_LOST if self.is_constructor(new) else rules.HIDES_INHERITED
                elif verdict.effect == "undecided":
                    yield verdict

    def is_same_member(self, one: Declaration, other: Declaration) -> bool:
        """Tell whether one member overrides the other."""
        return not self.has_overloads or types_of(one.parameters) == types_of(other.parameters)
