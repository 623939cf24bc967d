"""Sentences about members and classes that came or went in the documentation, and not in the code."""

from collections.abc import Iterator, Sequence

from docdiff.model.statements.site import DocumentedChanged
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.sentences.members import qualified_name
from docdiff.reports.wording.view import count, listed, rest

_CATEGORIES = {"private members": "private member", "undocumented members": "undocumented member"}
_EVENTS = {"added": "entered the documentation", "removed": "left the documentation", "changed": "changed in spelling"}


def documented(statements: Sequence[DocumentedChanged], names: Names) -> Iterator[Sentence]:
    for each in statements:
        counts = (len(each.classes), "class"), (len(each.members), _CATEGORIES.get(each.category, "member"))
        what = " and ".join(count(number, noun) for number, noun in counts if number)
        cause = ", with no change in the code: " if each.confidence == "confirmed" else ", probably through a setting: "
        titles = [names.of(name) for name in dict.fromkeys([*each.classes, *map(qualified_name, each.members)])]
        yield Sentence("note", (f"{what} {_EVENTS[each.change]}{cause}", *listed(titles), "."), [each], rest(titles))
