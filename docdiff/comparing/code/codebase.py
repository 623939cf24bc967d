"""The code of one side, parsed as far as questions need it."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import Enum, auto

from msgspec import Struct

from docdiff.languages.declaration import CodeFile, Declaration, Scope
from docdiff.languages.names import scope_of
from docdiff.languages.surface import is_whole_file


class Wanted(Enum):
    """Says which of the files that hold a name are worth parsing."""

    MENTION = auto()
    DECLARATION = auto()
    """Those that callers can include."""
    TYPE = auto()
    """Those of the latter that seem to declare a type, a namespace or a macro of this name."""


class Located(Struct, frozen=True, gc=False):
    """A declaration with the file that holds it."""

    path: str
    declaration: Declaration


class Codebase(ABC):
    """Indexes the declarations of the files that were read. It serves as the `Api` of a language's rules."""

    def __init__(self, changed: Sequence[str]) -> None:
        self.changed = changed
        """The files that differ from the other side's, or that only this side has."""
        self.files: dict[str, CodeFile | None] = {}
        """Those that were read. None for one that cannot be."""
        self.unparsed_words: set[str] = set()
        self._by_name: dict[str, list[Located]] = defaultdict(list)
        self._users: dict[str, list[Declaration]] = defaultdict(list)
        self._by_scope: dict[Scope, list[Located]] = defaultdict(list)
        self._by_full_name: dict[tuple[Scope, str], list[Located]] = defaultdict(list)

    @abstractmethod
    def files_named(self, name: str) -> list[str]:
        """Return the files that a site may mean by this name, from which it can leave out or add folders."""

    @abstractmethod
    def _parse(self, paths: Sequence[str]) -> Sequence[CodeFile | None]: ...

    def search(self, words: Collection[str], wanted: Wanted = Wanted.MENTION) -> None:
        """Read the files that may declare one of these names, if it is cheap to find them."""
        return

    def mentioning(self, paths: Sequence[str], words: Collection[str]) -> Sequence[str]:
        """Return those of some files that may hold one of these words, if it is cheap to tell."""
        return paths

    def may_hold(self, word: str) -> bool:
        """Tell whether any file may hold a word, in its text or its path."""
        return True

    def may_open(self, scope: Scope) -> bool:
        """Tell whether any file that was not parsed, even in an undocumented folder, seems to open a namespace."""
        return False

    def has_counterpart(self, path: str) -> bool:
        """Tell whether the other side would show this file too, unless it is really gone or new."""
        return True

    def read(self, paths: Iterable[str]) -> None:
        fresh = [path for path in dict.fromkeys(paths) if path not in self.files]
        for path, code in zip(fresh, self._parse(fresh) if fresh else (), strict=True):
            self.files[path] = code
            self.unparsed_words |= code.unparsed_words if code else set()
            for declaration in code.declarations if code else ():
                located = Located(path, declaration)
                aliased = [declaration.type] if declaration.kind in ("import", "typedef") else []
                for used in (*aliased, *(base.name for base in declaration.bases)):
                    self._users["".join(scope_of(used)[-1:])].append(declaration)
                self._by_name[declaration.name].append(located)
                self._by_scope[declaration.scope].append(located)
                self._by_full_name[declaration.scope, declaration.name].append(located)

    def exactly(self, scope: Scope, name: str) -> Sequence[Located]:
        """Return what was read under a name, in a scope as the code has it."""
        return self._by_full_name.get((scope, name), ())

    def find(self, scope: Scope, name: str) -> Sequence[Located]:
        """Return what was read under a name, in a scope of which a site may leave out or add some outer ones."""
        if found := self.exactly(scope, name):
            return found
        namesakes = self._by_name.get(name, ())
        return [each for each in namesakes if self._may_be(scope, each.declaration.scope)]

    def find_class(self, scope: Scope) -> Located | None:
        found = self.find(scope[:-1], scope[-1]) if scope else ()
        classes = (each for each in found if each.declaration.kind == "class")
        return min(classes, key=lambda each: each.declaration.specialization, default=None)

    def find_body(self, scope: Scope) -> Located | None:
        """Return the class or module of a scope, if one file holds all of its members."""
        found = self.exactly(scope[:-1], scope[-1]) if scope else ()
        return self.find_class(scope) or next(
            (each for each in found if is_whole_file(each.path, each.declaration)), None
        )

    def inside(self, scope: Scope) -> Sequence[Located]:
        return self._by_scope.get(scope, ())

    def has_scope(self, scope: Scope) -> bool:
        """Tell whether anything that was read lies in this scope, at any depth."""
        outer = {own[:depth] for own in self._by_scope if scope[-1] in own for depth in range(1, len(own) + 1)}
        return bool(self.find(scope[:-1], scope[-1])) or any(fits(scope, each) for each in outer)

    def named(self, scope: Scope, name: str) -> Sequence[Declaration]:
        # Nearly every file opens the library's namespace, so that name is not worth a search.
        if self.find_class(scope) is None and not self._is_namespace((*scope, name)):
            if self._is_namespace(scope) and name != "*":
                self.search([name], Wanted.DECLARATION)
            else:
                self.search([name, *scope[-1:]], Wanted.TYPE)
        found = self.find(scope, name)
        return [each.declaration for each in found if scope or not each.declaration.scope]

    def _is_namespace(self, scope: Scope) -> bool:
        """Tell whether a scope is known to be a namespace that any file may open."""
        found = self.exactly(scope[:-1], scope[-1]) if scope else ()
        return any(e.declaration.kind == "namespace" and not is_whole_file(e.path, e.declaration) for e in found)

    def members(self, scope: Scope) -> Sequence[Declaration] | None:
        if self.find_class(scope) is None:
            self.search(scope[-1:], Wanted.TYPE)
        if (owner := self.find_class(scope)) is None:
            return None
        return [each.declaration for each in self.inside((*owner.declaration.scope, owner.declaration.name))]

    def users(self, name: str) -> Sequence[Declaration]:
        """Return the imports and aliases of a name, and the classes that have a base of that name."""
        self.search([name])
        return self._users.get(name, ())

    def _may_be(self, documented: Scope, coded: Scope) -> bool:
        if documented:
            return fits(documented, coded)
        # A site shows no scope for what is in an undocumented namespace.
        return not any(each.declaration.kind == "class" for each in self.exactly(coded[:-1], coded[-1]))


def fits(one: Scope, other: Scope) -> bool:
    """Tell whether two scopes end alike, and one only leaves out some parts of the other."""
    shorter, longer = sorted((one, other), key=len)
    rest = iter(longer)
    return one[-1:] == other[-1:] and all(part in rest for part in shorter)
