"""Sentences about what came or went in the documentation, and not in the code."""

from collections.abc import Iterator, Sequence

from docdiff.model.statements.site import LEFT_OUT, DocumentedChanged
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.sentences.members import qualified_name
from docdiff.reports.wording.view import count, listed, rest

_NOUNS = {
    "private members": "private member",
    "undocumented members": "undocumented member",
    "classes": "class",
    "files": "file",
    "directories": "directory",
    "namespaces": "namespace",
    "relations": "relation",
    "concepts": "concept",
}
_EVENTS = {"added": "entered the documentation", "removed": "left the documentation", "changed": "changed in spelling"}


def documented(statements: Sequence[DocumentedChanged], names: Names) -> Iterator[Sentence]:
    for each in statements:
        what = count(each.total, _NOUNS.get(each.category, "member"))
        cause = ", with no change in the code: " if each.confidence == "confirmed" else ", probably through a setting: "
        if each.names and each.category != "relations":
            # That much is proved. It may still have been edited.
            cause = ", but not the code: " if each.change == "removed" else ", without being new in the code: "
        event = _EVENTS[each.change]
        if each.category == LEFT_OUT:
            what, event, cause = count(each.total, "new public member"), "missing from the documentation", ": "
        titles = [names.of(name) for name in dict.fromkeys([*each.names, *map(qualified_name, each.members)])]
        yield Sentence("note", (f"{what} {event}{cause}", *listed(titles), "."), [each], rest(titles))
