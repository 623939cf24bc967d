"""Reads a Doxyfile, and tells what a change of each setting can do to the documentation."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from docdiff.inventory.traits import SettingChange, Sort
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides

_LIKELY_NAME = regex(r"(?i)[^.]*doxy[\w-]*(\.(cfg|conf|config|txt))?(\.in|\.cmake)?|.*\.doxy\w*(\.in)?")
_ASSIGNMENT = regex(r"(?m)^[ \t]*+(@?[A-Z][A-Z\d_]*+)[ \t]*+(\+?)=((?:\\[ \t\r]*+\n|.)*+)")
_CONTINUATION = regex(r"\\[ \t\r]*+\n")
_WORD = regex(r'"([^"]*)"|(##.*)|([^\s,"]+)')
_OF_OTHER_OUTPUTS = regex(
    r"PROJECT_NUMBER|HTML_OUTPUT|OUTPUT_DIRECTORY|QUIET|WARN\w*|\w*NUM_\w*THREADS|LOOKUP_CACHE_SIZE|(?:GENERATE_)?(?:LATEX|RTF|MAN|XML|DOCBOOK)\w*"
)
"""These differ from deploy to deploy or concern no page, and so are not worth a word."""
_OF_LOOKS = regex(r"PROJECT_\w+|HTML_(?!FILE_EXTENSION|HEADER|FOOTER)\w+|MATHJAX\w*|DOT_FONT\w+|TREEVIEW_WIDTH")
_EVERYTHING: frozenset[Sort] = frozenset(sort for literal in get_args(Sort) for sort in get_args(literal)) - {"group"}


class Assignment(Struct, frozen=True):
    """Holds one `KEY = value` or `KEY += value` of a Doxyfile."""

    key: str
    value: str
    """The value is kept as it is written, with continued lines joined."""
    appends: bool = False

    @property
    def words(self) -> list[str]:
        """Return the items of the value as a list, without their quotes."""
        return [quoted or bare for quoted, _, bare in _WORD.findall(self.value) if quoted or bare]


def has_likely_name(path: str) -> bool:
    return _LIKELY_NAME.fullmatch(posixpath.basename(path)) is not None


def read_assignments(text: str) -> list[Assignment]:
    """Return the assignments of a Doxyfile in their order. Included files are not followed."""
    found = _ASSIGNMENT.findall(text)
    return [Assignment(key, _CONTINUATION.sub(" ", value).strip(), bool(plus)) for key, plus, value in found]


def final_settings(assignments: Iterable[Assignment]) -> dict[str, list[str]]:
    """Return the words that each setting holds after all the assignments."""
    settings: dict[str, list[str]] = defaultdict(list)
    for each in assignments:
        if not each.appends and each.key != "@INCLUDE":
            settings[each.key].clear()
        settings[each.key] += each.words
    return dict(settings)


def changed_settings(old: str, new: str) -> list[SettingChange] | None:
    """Return the settings that differ, or None if neither text is a Doxyfile.

    A setting is taken to explain any change, unless it is known to concern only the looks of the pages. Those
    are left out if there are others.
    """
    before, after = (final_settings(read_assignments(text)) for text in (old, new))
    if not before and not after:
        return None
    values = {key: Sides(*(" ".join(each.get(key, ())) for each in (before, after))) for key in before | after}
    changes = [
        SettingChange(key, pair, frozenset() if _OF_LOOKS.fullmatch(key) else _EVERYTHING, "recorded")
        for key, pair in values.items()
        if pair.before != pair.after and not _OF_OTHER_OUTPUTS.fullmatch(key)
    ]
    return [each for each in changes if each.explains] or changes
