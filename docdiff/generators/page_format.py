"""How one generator's pages are read."""

from collections.abc import Callable
from dataclasses import dataclass

from docdiff.model.page_content import Member, PageContent, PageSummary
from docdiff.sources.snapshot import FileContent


@dataclass(frozen=True)
class PageFormat:
    """The functions that take a file's content are pure, and fit for `FileReader.read`."""

    summarize: Callable[[FileContent], PageSummary]
    """The cheap first pass."""
    settle: Callable[[str, PageSummary], PageSummary]
    """Adds what the file's base name tells to what the markup told."""
    read: Callable[[FileContent], PageContent]
    read_inherited: Callable[[FileContent], tuple[Member, ...]]
    """The members that a class's page lists as those of its bases."""
