"""Reads a Doxyfile, and tells what a change of each setting can do to the documentation."""

import posixpath
import re
from collections import defaultdict
from typing import get_args

from docdiff.inventory.traits import SettingChange, Sort
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides

_LIKELY_NAME = regex(r"(?i)[^.]*doxy[\w-]*(\.(cfg|conf|config|txt))?(\.in|\.cmake)?|.*\.doxy\w*(\.in)?")
_ASSIGNMENT = regex(r"(?m)^[ \t]*(@?[A-Z][A-Z\d_]*)[ \t]*(\+?)=(.*)")
_WORD = regex(r'"[^"]*"|\S+')
_OF_OTHER_OUTPUTS = regex(
    r"PROJECT_NUMBER|HTML_OUTPUT|OUTPUT_DIRECTORY|QUIET|WARN\w*|\w*NUM_\w*THREADS|LOOKUP_CACHE_SIZE|(?:GENERATE_)?(?:LATEX|RTF|MAN|XML|DOCBOOK)\w*"
)
"""These differ from deploy to deploy or concern no page, and so are not worth a word."""
_OF_LOOKS = regex(r"PROJECT_\w+|HTML_(?!FILE_EXTENSION|HEADER|FOOTER)\w+|MATHJAX\w*|DOT_FONT\w+|TREEVIEW_WIDTH")
_EVERYTHING: frozenset[Sort] = frozenset(sort for literal in get_args(Sort) for sort in get_args(literal)) - {"group"}


def has_likely_name(path: str) -> bool:
    return _LIKELY_NAME.fullmatch(posixpath.basename(path)) is not None


def read_settings(text: str) -> dict[str, list[str]]:
    """Return the words that a Doxyfile assigns to each setting. Included files are not followed."""
    settings: dict[str, list[str]] = defaultdict(list)
    for key, appends, value in _ASSIGNMENT.findall(re.sub(r"\\[ \t]*\r?\n", " ", re.sub(r"(?m)^[ \t]*#.*", "", text))):
        words = [word.strip('"') for word in _WORD.findall(value)]
        settings[key] = settings[key] + words if appends or key.startswith("@") else words
    return dict(settings)


def changed_settings(old: str, new: str) -> list[SettingChange] | None:
    """Return the settings that differ, or None if neither text is a Doxyfile.

    A setting is taken to explain any change, unless it is known to concern only the looks of the pages. Those
    are left out if there are others.
    """
    before, after = read_settings(old), read_settings(new)
    if not before and not after:
        return None
    values = {key: Sides(*(" ".join(each.get(key, ())) for each in (before, after))) for key in before | after}
    changes = [
        SettingChange(key, pair, frozenset() if _OF_LOOKS.fullmatch(key) else _EVERYTHING, "recorded")
        for key, pair in values.items()
        if pair.before != pair.after and not _OF_OTHER_OUTPUTS.fullmatch(key)
    ]
    return [each for each in changes if each.explains] or changes
