"""Describes a change of words."""

from msgspec import Struct


class TextEdit(Struct, frozen=True, gc=False):
    """Holds words that were replaced, with a few of those that stand before and after them on both sides.

    All four keep their lines. A line break at the end of `lead` or the start of `trail` sets the edit apart from it.
    """

    lead: str
    removed: str
    added: str
    trail: str
    heading: str | None = None
    """Gives the heading of the page's section in which the edit stands."""
