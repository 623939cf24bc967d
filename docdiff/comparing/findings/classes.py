"""Finds what changed in the classes that both builds have: their heads, their deprecation, and a lost description."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from docdiff.comparing.code.questions import Declared
from docdiff.comparing.confirm import Circumstances, Claim, Proof, confirm
from docdiff.comparing.findings.members import first_sentence
from docdiff.comparing.judge import Judge
from docdiff.comparing.members.claims import files_of
from docdiff.comparing.members.places import ParsedPages, Place, Shown
from docdiff.inventory.names import class_word, leaf, template_arguments
from docdiff.languages.declaration import Declaration
from docdiff.languages.interface import Language
from docdiff.languages.names import scope_of
from docdiff.languages.registry import likely_language
from docdiff.languages.surface import spelling
from docdiff.model.sides import Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.base import OldAndNew
from docdiff.model.statements.software import ClassDeprecated, DeclarationChanged, DescriptionLost


def explain_classes(pages: ParsedPages, known: Circumstances, judge: Judge) -> Iterator[Statement]:
    kept = [
        place
        for place in pages.places
        if place.role in ("class", "concept") and place.only_side is None and place.is_whole
        if judge.site.focus.has_entity("class", place.name or "")
    ]
    heads = {place: texts for place in kept if (texts := _changed_head(place))}
    questions = [_question(place, texts, judge) for place, texts in heads.items()]
    doubts = map(pages.doubt_about, heads)
    proofs = confirm([Claim(["declaration"], None, *each) for each in zip(questions, doubts, strict=True)], known)
    for (place, texts), question, proof in zip(heads.items(), questions, proofs, strict=True):
        if not proof.is_refuted:
            case = judge.case(question, proof, _language(place))
            judgement, (old, new) = judge.declaration(case, place.name or ""), case.declarations
            if case.witness and old and new and old.text != new.text:
                texts = OldAndNew(old.text, new.text)
            yield judgement.stamp(proof.stamp(DeclarationChanged(place.name or "", texts, _path(place))))
    for place in kept:
        [of_words] = confirm([Claim(["deprecation"], gap=pages.doubt_about(place))], known)
        yield from map(of_words.stamp, _changed_notes(place, judge))


def _changed_head(place: Place) -> OldAndNew | None:
    """Return the two heads of a class if they differ.

    A page shows the types and defaults of template parameters only with a description.
    """
    old, new = (each.fragment for each in place.present)
    texts = (
        (old.full_declaration, new.full_declaration)
        if old.full_declaration and new.full_declaration
        else (old.declaration, new.declaration)
    )
    if not (texts[0] and texts[1]):
        return None
    was, now = (class_word(each.name or "") for each in place.present)
    is_same = spelling(re.sub(rf"\b{re.escape(was)}\b", now, texts[0])) == spelling(texts[1])
    return None if is_same else OldAndNew(texts[0], texts[1])


def _question(place: Place, texts: OldAndNew, judge: Judge) -> Declared:
    def parsed(shown: Shown, text: str) -> Declaration:
        *scope, name = scope_of(shown.name or "") or ("",)
        head = _language(place).parse(text, tuple(scope), name, "class", None)
        head = replace(head, specialization=template_arguments(leaf("class", shown.name or "")))
        # The title alone does not tell whether a new template parameter has a default.
        return head if text == shown.fragment.full_declaration or not head.template else replace(head, is_parsed=False)

    files = tuple(sorted({name for shown in place.present for name in files_of(shown, judge.site)}))
    return Declared(
        shown=Sides(*map(parsed, place.present, texts)), files=files, reached_in=judge.site.generator.language
    )


def _changed_notes(place: Place, judge: Judge) -> Iterator[Statement]:
    (old, new), name = (each.fragment for each in place.present), place.name or ""
    if (old.deprecation is None) != (new.deprecation is None):
        reason = first_sentence(new.deprecation or "")
        yield ClassDeprecated("removed" if new.deprecation is None else "added", name, _path(place), reason or None)
    if old.text and not new.text:
        texts = OldAndNew(*(each.declaration or f"class {class_word(name)}" for each in (old, new)))
        case = judge.case(_question(place, texts, judge), Proof("confirmed", "pages"), _language(place))
        yield from [DescriptionLost(name, _path(place))] * judge.is_public(case, name)


def _language(place: Place) -> Language:
    return place.language or likely_language(place.name or "", "", place.languages)


def _path(place: Place) -> str:
    return place.present[-1].page.unit.path
