"""What a check of one build finds besides its faults."""

from msgspec import Struct


class SiteFigures(Struct, frozen=True):
    root: str
    page_count: int
    """Without its leftovers."""
    leftover_count: int = 0
    public_members: int | None = None
    """Those that its pages list. Null if its API is not read."""
    described_members: int | None = None


class Undescribed(Struct, frozen=True):
    """What lacks a description in one class, or in a namespace, file or group."""

    name: str
    kind: str
    """What its page documents, such as `class`, `namespace`, `file` or `group`."""
    page: str
    site: str = ""
    itself: bool = False
    """It is a class, and has no description of its own."""
    members: tuple[str, ...] = ()
    """Its public members that have none. A function's name is followed by its parameters."""
    public_members: int = 0

    @property
    def total(self) -> int:
        return self.itself + len(self.members)


class Checkup(Struct, frozen=True):
    sites: tuple[SiteFigures, ...] = ()
    leftovers: tuple[str, ...] = ()
    """Files of earlier builds that nothing in use leads to."""
    undescribed: tuple[Undescribed, ...] = ()
    """The one that lacks the most comes first."""
