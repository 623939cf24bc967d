"""What a check of one build finds besides its faults."""

from msgspec import Struct


class SiteFigures(Struct, frozen=True):
    root: str
    page_count: int
    """Without its leftovers."""
    leftover_count: int = 0
    public_members: int | None = None
    """Those that its pages list. Null if Doxygen did not write it."""
    described_members: int | None = None


class Checkup(Struct, frozen=True):
    sites: tuple[SiteFigures, ...] = ()
    leftovers: tuple[str, ...] = ()
    """Files of earlier builds that no entry page leads to."""
