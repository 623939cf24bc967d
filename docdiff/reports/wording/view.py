"""The view model that every format renders. Text from the input is always a Name, so that no format can miss it."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import ceil
from typing import Literal, TypeVar

from msgspec import Struct, field

from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.patterns import regex
from docdiff.model.prose import CELL_BOUND, ProseLine, bare_words, clip, lines_of
from docdiff.model.report import Gate
from docdiff.reports.logs import without_tag_commands

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Sign = Literal["added", "removed", "changed", "warning", "note"]

BREAKING_TITLE = "Breaking"
LISTED_NAMES = 4
_LONGEST_NAME = 300
CELL_SIGN = " │ "
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_HARMLESS = regex(r"(?:[A-Za-z]|\d{1,6} )(?:[A-Za-z0-9 ,.;:'()%-]|(?<=[A-Z])_(?=[A-Z]))*")
_LINKABLE = regex(r"[A-Za-z][.:]\w|[A-Za-z]-\d|:\S|\b[0-9a-f]{7,}\b")
_VERSION = regex(r"\d+(?:\.\d+){0,3}")


class Name(Struct, frozen=True):
    raw: str
    url: str | None = None

    @property
    def text(self) -> str:
        """Return it on one line of bounded length, with nothing that steers a terminal or reorders text."""
        raw = self.raw if len(self.raw) <= _LONGEST_NAME else f"{self.raw[: _LONGEST_NAME - 60]}…{self.raw[-59:]}"
        return printable(raw)


class Words(Name, frozen=True):
    """Text from the input that is prose, such as a description, and is not to be set as code."""

    mark: Literal["added", "removed"] | None = None
    skipped: int = 0
    """How many characters the short form leaves out at the start, to get to the place that matters."""

    @property
    def text(self) -> str:
        """Return it on one line, with a sign for each bound within it, and cut short if it is long."""
        rest = self.raw[self.skipped :]
        text = "…" * bool(self.skipped) + _on_one_line(rest[: _LONGEST_NAME * 2])
        if len(text) <= _LONGEST_NAME and len(rest) <= _LONGEST_NAME * 2:
            return printable(text)
        start = clip(rest, _LONGEST_NAME - 60)
        left_out = len(bare_words(rest).split()) - len(bare_words(start).split())
        more = f" ({count(left_out, 'more word')})" if left_out > 0 else ""
        return printable("…" * bool(self.skipped) + _on_one_line(start)) + more


class WholeWords(Words, frozen=True):
    """One line of prose or of code, or a part of one, that is shown however long it is."""

    is_code: bool = False

    @property
    def text(self) -> str:
        return printable(self.raw.replace(CELL_BOUND, CELL_SIGN))


class Break(str):
    """The sign that stands for a line break in a quotation, where the quotation has only one line."""


def _on_one_line(text: str) -> str:
    parts: list[str] = []
    for line in lines_of(text):
        if line.text.strip():
            parts += [break_before(line, parts[-1])] if parts else []
            words = line.text.lstrip(" ")
            start = "·" * ceil((len(line.text) - len(words)) / 2) if line.kind == "code" else ""
            parts.append((f"{line.marker.strip()} " if line.kind == "item" else start) + words.strip(CELL_BOUND))
        elif line.kind == "item":
            parts.append(line.marker.strip())
    return "".join(parts).replace(CELL_BOUND, CELL_SIGN)


def break_before(line: ProseLine, previous: str) -> Break:
    """Return the sign for the start of a line. A bullet or a colon shows that bound by itself."""
    if line.kind == "code":
        return Break(" ⏎ ")
    return Break(" " if line.marker.strip() == "•" or previous.endswith(":") else " ¶ ")


Span = str | Name
Line = tuple[Span, ...]


class Item(Struct, frozen=True):
    """One entry of a list."""

    sign: Sign
    line: Line
    more: Sequence[Line] = ()
    """What the line sums up, in full."""
    findings: Sequence[Finding] = ()
    """With the members and pages, all in the report that the item stands for."""
    members: Sequence[MemberChange] = ()
    pages: Sequence[PageChange] = ()
    graphs: Sequence[GraphChange] = ()
    """Those that it is about, where it has no finding to cite them."""
    gate: Gate | None = None
    only_in_full: Sequence[Line] = ()
    """What `--full` adds to `more`."""


class Section(Struct, frozen=True):
    title: str
    """In docdiff's own words."""
    items: Sequence[Item]
    only_in_full: bool = False
    """Text and Markdown list its items only if they are to leave nothing out."""


class Summary(Struct, frozen=True):
    """A report in words, from the most important to the least."""

    headline: Line
    compared: Line
    commit: list[Line] = field(default_factory=list)
    alerts: list[Item] = field(default_factory=list)
    """What must be read first: a broken build, failed gates, whatever was not read."""
    breaking: list[Item] = field(default_factory=list)
    findings: list[Item] = field(default_factory=list)
    """The other changes to the software and its members."""
    graphs: list[Item] = field(default_factory=list)
    """The first few graphs that changed, if no finding says why. For formats that do not list graphs in plain view."""
    texts: list[Item] = field(default_factory=list)
    """New pages of text, and descriptions and pages whose words changed."""
    warnings: list[Item] = field(default_factory=list)
    notes: list[Item] = field(default_factory=list)
    folded: list[Section] = field(default_factory=list)
    """Private members, inferred calls, gates that passed."""
    files: Section = field(default_factory=lambda: Section("", ()))
    footer: Line = ()


def by(values: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """Group values by a key, in the order in which the keys first occur."""
    groups: dict[K, list[T]] = {}
    for value in values:
        groups.setdefault(key(value), []).append(value)
    return groups


def printable(text: str) -> str:
    """Escape what could steer a terminal or a CI system from within a line."""
    text = without_tag_commands(text)
    return text if text.isprintable() else re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)


def prose(text: str) -> Span:
    """Return docdiff's own words from a report. A saved one may be forged, so all but plain words become a Name."""
    return text if len(text) < 500 and _HARMLESS.fullmatch(text) and not _LINKABLE.search(text) else Name(text)


def version(text: str) -> Span:
    return text if _VERSION.fullmatch(text) else Name(text)


def plain_text(line: Line) -> str:
    return "".join(span if isinstance(span, str) else marked(span, span.text) for span in line)


def marked(name: Name, text: str) -> str:
    """Put words that came or went in the brackets of `git diff --word-diff`."""
    mark = name.mark if isinstance(name, Words) else None
    return f"{{+{text}+}}" if mark == "added" else f"[-{text}-]" if mark == "removed" else text


def count(number: int, noun: str, plural: str | None = None) -> str:
    if number != 1:
        noun = plural or (f"{noun}es" if noun.endswith("s") else re.sub("(?<![aeiou])y$", "ie", noun) + "s")
    return f"{number:,} {noun}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(lines: Iterable[Line], separator: str, last: str | None = None) -> Line:
    parts = list(lines)
    spans: list[Span] = []
    for index, part in enumerate(parts):
        if index:
            spans.append(last if last and index == len(parts) - 1 else separator)
        spans += part
    return tuple(spans)


def listed(names: Sequence[Span], most: int = LISTED_NAMES) -> Line:
    """Return `a, b and c`, or `a, b, c and 5 more`."""
    shown: list[Span] = [*names[: most - 1], f"{len(names) - most + 1:,} more"] if len(names) > most else [*names]
    return joined(((name,) for name in shown), ", ", " and ")


def rest(names: Sequence[Span], most: int = LISTED_NAMES) -> list[Line]:
    """Return the full list if `listed` has to cut it, and otherwise nothing."""
    return [(name,) for name in names] if len(names) > most else []
