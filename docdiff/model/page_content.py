"""The words that an author wrote on a page, apart from their markup."""

from msgspec import Struct


class Passage(Struct, frozen=True, gc=False):
    """The words under one heading, laid out as `prose.py` describes."""

    text: str
    heading: str | None = None


class Description(Struct, frozen=True, gc=False):
    text: str = ""
    """All that its author wrote, but for a deprecation. It is laid out as `prose.py` describes."""
    deprecation: str | None = None
    """None unless it is deprecated. Empty if it is, without a reason."""


def after_brief(brief: str, details: str) -> str:
    """A whole description. The details may or may not repeat the brief one, of which the first word may be cut."""
    ending = brief.rstrip(".").partition(" ")[2] or brief.rstrip(".")
    return details if ending.casefold() in details[: len(brief) + 200].casefold() else f"{brief} {details}".strip()
