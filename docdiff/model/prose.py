"""Keeps prose and its layout in a plain string. docs/json-and-python.md describes the form for readers of reports.

Each paragraph, heading, list item, table row and line of code is one line. A tab separates the cells of a row.
A line of code starts with four spaces, and a heading or an item with a marker such as `#`, `•` or `2.`. A marker ends
in a no-break space. No words hold that space, so an author's own `#` is never taken for a marker.
"""

from typing import Literal

from msgspec import Struct

from docdiff.model.patterns import regex

CODE_MARKER = "    "
MARKER_END = "\xa0"
HEADING_MARKER = f"#{MARKER_END}"
CELL_BOUND = "\t"
_MARKER_AND_TEXT = regex(r"^( {4}|#\xa0|\xa0*+(?:•|[0-9]{1,9}\.)\xa0|)(.*)")


class ProseLine(Struct, frozen=True, gc=False):
    marker: str
    text: str
    """The text of a line of code starts with its indentation."""

    @property
    def kind(self) -> Literal["paragraph", "heading", "item", "code"]:
        if self.marker == CODE_MARKER:
            return "code"
        return "heading" if self.marker == HEADING_MARKER else "item" if self.marker else "paragraph"


def item_marker(number: int | None, depth: int) -> str:
    """Return the marker of a list's item. `depth` counts the lists around that list."""
    return f"{MARKER_END * 2 * depth}{'•' if number is None else f'{number}.'}{MARKER_END}"


def lines_of(prose: str) -> list[ProseLine]:
    return [ProseLine(*_MARKER_AND_TEXT.findall(line)[0]) for line in prose.split("\n")]


def bare_words(prose: str) -> str:
    """Return the words without their layout, separated by single spaces."""
    return " ".join(word for line in lines_of(prose) for word in line.text.split())


def clip(text: str, length: int) -> str:
    """Cut a text that is too long, at the end of a word where there is one."""
    return text if len(text) <= length else f"{text[:length].rpartition(' ')[0] or text[:length]}…"
