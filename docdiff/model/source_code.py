"""Source code, as a listing shows it."""

from msgspec import Struct


class CodeStatement(Struct, frozen=True, gc=False, array_like=True):
    context: int
    """A hash of all else that decides what it declares: its scopes, its access and the `#if` lines around it."""
    classes: str
    """The heads of the classes that it opens or stands in, as far as they are in sight."""
    text: str
    bases: str | None = None
    """The base clause without spaces, which may be empty. None unless it opens a class."""


Code = tuple[CodeStatement, ...]
