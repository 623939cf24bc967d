"""What the writers of sentences share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.statements import Statement
from docdiff.reports.wording.view import Line, Sign, by, count

S = TypeVar("S", bound=Statement)


class Sentence(Struct, frozen=True):
    """An item, before its statements are traced back to the report's findings."""

    sign: Sign
    line: Line
    about: Sequence[Statement]
    more: Sequence[Line] = ()
    """What the line sums up, in full."""
    sweeping: bool = False
    """It explains much of the rest of the change, and so goes first."""


def alike(statements: Iterable[S], key: Callable[[S], Hashable]) -> Iterable[list[S]]:
    """Group those that can share a sentence: they have the same key and sites, and are equally sure and breaking."""
    return by(
        statements,
        lambda statement: (
            key(statement),
            statement.confidence,
            statement.sites,
            by_pages(statement),
            statement.breaking,
            statement.may_break,
        ),
    ).values()


def sign_of(statements: Sequence[Statement]) -> Sign:
    changes = {statement.change for statement in statements}
    return "added" if changes == {"added"} else "removed" if changes == {"removed"} else "changed"


def graphs_of(statements: Sequence[Statement]) -> str:
    return count(len({path for statement in statements for path in statement.graphs}), "graph")


def by_pages(change: Statement | Finding | MemberChange) -> bool:
    """Tell whether no witness of the code bears it out, so that a sentence may speak only of the documentation."""
    return change.evidence == "pages" and change.confidence == "confirmed"
