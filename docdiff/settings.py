"""Every option and its default."""

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    include: tuple[str, ...] = ()
    """Only paths that match one of these gitignore-style globs are compared. Empty means all."""
    exclude: tuple[str, ...] = ()
    layout_threshold: float = 5.0
    """Points by which a node's shift must differ from its graph's median shift to count as a move."""
    baseline: str = "auto"
    """What a new site folder is compared with: `auto`, `none`, or the path of a folder."""
    site_url: str | None = None
    """Where the root of what is compared is published."""
