"""What a page says, apart from its markup. A link is the base name of a page, without its extension."""

from typing import Literal

from msgspec import Struct

from docdiff.model.member import Access, MemberKind
from docdiff.model.prose import bare_words

Role = Literal[
    "class",
    "namespace",
    "concept",
    "file",
    "listing",
    "directory",
    "group",
    "text",
    "main",
    "member",
    "member_list",
    "index",
]
"""`listing` is a file's source code, `text` a written page or an example, and `member` the page of a single member."""

MINIFIED = "the page was minified into markup that docdiff does not read"
"""The one `damage` of a page that a browser still shows."""


class PageSummary(Struct, frozen=True, gc=False):
    """What can be told of a page without parsing it."""

    role: Role | None = None
    """None if the markup does not tell: the page is another generator's, is damaged, or is known only from hunks."""
    name: str | None = None
    """The full name of what it documents, a file's path as far as it is shown, or a written page's heading."""
    language: str | None = None
    """A tag such as `de`."""
    version: str | None = None
    """That of its generator."""
    damage: str | None = None
    """Why it cannot be read. Such a page proves nothing."""
    digest: bytes | None = None
    """Pages with equal digests have the same members, text and code, and spell the same includes. Links may differ."""
    edit: bytes | None = None
    """Set if the page is known only from hunks. Both sides of those hunks have the same value."""

    def is_twin_of(self, other: "PageSummary") -> bool:
        """A page without a digest is the twin of none."""
        return self.digest is not None and self.digest == other.digest


class Reference(Struct, frozen=True, gc=False):
    """An included file or a base class, as the page spells it."""

    name: str
    link: str | None = None


class Bases(Struct, frozen=True, gc=False):
    direct: tuple[Reference, ...] = ()
    possible: tuple[Reference, ...] = ()
    """Classes of which the page leaves open whether they are direct bases."""
    coverage: Literal["all", "linked", "elsewhere", "nothing"] = "elsewhere"
    """Which bases the two lists are sure to hold.

    `linked`: those that have a page. `elsewhere`: none, since a graph shows them or the page is not whole.
    `nothing`: the page shows no inheritance at all, so the class has no base unless the build shows none anywhere.
    """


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
    said = bare_words(brief).rstrip(".")
    is_repeated = (said.partition(" ")[2] or said).casefold() in bare_words(details[: len(brief) + 200]).casefold()
    return details if is_repeated else f"{brief}\n{details}".strip("\n")


class Member(Struct, frozen=True, gc=False):
    """One overload, as one page shows it. None stands for what this page does not show."""

    name: str
    kind: MemberKind
    head: str = ""
    """What stands before the name: template parameters, specifiers and the type."""
    tail: str = ""
    """What follows the name: parameters and qualifiers."""
    value: str | None = None
    """Of a variable, enumerator or macro."""
    scope: str = ""
    """What qualifies its name here. A class's or namespace's own page leaves that out."""
    access: Access | None = None
    anchor: str = ""
    listed: bool = True
    """Its declaration comes from the page's overview, and not from its section, which spells it in another way."""
    owner: str | None = None
    """The link of the class, namespace or file that the overview refers to for it."""
    brief: str | None = None
    description: Description | None = None
    marks: tuple[str, ...] | None = None
    """Specifiers that only its section shows, such as `explicit`."""
    overrides: bool = False
    """It overrides a member of a base, and inherits that one's description unless it has its own."""
    untyped: bool = False
    """A parameter that is one word is a name, as in Python, and not a type."""
    hunk: int = 0
    """The number of the hunk that shows it, from 1. It is 0 on a whole page."""


Span = tuple[int, int]
"""Where a piece of a text starts and ends."""


class MemberMarkup(Struct, frozen=True, gc=False):
    """All that a page has on one member, not yet parsed."""

    digest: bytes
    """Equal digests mean equal members."""
    names: frozenset[str]
    """The first word of its name, and of those of its enumerators."""
    spans: tuple[Span, ...]


class PageContent(Struct, frozen=True, gc=False):
    summary: PageSummary
    """It need not have a digest, which only tells whether a page is worth reading."""
    brief: str = ""
    text: tuple[Passage, ...] = ()
    """Its own text, without that of its members."""
    members: tuple[Member, ...] = ()
    inlined: tuple[Member, ...] = ()
    """Members of bases that it documents among its own, and marks as inherited."""
    includes: tuple[Reference, ...] | None = None
    """Those of a file's page or listing; of a page known only from hunks, the visible ones. None if not shown.

    A build can leave them out of all file pages, so an empty list there proves none only if others have some.
    """
    bases: Bases = Bases()
    sources: tuple[Reference, ...] = ()
    """The files that declare what it documents, with the links that their listings would have."""
    header: str | None = None
    """The file that a class's page says to include."""
    template: str | None = None
    """The parameters of a class template, if the page shows them."""
    cut_declarations: str = ""
    """Of a page known only from hunks: the words of declarations that a hunk cuts, so that they cannot be read."""
