"""Folders that hold one of several editions of a site: a version, or the preview of a pull request."""

import re
from functools import lru_cache

_VERSION = re.compile(r"\D*\d+\.[\dx].*|v\d+")
_PREVIEW = re.compile(r"(?:^|/)(?:(?:pr|mr|pull)[-_]?|(?:pr|prs|mr|pull|pulls|(?:pr[-_]?)?previews?)/)\d+(?=/|$)", re.I)


def preview_of(folder: str) -> str | None:
    """The preview that a folder lies in, such as `pr-preview/pr-9`."""
    found = _PREVIEW.search(folder)
    return folder[: found.end()] if found else None


@lru_cache(maxsize=8192)
def edition_of(folder: str) -> str:
    """The outermost edition that a folder lies in. Empty for what all editions share."""
    steps = folder.split("/")
    depth = next((depth for depth, name in enumerate(steps, 1) if _VERSION.fullmatch(name)), None)
    found = filter(None, (preview_of(folder), "/".join(steps[: depth or 0])))
    return min(found, key=len, default="")
