"""Reads the version number in the name of a tag."""

import re
from collections.abc import Sequence

from msgspec import Struct

from docdiff.model.patterns import regex

_NUMBER = regex(r"(?<!\d)\d{1,9}(?:[._]\d{1,9}(?!\d))+|(?<=^v)\d{1,9}(?!\d)")
_PREVIEW = regex(
    r"[-._~]?(?:(?:alpha|beta|rc|cr|pre(?:view|release)?|dev(?:el)?|snapshot|milestone|nightly|canary|next|ea|test)"
    r"(?![a-z])|[abcm][-._]?\d)",
    re.IGNORECASE,
)


class TagVersion(Struct, frozen=True):
    number: tuple[int, ...]
    """It has at least three parts, so that `1.2` equals `1.2.0`."""
    is_preview: bool
    """It comes before the release of that number, as `-rc1`, `b2`, `.M3` and `-SNAPSHOT` do."""


def version_in(tag: str) -> TagVersion | None:
    """Return the version in a name such as `v1.2.0-rc1`, `tally-1.2` or `release_1_2_0`, or None if it has none."""
    if not (found := _NUMBER.search(tag)):
        return None
    parts: Sequence[int] = [int(part) for part in re.split("[._]", found[0])]
    return TagVersion((*parts, *[0] * (3 - len(parts))), bool(_PREVIEW.match(tag, found.end())))


def is_preview(tag: str) -> bool:
    return bool((version := version_in(tag)) and version.is_preview)
