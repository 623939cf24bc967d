"""What a generator reads from one page: its head at a glance, and its fragment of the inventory when parsed."""

import re
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from docdiff.inventory.units import PageUnit, Subject
from docdiff.languages.declaration import CodeFile
from docdiff.model.finding import RelationKind
from docdiff.model.graph import Graph
from docdiff.model.member import Access, MemberKind
from docdiff.model.page_content import Description, Passage

Role = Literal[
    "class",
    "namespace",
    "concept",
    "module",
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

REPEATING: frozenset[Role | None] = frozenset({"index", "member_list", "listing"})
"""The roles of pages that only repeat what other pages or the source say."""


class PageHead(Struct, frozen=True, gc=False):
    """What can be told of a page without parsing it."""

    role: Role | None = None
    """None if nothing tells: the page is of another make, is damaged, or is known only from hunks."""
    name: str | None = None
    """The full name of what it documents, a file's path as far as it is shown, or a written page's heading."""
    language: str | None = None
    """The tag of the language that it is written in, such as `de`."""
    version: str | None = None
    """That of its generator."""
    damage: str | None = None
    """Why it cannot be read. Such a page proves nothing."""
    digest: bytes | None = None
    """Pages with equal digests have the same members, text and code, and spell the same includes. Links may differ."""
    edit: bytes | None = None
    """Set if the page is known only from hunks. Both sides of those hunks have the same value."""
    subjects: tuple[Subject, ...] = ()
    """The entities that it documents: first its own, and then those that have no page to themselves."""
    title: str | None = None
    embeds: frozenset[str] | None = None
    """The names of the pictures that it shows. None when only part of the page is visible."""
    functions: dict[str, str] = {}
    """The names of the functions that it describes, by their anchors."""
    maps: dict[str, Graph] = {}
    """Its own image maps, by the names of their pictures."""
    features: frozenset[str] = frozenset()
    """What it shows only under some settings, in its generator's own words."""
    unread_api: bytes | None = None
    """A digest of the declarations on it that are not read as members, if it has any."""
    is_foreign: bool = False
    """The generator of its site did not write it."""
    is_respaced: bool = False
    """A minifier or a formatter has moved its white space, so that the indentation of its code is not known."""

    def says_same_as(self, other: "PageHead") -> bool:
        """Tell whether the two are known to say the same, so that neither has to be parsed."""
        return self.digest is not None and (self.digest, self.edit) == (other.digest, other.edit)


class Reference(Struct, frozen=True, gc=False):
    """An included file or a base class, as the page spells it."""

    name: str
    link: str | None = None


class Extent(IntEnum):
    """How many of an entity's relations of one kind a list is sure to hold."""

    SOME = 0
    ALL_IF_USUAL = 1
    """The list is empty. That means "none" only in a build whose other pages do list this kind."""
    LINKED = 2
    """All whose far end has a page."""
    ALL = 3


class RelationList(Struct, frozen=True, gc=False):
    """The includes of a file or the bases of a class, as one page lists them."""

    kind: RelationKind
    extent: Extent
    """For a page known from hunks, this holds only against the other side of the same hunks."""
    shown: tuple[Reference, ...] = ()
    possible: tuple[Reference, ...] = ()
    """Those that the page leaves open: an include under `#if`, or an ancestor that may be a direct base."""


class Member(Struct, frozen=True, gc=False):
    """One overload, as one page shows it. None stands for what this page does not show."""

    name: str
    """Unqualified. An enumerator is `Enum::value`, or `value` if its enum has no name."""
    kind: MemberKind
    declaration: str = ""
    """As a person would write it, without its value."""
    value: str | None = None
    """Of a variable, enumerator or macro."""
    scope: str = ""
    """What qualifies its name here. A class's or namespace's own page may leave that out."""
    access: Access | None = None
    anchor: str = ""
    """Its place in the page. Empty if a link cannot lead to it."""
    identity: str = ""
    """Equal on each page of one build that shows this member."""
    in_overview: bool = True
    """Its declaration is that of the page's overview. A member's own section spells it in another way."""
    brief: str | None = None
    description: Description | None = None
    marks: tuple[str, ...] | None = None
    """Specifiers that only its own section shows, such as `explicit`. None if that section is not on this page."""
    prototype: str = ""
    """Its declaration as its own section has it, where the overview leaves out types or constraints."""
    overrides: bool = False
    """It overrides a member of a base, and has that one's description unless it has its own."""
    described_elsewhere: str | None = None
    """The link of the other page that the overview refers to for it."""
    hunk: int = 0
    """The number of the hunk that shows it, from 1. It is 0 on a whole page."""
    may_hide: bool = False
    """The other side of the hunks may have it too, out of sight."""
    imports: tuple[str, ...] = ()
    """The full names of the types that its declaration calls by their last names."""
    shares_description: bool = False
    """Its description is that of its class, or of the member that it overrides."""
    code: bytes | None = None
    """A digest of its own source, if its page shows that."""

    @property
    def bare_name(self) -> str:
        """Return its name without an enumerator's enum, which a hunk need not show."""
        return self.name.rpartition("::")[2] if self.kind == "enumerator" else self.name

    @property
    def after_name(self) -> str:
        """Return what follows its name in its declaration, such as a function's parameters."""
        found = re.search(rf"(?<!\w){re.escape(self.bare_name)}\s*(?=[(\[]|$)", self.declaration)
        return self.declaration[found.end() :] if found else ""

    @property
    def full_declaration(self) -> str:
        """Return its declaration with its value."""
        if self.prototype or not self.value:
            return self.prototype or self.declaration
        return f"{self.declaration} {'' if self.kind == 'macro' or self.value[0] == '{' else '= '}{self.value}"


class Fragment(Struct, frozen=True, gc=False):
    """All that a page says of one entity."""

    damage: str | None = None
    """Why the page cannot be parsed, although its head could be read."""
    declaration: str | None = None
    """The head of a class or concept, without its bases."""
    full_declaration: str | None = None
    """The same with the types and defaults of its template parameters, where the page shows those apart."""
    brief: str = ""
    deprecation: str | None = None
    """None unless the entity is deprecated. Empty if it is, without a reason."""
    text: tuple[Passage, ...] = ()
    """Its own text, without that of its members."""
    members: tuple[Member, ...] = ()
    inherited: tuple[Member, ...] = ()
    """Members of bases that a class's page shows as well. It need hold only those that were asked for."""
    implied: tuple[Member, ...] = ()
    """Members that the page does not show, and that a class is known to have all the same."""
    relations: RelationList | None = None
    files: tuple[Reference, ...] = ()
    """The source files that declare it."""
    anchor: str = ""
    """Its place in the page, if it has no page to itself."""
    header: str | None = None
    """The file that a class's page says to include."""
    language: str | None = None
    """The name of its programming language, if the page tells."""
    inner: "tuple[tuple[Subject, Fragment], ...]" = ()
    """What the page says of the entities that have no page to themselves."""
    code: CodeFile | None = None
    """What a whole source listing declares."""
    code_lines: tuple[str, ...] = ()
    """The visible lines of a listing that is known only from hunks, without comments."""
    indexed: frozenset[str] = frozenset()
    """The links and names that are in sight in an index."""
    cut_declarations: str = ""
    """Stands for the declarations that a hunk cuts or whose form is not known. If it differs, the page is unknown."""

    def about(self, link: str, page: PageUnit) -> "Fragment | None":
        """Return the part of a page's fragment that concerns one of its subjects, unless the page is damaged."""
        if self.damage or page.link == link:
            return None if self.damage else self
        return next((inner for subject, inner in self.inner if subject.link == link), None)
