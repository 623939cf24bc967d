"""Defines all that the rest of docdiff may ask of a programming language."""

from collections.abc import Sequence
from typing import Literal, Protocol, runtime_checkable

from msgspec import Struct

from docdiff.languages.declaration import CodeFile, Declaration, DeclarationKind, Scope
from docdiff.model.member import Access, Breakage
from docdiff.model.sides import Sides

Effect = Literal["breaking", "undecided", "harmless"]


class Rule(Struct, frozen=True):
    """Describes one kind of change, and what it does to the code that uses an API."""

    id: str
    effect: Effect
    breakage: Breakage
    """Names the broader kind under which reports file it when it breaks."""
    reason: str
    """Reports print these few words, such as "callers must pass another argument"."""
    languages: tuple[str, ...] = ()
    """Names the languages that have the rule. It is empty if all do."""


class Api(Protocol):
    """Gives the declarations of one side, from its code or else from its pages. They are read as they are asked for."""

    def named(self, scope: Scope, name: str) -> Sequence[Declaration]:
        """Return what the scope itself declares under this name."""

    def members(self, scope: Scope) -> Sequence[Declaration] | None:
        """Return all that a class itself declares, or None if that is not known in full."""


@runtime_checkable
class SearchableApi(Api, Protocol):
    """Also finds the users of a name, which shows what a private class or module hands on to a public one."""

    def users(self, name: str) -> Sequence[Declaration]:
        """Return the imports and aliases of this unqualified name, and the classes that have a base of this name."""


class Language(Protocol):
    @property
    def name(self) -> str:
        """Return the name that people know it by, such as `C++`."""

    @property
    def separator(self) -> str:
        """Return what stands between a scope and a name."""

    def __hash__(self) -> int: ...

    def parse(self, text: str, scope: Scope, name: str, kind: DeclarationKind, access: Access | None) -> Declaration:
        """Take apart one declaration as a page prints it."""

    def read(self, code: str, path: str) -> CodeFile | None:
        """Return what a whole source file declares, or None if it is too large or the language has no reader."""

    def reached(self, scope: Scope, name: str, api: Api) -> Sequence[Declaration]:
        """Return what callers get under a name, also if it is imported, inherited or written by the compiler."""

    def is_public(self, declaration: Declaration, path: str | None, api: Api) -> bool:
        """Tell whether code outside the library may use it. `path` is that of its file, if that is known."""

    def judge(self, old: Declaration | None, new: Declaration | None, apis: Sides[Api]) -> Rule:
        """Return the rule for a member or class that came, went or changed. A class's bases are judged apart.

        Ask about the private members of a public class too. One that is new or changed can bind callers.
        """

    def judge_all(self, old: Declaration | None, new: Declaration | None, apis: Sides[Api]) -> Sequence[Rule]:
        """Return every rule that applies, of which `judge` returns the gravest. Settings may reorder them."""

    def judge_base(self, derived: Declaration, base: str, access: Sides[Access | None], apis: Sides[Api]) -> Rule:
        """Return the rule for a direct base that came, went or changed its access. None stands for no such base."""

    def judge_file(self, old: str, new: str | None) -> Rule:
        """Return the rule for a source file that was removed, renamed or moved."""
