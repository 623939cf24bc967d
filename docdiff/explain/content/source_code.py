"""Source listings as witnesses: they tell a change of the code from one of the documentation alone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property

from msgspec import Struct

from docdiff.model.declaration import first_word
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides, for_each_side

_WORD = regex(r"\w+")


class InSource(Enum):
    CHANGED = "a statement that names it came, went or changed"
    UNCHANGED = "both builds have the same statements that name it"
    NOT_NAMED = "the code is the same and does not name it, so a macro or a setting makes it"
    UNKNOWN = "no listing tells"


class Listing(Struct, frozen=True, eq=False, dict=True):
    """One file's statements in both builds, as `PageFormat.read_statements` gives them. None if not known."""

    statements: Sides[str | None]

    @classmethod
    def of_all(cls, listings: Sequence["Listing"]) -> "Listing":
        """As if they were one file. A statement that moves between them is then no change."""
        known = [listing.statements for listing in listings if listing.is_known]
        return cls(for_each_side(lambda side: "\n".join(each[side] or "" for each in known) if known else None))

    @property
    def is_known(self) -> bool:
        return None not in self.statements

    @cached_property
    def changed_words(self) -> frozenset[str]:
        if self.statements.before == self.statements.after:
            return frozenset()
        old, new = (Counter((side or "").split("\n")) for side in self.statements)
        return frozenset(_WORD.findall(" ".join((old - new) + (new - old))))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.statements.after or ""))


def look_up(name: str, listings: Iterable[Listing]) -> InSource:
    """`listings` are those of the files that declare it."""
    word, listings = first_word(name), list(listings)
    known = [listing for listing in listings if listing.is_known]
    if any(word in listing.changed_words for listing in known):
        return InSource.CHANGED
    if not known or len(known) < len(listings):
        return InSource.UNKNOWN
    if any(word in listing.words for listing in known):
        return InSource.UNCHANGED
    return InSource.UNKNOWN if any(listing.changed_words for listing in known) else InSource.NOT_NAMED
