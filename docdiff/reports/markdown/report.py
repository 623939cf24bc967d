"""A report as Markdown, or as a forge's comment, within a limit on its length."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from docdiff.model.report import Report
from docdiff.reports.markdown.blocks import and_more, bullet, fold, paragraphs
from docdiff.reports.markdown.mermaid import main_change, mermaid_diagram
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.graphs import graph_sections
from docdiff.reports.wording.names import Names, is_web_address, names_in, safe_url
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import Item, Line, Name, Section, count, plain_text

READABLE_LENGTH = 60_000
"""No one reads a longer comment, even where a forge would take it."""

_COLUMNS = 110
_OPEN_ROWS = 20
"""With the headline, the titles of the folds and the footer, these fill one screen."""
_ROWS_BESIDE_DIAGRAM = 8
_OPEN_ALERTS = 8
_OPEN_FINDINGS = 10
_MOST_LINES = 8
_MOST_LISTED = 100
_MOST_UNFOLDED = 10


@dataclass(frozen=True)
class Flavour:
    folds: bool = True
    """Whether `<details>` and links are understood."""
    diagrams: bool = False
    names_inputs: bool = False
    """A comment stands on its change and does not name it, so that a rerun with the same result edits nothing."""


PLAIN_FILE = Flavour(names_inputs=True)
FLAVOURS = dict.fromkeys(("github", "gitlab", "gitea"), Flavour(diagrams=True)) | {"gerrit": Flavour(folds=False)}


def render_markdown(
    report: Report, flavour: Flavour = PLAIN_FILE, limit: int | None = READABLE_LENGTH, report_url: str | None = None
) -> str:
    """`limit` counts UTF-16 units, as the strictest forge does. With None, nothing is left out."""
    page = _Page(report, flavour, report_url, full=limit is None)
    if limit is None:
        return page.text(page.entry_count)
    # Even the shortest entry takes a few characters, which bounds the search.
    most = min(page.entry_count, limit // 4)
    if _length(text := page.text(most)) <= limit:
        return text
    kept = bisect_right(range(most), limit, key=lambda kept: _length(page.text(kept))) - 1
    if kept >= 0:
        return page.text(kept)
    return next((text for text in page.last_resorts() if _length(text) <= limit), "")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _rows(item: Item) -> int:
    return len(plain_text(item.line)) // _COLUMNS + 1


@dataclass
class _Entry:
    item: Item
    most_lines: int | None
    links: bool

    @cached_property
    def text(self) -> str:
        return bullet(self.item, self.most_lines, links=self.links, mark_warning=True)


@dataclass
class _Part:
    title: str
    entries: list[_Entry]
    """Those that are shown if there is room."""
    size: int


class _Page:
    """Entries stand in order of importance, and any number of the first make a whole document."""

    def __init__(self, report: Report, flavour: Flavour, report_url: str | None, full: bool) -> None:
        self._flavour = flavour
        self._report_url = safe_url(report_url) if report_url and is_web_address(report_url) else None
        names = names_in(report)
        self._summary = summary = summarize(report, names)
        alerts, other_alerts = summary.alerts[:_OPEN_ALERTS], summary.alerts[_OPEN_ALERTS:]
        room = _OPEN_ROWS - sum(map(_rows, (*alerts, *summary.warnings, *summary.notes)))
        fitting = max(bisect_right(list(accumulate(map(_rows, summary.findings[:_OPEN_FINDINGS]))), room), 1)
        findings, other_findings = summary.findings[:fitting], summary.findings[fitting:]
        open_items = [*alerts, *findings, *summary.warnings, *summary.notes]
        self._open = self._entries(open_items, 0)
        self._diagram = self._draw(report, open_items, names) if flavour.diagrams else ""

        detail = None if full else _MOST_LINES
        listing = _MOST_LISTED if flavour.folds and not full else detail
        # What cannot be folded away is all in the reader's way, so single graphs are then only counted.
        most, most_graphs = (None, None) if flavour.folds or full else (_MOST_UNFOLDED, 0)
        sections = [
            (Section(count(len(other_alerts), "more alert"), other_alerts), None, detail),
            (Section(count(len(other_findings), "more finding"), other_findings), most, detail),
            (Section("More on the above", [item for item in open_items if item.more]), most, listing),
            *((section, most, listing) for section in (*summary.folded, summary.files)),
            *((section, most_graphs, detail) for section in graph_sections(report.graphs, names)),
        ]
        self._parts = [
            _Part(section.title, self._entries(section.items[:most_items], most_lines), len(section.items))
            for section, most_items, most_lines in sections
        ]
        self.entry_count = len(self._open) + 1 + sum(len(part.entries) for part in self._parts)

    def text(self, kept: int) -> str:
        return paragraphs(self._blocks(kept)) + "\n"

    def last_resorts(self) -> Iterator[str]:
        """For a limit too small for a whole document. Half a verdict could mislead, so it is all or none."""
        verdict = self._line(tuple("…" if isinstance(span, Name) else span for span in self._summary.headline))
        yield f"{verdict} All else left out to fit.\n"
        yield "Docs: the report does not fit.\n"

    def _blocks(self, kept: int) -> Iterator[str]:
        summary, folds = self._summary, self._flavour.folds
        yield f"**{self._line(summary.headline)}**" if folds else self._line(summary.headline)
        if self._flavour.names_inputs:
            yield " · ".join(map(self._line, (summary.compared, *summary.commit)))
        yield "\n".join(entry.text for entry in self._open[:kept])
        left_out = max(len(self._open) - kept, 0)
        kept -= len(self._open)
        if kept > 0:
            yield self._diagram
        kept -= 1
        if url := self._report_url:
            yield f"[Open the full report]({url})" if folds else f"Full report: {url}"
        for part in self._parts:
            shown = [entry.text for entry in part.entries[: max(kept, 0)]]
            kept -= len(part.entries)
            missing = part.size - len(shown)
            left_out += missing
            if shown:
                body = "\n".join([*shown, and_more(missing)] if missing else shown)
                yield fold(part.title, body) if folds else f"{part.title}:\n\n{body}"
        if left_out:
            yield f"{count(left_out, 'further item')} left out; the HTML and JSON reports list them."
        yield self._line(summary.footer)

    def _draw(self, report: Report, items: Sequence[Item], names: Names) -> str:
        main = main_change(report, [finding for item in items for finding in item.findings])
        if not (diagram := mermaid_diagram(main, names)):
            return ""
        crowded = sum(map(_rows, items)) > _ROWS_BESIDE_DIAGRAM
        return fold("Diagram of the main change", diagram) if crowded else diagram

    def _entries(self, items: Sequence[Item], most_lines: int | None) -> list[_Entry]:
        return [_Entry(item, most_lines, self._flavour.folds) for item in items]

    def _line(self, line: Line) -> str:
        return markdown_line(line, self._flavour.folds)
