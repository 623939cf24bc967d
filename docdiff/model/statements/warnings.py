"""Defines statements about faults that are new in a change."""

from typing import Literal

from msgspec import field

from docdiff.model.statements.base import Common


class Fault(Common, frozen=True, kw_only=True):
    change: Literal["added"] = "added"


class BrokenBuild(Fault, frozen=True):
    graph_count: int = field(name="count")
    graph_kinds: tuple[str, ...] = field(name="names", default=())
    """Names the kinds that vanished while their pages stayed, unless the site lost nearly all its graphs."""
    subject: str = "graphs"
    kind: Literal["broken_build"] = "broken_build"


class IncludeCycle(Fault, frozen=True):
    includer: str = field(name="subject")
    header: str = field(name="object")
    path: tuple[str, ...] = field(name="names")
    """The path leads from the includer, by way of its new include of the header, back to the includer."""
    kind: Literal["include_cycle"] = "include_cycle"


class UnresolvedInclude(Fault, frozen=True):
    includer: str = field(name="subject")
    header: str = field(name="object")
    """Names the header as the #include spells it."""
    includer_page: str | None = field(name="subject_page", default=None)
    kind: Literal["unresolved_include"] = "unresolved_include"


class DeadLink(Fault, frozen=True):
    """Graphs link to a page that does not exist."""

    target: str = field(name="subject")
    graph_count: int = field(name="count")
    kind: Literal["dead_link"] = "dead_link"


class FaultyGraph(Fault, frozen=True):
    kind: Literal["stale_graph", "truncated_graph", "undrawn_graph"]
    name: str = field(name="subject")
    """Names what the graph is drawn for, or else gives its path."""
    graph_kinds: tuple[str, ...] = field(name="names", default=())


class AbsolutePaths(Fault, frozen=True):
    folder: str = field(name="subject")
    file_count: int = field(name="count")
    kind: Literal["absolute_path"] = "absolute_path"
