"""Holds the words that an author wrote on a page, apart from their markup."""

from msgspec import Struct


class Passage(Struct, frozen=True, gc=False):
    """Holds the words under one heading, laid out as `prose.py` describes."""

    text: str
    heading: str | None = None


class Description(Struct, frozen=True, gc=False):
    text: str = ""
    """Holds all that its author wrote but for a deprecation, laid out as `prose.py` describes."""
    deprecation: str | None = None
    """Gives the reason for a deprecation, which may be empty. It is None if nothing is deprecated."""


def after_brief(brief: str, details: str) -> str:
    """Join a brief description and its details, unless those repeat it. They may repeat it without its first word."""
    ending = brief.rstrip(".").partition(" ")[2] or brief.rstrip(".")
    return details if ending.casefold() in details[: len(brief) + 200].casefold() else f"{brief} {details}".strip()
