"""Sentences about relations, and about what else graphs show of classes and nodes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docdiff.model.finding import RelationKind
from docdiff.model.statements.software import (
    EdgeCameOrWent,
    InheritanceAccessChanged,
    NodeCameOrWent,
    RelationCameOrWent,
    UmlMemberCameOrWent,
)
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence, alike, by_pages, graphs_of, sign_of
from docdiff.reports.wording.view import Line, Name, by, count, joined, listed, prose, rest


class _Verb(NamedTuple):
    singular: str
    plural: str
    subject: str
    shown: str
    """What a page shows of it, for a sentence that may speak only of the documentation."""


_VERBS: dict[RelationKind, _Verb] = {
    "includes": _Verb("includes", "include", "file", "the include"),
    "inherits": _Verb("derives from", "derive from", "class", "the base"),
    "uses": _Verb("has a member of type", "have a member of type", "class", "a member of type"),
    "calls": _Verb("calls", "call", "function", "a call of"),
    "depends": _Verb("depends on", "depend on", "directory", "a dependency on"),
}


def relations(statements: Sequence[RelationCameOrWent], names: Names) -> Iterator[Sentence]:
    for same in alike(statements, lambda relation: relation.group or relation.subject):
        yield _of_many_subjects(same, names) if same[0].group else _of_one_subject(same, names)


def subject_of(relation: RelationCameOrWent, names: Names) -> Name:
    return names.of(relation.subject, relation.subject_page)


def _object_of(relation: RelationCameOrWent, names: Names) -> Name:
    return names.of(relation.object, relation.object_page)


def _of_one_subject(same: list[RelationCameOrWent], names: Names) -> Sentence:
    words = _VERBS[same[0].kind]
    verb = f"shows {words.shown}" if by_pages(same[0]) else words.singular
    now, no_longer = " now", " no longer"
    gained, lost = ([_object_of(r, names) for r in same if r.change == change] for change in ("added", "removed"))
    if gained and lost and same[0].kind == "inherits":
        clause: Line = (f"{now} {verb} ", *listed(gained), " instead of ", *listed(lost))
    else:
        halves = ((now, gained), (no_longer, lost))
        clause = joined(((f"{when} {verb} ", *listed(objects)) for when, objects in halves if objects), ", and")
    # Its name alone would pass for a file's.
    noun: Line = ("Directory ",) if same[0].kind == "depends" else ()
    line = (*noun, subject_of(same[0], names), *clause, ".")
    if any(relation.graphs for relation in same):
        line += (f" Seen in {graphs_of(same)}.",)
    widest = max(same, key=lambda relation: relation.files_reached or 0)
    if (reached := widest.files_reached or 0) > 1:
        header = "it" if len(same) == 1 else _object_of(widest, names)
        line += (f" At least {count(reached, 'more file')} now include ", header, ", directly or not.")
    more = [(f"now {verb} ", name) for name in gained] + [(f"no longer {verb} ", name) for name in lost]
    return Sentence(sign_of(same), line, same, more if rest(gained) or rest(lost) else ())


def _of_many_subjects(same: list[RelationCameOrWent], names: Names) -> Sentence:
    """Tell of subjects that all gained one object, lost one, or switched from one to another."""
    verb = _VERBS[same[0].kind]
    subjects = list(dict.fromkeys(subject_of(relation, names) for relation in same))
    objects = {relation.change: _object_of(relation, names) for relation in same}
    plural = f"show {verb.shown}" if by_pages(same[0]) else verb.plural
    if "added" not in objects:
        clause: Line = (f" no longer {plural} ", objects["removed"])
    else:
        clause = (f" now {plural} ", objects["added"])
        clause += (" instead of ", objects["removed"]) if "removed" in objects else ()
    line = (count(len(subjects), verb.subject), *clause, ": ", *listed(subjects), ".")
    return Sentence(sign_of(same), line, same, rest(subjects))


def inheritance_access(statements: Sequence[InheritanceAccessChanged], names: Names) -> Iterator[Sentence]:
    for each in statements:
        derived, base = names.of(each.subject, each.derived_page), names.of(each.base, each.base_page)
        old, new = map(prose, each.access)
        step = (" now shows as ", new, " instead of ", old) if by_pages(each) else (" changed from ", old, " to ", new)
        yield Sentence("changed", (derived, "’s inheritance from ", base, *step, "."), [each])


def uml_members(statements: Sequence[UmlMemberCameOrWent], names: Names) -> Iterator[Sentence]:
    for same in alike(statements, lambda member: member.owner):
        verbs = ("now shows", "no longer shows") if by_pages(same[0]) else ("gained", "lost")
        halves = {
            verb: members
            for verb, change in zip(verbs, ("added", "removed"), strict=True)
            if (members := [names.of(each.member) for each in same if each.change == change])
        }
        clauses = ((f" {verb} the member{'s' * (len(found) > 1)} ", *listed(found)) for verb, found in halves.items())
        more = [(f"{verb} ", member) for verb, members in halves.items() for member in members]
        line = (names.of(same[0].owner, same[0].page), *joined(clauses, ", and"), ".")
        yield Sentence(sign_of(same), line, same, more if any(map(rest, halves.values())) else ())


def nodes_or_edges(statements: Sequence[NodeCameOrWent | EdgeCameOrWent], names: Names) -> Iterator[Sentence]:
    for (change, _), same in by(statements, lambda each: (each.change, each.confidence)).items():
        labels = [Name(s.label if isinstance(s, NodeCameOrWent) else f"{s.tail} → {s.head}") for s in same]
        verb = "now drawn in" if change == "added" else "no longer drawn in"
        line = (f"{count(len(same), same[0].kind)} {verb} {graphs_of(same)}: ", *listed(labels), ".")
        yield Sentence(change, line, same, rest(labels))
