"""Gives each change its confidence and its evidence. Nothing else does, and nothing revises them.

A change is confirmed when one build shows it and the best witness of the code agrees. Where no witness has anything to
say, the other build has to list that scope in full without it, and no changed setting may be known to cause it.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.code.witness import Answer, Question, Witness, best_answers
from docdiff.inventory.traits import SettingChange, Sort
from docdiff.model.confidence import Confidence, Evidence
from docdiff.model.sides import Side

S = TypeVar("S", bound=Struct)

NOT_LISTED = "the other build may have it without showing it"
IN_PATCH = "the patch shows too little"
_BROKEN = "the build looks broken"
_DISAGREEMENTS: dict[Evidence, str] = {
    "source": "the source does not bear it out",
    "listing": "the source listings do not bear it out",
}


class Claim(Struct, frozen=True, eq=False):
    """A difference between two inventories, and what they leave open about it."""

    sorts: Collection[Sort] = ()
    side: Side | None = None
    """The only side that shows it. None for what changed in place."""
    question: Question | None = None
    """What to ask the code. None where no witness of the code could tell."""
    gap: str | None = None
    """Why the builds alone do not prove it. A witness that agrees closes the gap."""
    guess: str | None = None
    """Why it is in doubt even if the code agrees."""


class Proof(Struct, frozen=True, gc=False):
    """What came of a claim."""

    confidence: Confidence
    evidence: Evidence
    doubt: str | None = None
    """Why it is unconfirmed."""
    is_refuted: bool = False
    """The code is known not to have changed in this way, so only the documentation did."""
    cause: SettingChange | None = None
    """A setting or version that changed and can cause it, where no witness agreed."""

    @property
    def is_by_build(self) -> bool:
        """Tell whether what can cause it is known to have changed, and not only suspected."""
        return self.cause is not None and self.cause.known != "suspected"

    @property
    def is_disputed(self) -> bool:
        """Tell whether a witness of the code refutes it, or does not bear it out."""
        return self.is_refuted or self.doubt in _DISAGREEMENTS.values()

    def doubted(self, doubt: str) -> "Proof":
        """Return the proof of a conclusion that rests on this claim and on a guess."""
        return replace(self, confidence="unconfirmed", doubt=self.doubt or doubt)

    def stamp(self, statement: S) -> S:
        """Return a finding or a member's entry with this confidence, evidence and doubt."""
        return replace(statement, confidence=self.confidence, evidence=self.evidence, doubt=self.doubt)


class Circumstances(Struct, frozen=True):
    """All that bears on the changes of one site."""

    witnesses: Sequence[Witness] = ()
    """The best first."""
    settings: Sequence[SettingChange] = ()
    """Those that changed, and the generator's version among them."""
    is_broken: bool = False
    is_patch: bool = False
    """The witnesses then mostly show too little of the code to close a gap, or to outweigh a setting."""


def confirm(claims: Sequence[Claim], known: Circumstances) -> list[Proof]:
    """Return the proof of each claim. They are taken together so that the code is read in one batch."""
    answers = best_answers([claim.question for claim in claims], known.witnesses)
    return [_weigh(claim, *answer, known) for claim, answer in zip(claims, answers, strict=True)]


def _weigh(claim: Claim, answer: Answer, evidence: Evidence, known: Circumstances) -> Proof:
    if answer is Answer.REFUTES:
        return Proof("confirmed", evidence, is_refuted=True)
    causes = [each for each in known.settings if _can_cause(each, claim)]
    # A line of a hunk may belong to another class, unless it is the head of one.
    is_placed = not known.is_patch or (claim.question is not None and claim.question.head_of is not None)
    if answer is Answer.AGREES:
        causes = [each for each in causes if not is_placed and each.known != "upgrade"]
    cause = min(causes, key=lambda each: each.known == "suspected", default=None)
    if "calls" in claim.sorts:
        return Proof("inferred", evidence, cause=cause)
    if known.is_broken or claim.guess:
        doubt = _BROKEN if known.is_broken else claim.guess
    elif answer is Answer.DOUBTS:
        doubt = _DISAGREEMENTS[evidence]
    else:
        gap = None if answer is Answer.AGREES and is_placed else claim.gap
        doubt = gap or (_blame(cause) if cause else None)
    return Proof("unconfirmed" if doubt else "confirmed", evidence, doubt, cause=cause)


def _can_cause(setting: SettingChange, claim: Claim) -> bool:
    return not setting.explains.isdisjoint(claim.sorts) and setting.only_on in (None, claim.side)


def _blame(setting: SettingChange) -> str:
    return f"{setting.name} {'may have ' if setting.known == 'suspected' else ''}changed, which can cause it"
