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
from docdiff.reports.wording.names import is_web_address, names_in, safe_url
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import BREAKING_TITLE, Item, Line, Name, Section, count, plain_text

COMMENT_LENGTH = 10_000
READABLE_LENGTH = 60_000
"""No one reads a longer comment, even where a forge would take it."""

_COLUMNS = 110
_OPEN_ROWS = 20
"""With the headline, the titles of the folds and the footer, these fill one screen."""
_ROWS_BESIDE_DIAGRAM = 8
_OPEN_ALERTS, _OPEN_BREAKING, _OPEN_FINDINGS, _OPEN_TEXTS = 8, 15, 10, 5
_FEW_LINES, _MANY_LINES = 8, 100
_FEW_ITEMS = 10


@dataclass(frozen=True)
class Flavour:
    folds: bool = True
    """Whether HTML, such as `<details>`, and links are understood."""
    diagrams: bool = False
    names_inputs: bool = False
    """A comment stands on its change and does not name it, so that a rerun with the same result edits nothing."""
    brief: bool = False
    """Single graphs and files are only counted, and long lists are cut short."""


PLAIN_FILE = Flavour(names_inputs=True)
FLAVOURS = dict.fromkeys(("github", "gitlab", "gitea"), Flavour(diagrams=True)) | {"gerrit": Flavour(folds=False)}


def render_markdown(
    report: Report, flavour: Flavour = PLAIN_FILE, limit: int | None = READABLE_LENGTH, report_url: str | None = None
) -> str:
    """`limit` counts UTF-16 units, as the strictest forge does. With None, nothing is left out."""
    document = _Document(report, flavour, report_url, full=limit is None)
    if limit is None:
        return document.text(document.entry_count)
    # Even the shortest entry takes a few characters, which bounds the search.
    most = min(document.entry_count, limit // 4)
    if _length(text := document.text(most)) <= limit:
        return text
    kept = bisect_right(range(most), limit, key=lambda kept: _length(document.text(kept))) - 1
    if kept >= 0:
        return document.text(kept)
    return next((text for text in document.last_resorts() if _length(text) <= limit), "")


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _rows(items: Sequence[Item]) -> list[int]:
    return [len(plain_text(item.line)) // _COLUMNS + 1 for item in items]


def _fitting(items: Sequence[Item], most: int, rows: int) -> int:
    """How many of the first items go in so many rows. One always does."""
    return max(bisect_right(list(accumulate(_rows(items[:most]))), rows), 1)


def _has_details(item: Item, flavour: Flavour) -> bool:
    """A brief comment gives those that say more than which names were left out."""
    is_api = item.members or any(finding.breaking or finding.members for finding in item.findings)
    is_text = any(len(page.edits) > 1 for page in item.pages)
    return bool(item.more and (not flavour.brief or is_api or is_text))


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
    is_open: bool


class _Document:
    """Entries stand in order of importance, and any number of the first make a whole document."""

    def __init__(self, report: Report, flavour: Flavour, report_url: str | None, full: bool) -> None:
        self._flavour = flavour
        self._report_url = safe_url(report_url) if report_url and is_web_address(report_url) else None
        names = names_in(report)
        self._summary = summary = summarize(report, names)

        alerts, breaking = summary.alerts[:_OPEN_ALERTS], summary.breaking[:_OPEN_BREAKING]
        room = _OPEN_ROWS - sum(_rows([*alerts, *breaking, *summary.graphs, *summary.warnings, *summary.notes]))
        findings = summary.findings[: _fitting(summary.findings, _OPEN_FINDINGS, room)]
        texts = summary.texts[: _fitting(summary.texts, _OPEN_TEXTS, room - sum(_rows(findings)))]
        others = [*findings, *texts, *summary.graphs, *summary.warnings, *summary.notes]
        if breaking:
            in_view = [Section("", alerts), Section(BREAKING_TITLE, breaking), Section("Other changes", others)]
        else:
            in_view = [Section("", [*alerts, *others])]
        shown = [item for section in in_view for item in section.items]
        self._diagram = mermaid_diagram(main_change(report, shown), names) if flavour.diagrams else ""
        if self._diagram and sum(_rows(shown)) > _ROWS_BESIDE_DIAGRAM:
            self._diagram = fold("Diagram of the main change", self._diagram)

        # What cannot be folded away is all in the reader's way, so less of it is given.
        is_short = (flavour.brief or not flavour.folds) and not full
        most_items = _FEW_ITEMS if is_short else None
        few_lines = None if full else _FEW_LINES
        many_lines = _MANY_LINES if not (full or is_short) else few_lines
        # Each entry of a brief comment gets its line before any gets its details.
        overflow_lines = 0 if flavour.brief else few_lines
        self._parts = [self._part(section, None, 0, is_open=True) for section in in_view]
        for noun, items, cut, most in (
            ("more alert", summary.alerts, len(alerts), None),
            ("more breaking change", summary.breaking, len(breaking), None),
            ("more finding", summary.findings, len(findings), None if flavour.folds else most_items),
            ("more text edit", summary.texts, len(texts), most_items),
        ):
            self._parts.append(self._part(Section(count(len(items[cut:]), noun), items[cut:]), most, overflow_lines))
        if flavour.folds or not flavour.brief:
            details = Section("More on the above", [item for item in shown if _has_details(item, flavour)])
            self._parts.append(self._part(details, None if flavour.folds else most_items, many_lines))
        self._parts += [
            self._part(section, most_items, 0 if flavour.brief else many_lines) for section in summary.folded
        ]
        if not flavour.brief:
            self._parts.append(self._part(summary.files, most_items, many_lines))
            sections = graph_sections(report.graphs, names, full=full)
            self._parts += [self._part(section, 0 if is_short else None, few_lines) for section in sections]
        self.entry_count = sum(len(part.entries) for part in self._parts) + 1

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
        left_out = 0
        for is_open in (True, False):
            for part in (part for part in self._parts if part.is_open == is_open):
                entries = part.entries[: max(kept, 0)]
                kept -= len(part.entries)
                left_out += part.size - len(entries)
                yield self._list(part, entries)
            if is_open:
                yield self._diagram if kept > 0 else ""
                kept -= 1
                if url := self._report_url:
                    yield f"[Open the full report]({url})" if folds else f"Full report: {url}"
        if left_out:
            yield f"{count(left_out, 'further item')} left out; the HTML and JSON reports list them."
        yield self._line(summary.footer)

    def _list(self, part: _Part, entries: Sequence[_Entry]) -> str:
        if not entries:
            return ""
        missing = part.size - len(entries)
        body = "\n".join([*(entry.text for entry in entries), *([and_more(missing)] if missing else [])])
        if not part.title:
            return body
        if not self._flavour.folds:
            return f"{part.title}:\n\n{body}"
        return f"**{part.title}**\n\n{body}" if part.is_open else fold(part.title, body)

    def _part(self, section: Section, most_items: int | None, most_lines: int | None, is_open: bool = False) -> _Part:
        entries = [_Entry(item, most_lines, self._flavour.folds) for item in section.items[:most_items]]
        return _Part(section.title, entries, len(section.items), is_open)

    def _line(self, line: Line) -> str:
        return markdown_line(line, self._flavour.folds)
