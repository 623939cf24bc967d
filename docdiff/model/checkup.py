"""Describes what a check of one build finds besides its faults."""

from msgspec import Struct

from docdiff.model.trends import IncludeFigures


class SiteFigures(Struct, frozen=True):
    root: str
    page_count: int
    """Counts the site's pages, without its leftovers."""
    leftover_count: int = 0
    public_members: int | None = None
    """Counts the public members that its pages list. It is null if the site's API is not read."""
    described_members: int | None = None
    include_figures: IncludeFigures | None = None
    """It is null if the site shows no includes."""


class Undescribed(Struct, frozen=True):
    """Says what lacks a description in one class, or in a namespace, file or group."""

    name: str
    kind: str
    """Says what its page documents, such as `class`, `namespace`, `file` or `group`."""
    page: str
    site: str = ""
    itself: bool = False
    """It is a class, and has no description of its own."""
    members: tuple[str, ...] = ()
    """Names its public members that have no description. A function's name is followed by its parameters."""
    public_members: int = 0

    @property
    def total(self) -> int:
        return self.itself + len(self.members)


class Checkup(Struct, frozen=True):
    sites: tuple[SiteFigures, ...] = ()
    leftovers: tuple[str, ...] = ()
    """Lists the files of earlier builds that nothing in use leads to."""
    undescribed: tuple[Undescribed, ...] = ()
    """The one that lacks the most comes first."""
