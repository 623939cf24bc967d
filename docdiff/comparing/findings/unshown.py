"""Finds the changes that only the code shows, and that can break callers or that no list of bases would reveal."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, cast

from msgspec import Struct

from docdiff.comparing.code.codebase import Located, fits
from docdiff.comparing.code.differences import changed_declarations
from docdiff.comparing.code.questions import SeenBy, locate
from docdiff.comparing.code.witness import Witness
from docdiff.comparing.confirm import Circumstances, Claim, Proof, confirm
from docdiff.comparing.findings.members import shown_declaration
from docdiff.comparing.judge import Case, Judge, Judgement
from docdiff.comparing.members.sightings import parse_member
from docdiff.inventory.entities import Entity
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.names import class_word, spells
from docdiff.languages.declaration import Base, Declaration, Scope
from docdiff.languages.names import first_word, scope_of
from docdiff.languages.registry import OTHER, language_of
from docdiff.languages.surface import is_declared_public
from docdiff.model.member import MemberChange, MemberKind, MemberState
from docdiff.model.sides import BEFORE, Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.site import LEFT_OUT, DocumentedChanged
from docdiff.model.statements.software import (
    DeclarationChanged,
    InheritanceAccessChanged,
    PrivateMemberChanged,
    RelationCameOrWent,
)

_HIDDEN = ("private", "package")
_CONDITIONAL = "it stands under a condition, and the pages do not show the change"
_NOT_DOCUMENTED = "no page documents it, so it may not be meant for callers"


class Unshown(Struct, frozen=True):
    members: list[MemberChange]
    statements: list[Statement]


def explain_unshown(
    members: Iterable[MemberChange], statements: Iterable[Statement], known: Circumstances, judge: Judge
) -> Unshown:
    """Return the changes that only the code shows, given the members and statements that the pages have told."""
    finder = _Finder(known, judge, _already_told(members, statements), Unshown([], []))
    for rank, witness in enumerate(known.witnesses):
        better = [code for each in known.witnesses[:rank] for code in each.code]
        for located in changed_declarations(witness):
            if not any(code.files_named(each.path) for code in better for each in located if each):
                finder.examine(located, witness)
    if names := tuple(finder.left_out):
        evidence = known.witnesses[0].evidence
        finder.found.statements.append(DocumentedChanged("added", LEFT_OUT, len(names), names=names, evidence=evidence))
    return finder.found


class _Told:
    """The members, heads of classes and bases whose changes are in the report already."""

    def __init__(self) -> None:
        self._scopes: dict[tuple[str, Scope], set[Scope]] = defaultdict(set)

    def add(self, part: str, name: Scope) -> None:
        self._scopes[part, name[-1:]].add(name[:-1])

    def has(self, part: str, name: Scope) -> bool:
        """Tell whether it was told under this name, of which a site may leave out some scopes, or all."""
        known = self._scopes.get((part, name[-1:]), ())
        return name[:-1] in known or any(not each or fits(each, name[:-1]) for each in known)


def _already_told(members: Iterable[MemberChange], statements: Iterable[Statement]) -> _Told:
    told = _Told()
    for member in members:
        # A change that the pages show as harmless may have more to it in the code.
        is_of_code = not member.aspects or not {"signature", "access"}.isdisjoint(member.aspects)
        if is_of_code and (member.breaking or member.may_break or member.rule is None):
            told.add("member", (*scope_of(member.scope), member.name.rpartition("::")[2]))
    for each in statements:
        if isinstance(each, DeclarationChanged) and (each.breaking or each.may_break):
            told.add("head", scope_of(each.subject))
        elif isinstance(each, RelationCameOrWent | InheritanceAccessChanged) and each.kind in ("inherits", "access"):
            base = each.object if isinstance(each, RelationCameOrWent) else each.base
            told.add(f"base {class_word(base)}", scope_of(each.subject))
    return told


class _Finder(Struct):
    known: Circumstances
    judge: Judge
    told: _Told
    found: Unshown
    left_out: dict[str, None] = {}

    def examine(self, located: Sides[Located | None], witness: Witness) -> None:
        case = Case.in_code(located, witness)
        (old, new), respelled = case.declarations, self.judge.site.entities.respellings.before.of_words
        own = cast(Declaration, old or new)
        if old and new and old.text != new.text == respelled(old.text) and old.access == new.access:
            return  # It only follows a class that was renamed.
        if own.kind in ("class", "namespace") and old and new and old.kind == new.kind:
            self._examine_class(own, case, witness)
        elif own.kind not in ("class", "namespace"):
            self._examine_member(own, located, case, witness)

    def _examine_member(self, own: Declaration, located: Sides[Located | None], case: Case, witness: Witness) -> None:
        # Pages name an enumerator after its enum, which is no scope there.
        scope = own.scope[:-1] if own.kind == "enumerator" and not self._entity(own.scope) else own.scope
        if self.told.has("member", (*scope, own.name)):
            return
        if (standing := self._standing(own, scope, located.before, witness)) == "internal":
            return
        judgement = self.judge.declaration(case, case.language.separator.join((*scope, own.name)))
        if not judgement.matters and judgement.is_public and located.before is None:
            self._note_new(own, case, scope)
        if not judgement.matters:
            return
        self.told.add("member", (*scope, own.name))
        is_conditional = any(each.condition for each in case.declarations if each)
        proof = self._proof(
            witness, _NOT_DOCUMENTED if standing == "unsure" else _CONDITIONAL if is_conditional else None
        )
        self._report(case, scope, judgement, proof)

    def _report(self, case: Case, scope: Scope, judgement: Judgement, proof: Proof) -> None:
        entity, own = self._entity(scope), cast(Declaration, case.declarations.before or case.declarations.after)
        page = entity and self.judge.site.builds.after.page_of(entity.id)
        entry = _entry(
            case, entity.name if entity else case.language.separator.join(scope), page.path if page else None
        )
        if entity and own.access in _HIDDEN:
            hidden = PrivateMemberChanged(
                entry.change, entry.scope, entry.after or entry.before or "", page.path if page else None
            )
            self.found.statements.append(judgement.stamp(proof.stamp(hidden)))
        else:
            self.found.members.append(judgement.stamp(proof.stamp(entry)))

    def _note_new(self, own: Declaration, case: Case, scope: Scope) -> None:
        """Record a new function of a documented class that its page leaves out, as it may do for want of a comment."""
        is_plain = own.kind == "function" and not own.condition and scope[-1:] != (first_word(own.name),)
        if is_plain and (entity := self._entity(scope)) and entity.role == "class":
            site = self.judge.site
            has_page = site.page(site.entities.shared_id(entity.id, BEFORE)) is not None
            if has_page and not self.judge.pages.after.named(scope_of(entity.name), own.name):
                self.left_out[case.language.separator.join((entity.name, own.name))] = None

    def _standing(
        self, own: Declaration, scope: Scope, old: Located | None, witness: Witness
    ) -> Literal["api", "unsure", "internal"]:
        """Tell whether a member belongs to the API. It may, if a listing shows it or its class has a page."""
        entity, owner = self._entity(scope), witness.code.after.find_class(scope)
        is_in_view = witness.evidence == "listing" or owner is not None
        if owner and not entity:
            return "api" if self._is_unlisted_api(owner.declaration, witness) else "internal"
        if old is None or own.access in _HIDDEN:
            is_documented = entity is not None
        else:
            is_documented = self._is_documented(scope_of(entity.name) if entity else scope, old, witness)
        return "api" if is_documented else "unsure" if is_in_view else "internal"

    def _examine_class(self, own: Declaration, case: Case, witness: Witness) -> None:
        if (entity := self._entity(own.full_name)) is None and not self._is_unlisted_api(own, witness):
            return
        site, proof = self.judge.site, self._proof(witness, None)
        old, new = (cast(Declaration, each) for each in case.declarations)
        name = entity.name if entity else case.language.separator.join(own.full_name)
        page = site.page(site.entities.shared_id(entity.id, BEFORE)) if entity else None
        if not self.told.has("head", own.full_name) and (judgement := self.judge.declaration(case, name)).matters:
            self.told.add("head", own.full_name)
            changed = DeclarationChanged(name, OldAndNew(old.text, new.text), page)
            self.found.statements.append(judgement.stamp(proof.stamp(changed)))
        bases = Sides(old, new).map(lambda head: {class_word(base.name): base for base in head.bases})
        for word in sorted(bases.before.keys() | bases.after.keys()):
            if not self.told.has(f"base {word}", own.full_name):
                self.told.add(f"base {word}", own.full_name)
                self._examine_base(Sides(bases.before.get(word), bases.after.get(word)), name, page, case, proof)

    def _is_unlisted_api(self, head: Declaration, witness: Witness) -> bool:
        """Tell whether a class without a page is declared public in a file that the site documents."""
        found = witness.code.before.find_class(head.full_name)
        return found is not None and is_declared_public(head) and bool(self._files(found.path))

    def _files(self, path: str) -> list[Entity]:
        namesakes = self.judge.site.builds.before.find("file", path)
        return [each for each in namesakes if spells("file", each.name, path) or spells("file", path, each.name)]

    def _examine_base(self, bases: Sides[Base | None], name: str, page: str | None, case: Case, proof: Proof) -> None:
        (old, new), access = bases, bases.map_present(lambda base: base.access)
        base = cast(Base, new or old).name
        statement: Statement
        if access.before == access.after or self._is_renamed(base):
            return
        if old and new:
            statement = InheritanceAccessChanged(name, base, OldAndNew(old.access, new.access), page)
        else:
            statement = RelationCameOrWent("inherits", "added" if new else "removed", name, base, page)
        self.found.statements.append(self.judge.base(case, (name, base), access).stamp(proof.stamp(statement)))

    def _is_renamed(self, base: str) -> bool:
        words = self.judge.site.entities.respellings.before.leaves.items()
        return any(class_word(base) in pair and pair[0] != pair[1] for pair in words)

    def _entity(self, scope: Scope) -> Entity | None:
        """Return the class or namespace of the earlier build that a scope of the code stands for."""
        build = self.judge.site.builds.before
        found = [each for role in ("class", "namespace") for each in build.find(role, scope[-1])] if scope else []
        fitting = [each for each in found if scope_of(each.name) == scope] or [
            e for e in found if fits(scope_of(e.name), scope)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _is_documented(self, scope: Scope, old: Located, witness: Witness) -> bool:
        """Tell whether the earlier build shows this very overload or, for an import, what it stands for."""
        pages, build, own = self.judge.pages.before, self.judge.site.builds.before, old.declaration
        members = (
            member for each in self._files(old.path) for member in (build.fragment_of(each.id) or Fragment()).members
        )
        language = language_of(old.path) or OTHER
        on_files = [parse_member(each, each.scope, language) for each in members if each.bare_name == own.name]
        if own.kind == "import":
            *outer, name = scope_of(own.type) or ("",)
            return bool(on_files or pages.named(tuple(outer), name) or pages.named((*own.scope, *outer), name))
        return any(locate(each, witness.code.before) == old for each in (*pages.named(scope, own.name), *on_files))

    def _proof(self, witness: Witness, guess: str | None) -> Proof:
        return confirm([Claim(question=SeenBy(evidence=witness.evidence), guess=guess)], self.known)[0]


def _entry(case: Case, scope: str, page: str | None) -> MemberChange:
    old, new = case.declarations
    own = cast(Declaration, old or new)
    return MemberChange(
        scope,
        own.name,
        "variable" if own.kind == "import" else cast(MemberKind, own.kind),
        "changed" if old and new else "added" if new else "removed",
        aspects=() if not (old and new) else ("signature",) if old.access == new.access else ("access",),
        before=shown_declaration(old.text) if old else None,
        after=shown_declaration(new.text) if new else None,
        old=MemberState(old.access) if old else None,
        new=MemberState(new.access, page=page) if new else None,
        language=case.language.name,
    )
