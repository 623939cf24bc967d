"""Sentences about classes that both builds have."""

from collections.abc import Iterator, Sequence

from docdiff.languages.names import split_scope
from docdiff.model.statements.software import ClassDeprecated, DeclarationChanged, DescriptionLost, PrivateMemberChanged
from docdiff.reports.wording.declarations import abridged
from docdiff.reports.wording.edits import ending
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence, alike
from docdiff.reports.wording.view import Line, Name, listed, rest

_EVENTS = {"added": "gained", "removed": "lost", "changed": "changed"}


def declarations(statements: Sequence[DeclarationChanged | PrivateMemberChanged], names: Names) -> Iterator[Sentence]:
    for each in statements:
        if isinstance(each, PrivateMemberChanged):
            line = (
                names.of(each.subject, each.page),
                f" {_EVENTS[each.change]} the private member ",
                Name(each.declaration),
                ".",
            )
            yield Sentence("changed", line, [each])
            continue
        scope = split_scope(each.subject)[0]
        old, new = abridged(*each.declarations)
        where: Line = ("In ", names.of(scope), ", ") if scope else ()
        yield Sentence("changed", (*where, Name(old), " → ", Name(new, names.url(each.page)), "."), [each])


def deprecations(statements: Sequence[ClassDeprecated], names: Names) -> Iterator[Sentence]:
    for each in statements:
        state = " is now deprecated" if each.change == "added" else " is no longer deprecated"
        yield Sentence("changed", ("Class ", names.of(each.subject, each.page), state, *ending(each.advice)), [each])


def lost_descriptions(statements: Sequence[DescriptionLost], names: Names) -> Iterator[Sentence]:
    for same in alike(statements, lambda each: None):
        classes = [names.of(each.subject, each.page) for each in same]
        whose = "its description" if len(same) == 1 else "their descriptions"
        yield Sentence("removed", (*listed(classes), f" lost {whose}."), same, rest(classes))
