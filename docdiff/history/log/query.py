"""The names that a log is asked for."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from docdiff.inventory.names import PATH_ROLES
from docdiff.languages.names import first_word, scope_of
from docdiff.model.errors import InputError
from docdiff.model.log import ARROW
from docdiff.model.patterns import regex

PATH_KINDS = (*PATH_ROLES, "includes")
ENTITY_ROLES = ("file", "class", "namespace", "concept", "module")
"""Those of the entities that have a log."""
RELATIONS = ("includes", "inherits", "uses")
"""Calls are left out, since Doxygen only guesses them."""

_ARROW = regex(r"(?<!operator)(?<!operator )->|→")
_WORD = regex(r"[A-Za-z0-9]+")
_PARAMETERS = regex(r"(?<!operator)(?<!operator )\(.*")
_LONGEST_NAME = 1000


@lru_cache(maxsize=2**14)
def steps_of(kind: str, name: str) -> tuple[str, ...]:
    """Split a path into its folders and file, or any other name into its scopes and leaf."""
    if kind in PATH_KINDS:
        return tuple(step for step in name.split("/") if step not in ("", ".", ".."))
    return scope_of(name) or (name,)


def fits(glob: str, text: str) -> bool:
    """Tell whether a text fits a pattern in which `*` and `?` are wild, apart from the signs of an operator."""
    return _compiled(glob).fullmatch(text) is not None if _is_glob(glob) else glob == text


def _is_glob(step: str) -> bool:
    return ("*" in step or "?" in step) and first_word(step) != "operator"


@lru_cache(maxsize=2**10)
def _compiled(glob: str) -> re.Pattern[str]:
    first, *others = (re.escape(piece).replace(r"\?", ".") for piece in glob.split("*"))
    # An atomic group takes the first place that fits, so that many stars cost no more than one.
    return re.compile("".join([first, *(f"(?>.*?{each})" for each in others[:-1]), *(f".*{e}" for e in others[-1:])]))


class NamePattern(Struct, frozen=True):
    """The end of a name or of a path, perhaps with wild cards."""

    text: str
    is_whole: bool = False
    """No scope or folder may come before it."""

    def names(self, kind: str, name: str) -> bool:
        own, shown = steps_of(kind, self.text), steps_of(kind, name)
        if self.is_whole:
            return own == shown
        # A site may leave out the first folders of a path, and an #include does.
        is_long_enough = len(shown) >= len(own) or (kind in PATH_KINDS and not any(map(_is_glob, own)))
        return bool(own and shown) and is_long_enough and all(map(fits, reversed(own), reversed(shown)))

    def ends_like(self, kind: str, name: str) -> bool:
        own, shown = steps_of(kind, self.text), steps_of(kind, name)
        return bool(own and shown) and fits(own[-1].lower(), shown[-1].lower())

    @property
    def words(self) -> tuple[bytes, ...]:
        """Return some words that every page which shows such a name holds."""
        leaf = self.text.rpartition("/")[2]
        return tuple(word.encode() for step in steps_of("class", leaf)[-2:] for word in _WORD.findall(step))


class Query(Struct, frozen=True, dict=True):
    """Members and entities by any of some patterns, or relations by pairs of them."""

    names: tuple[NamePattern, ...] = ()
    relations: tuple[tuple[NamePattern, NamePattern], ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Query":
        if len(text) > _LONGEST_NAME:
            raise InputError(f"The name is longer than {_LONGEST_NAME:,} characters.")
        ends = [_PARAMETERS.sub("", end).strip() for end in _ARROW.split(text)]
        if len(ends) > 2 or not all(ends):
            raise InputError("Give a name, such as Job::halt, or a relation with two ends, such as 'a.h -> b.h'.")
        first, *others = (NamePattern(end.removeprefix("::"), end.startswith("::")) for end in ends)
        return cls(relations=((first, others[0]),)) if others else cls((first,))

    @classmethod
    def of_whole_names(cls, names: Iterable[tuple[str, str]]) -> "Query":
        """Return the query for exactly these, each given by its kind and its name in an event."""
        own, relations = [], []
        for kind, name in sorted(names):
            if kind in RELATIONS:
                subject, _, target = name.partition(ARROW)
                relations.append((NamePattern(subject), NamePattern(target)))
            else:
                own.append(NamePattern(name, is_whole=True))
        return cls(tuple(own), tuple(relations))

    def asks_for(self, kind: str, name: str) -> bool:
        """Tell whether an event of this kind and name is wanted."""
        if kind in RELATIONS:
            subject, _, target = name.partition(ARROW)
            return any(one.names(kind, subject) and other.names(kind, target) for one, other in self.relations)
        steps = steps_of(kind, name)
        spellings: Sequence[str] = [name, "::".join((*steps[:-2], steps[-1]))] if kind == "enumerator" else [name]
        is_constructor = kind == "function" and steps[-2:-1] == steps[-1:]
        return any(
            # A class's name alone means the class, and not its constructors.
            each.names(kind, spelling) and not (is_constructor and each.text == steps[-1])
            for each in self.names
            for spelling in spellings
        )

    def may_be_in(self, content: bytes) -> bool:
        """Tell whether a page holds the words that it takes to show one of the names."""
        return any(all(word in content for word in words) for words in self._words)

    def may_be_member(self, name: str) -> bool:
        return self.find_member(name, 0) is not None

    def find_member(self, text: str, start: int) -> int | None:
        found = self._leaves.search(text, start) if self._leaves else None
        return found.start() if found else None

    def may_be_subject(self, role: str, name: str) -> bool:
        patterns = (*self.names, *(subject for subject, _ in self.relations))
        return role in ENTITY_ROLES and any(each.ends_like(role, name) for each in patterns)

    def may_be_target(self, name: str) -> bool:
        return any(target.ends_like(kind, name) for _, target in self.relations for kind in ("file", "class"))

    @cached_property
    def _words(self) -> set[tuple[bytes, ...]]:
        # A page need not name what its graph draws, so only the subject of a relation counts.
        return {each.words for each in (*self.names, *(subject for subject, _ in self.relations))}

    @cached_property
    def _leaves(self) -> re.Pattern[str] | None:
        def spelling(leaf: str) -> str:
            if not _is_glob(leaf):
                # A pattern that begins with a literal is ten times faster.
                word = re.escape(first_word(leaf))
                return rf"{word}(?<!\w{word})(?!\w)"
            return re.escape(max(re.split(r"\W", leaf), key=len))

        leaves = {spelling(steps_of("class", each.text)[-1]) for each in self.names}
        return re.compile("|".join(sorted(leaves))) if leaves else None
