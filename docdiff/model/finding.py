"""Describes one change in the software or in the health of its site. docs/findings.md explains each kind."""

from typing import Literal, get_args

from msgspec import Struct, field

from docdiff.model.confidence import Confidence as Confidence
from docdiff.model.confidence import Evidence
from docdiff.model.member import MemberChange

RelationKind = Literal["includes", "inherits", "uses", "calls", "depends"]
EntityKind = Literal["file", "class", "function", "namespace", "group", "directory", "concept", "module"]
WarningKind = Literal[
    "broken_build",
    "include_cycle",
    "unresolved_include",
    "dead_link",
    "stale_graph",
    "truncated_graph",
    "undrawn_graph",
    "absolute_path",
    "broken_link",
    "missing_asset",
    "unrendered_graphs",
    "unserved_files",
    "case_collision",
    "damaged_file",
    "dangling_symlink",
]
OtherKind = Literal[
    "member",
    "declaration",
    "deprecation",
    "description",
    "access",
    "path_prefix",
    "page",
    "site",
    "link",
    "node",
    "edge",
    "toolchain",
    "graphs",
    "documented",
    "setting",
]
FindingKind = RelationKind | EntityKind | WarningKind | OtherKind
Change = Literal["added", "removed", "renamed", "moved", "merged", "changed"]

RELATION_KINDS: tuple[RelationKind, ...] = get_args(RelationKind)
RELATION_NOUNS: dict[RelationKind, str] = {
    "includes": "includes",
    "inherits": "base classes",
    "uses": "member types",
    "calls": "calls",
    "depends": "dependencies",
}
ENTITY_KINDS: tuple[EntityKind, ...] = get_args(EntityKind)
WARNING_KINDS: tuple[WarningKind, ...] = get_args(WarningKind)


class Relation(Struct, frozen=True, gc=False):
    """Describes a relation that is folded into the finding about one of its ends. Files go by their full paths."""

    kind: RelationKind
    subject: str
    object: str
    confidence: Confidence = "confirmed"
    spelled: bool = False
    """The object may be a file of the project, and is known only as an #include spells it, not by its path."""


class Link(Struct, frozen=True, gc=False):
    """Describes one arrow of a finding's neighbourhood."""

    tail: str = field(name="from")
    head: str = field(name="to")
    change: Literal["added", "removed", "kept"] = "kept"


class Finding(Struct, frozen=True):
    """States one fact. For a rename, move or merge, the subject is the old name and the object the new one."""

    kind: FindingKind
    change: Change
    subject: str
    object: str | None = None
    confidence: Confidence = "confirmed"
    graphs: tuple[str, ...] = ()
    """Lists the graphs that show it, by the path that they have in the report's `graphs`."""
    sites: tuple[str, ...] = ()
    """Lists the roots of the sites in which it happened."""
    group: str | None = None
    """Findings that belong together share a group, and are printed as one item."""
    subject_page: str | None = None
    """Gives the subject's page, relative to what was compared."""
    object_page: str | None = None
    spelled: bool = False
    """The object may be a file of the project, and is known only as an #include spells it, not by its path."""
    relations: tuple[Relation, ...] = ()
    """Lists the relations of an entity that was added or removed, or those that a renamed or moved file has now."""
    names: tuple[str, ...] = ()
    """Holds a cycle's path, the entities that a rename covers, or the old and new value of what changed."""
    count: int | None = None
    """Says how many files newly reach an included header, or how many things the finding stands for."""
    neighbourhood: tuple[Link, ...] = ()
    breaking: bool = False
    """A caller's code may no longer compile."""
    brief: str | None = None
    """Gives the brief description of a new entity. It is empty if there is none, and null if that is not known."""
    header: str | None = None
    """Names the header that declares a new class, as its page says to include it."""
    members: tuple[MemberChange, ...] = ()
    """Lists the members of a class that was added or removed."""
    still_served: bool = False
    """The old file of a page that was removed or moved is still published: as a leftover, or in the baseline."""
    evidence: Evidence | None = None
    """Says what it was checked against.

    It is null where that does not apply, and in reports from before version 0.3.
    """
    doubt: str | None = None
    """Says why it is unconfirmed."""
    may_break: bool = False
    """The rules of its language cannot tell whether it is breaking."""
    rule: str | None = None
    """Gives the id of the rule that judged it."""
    reason: str | None = None
    """Gives what that rule says, in a few words."""
    redirected: bool = False
    """The old address of a page or site that moved leads to the new one."""
