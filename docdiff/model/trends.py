"""Holds the figures of a build's includes, and how they moved. docs/history.md defines them."""

from typing import Literal

from msgspec import Struct


class HeavyHeader(Struct, frozen=True):
    name: str
    reach: int
    """Counts the headers that it pulls in, directly or through others."""
    includers: int
    """Counts the files that include it directly."""


class IncludeFigures(Struct, frozen=True, kw_only=True):
    files: int
    """Counts the documented C and C++ files."""
    includes: int
    files_in_cycles: int
    mean_reach: float
    """Says how many headers a file pulls in on average, directly or through others."""
    heaviest: tuple[HeavyHeader, ...] = ()
    """Lists the headers whose reach times the number of their includers is greatest."""
    partly_known: int = 0
    """Counts the files whose includes the site does not show in full. With any, the figures are lower bounds."""


class ChangedInclude(Struct, frozen=True):
    subject: str
    object: str
    change: Literal["added", "removed"]


class Trend(Struct, frozen=True, kw_only=True):
    """Holds one site's figures at both ends of a period."""

    site: str
    before: IncludeFigures | None
    after: IncludeFigures
    causes: tuple[ChangedInclude, ...] = ()
    """Lists the weightiest of the confirmed changes of includes, the weightiest first."""
    more_causes: int = 0
    """Counts the others."""
