"""The questions that claims put to the code. A witness agrees only if it shows that very thing to have changed."""

import posixpath
from collections.abc import Collection
from typing import Literal

from docdiff.comparing.code.codebase import Codebase, Located
from docdiff.comparing.code.witness import Answer, Question, Witness
from docdiff.inventory.names import class_word, plain_leaf, spells
from docdiff.languages.declaration import Declaration, Scope
from docdiff.languages.files import is_preprocessed
from docdiff.languages.interface import Language
from docdiff.languages.names import first_word, scope_of, split_scope
from docdiff.languages.successors import overload_key, pair_overloads, same_declaration
from docdiff.languages.surface import may_use_macro, specializations_meant
from docdiff.languages.text import compact
from docdiff.model.confidence import Evidence
from docdiff.model.finding import RelationKind
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, SIDES, Side, Sides, for_each_side

_WORD = regex(r"\w+")


class Declared(Question, frozen=True, kw_only=True):
    """Did this member or class come, go or change?"""

    shown: Sides[Declaration | None]
    """As the pages of each side have it."""
    reached_in: Language | None = None
    """Set if pages show all that callers reach under a name, wherever the code of this language declares that."""
    aspect: Literal["signature", "access"] | None = None
    """Set if only a change of this counts."""

    def missing_names(self, witness: Witness) -> Collection[str]:
        shown = [(side, each) for side, each in self.shown.items() if each]
        is_found = all(witness.code[side].find(each.scope, each.name) for side, each in shown)
        return () if is_found and not witness.searches_widely else [each.name for _, each in shown]

    def located(self, witness: Witness) -> Sides[Located | None]:
        """Return the declaration of the code that each side's page stands for."""

        def on(side: Side) -> Located | None:
            own, code = self.shown[side], witness.code[side]
            return (locate(own, code) or self._reached(own, code)) if own else None

        return for_each_side(on)

    def _reached(self, shown: Declaration, code: Codebase) -> Located | None:
        found = self.reached_in.reached(shown.scope, shown.name, code) if self.reached_in else ()
        pairs = pair_overloads([shown], [each for each in found if _is_like(each, shown)])
        if (best := next((new for old, new in pairs if old), None)) is None:
            return None
        near = (*code.exactly(best.scope, best.name), code.find_class(best.scope))
        return next((Located(each.path, best) for each in near if each), None)

    def _ask_by_name(self, witness: Witness) -> Answer | None:
        """Compare what the name leads to on each side, if the scope that a page gives does not itself declare it."""
        shown = [(side, own) for side, own in self.shown.items() if own]
        if len({own.full_name for _, own in shown}) > 1 or all(locate(own, witness.code[s]) for s, own in shown):
            return None
        found = for_each_side(lambda side: self._reached(self.shown[side] or shown[0][1], witness.code[side]))
        if not all(found[side] for side, _ in shown):
            return None
        old, new = (each and each.declaration for each in found)
        is_kept = old and new and (_is_unchanged(old, new) if all(self.shown) else _is_same_overload(old, new))
        return Answer.REFUTES if is_kept else Answer.AGREES

    def ask(self, witness: Witness) -> Answer:
        if self.reached_in and (answer := self._ask_by_name(witness)):
            return answer
        located = self.located(witness)
        if any(self.shown[side] and not located[side] for side in SIDES):
            if witness.leaves_unedited(self.files) and not any(map(is_preprocessed, self.files)):
                return Answer.REFUTES
            return Answer.DOUBTS if self._would_be_declared(witness) else Answer.SILENT
        old, new = (each and each.declaration for each in located)
        if old and new and self._keeps_aspect(old, new):
            return _if_kept(old.condition, new.condition, old.text if self.aspect == "signature" else "", witness)
        is_change = all(self.shown) and len({(each.scope, each.name) for each in self.shown if each}) == 1
        answers = {_fate(own, side, witness, is_change) for side, own in located.items() if own}
        if is_change and Answer.AGREES in answers:
            return Answer.DOUBTS if old and new and _either_stays(old, new, witness) else Answer.AGREES
        return _together(answers)

    def _keeps_aspect(self, old: Declaration, new: Declaration) -> bool:
        if self.aspect == "access":
            return old.access == new.access
        return self.aspect == "signature" and same_declaration(old, new)

    def _would_be_declared(self, witness: Witness) -> bool:
        """Tell whether no macro can have written it: its files stayed the same, or its class or module holds none."""
        if witness.leaves_unedited(self.files):
            return True
        owners = ((witness.code[side], own) for side, own in self.shown.items() if own)
        files = (code.files[owner.path] if (owner := code.find_body(own.scope)) else None for code, own in owners)
        if self.aspect == "access":
            return all(files)  # More likely it is inherited, and generators misjudge the access of such members.
        return all(file and not file.unparsed_words for file in files) and not witness.changes_macros


def locate(shown: Declaration, code: Codebase) -> Located | None:
    """Return the declaration of the code that is most like one that a page shows."""
    found = [each for each in code.find(shown.scope, shown.name) if _is_like(each.declaration, shown)]
    meant = specializations_meant(shown.specialization, {each.declaration.specialization for each in found})
    found = [each for each in found if each.declaration.specialization in meant]
    if len({each.declaration.scope for each in found}) > 1:
        return None
    if len(found) > 1:
        best = [new for old, new in pair_overloads([shown], [each.declaration for each in found]) if old]
        found = [each for each in found if each.declaration in best]
    return found[0] if found else None


def counterpart(own: Declaration, code: Codebase) -> Located | None:
    """Return the same overload in the other side's code, whatever else about it differs."""
    namesakes = [each for each in code.exactly(own.scope, own.name) if _is_like(each.declaration, own)]
    same = [each for each in namesakes if _is_same_overload(each.declaration, own)]
    return min(
        same,
        key=lambda each: (not _is_unchanged(own, each.declaration), each.declaration.condition != own.condition),
        default=None,
    )


def _fate(own: Located, side: Side, witness: Witness, is_change: bool) -> Answer:
    """Tell whether the other side's code lacks a declaration. For a change, it lacks one that differs at all."""
    declaration, code = own.declaration, witness.code[side.other]
    kept = counterpart(declaration, code)
    if kept and kept.declaration.access != declaration.access and not is_change:
        # A site may hide a member that is no longer open to callers, but not one that only has another access.
        return Answer.AGREES if kept.declaration.access in ("private", "package") else Answer.DOUBTS
    if kept is None:
        if declaration.name in witness.code[side].unparsed_words:
            # Braces that do not match may have put it in the wrong scope.
            namesakes = code.find(declaration.scope, declaration.name)
            is_unparsed = any(each.declaration.scope != declaration.scope for each in namesakes)
        else:
            is_unparsed = declaration.name in code.unparsed_words
        return Answer.SILENT if is_unparsed or not witness.shows_both(own.path, side) else Answer.AGREES
    if is_change and not _is_unchanged(declaration, kept.declaration):
        return Answer.AGREES
    return _if_kept(declaration.condition, kept.declaration.condition, declaration.text, witness)


def _either_stays(old: Declaration, new: Declaration, witness: Witness) -> bool:
    """Tell whether these are two overloads of which both sides have one, so that neither became the other."""
    before, after = witness.code
    return not _is_same_overload(old, new) and bool(counterpart(old, after) or counterpart(new, before))


def _if_kept(condition: str, other_condition: str, text: str, witness: Witness) -> Answer:
    """Answer for a line that both sides have. The same words need not mean the same, if the preprocessor has a say."""
    if other_condition and not condition:
        return Answer.SILENT  # Only the build can tell whether the other side's condition holds.
    if condition != other_condition or (condition and witness.changes_macros):
        return Answer.DOUBTS
    return Answer.SILENT if may_use_macro(text) and witness.changes_macros else Answer.REFUTES


def _is_unchanged(one: Declaration, other: Declaration) -> bool:
    return same_declaration(one, other) and one.access == other.access


def _is_like(one: Declaration, other: Declaration) -> bool:
    """Tell whether two declarations are of kinds that can stand for each other.

    A name that is imported or aliased is another declaration than the one that it stands for.
    """
    return one.kind == other.kind or {one.kind, other.kind}.isdisjoint(("import", "class", "namespace", "macro"))


class ScopeExists(Question, frozen=True, kw_only=True):
    """Did this namespace, package or module come, go or get another name?"""

    scopes: Sides[Scope | None]

    def missing_names(self, witness: Witness) -> Collection[str]:
        return [each[-1] for each in self.scopes if each and not all(code.has_scope(each) for code in witness.code)]

    def ask(self, witness: Witness) -> Answer:
        def about(scope: Scope, side: Side) -> Answer:
            own, other = witness.code[side], witness.code[side.other]
            if not own.has_scope(scope):
                return Answer.SILENT
            if other.has_scope(scope):
                return Answer.REFUTES
            # Listings do not show all the files that may open it.
            return Answer.AGREES if witness.evidence == "source" and not other.may_open(scope) else Answer.SILENT

        return _together({about(scope, side) for side, scope in self.scopes.items() if scope})


class Touched(Question, frozen=True, kw_only=True):
    """Did anything change under this name? That is asked where only a graph shows a member, without its signature."""

    scopes: Sides[Scope]
    name: str

    def ask(self, witness: Witness) -> Answer:
        located = for_each_side(lambda side: witness.code[side].find(self.scopes[side], self.name))
        old, new = ({(each.declaration.text, each.declaration.access) for each in own} for own in located)
        if old == new:
            return Answer.REFUTES if old or witness.leaves_unedited(self.files) else Answer.SILENT
        found = ((side, each) for side, own in located.items() for each in own)
        return Answer.AGREES if all(witness.shows_both(each.path, side) for side, each in found) else Answer.SILENT


def touched(owner: Sides[str], name: str, files: tuple[str, ...] = ()) -> Touched:
    """Ask about a member of a class or namespace, which each side may know by another name."""
    return Touched(scopes=owner.map(scope_of), name=name, files=files, words=frozenset([first_word(name)]))


def function_touched(full_name: str) -> Touched:
    scope, name = split_scope(full_name)
    return touched(Sides(scope, scope), name)


class SeenBy(Question, frozen=True, kw_only=True):
    """Stands for a change that was found in this witness itself."""

    evidence: Evidence

    def ask(self, witness: Witness) -> Answer:
        return Answer.AGREES if witness.evidence == self.evidence else Answer.SILENT


def _together(answers: set[Answer]) -> Answer:
    """Join the answers about the old name and about the new one."""
    return answers.pop() if len(answers) == 1 else Answer.SILENT if Answer.SILENT in answers else Answer.DOUBTS


class Exists(Question, frozen=True, kw_only=True):
    """Did this file or folder come, go or move? Settings make listings come and go, so only the source tells."""

    names: Sides[str | None]

    def ask(self, witness: Witness) -> Answer:
        answers = set()
        for side, name in self.names.items():
            if name is not None:
                own, other = (set(witness.code[each].files_named(name)) for each in (side, side.other))
                if not own or witness.evidence != "source":
                    return Answer.SILENT
                answers.add(
                    Answer.REFUTES
                    if own <= other
                    else Answer.DOUBTS
                    if own & other and witness.searches_widely
                    else Answer.AGREES
                )
        return _together(answers)


class HeaderIsGone(Exists, frozen=True, kw_only=True):
    """Did the file go that an include had led to? Only the build can tell whether the line finds it in a new place."""

    spelling: str

    def ask(self, witness: Witness) -> Answer:
        answer = super().ask(witness)
        return Answer.SILENT if answer is Answer.AGREES and witness.code.after.files_named(self.spelling) else answer


class Includes(Question, frozen=True, kw_only=True):
    """Did this file gain or lose an include of this header?"""

    includer: Sides[str]
    header: str
    side: Side
    header_stays: bool
    """Both builds have the header. Otherwise the same line may lead to another file in each."""
    includer_stays: bool
    """Both builds have the includer. Otherwise a listing of its name in the other may be a namesake's."""

    def ask(self, witness: Witness) -> Answer:
        own, other = (self._lines(witness, side) for side in (self.side, self.side.other))
        if not own or (other is None and not self._is_lacking(witness)):
            return Answer.DOUBTS if own is not None and witness.leaves_unedited(self.files) else Answer.SILENT
        if own.keys() - (other or {}).keys():
            return Answer.AGREES
        assert other
        answers = {_if_kept(own[spelling], other[spelling], "", witness) for spelling in own}
        return answers.pop() if len(answers) == 1 and self._leads_to_same_file(witness) else Answer.SILENT

    def _leads_to_same_file(self, witness: Witness) -> bool:
        if self.header_stays or witness.evidence != "source":
            return self.header_stays
        old, new = (code.files_named(posixpath.basename(self.header)) for code in witness.code)
        return bool(old) and set(old) == set(new)

    def _is_lacking(self, witness: Witness) -> bool:
        side = self.side.other
        return witness.evidence == "source" and not witness.code[side].files_named(self.includer[side])

    def _lines(self, witness: Witness, side: Side) -> dict[str, str] | None:
        """Return the condition of each spelling that may mean the header, or None if the file is not known."""
        code = witness.code[side]
        paths = code.files_named(self.includer[side])
        is_namesake = side is not self.side and not self.includer_stays and witness.evidence != "source"
        if is_namesake or len(paths) != 1 or not (file := code.files.get(paths[0])):
            return None
        lines = [each for each in file.includes if _may_spell(each.spelling, self.header)]
        # Beside a line with more of the header's path, a shorter one means a namesake.
        endings = [each for each in lines if "/" in each.spelling and f"/{self.header}".endswith(f"/{each.spelling}")]
        longest = max((each.spelling for each in endings), key=len, default=None)
        lines = [each for each in lines if each.spelling == longest] or lines
        return {each.spelling: each.condition for each in sorted(lines, key=lambda each: not each.condition)}


def _may_spell(spelling: str, name: str) -> bool:
    return spells("file", spelling, name) or spells("file", name, spelling)


class Relates(Question, frozen=True, kw_only=True):
    """Did this class gain or lose this base, or its only members of this type?"""

    kind: RelationKind
    owner: Sides[Scope]
    target: str
    side: Side | None
    """None asks whether the access of a base changed."""
    has_namesakes: bool
    """Another class has the target's last name, so that the same words may mean that one."""

    def missing_names(self, witness: Witness) -> Collection[str]:
        own = self.side or AFTER
        return () if witness.code[own].find_class(self.owner[own]) else self.owner[own][-1:]

    def ask(self, witness: Witness) -> Answer:
        side = self.side or AFTER
        owners = for_each_side(lambda each: witness.code[each].find_class(self.owner[each]))
        if (owner := owners[side]) is None:
            return Answer.SILENT
        own, other = (self._mentions(owners[each], witness.code[each]) for each in (side, side.other))
        if not own:
            # A diagram that leaves a class out draws that one's base in its place.
            old, new = (each and each.declaration.bases for each in owners)
            keeps_bases = self.kind == "inherits" and bool(old) and old == new
            return Answer.DOUBTS if keeps_bases or witness.leaves_unedited(self.files) else Answer.SILENT
        if owners[side.other] is None:
            return _fate(owner, side, witness, is_change=False)
        if own == other or (own & other and self.kind == "uses"):
            is_rebound = self.has_namesakes and not witness.leaves_unedited(self.files)
            is_redefined = witness.changes_macros and may_use_macro(" ".join(own))
            return Answer.SILENT if is_rebound or is_redefined else Answer.REFUTES
        if other and self.kind == "uses" and not self.has_namesakes:
            return Answer.DOUBTS
        return Answer.AGREES if own - other else Answer.DOUBTS

    def _mentions(self, owner: Located | None, code: Codebase) -> set[str]:
        """Return the bases, or the types of the fields, that name the target."""
        if owner is None:
            return set()
        head, word = owner.declaration, class_word(self.target)
        if self.kind == "inherits":
            bases = (base for base in head.bases if class_word(base.name) == word)
            return {base.access if self.side is None else compact(base.name) for base in bases}
        fields = (each.declaration for each in code.inside((*head.scope, head.name)))
        wanted = set(_WORD.findall(plain_leaf("class", self.target)))
        types = (each.type for each in fields if each.kind in ("variable", "property"))
        return {each for each in types if wanted <= set(_WORD.findall(each.lower()))}


def _is_same_overload(one: Declaration, other: Declaration) -> bool:
    return one.specialization == other.specialization and overload_key(one) == overload_key(other)
