"""What of a summary stands in plain view, what is folded, and what goes first when room runs out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Literal

from msgspec import Struct

from docdiff.reports.markdown.blocks import bullet
from docdiff.reports.wording.view import BREAKING_TITLE, Item, Line, Section, Summary, by, count, plain_text

Display = Literal["list", "paragraph", "fold"]

_COLUMNS = 110
_OPEN_ROWS = 20
"""With the headline, the titles of the folds and the footer, these fill one screen."""
_LEAST_FINDING_ROWS = 6
_OPEN_ALERTS, _OPEN_BREAKING, _OPEN_FINDINGS, _OPEN_TEXTS, _OPEN_LINES = 8, 15, 10, 5, 4
_FEW_LINES, _SOME_LINES, _MANY_LINES = 8, 30, 100
_FEW_ITEMS = 10


class Flavour(Struct, frozen=True):
    folds: bool = True
    """Whether HTML, such as `<details>`, and links are understood."""
    diagrams: bool = False
    names_inputs: bool = False
    """A comment stands on its change and does not name it, so that a rerun with the same result edits nothing."""
    brief: bool = False
    """Single graphs and files are only counted, and long lists are cut short."""
    before_merge: bool = False
    """The change is not published yet, so its new pages get no links."""


class Entry(Struct, dict=True):
    item: Item
    most_lines: int | None
    links: bool
    uncut: bool = False

    @cached_property
    def text(self) -> str:
        return bullet(self.item, self.most_lines, links=self.links, mark_warning=True, uncut=self.uncut)


class Part(Struct):
    title: str
    entries: list[Entry]
    """Those that are shown if there is room."""
    size: int
    display: Display


def rows(lines: Iterable[Line]) -> int:
    return sum(len(plain_text(line)) // _COLUMNS + 1 for line in lines)


class Arrangement:
    def __init__(self, summary: Summary, flavour: Flavour, full: bool) -> None:
        self._summary, self._flavour, self._full = summary, flavour, full
        notes = by(summary.notes, lambda item: bool(item.pages))
        self._links = notes.get(True, [])
        self._alerts, self._breaking = summary.alerts[:_OPEN_ALERTS], summary.breaking[:_OPEN_BREAKING]
        last = [*summary.graphs, *summary.warnings, *notes.get(False, ())]
        room = _OPEN_ROWS - rows(item.line for item in (*self._alerts, *self._breaking, *last, *self._links))
        self._findings = _fitting(summary.findings[:_OPEN_FINDINGS], max(room, _LEAST_FINDING_ROWS))
        self._texts = _fitting(summary.texts[:_OPEN_TEXTS], room - rows(item.line for item in self._findings))
        self._others = [*self._findings, *self._texts, *last]
        self.in_view = [*self._alerts, *self._breaking, *self._others, *self._links]
        self._whole: set[int] = set()
        """The ids of the items that have their details right below them."""
        self.rows = rows(item.line for item in self.in_view)
        for item in filter(self._has_details, self.in_view):
            if len(item.more) <= _OPEN_LINES and self.rows + rows(item.more) <= _OPEN_ROWS:
                self.rows += rows(item.more)
                self._whole.add(id(item))

    def parts(self, graphs: Iterable[Section]) -> list[Part]:
        """Give the parts from the most important to the least."""
        return [*self._open_parts(), *self._folds(graphs)]

    def _open_parts(self) -> Iterator[Part]:
        if self._breaking:
            lists = [("", self._alerts), (BREAKING_TITLE, self._breaking), ("Other changes", self._others)]
        else:
            lists = [("", [*self._alerts, *self._others])]
        for title, items in lists:
            yield Part(title, list(map(self._open_entry, items)), len(items), "list")
        yield Part("", [Entry(item, 0, self._flavour.folds) for item in self._links], len(self._links), "paragraph")

    def _open_entry(self, item: Item) -> Entry:
        """Write an item outside any fold. If its details are folded, it stands uncut only in that fold."""
        is_whole = id(item) in self._whole
        uncut = self._full and (is_whole or not self._has_details(item))
        return Entry(item, None if is_whole else 0, self._flavour.folds, uncut)

    def _folds(self, graphs: Iterable[Section]) -> Iterator[Part]:
        summary, brief, folds = self._summary, self._flavour.brief, self._flavour.folds
        # What cannot be folded away is all in the reader's way, so less of it is given.
        is_short = (brief or not folds) and not self._full
        few_items = _FEW_ITEMS if is_short else None
        unless_folded = None if folds else few_items
        # Each entry of a brief comment gets its line before any gets its details.
        few_lines = 0 if brief else _FEW_LINES
        many_lines = _FEW_LINES if brief else _MANY_LINES

        def more(noun: str, items: Sequence[Item], shown: Sequence[Item], most: int | None) -> Part:
            others = items[len(shown) :]
            return self._fold(Section(count(len(others), f"more {noun}"), others), most, few_lines)

        def details(title: str, items: Sequence[Item], most_lines: int) -> Part:
            cut = [item for item in items if self._has_details(item) and id(item) not in self._whole]
            return self._fold(Section(title, cut), unless_folded, most_lines)

        yield more("alert", summary.alerts, self._alerts, None)
        yield more("breaking change", summary.breaking, self._breaking, None)
        yield details("More on the breaking changes", self._breaking, max(many_lines, _SOME_LINES))
        yield more("finding", summary.findings, self._findings, unless_folded)
        yield more("text edit", summary.texts, self._texts, few_items)
        if folds or not brief:
            yield details("More on the above", [*self._alerts, *self._others, *self._links], many_lines)
        folded = (section for section in summary.folded if self._full or not section.only_in_full)
        yield from (self._fold(section, few_items, 0 if brief else many_lines) for section in folded)
        if not brief:
            yield self._fold(summary.files, few_items, many_lines)
            yield from (self._fold(section, 0 if is_short else None, few_lines) for section in graphs)

    def _fold(self, section: Section, most_items: int | None, most_lines: int) -> Part:
        lines = None if self._full else most_lines
        entries = [Entry(item, lines, self._flavour.folds, self._full) for item in section.items[:most_items]]
        return Part(section.title, entries, len(section.items), "fold")

    def _has_details(self, item: Item) -> bool:
        """Tell whether to give an item's details. A brief comment skips those that only list names."""
        is_api = item.members or any(f.breaking or (f.kind == "class" and f.members) for f in item.findings)
        is_text = any(len(page.edits) > 1 for page in item.pages)
        if self._full and (item.more or item.only_in_full):
            return True
        return bool(item.more and (not self._flavour.brief or is_api or is_text))


def _fitting(items: Sequence[Item], room: int) -> Sequence[Item]:
    """Return the first items that go in so many rows. One always does."""
    return items[: max(bisect_right(list(accumulate(rows([item.line]) for item in items)), room), 1)]
