"""Asks a language's rules whether a change can break the code that uses it. Nothing else decides that."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.codebase import Located
from docdiff.comparing.code.questions import Declared
from docdiff.comparing.code.witness import Question, Witness
from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.confirm import Proof
from docdiff.comparing.page_api import LayeredApi, PageApi
from docdiff.inventory.entities import Entity
from docdiff.inventory.ids import EntityId
from docdiff.languages.declaration import Declaration
from docdiff.languages.files import is_implementation_file
from docdiff.languages.interface import Api, Effect, Language, Rule
from docdiff.languages.names import scope_of
from docdiff.languages.registry import OTHER, language_of
from docdiff.languages.rules import worst
from docdiff.model.member import Access, MemberChange
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side

S = TypeVar("S", bound=Struct)


class Policy(Struct, frozen=True):
    """What a project's settings say about its API."""

    is_private: Callable[[str], bool]
    """Tells whether a full name, or the path of a file, is no part of the public API."""
    effects: Mapping[str, Effect]
    """The rules that the project has raised or lowered, by their ids."""


class Judgement(Struct, frozen=True):
    is_public: bool
    rule: Rule | None = None
    """With the effect that the project gives it. None for what callers cannot use."""

    @property
    def matters(self) -> bool:
        return self.rule is not None and self.rule.effect != "harmless"

    def stamp(self, statement: S) -> S:
        """Return a finding or a member's entry with this judgement."""
        if (rule := self.rule) is None:
            return statement
        fields = (
            {"breakage": rule.breakage} if isinstance(statement, MemberChange) and rule.effect == "breaking" else {}
        )
        is_breaking, may_break = rule.effect == "breaking", rule.effect == "undecided"
        return replace(statement, breaking=is_breaking, may_break=may_break, rule=rule.id, reason=rule.reason, **fields)


class Case(Struct, frozen=True):
    """A member or a class on each side, as the best witness shows it."""

    declarations: Sides[Declaration | None]
    language: Language
    path: str | None
    """That of the file that declares it, if that is known."""
    witness: Witness | None = None
    """None if the declarations are those of the pages."""

    @classmethod
    def in_code(cls, located: Sides[Located | None], witness: Witness) -> "Case":
        path = next(each.path for each in located if each)
        return cls(located.map_present(lambda each: each.declaration), language_of(path) or OTHER, path, witness)


class Judge(Struct, frozen=True, eq=False):
    site: SiteComparison
    pages: Sides[PageApi]
    witnesses: Sequence[Witness]
    policy: Policy

    def case(self, question: Declared, proof: Proof, language: Language) -> Case:
        """Return what the code declares if it bore the change out, and otherwise what the pages show."""
        witness = next((each for each in self.witnesses if each.evidence == proof.evidence), None)
        if witness and proof.confidence == "confirmed" and not proof.is_refuted:
            located = question.located(witness)
            names = located.map_present(lambda each: each.declaration.full_name)
            # Callers use the name that the site gives, also if the code declares the thing under a private one.
            is_same = not question.reached_in or names == question.shown.map_present(lambda each: each.full_name)
            if is_same and list(map(bool, located)) == list(map(bool, question.shown)):
                return Case.in_code(located, witness)
        path = next((name for name in question.files if not is_implementation_file(name)), None)
        return Case(question.shown, language, path or next(iter(question.files), None))

    def is_public(self, case: Case, name: str) -> bool:
        return self.site.focus.is_narrow or any(
            self._is_public(each, case, name, side) for side, each in case.declarations.items() if each
        )

    def declaration(self, case: Case, name: str) -> Judgement:
        """Judge a member or class that came, went or changed. `name` is its full name on the site."""
        if self.site.focus.is_narrow:
            return Judgement(True)
        old, new = case.declarations
        # A private member can still bind callers, as a pure virtual function or a field that cannot be copied does.
        if not self._is_public(
            replace(cast(Declaration, old or new), access="public"), case, name, BEFORE if old else AFTER
        ):
            return Judgement(self.is_public(case, name))
        judged = self._judged(*case.language.judge_all(old, new, self._apis(case)))
        return judged if judged.matters or self.is_public(case, name) else Judgement(False)

    def entity(self, entities: Sides[Entity | None], question: Question | None, proof: Proof) -> Judgement:
        """Judge a class, a concept, a namespace or a module that was removed or got another name."""
        old = cast(Entity, entities.before)
        if not isinstance(question, Declared):
            shown = for_each_side(
                lambda side: self.pages[side].declaration_of(each) if (each := entities[side]) else None
            )
            question, proof = Declared(shown=shown), replace(proof, evidence="pages")
        return self.declaration(self.case(question, proof, self.pages.before.language_of(old)), old.name)

    def class_case(self, shared: EntityId) -> Case | None:
        """Return a class that both builds have, as the best witness shows it."""
        site, entities = self.site, for_each_side(partial(self.site.entities.entity, shared))
        if not (entities.before and entities.after):
            return None
        for witness in self.witnesses:
            located = Sides(*(witness.code[side].find_class(scope_of(site.name_on(shared, side))) for side in SIDES))
            # The code may declare a class in a private module, while the site gives the name that callers use.
            is_renamed = site.generator.has_canonical_names and any(
                each and each.declaration.full_name != scope_of(site.name_on(shared, side))
                for side, each in located.items()
            )
            if all(located) and not is_renamed:
                return Case.in_code(located, witness)
        heads = Sides(
            self.pages.before.declaration_of(entities.before), self.pages.after.declaration_of(entities.after)
        )
        return Case(heads, self.pages.after.language_of(entities.after), next(iter(site.files_of(shared, AFTER)), None))

    def base(self, derived: Case, names: tuple[str, str], access: Sides[Access | None]) -> Judgement:
        """Judge a base that came, went or changed its access. `names` are those of the class and of the base."""
        head = cast(Declaration, derived.declarations.before or derived.declarations.after)
        if self.site.focus.is_narrow or not self.is_public(derived, names[0]) or self.policy.is_private(names[1]):
            return Judgement(False)
        return self._judged(derived.language.judge_base(head, names[1], access, self._apis(derived)))

    def file(self, old: str, new: str | None) -> Judgement:
        """Judge a source file that was removed, renamed or moved."""
        language = language_of(old)
        if language is None or self.policy.is_private(old):
            return Judgement(False)
        return self._judged(language.judge_file(old, new))

    def _is_public(self, declaration: Declaration, case: Case, name: str, side: Side) -> bool:
        # Even a witness that is silent about the change may show what the library exports.
        witness = case.witness or next((each for each in self.witnesses if not each.hunks), None)
        api = self._apis(replace(case, witness=witness))[side]
        return not self.policy.is_private(name) and case.language.is_public(declaration, case.path, api)

    def _apis(self, case: Case) -> Sides[Api]:
        witness = case.witness
        return for_each_side(lambda side: LayeredApi(witness.code[side], self.pages[side])) if witness else self.pages

    def _judged(self, *rules: Rule) -> Judgement:
        return Judgement(
            True, worst(replace(each, effect=self.policy.effects.get(each.id, each.effect)) for each in rules)
        )
