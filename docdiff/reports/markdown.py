"""A report as Markdown, or as a forge's comment, within a limit on its length."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from docdiff.model.report import Report
from docdiff.reports.graph_items import graph_sections
from docdiff.reports.markdown_text import markdown_line
from docdiff.reports.mermaid import mermaid_diagram
from docdiff.reports.names import Names, is_web_address, safe_url
from docdiff.reports.summary import summarize
from docdiff.reports.view import Item, Line, Section, count

READABLE_LENGTH = 60_000
"""No one reads a longer comment, even where a forge would take it."""

_OPEN_FINDINGS = 10
_MOST_LINES = 8
_MOST_LISTED = 100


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
    most = min(page.entry_count, limit // 8)
    if _length(text := page.text(most)) <= limit:
        return text
    kept = bisect_right(range(most), limit, key=lambda kept: _length(page.text(kept))) - 1
    return page.text(kept) if kept >= 0 else page.bare_verdict(limit)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@dataclass
class _Entry:
    item: Item
    most_lines: int | None
    links: bool

    @cached_property
    def text(self) -> str:
        item = self.item
        shown = item.more[: self.most_lines]
        lines = [f"- {'⚠ ' * (item.sign == 'warning')}{markdown_line(item.line, self.links)}"]
        lines += [f"  - {markdown_line(line, self.links)}" for line in shown]
        if shown and len(shown) < len(item.more):
            lines.append(f"  - … and {len(item.more) - len(shown):,} more")
        return "\n".join(lines)


class _Page:
    """Entries stand in order of importance, and any number of the first make a whole document."""

    def __init__(self, report: Report, flavour: Flavour, report_url: str | None, full: bool) -> None:
        self._flavour = flavour
        self._report_url = report_url if is_web_address(report_url) else None
        names = Names(report)
        self._summary = summary = summarize(report, names)
        shown, hidden = summary.findings[:_OPEN_FINDINGS], summary.findings[_OPEN_FINDINGS:]
        open_items = [*summary.alerts, *shown, *summary.warnings, *summary.notes]
        self._open = self._entries(open_items, 0)
        main = next((f.neighbourhood for item in shown for f in item.findings if f.neighbourhood), ())
        self._diagram = mermaid_diagram(main, names) if flavour.diagrams else ""

        listing, detail = (None, None) if full else (_MOST_LISTED, _MOST_LINES)
        sections = [
            (Section(count(len(hidden), "more finding"), hidden), listing),
            (Section("The lists above in full", [item for item in open_items if item.more]), listing),
            *((section, listing) for section in summary.folded),
            (summary.files, listing),
            *((section, detail) for section in graph_sections(report.graphs, names)),
        ]
        self._sections = [(s.title, self._entries(s.items, most)) for s, most in sections if s.items]
        self.entry_count = len(self._open) + 1 + sum(len(entries) for _, entries in self._sections)

    def text(self, kept: int) -> str:
        return "\n\n".join(filter(None, self._blocks(kept))) + "\n"

    def bare_verdict(self, limit: int) -> str:
        """For a limit too small for anything else."""
        verdict = self._summary.headline[-1]
        return f"Docs: {verdict} The rest did not fit."[:limit]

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
        if self._report_url:
            url = safe_url(self._report_url)
            yield f"[Open the full report]({url})" if folds else f"Full report: {url}"
        for title, entries in self._sections:
            shown = entries[: max(kept, 0)]
            kept -= len(entries)
            left_out += len(entries) - len(shown)
            if shown:
                body = "\n".join(entry.text for entry in shown)
                yield f"<details><summary>{title}</summary>\n\n{body}\n\n</details>" if folds else f"{title}:\n\n{body}"
        if left_out:
            yield f"{count(left_out, 'further item')} left out to fit; the HTML and JSON reports hold everything."
        yield self._line(summary.footer)

    def _entries(self, items: Sequence[Item], most_lines: int | None) -> list[_Entry]:
        return [_Entry(item, most_lines, self._flavour.folds) for item in items]

    def _line(self, line: Line) -> str:
        return markdown_line(line, self._flavour.folds)
