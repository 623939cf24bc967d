"""Describes what happened to one member of a class, namespace or file. docs/members.md explains the rules."""

from typing import Literal

from msgspec import Struct

from docdiff.model.confidence import Confidence, Evidence
from docdiff.model.text_edit import TextEdit

MemberKind = Literal[
    "function", "variable", "typedef", "enum", "enumerator", "macro", "signal", "property", "event", "friend"
]
Aspect = Literal["signature", "access", "deprecated", "description"]
Access = Literal["public", "protected", "package", "private"]
Breakage = Literal["removed", "renamed", "moved", "narrowed", "type", "qualifier", "parameters", "pure_virtual"]
"""Says why a caller's code may no longer compile."""


class MemberState(Struct, frozen=True, gc=False):
    """Describes a member on one side, apart from its declaration. Null stands for not visible."""

    access: Access | None = None
    deprecated: bool | None = None
    brief: str | None = None
    """Gives the start of its description. It is empty if there is none."""
    page: str | None = None
    """Gives its page, relative to what was compared."""
    anchor: str | None = None
    deprecation: str | None = None
    """Gives the reason or advice that is given for a deprecation."""


class MemberChange(Struct, frozen=True):
    """Describes one overload that came, went or changed.

    A rename or move is a removed and an added one that share a group.
    """

    scope: str
    """Names its class or namespace. It is empty if there is none, and for macros."""
    name: str
    """The name is unqualified. An enumerator is `Enum::value`, or `value` if its enum has no name."""
    kind: MemberKind
    change: Literal["added", "removed", "changed"]
    aspects: tuple[Aspect, ...] = ()
    before: str | None = None
    """Gives its declaration."""
    after: str | None = None
    breaking: bool = False
    confidence: Confidence = "confirmed"
    breakage: Breakage | None = None
    public: bool = True
    """Callers may use it: it is public or protected, and not in a scope that the settings call private."""
    group: str | None = None
    old: MemberState | None = None
    new: MemberState | None = None
    edits: tuple[TextEdit, ...] = ()
    """Says what changed in its description."""
    sites: tuple[str, ...] = ()
    evidence: Evidence | None = None
    """Says what it was checked against.

    It is null where that does not apply, and in reports from before version 0.3.
    """
    doubt: str | None = None
    """Says why it is unconfirmed."""
    may_break: bool = False
    """The rules of its language cannot tell whether it is breaking."""
    rule: str | None = None
    """Gives the id of the rule that judged it."""
    reason: str | None = None
    """Gives what that rule says, in a few words."""
    language: str | None = None
    """Names the language in which it is written, such as `C++`."""
