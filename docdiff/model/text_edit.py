"""A change of words."""

from msgspec import Struct


class TextEdit(Struct, frozen=True, gc=False):
    """Words that were replaced, with a few of those that stand before and after them on both sides.

    All four keep their lines. A line break at the end of `lead` or the start of `trail` sets the edit apart from it.
    """

    lead: str
    removed: str
    added: str
    trail: str
    heading: str | None = None
    """That of the section of the page in which it stands."""
