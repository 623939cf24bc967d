"""Defines statements about a site, its pages and the tools that built it."""

from typing import Literal

from msgspec import field

from docdiff.model.member import MemberChange
from docdiff.model.statements.base import CameOrWent, Common, OldAndNew


class SiteCameOrWent(Common, frozen=True):
    change: CameOrWent
    root: str = field(name="subject")
    page_count: int = field(name="count")
    kind: Literal["site"] = "site"


class SiteMoved(Common, frozen=True):
    old_root: str = field(name="subject")
    new_root: str = field(name="object")
    page_count: int = field(name="count")
    redirected: bool = False
    kind: Literal["site"] = "site"
    change: Literal["moved"] = "moved"


class LinkMoved(Common, frozen=True):
    """A symbolic link such as `latest` leads to another folder."""

    link: str = field(name="subject")
    folders: OldAndNew = field(name="names")
    kind: Literal["link"] = "link"
    change: Literal["moved"] = "moved"


class PageAdded(Common, frozen=True):
    name: str = field(name="subject")
    path: str = field(name="subject_page")
    kind: Literal["page"] = "page"
    change: Literal["added"] = "added"


class PageRemoved(Common, frozen=True):
    name: str = field(name="subject")
    path: str = field(name="subject_page")
    heir: str | None = field(name="object", default=None)
    """Names the file into which this page's file was merged."""
    heir_path: str | None = field(name="object_page", default=None)
    still_served: bool = False
    kind: Literal["page"] = "page"
    change: Literal["removed"] = "removed"


class PageMoved(Common, frozen=True):
    old_name: str = field(name="subject")
    new_name: str = field(name="object")
    old_path: str = field(name="subject_page")
    new_path: str = field(name="object_page")
    still_served: bool = False
    redirected: bool = False
    kind: Literal["page"] = "page"
    change: Literal["moved"] = "moved"


class IndexPagesCameOrWent(Common, frozen=True):
    """Indexes, member lists or source listings came or went. They are only counted."""

    change: CameOrWent
    page_count: int = field(name="count")
    subject: str = "index pages"
    kind: Literal["page"] = "page"


class ToolChanged(Common, frozen=True):
    tool: str = field(name="subject")
    versions: OldAndNew = field(name="names")
    kind: Literal["toolchain"] = "toolchain"
    change: Literal["changed"] = "changed"


class SettingChanged(Common, frozen=True):
    setting: str = field(name="subject")
    """Names the setting as the generator does."""
    values: OldAndNew = field(name="names")
    file: str | None = field(name="object", default=None)
    """Names the file of the source that records it. It is None for a setting that only the output shows."""
    kind: Literal["setting"] = "setting"
    change: Literal["changed"] = "changed"


LEFT_OUT = "members left out"
"""Names the category of the public members that are new in the code, and that the documentation does not show."""


class DocumentedChanged(Common, frozen=True):
    """The documentation shows other parts of the same code, or spells them in another way."""

    change: Literal["added", "removed", "changed"]
    category: str = field(name="subject")
    """The category is in the plural, such as `private members`, `classes` or `relations`."""
    total: int = field(name="count")
    members: tuple[MemberChange, ...] = ()
    names: tuple[str, ...] = ()
    """Names what changed, unless that is members."""
    kind: Literal["documented"] = "documented"


class GraphsAppeared(Common, frozen=True):
    """Most graphs of some kinds are new, although their subjects are not."""

    graph_kinds: tuple[str, ...] = field(name="names")
    graph_count: int = field(name="count")
    subject: str = "graphs"
    kind: Literal["graphs"] = "graphs"
    change: Literal["added"] = "added"
