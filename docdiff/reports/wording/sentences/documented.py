"""Sentences about what came or went in the documentation, and not in the code."""

from collections.abc import Iterator, Sequence

from docdiff.model.statements.site import LEFT_OUT, DocumentedChanged
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.sentences.members import qualified_name
from docdiff.reports.wording.view import Name, count, listed, rest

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
        cause = ", with no change in the code: " if each.confidence == "confirmed" else ", probably through a setting: "
        if each.category != "relations" and (
            each.names or (each.confidence == "confirmed" and each.change != "changed")
        ):
            # That much is proved. It may still have been edited.
            cause = ", but not the code: " if each.change == "removed" else ", without being new in the code: "
        opening = documented_clause(each) + cause
        if each.category == LEFT_OUT:
            opening = f"{count(each.total, 'new public member')} missing from the documentation: "
        titles = documented_names(each, names)
        yield Sentence("note", (opening, *listed(titles), "."), [each], rest(titles))


def documented_clause(*statements: DocumentedChanged) -> str:
    """Count what the statements tell of. The same must have happened to all of it."""
    *others, last = (count(each.total, _NOUNS.get(each.category, "member")) for each in statements)
    return f"{', '.join(others)}{' and ' * bool(others)}{last} {_EVENTS[statements[0].change]}"


def documented_names(statement: DocumentedChanged, names: Names) -> list[Name]:
    return [names.of(name) for name in dict.fromkeys([*statement.names, *map(qualified_name, statement.members)])]
