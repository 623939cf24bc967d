"""Source listings as witnesses: they tell a change of the code from one of the documentation alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from enum import Enum
from functools import cached_property
from itertools import chain

from msgspec import Struct

from docdiff.model.declaration import first_word
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides, for_each_side
from docdiff.model.source_code import Code, CodeStatement

_WORD = regex(r"\w+")


class InSource(Enum):
    CHANGED = "a statement that names it came, went or changed"
    UNCHANGED = "both builds have the same statements that name it"
    NOT_NAMED = "the code is the same and does not name it, so a macro or a setting makes it"
    NOT_SEEN = "the code changed and does not name it, so the edit or a setting may be behind it"
    UNKNOWN = "no listing tells"


class Words(Struct, frozen=True):
    """Those of some statements, by the class that they may concern."""

    of_all: Set[str]
    outside_classes: Set[str]
    by_class: Mapping[str, Set[str]]
    """For each word in the head of a class."""

    @classmethod
    def of(cls, statements: Iterable[CodeStatement]) -> "Words":
        texts = defaultdict(list)
        for each in statements:
            texts[each.classes].append(each.text)
        in_classes = {heads: set(_WORD.findall(" ".join(own))) for heads, own in texts.items()}
        by_class: dict[str, set[str]] = defaultdict(set)
        for heads, words in in_classes.items():
            for name in _WORD.findall(heads):
                by_class[name] |= words
        return cls(set().union(*in_classes.values()), in_classes.get("", set()), by_class)

    def has(self, word: str, owner: str | None) -> bool:
        """With the bare name of a class as `owner`, what stands in other classes does not count."""
        if owner is None:
            return word in self.of_all
        return word in self.outside_classes or word in self.by_class.get(owner, ())


class Listing(Struct, frozen=True, eq=False, dict=True):
    """One file's statements in both builds. None if not known."""

    statements: Sides[Code | None]

    @classmethod
    def of_all(cls, listings: Sequence["Listing"]) -> "Listing":
        """As if they were one file. A statement that moves between them is then no change."""
        if not listings:
            return cls(Sides(None, None))
        return cls(for_each_side(lambda side: tuple(chain(*(each.statements[side] or () for each in listings)))))

    @property
    def is_known(self) -> bool:
        return None not in self.statements

    @cached_property
    def changed_words(self) -> Words:
        if self.statements.before == self.statements.after:
            return Words.of(())
        old, new = (Counter(side or ()) for side in self.statements)
        return Words.of((old - new) + (new - old))

    @property
    def is_edited(self) -> bool:
        return bool(self.changed_words.of_all)

    @cached_property
    def words(self) -> Words:
        return Words.of(self.statements.after or ())


def look_up(name: str, owner: str | None, listings: Iterable[Listing]) -> InSource:
    """`owner` is the bare name of a member's class. `listings` are those of the files that declare it."""
    word, listings = first_word(name), list(listings)
    known = [listing for listing in listings if listing.is_known]
    if any(listing.changed_words.has(word, owner) for listing in known):
        return InSource.CHANGED
    if not known or len(known) < len(listings):
        return InSource.UNKNOWN
    if any(listing.words.has(word, owner) for listing in known):
        # An edit that seems to be another class's may be this one's, if the documentation names that otherwise.
        return InSource.UNCHANGED if _is_own(word, owner, known) else InSource.NOT_SEEN
    return InSource.NOT_SEEN if any(listing.is_edited for listing in known) else InSource.NOT_NAMED


def _is_own(word: str, owner: str | None, listings: Sequence[Listing]) -> bool:
    is_in_class = any(word in listing.words.by_class.get(owner or "", ()) for listing in listings)
    return is_in_class or not any(word in listing.changed_words.of_all for listing in listings)
