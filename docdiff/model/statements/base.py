"""Defines what all families of statements share."""

from typing import Literal, NamedTuple

from msgspec import Struct

from docdiff.model.confidence import Confidence, Evidence
from docdiff.model.finding import Link

CameOrWent = Literal["added", "removed"]


class OldAndNew(NamedTuple):
    old: str
    new: str


class Common(Struct, frozen=True, kw_only=True):
    """Holds the fields that mean the same in every family. `Finding` describes them."""

    confidence: Confidence = "confirmed"
    graphs: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    group: str | None = None
    neighbourhood: tuple[Link, ...] = ()
    breaking: bool = False
    evidence: Evidence | None = None
    doubt: str | None = None
    may_break: bool = False
    rule: str | None = None
    reason: str | None = None
