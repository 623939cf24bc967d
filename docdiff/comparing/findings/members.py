"""Confirms and judges the differences of members, and gives each its entry in the report."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.questions import Declared, counterpart
from docdiff.comparing.code.witness import Witness
from docdiff.comparing.confirm import Circumstances, Proof, confirm
from docdiff.comparing.judge import Case, Judge
from docdiff.comparing.members.changes import overloads_of_class
from docdiff.comparing.members.claims import MemberClaim, declared_question
from docdiff.comparing.members.places import Place
from docdiff.comparing.members.sightings import Overload
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Language
from docdiff.languages.names import split_scope, substituted
from docdiff.model.member import Aspect, MemberChange, MemberState
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words, clip
from docdiff.model.sides import BEFORE, Side, Sides, only_on
from docdiff.model.statements.site import DocumentedChanged

_LONGEST_DECLARATION = 1000
_LONGEST_BRIEF = 160
_SENTENCE = regex(r".*?(?:[.!?](?= [A-Z]|$)|(?= (?:Parameters|Template parameters|Returns|Note|See also): )|$)")


class MemberOutcome(Struct, frozen=True):
    members: Sequence[MemberChange]
    statements: Sequence[DocumentedChanged]
    """For the members that came, went or changed in the documentation, and not in the code."""


def explain_members(claims: Sequence[MemberClaim], known: Circumstances, judge: Judge) -> MemberOutcome:
    proofs = dict(zip(claims, confirm([each.claim for each in claims], known), strict=True))
    # A rename of which one half is refuted is no rename.
    halved = {each.diff for each in claims if proofs[each].is_refuted}
    entries: dict[Hashable, MemberChange] = {}
    refuted, blamed = [], []
    for claim, proof in _without_inherited_copies(proofs):
        entry = proof.stamp(_entry(claim, proof, judge, is_grouped=claim.diff not in halved))
        if proof.is_refuted:
            refuted += [] if claim.claim.gap else [entry]
        elif proof.cause and proof.cause.known != "upgrade" and not claim.aspects:
            blamed.append(entry)
        elif earlier := entries.get(key := (claim.diff, claim.claim.side, proof.confidence)):
            aspects = tuple(each for each in get_args(Aspect) if each in earlier.aspects + entry.aspects)
            # No witness shows words, but one that is silent on the access has not borne out the whole declaration.
            evidence = "pages" if (claim.aspects, entry.evidence) == (("access",), "pages") else earlier.evidence
            entries[key] = replace(earlier, aspects=aspects, edits=earlier.edits or entry.edits, evidence=evidence)
        else:
            entries[key] = entry
    # What a setting seems to have done to several scopes is told in one line.
    is_sweeping = len({each.scope for each in blamed}) > 1
    members = [*entries.values(), *([] if is_sweeping else blamed)]
    return MemberOutcome(members, [*_documented(refuted), *_documented(blamed if is_sweeping else [])])


def _without_inherited_copies(proofs: Mapping[MemberClaim, Proof]) -> Iterator[tuple[MemberClaim, Proof]]:
    """Leave out the claims that only repeat a change of a base's member.

    A class's page may list a base's member as its own. The code then bears out the change only for the base.
    """

    def change_of(claim: MemberClaim) -> Hashable:
        return tuple(each and (each.member.identity, each.member.full_declaration) for each in claim.overloads)

    borne_out = (claim for claim, proof in proofs.items() if proof.evidence != "pages" and not proof.is_disputed)
    originals = set(map(change_of, borne_out))
    for claim, proof in proofs.items():
        if not (proof.is_disputed and change_of(claim) in originals):
            yield claim, proof


def _entry(claim: MemberClaim, proof: Proof, judge: Judge, is_grouped: bool) -> MemberChange:
    old, new = claim.overloads
    own, question = cast(Overload, new or old), claim.claim.question
    if not isinstance(question, Declared):
        question, proof = declared_question(claim.overloads, judge.site), replace(proof, evidence="pages")
    case = judge.case(question, proof, own.language)
    entry = _with_difference(bare_entry(claim.overloads, case.language), claim, is_grouped)
    if not new and case.witness and (narrowed := _narrowed(case, case.witness)):
        # A build that hides private members shows one that became private as gone.
        case, state = (
            replace(case, declarations=Sides(case.declarations.before, narrowed)),
            MemberState(narrowed.access),
        )
        entry = replace(entry, change="changed", aspects=("access",), after=entry.before, new=state, group=None)
    if proof.is_refuted or not (claim.claim.question or claim.claim.guess):
        return replace(entry, public=judge.is_public(case, _full_name(own)))
    judgement = judge.declaration(case, _full_name(own))
    entry = judgement.stamp(replace(entry, public=judgement.is_public))
    if entry.breakage == "removed" and entry.group:
        return replace(entry, breakage="renamed" if len({each.scope for each in claim.diff.present}) == 1 else "moved")
    return entry


def _with_full_names(declaration: str, names: Iterable[str]) -> str:
    return substituted(declaration, {split_scope(name)[1]: name for name in names})


def _with_difference(entry: MemberChange, claim: MemberClaim, is_grouped: bool) -> MemberChange:
    """Add how a member changed or, for one half of a rename or move, the group that joins it to the other."""
    if difference := claim.diff.difference:
        was, now = (shown_declaration(each.full_declaration) for each in difference.members)
        if was == now and (imports := {*difference.members.before.imports} ^ {*difference.members.after.imports}):
            was, now = (_with_full_names(was, imports.intersection(each.imports)) for each in difference.members)
        if was == now and "signature" in claim.aspects:
            was, now = (" ".join((*(each.marks or ()), was)) for each in difference.members)
        edits, kind = difference.edits if "description" in claim.aspects else (), difference.members.after.kind
        return replace(entry, kind=kind, aspects=claim.aspects, before=was, after=now, edits=edits)
    if is_grouped and all(claim.diff.overloads):
        former, successor = claim.diff.present
        return replace(entry, group=f"{_full_name(former)} → {_full_name(successor)}: {former.member.full_declaration}")
    return entry


def _narrowed(case: Case, witness: Witness) -> Declaration | None:
    old = cast(Declaration, case.declarations.before)
    kept = counterpart(old, witness.code.after)
    return kept.declaration if kept and kept.declaration.access != old.access else None


def bare_entry(overloads: Sides[Overload | None], language: Language) -> MemberChange:
    """Return the entry of a member, as yet without confidence and judgement."""
    old, new = overloads
    own = cast(Overload, new or old)
    return MemberChange(
        own.scope.replace("::", language.separator),
        own.member.name,
        own.member.kind,
        "changed" if old and new else "added" if new else "removed",
        before=shown_declaration(old.member.full_declaration) if old else None,
        after=shown_declaration(new.member.full_declaration) if new else None,
        old=_state(old) if old else None,
        new=_state(new) if new else None,
        language=language.name,
    )


def members_of_class(place: Place, side: Side, proof: Proof, judge: Judge) -> Iterator[MemberChange]:
    """Yield the members of a class that came or went. They share its proof, and are not judged apart from it."""
    for overload in overloads_of_class(place, side):
        alone = only_on(side, overload)
        case = judge.case(declared_question(alone, judge.site), replace(proof, evidence="pages"), overload.language)
        is_public = judge.is_public(case, _full_name(overload))
        is_lost = is_public and side is BEFORE
        entry = bare_entry(alone, overload.language)
        yield proof.stamp(replace(entry, public=is_public, breaking=is_lost, breakage="removed" if is_lost else None))


def _full_name(overload: Overload) -> str:
    return f"{overload.scope}::{overload.member.name}" if overload.scope else overload.member.name


def shown_declaration(text: str) -> str:
    return clip(text, _LONGEST_DECLARATION)


def first_sentence(text: str) -> str:
    text = bare_words(text)
    found = _SENTENCE.match(text[: 2 * _LONGEST_BRIEF])
    return clip(found[0] if found and found[0] else text, _LONGEST_BRIEF)


def _state(overload: Overload) -> MemberState:
    description = overload.description
    text = overload.brief or (description.text if description else overload.brief if overload.is_whole else None)
    deprecated = description.deprecation is not None if description else None
    reason = description.deprecation if description and description.deprecation else None
    described = next((each for each in overload.sightings if each.member.marks is not None), overload.sightings[0])
    page, anchor = described.shown.page.unit.path, described.member.anchor or None
    return MemberState(overload.access, deprecated, text and first_sentence(text), page, anchor, reason)


def _documented(members: Sequence[MemberChange]) -> Iterator[DocumentedChanged]:
    for change in ("removed", "added", "changed"):
        if own := tuple(each for each in members if each.change == change):
            first, states = own[0], [each.old or each.new or MemberState() for each in own]
            private, bare = all(s.access == "private" for s in states), all(s.brief == "" for s in states)
            category = "private members" if private else "undocumented members" if bare else "members"
            yield DocumentedChanged(
                change, category, len(own), own, confidence=first.confidence, evidence=first.evidence, doubt=first.doubt
            )
