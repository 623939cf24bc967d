"""How one generator's pages are read."""

from collections.abc import Callable, Sequence, Set
from typing import Protocol

from msgspec import Struct

from docdiff.model.page_content import Member, MemberMarkup, PageContent, PageSummary, Role, Span
from docdiff.model.source_code import Code
from docdiff.sources.snapshot import FileContent


class InheritedReading(Protocol):
    def __call__(self, content: FileContent, naming: Set[str] | None = None) -> tuple[Member, ...]:
        """The members that a class's page lists as its bases'. It may leave out names with none of these words."""


class TextFormat(Struct, frozen=True):
    """The functions that take a file's content are pure, and fit for `FileReader.read`."""

    summarize: Callable[[FileContent], PageSummary]
    """The cheap first pass."""
    settle: Callable[[str, PageSummary], PageSummary]
    """Adds what the file's base name tells to what the markup told."""
    read: Callable[[FileContent], PageContent]


class PageFormat(TextFormat, frozen=True):
    """For a generator whose pages show the members of classes, namespaces and files."""

    guess: Callable[[str], tuple[Role | None, str | None]]
    """A page's role and name by its file's base name alone. The role is None if that is only a number."""
    is_numbered: Callable[[str], bool]
    """Whether a base name stands for something else in each build."""
    page_of_member: Callable[[str, str], str]
    """From the base name of its owner's page and its anchor, that of the page which a member may have to itself."""
    read_opening: Callable[[FileContent], PageContent]
    """Like `read` for a class's page, but it may leave out the members and the text."""
    find_members: Callable[[FileContent], list[MemberMarkup]]
    """Those of a whole page that can be told apart without parsing it."""
    read_without: Callable[[FileContent, Sequence[Span]], PageContent]
    """Like `read`, without these spans of such members. They are in order."""
    read_inherited: InheritedReading
    read_statements: Callable[[FileContent], Code | None]
    """Those of a listing. None if it is damaged."""
    names_shown: Callable[[FileContent], frozenset[str] | None]
    """At least the first word of each member's name. None unless the page is whole."""
    is_index_of_globals: Callable[[str], bool]
    """By its base name: whether a page lists the documented members that have no scope."""
    names_in_index: Callable[[FileContent], frozenset[str]]
    """The first word of each visible entry."""
