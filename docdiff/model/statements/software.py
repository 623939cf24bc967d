"""Defines statements about the documented software."""

from typing import Literal

from msgspec import field

from docdiff.model.finding import EntityKind, Relation, RelationKind
from docdiff.model.member import MemberChange
from docdiff.model.statements.base import CameOrWent, Common, OldAndNew


class RelationCameOrWent(Common, frozen=True):
    kind: RelationKind
    change: CameOrWent
    subject: str
    object: str
    subject_page: str | None = None
    object_page: str | None = None
    spelled: bool = False
    files_reached: int | None = field(name="count", default=None)
    """Says how many files newly reach the included header."""


class EntityCameOrWent(Common, frozen=True):
    kind: EntityKind
    change: CameOrWent
    name: str = field(name="subject")
    page: str | None = field(name="subject_page", default=None)
    relations: tuple[Relation, ...] = ()
    brief: str | None = None
    header: str | None = None
    members: tuple[MemberChange, ...] = ()


class EntityRenamed(Common, frozen=True):
    """An entity has another name. It counts as moved if the last part of its name is the same."""

    kind: EntityKind
    change: Literal["renamed", "moved"]
    old: str = field(name="subject")
    new: str = field(name="object")
    page: str | None = field(name="object_page", default=None)
    relations: tuple[Relation, ...] = ()
    """Lists the includes that a file has now, in both directions."""


class FileMerged(Common, frozen=True):
    """A header is gone, and another took over its includers and its includes."""

    name: str = field(name="subject")
    heir: str = field(name="object")
    includer_count: int = field(name="count")
    page: str | None = field(name="subject_page", default=None)
    heir_page: str | None = field(name="object_page", default=None)
    relations: tuple[Relation, ...] = ()
    kind: Literal["file"] = "file"
    change: Literal["merged"] = "merged"


class NamespaceRenamed(Common, frozen=True):
    """A namespace was renamed, which stands for the renames of all the classes inside."""

    old: str = field(name="subject")
    new: str = field(name="object")
    classes: tuple[str, ...] = field(name="names")
    """Lists the classes by their new names."""
    class_count: int = field(name="count")
    kind: Literal["namespace"] = "namespace"
    change: Literal["renamed"] = "renamed"


class PrefixChanged(Common, frozen=True):
    """All file paths start differently, although no file moved. Either prefix may be empty."""

    old: str = field(name="subject")
    new: str = field(name="object")
    files: tuple[str, ...] = field(name="names")
    """Lists the files by their new paths."""
    file_count: int = field(name="count")
    kind: Literal["path_prefix"] = "path_prefix"
    change: Literal["changed"] = "changed"


class UmlMemberCameOrWent(Common, frozen=True):
    """A line came or went in the box of a class, in a graph drawn with UML_LOOK."""

    change: CameOrWent
    owner: str = field(name="subject")
    member: str = field(name="object")
    page: str | None = field(name="subject_page", default=None)
    kind: Literal["member"] = "member"


class InheritanceAccessChanged(Common, frozen=True):
    subject: str
    base: str = field(name="object")
    access: OldAndNew = field(name="names")
    derived_page: str | None = field(name="subject_page", default=None)
    base_page: str | None = field(name="object_page", default=None)
    kind: Literal["access"] = "access"
    change: Literal["changed"] = "changed"


class NodeCameOrWent(Common, frozen=True):
    """A node came or went in graphs that no known generator drew."""

    change: CameOrWent
    label: str = field(name="subject")
    kind: Literal["node"] = "node"


class EdgeCameOrWent(Common, frozen=True):
    """An edge came or went in graphs that no known generator drew."""

    change: CameOrWent
    tail: str = field(name="subject")
    head: str = field(name="object")
    kind: Literal["edge"] = "edge"


class DeclarationChanged(Common, frozen=True):
    """The head of a class or concept changed: its modifiers or its template parameters."""

    subject: str
    declarations: OldAndNew = field(name="names")
    page: str | None = field(name="subject_page", default=None)
    kind: Literal["declaration"] = "declaration"
    change: Literal["changed"] = "changed"


class PrivateMemberChanged(Common, frozen=True):
    """A member that no page shows came, went or changed, and that alters what callers can do with its class."""

    change: Literal["added", "removed", "changed"]
    subject: str
    declaration: str = field(name="object")
    page: str | None = field(name="subject_page", default=None)
    kind: Literal["declaration"] = "declaration"


class ClassDeprecated(Common, frozen=True):
    """A class is now deprecated, or no longer."""

    change: CameOrWent
    subject: str
    page: str | None = field(name="subject_page", default=None)
    advice: str | None = field(name="brief", default=None)
    kind: Literal["deprecation"] = "deprecation"


class DescriptionLost(Common, frozen=True):
    """A public class had a description, and has none now."""

    subject: str
    page: str | None = field(name="subject_page", default=None)
    kind: Literal["description"] = "description"
    change: Literal["removed"] = "removed"
