"""Folders that hold one of several editions of a site: a version, or the preview of a pull request."""

import re
from functools import lru_cache

from docdiff.model.patterns import regex

_VERSION = regex(r"\D*\d+\.[\dx].*|v\d+")
_REQUEST = r"(?:pr|mr|pull)[-_]?"
_SHELF = r"(?:prs?|mrs?|pulls?|(?:pr[-_]?)?previews?)/"
_PREVIEW = regex(rf"(?:^|/)(?:{_SHELF}(?:{_REQUEST})?|{_REQUEST})\d+(?=/|$)", re.IGNORECASE)


def preview_of(folder: str) -> str | None:
    """Return the preview that a folder lies in, such as `pr-preview/pr-9`."""
    found = _PREVIEW.search(folder)
    return folder[: found.end()] if found else None


def published_beside(preview: str) -> str:
    """Return the folder that holds the previews: `docs` for `docs/pr-preview/pr-9`."""
    return _PREVIEW.split(preview)[0]


@lru_cache(maxsize=8192)
def edition_of(folder: str) -> str:
    """Return the outermost edition that a folder lies in, or an empty text for what all editions share."""
    steps = folder.split("/")
    depth = next((depth for depth, name in enumerate(steps, 1) if _VERSION.fullmatch(name)), 0)
    return min(filter(None, (preview_of(folder), "/".join(steps[:depth]))), key=len, default="")
