"""A report as Markdown, or as a forge's comment, within a limit on its length."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from docdiff.model.report import Report
from docdiff.reports.markdown.blocks import and_more, fold, paragraphs
from docdiff.reports.markdown.mermaid import main_change, mermaid_diagram
from docdiff.reports.markdown.parts import Arrangement, Entry, Flavour, Part
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.graphs import graph_sections
from docdiff.reports.wording.names import is_web_address, names_in, safe_url
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import Line, Name, count

COMMENT_LENGTH = 10_000
READABLE_LENGTH = 60_000
"""No one reads a longer comment, even where a forge would take it."""

_ROWS_BESIDE_DIAGRAM = 8

PLAIN_FILE = Flavour(names_inputs=True)
FLAVOURS = dict.fromkeys(("github", "gitlab", "gitea"), Flavour(diagrams=True)) | {"gerrit": Flavour(folds=False)}


def render_markdown(
    report: Report, flavour: Flavour = PLAIN_FILE, limit: int | None = READABLE_LENGTH, report_url: str | None = None
) -> str:
    """Write a report in at most `limit` UTF-16 units, as the strictest forge counts. With None, nothing is left out."""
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


class _Document:
    """Entries stand in order of importance, and any number of the first make a whole document."""

    def __init__(self, report: Report, flavour: Flavour, report_url: str | None, full: bool) -> None:
        self._flavour = flavour
        self._report_url = safe_url(report_url) if report_url and is_web_address(report_url) else None
        names = names_in(report, before_merge=flavour.before_merge)
        self._summary = summary = summarize(report, names)
        arrangement = Arrangement(summary, flavour, full)
        self._diagram = mermaid_diagram(main_change(report, arrangement.in_view), names) if flavour.diagrams else ""
        if self._diagram and arrangement.rows > _ROWS_BESIDE_DIAGRAM:
            self._diagram = fold("Diagram of the main change", self._diagram)
        self._parts = arrangement.parts(graph_sections(report.graphs, names, full=full))
        self.entry_count = sum(len(part.entries) for part in self._parts) + 1

    def text(self, kept: int) -> str:
        return paragraphs(self._blocks(kept)) + "\n"

    def last_resorts(self) -> Iterator[str]:
        """Give the texts for a limit too small for a document. Half a verdict could mislead, so it is all or none."""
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
            for part in (part for part in self._parts if (part.display != "fold") == is_open):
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

    def _list(self, part: Part, entries: Sequence[Entry]) -> str:
        if not entries:
            return ""
        if part.display == "paragraph":
            return paragraphs(self._line(entry.item.line) for entry in entries)
        missing = part.size - len(entries)
        body = "\n".join([*(entry.text for entry in entries), *([and_more(missing)] if missing else [])])
        if not part.title:
            return body
        if not self._flavour.folds:
            return f"{part.title}:\n\n{body}"
        return f"**{part.title}**\n\n{body}" if part.display == "list" else fold(part.title, body)

    def _line(self, line: Line) -> str:
        return markdown_line(line, self._flavour.folds)
