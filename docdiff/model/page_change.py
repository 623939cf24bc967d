"""What happened to one page."""

from typing import Literal

from msgspec import Struct

from docdiff.model.text_edit import TextEdit

PageStatus = Literal["added", "removed", "content", "noise", "unknown", "unreadable"]


class PageChange(Struct, frozen=True):
    """Paths are relative to what was compared, and null on the missing side."""

    before: str | None
    after: str | None
    status: PageStatus
    title: str | None = None
    """The name of what it documents, or the heading of a written page."""
    site: str = ""
    note: str | None = None
    """Why it is unknown or unreadable."""
    edits: tuple[TextEdit, ...] = ()
    """What changed in its own text. Its members have entries of their own."""
    edits_left_out: int = 0
    """How many more there are. Only reports of docdiff 0.2 leave any out."""
    unread_api: bool = False
    """It differs in declarations that docdiff does not read as members, such as those of rustdoc."""

    @property
    def path(self) -> str:
        return self.after or self.before or ""
