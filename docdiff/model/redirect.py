"""Describes a page that leads from the old path of a page to its new one."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

Obstacle = Literal["taken", "case", "unconfirmed", "unsafe"]
"""The path holds a file, or one that differs only by case does; the move is a guess; the path leaves the folder."""


class Redirect(Struct, frozen=True):
    path: str
    target: str
    anchors: Mapping[str, str]
    """Maps each old anchor that changed to the new one, as `#name`, or with its page if that is not `target`."""
    obstacle: Obstacle | None = None
    """Says why the redirect is not written."""
