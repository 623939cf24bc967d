"""Describes what happened to one page."""

from typing import Literal

from msgspec import Struct

from docdiff.model.text_edit import TextEdit

PageStatus = Literal["added", "removed", "content", "noise", "unknown", "unreadable"]


class PageChange(Struct, frozen=True):
    """Describes one page, before and after. Paths are relative to what was compared, and null on the missing side."""

    before: str | None
    after: str | None
    status: PageStatus
    title: str | None = None
    """Gives the name of what it documents, or the heading of a written page."""
    site: str = ""
    note: str | None = None
    """Says why it is unknown or unreadable."""
    edits: tuple[TextEdit, ...] = ()
    """Says what changed in its own text. Its members have entries of their own."""
    edits_left_out: int = 0
    """Counts the edits that are not listed. Only reports of docdiff 0.2 leave any out."""
    unread_api: bool = False
    """It differs in declarations that docdiff does not read as members, such as those of rustdoc."""

    @property
    def path(self) -> str:
        return self.after or self.before or ""
