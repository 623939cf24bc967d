"""Writes a report for a terminal."""

from collections.abc import Iterator, Sequence

import click

from docdiff.model.report import Report
from docdiff.reports.logs import without_commands
from docdiff.reports.wording.edits import unfolded
from docdiff.reports.wording.graphs import explained_section, graph_sections, unexplained_graphs
from docdiff.reports.wording.names import names_in
from docdiff.reports.wording.summary import summarize
from docdiff.reports.wording.view import BREAKING_TITLE, Item, Line, Name, Sign, Words, marked, plain_text

_MARKS: dict[Sign, tuple[str, str | None]] = {
    "added": ("+", "green"),
    "removed": ("-", "red"),
    "changed": ("~", "blue"),
    "warning": ("!", "yellow"),
    "note": ("·", None),
}
_MOST_FINDINGS, _MOST_ITEMS, _MOST_LINES, _MOST_BREAKING_LINES = 30, 8, 4, 12


def render_text(report: Report, *, colour: bool = False, full: bool = False) -> str:
    return without_commands("\n".join(Terminal(colour, full).lines(report))) + "\n"


class Terminal:
    def __init__(self, colour: bool, full: bool) -> None:
        self._colour = colour
        self._full = full

    def lines(self, report: Report) -> Iterator[str]:
        names = names_in(report)
        summary = summarize(report, names)
        yield self.styled(plain_text(summary.headline), bold=True)
        for line in (summary.compared, *summary.commit):
            yield self.styled(plain_text(line), dim=True)
        for title, items, most_lines in (
            (None, summary.alerts, 0),
            (BREAKING_TITLE, summary.breaking, _MOST_BREAKING_LINES),
            ("Other changes" if summary.breaking else None, summary.findings, 0),
            ("Text", summary.texts, _MOST_LINES),
            (None, summary.warnings + summary.notes, 0),
        ):
            if items:
                yield from ("", self.styled(title, bold=True)) if title else ("",)
                yield from self.items(items, _MOST_FINDINGS, most_lines)
        graphs = report.graphs if self._full else unexplained_graphs(report)
        explained = explained_section(len(report.graphs) - len(graphs))
        for section in (*summary.folded, *graph_sections(graphs, names, full=self._full), explained, summary.files):
            if section.items:
                yield ""
                yield self.styled(section.title, bold=True)
                if section.only_in_full and not self._full:
                    yield self.styled("--full lists them", dim=True)
                else:
                    yield from self.items(section.items, _MOST_ITEMS, _MOST_LINES)
        yield ""
        yield self.styled(plain_text(summary.footer), dim=True)

    def items(self, items: Sequence[Item], most: int, most_lines: int) -> Iterator[str]:
        for item in items if self._full else items[:most]:
            mark, colour = _MARKS[item.sign]
            yield f"{self.styled(mark, colour, bold=True)} {self._line(item.line)}"
            shown = [*item.more, *item.only_in_full] if self._full else item.more[:most_lines]
            yield from (f"    {self._line(line)}" for line in shown)
            if shown and len(shown) < len(item.more):
                yield self.styled(f"    … {len(item.more) - len(shown):,} more", dim=True)
        if len(items) > most and not self._full:
            yield self.styled(f"… {len(items) - most:,} more; --full lists everything", dim=True)

    def _line(self, line: Line) -> str:
        lines = [each.with_marker for each in unfolded(line)] if self._full else [line]
        return "\n      ".join(map(self._spans, lines))

    def _spans(self, line: Line) -> str:
        return "".join(span if isinstance(span, str) else self._name(span) for span in line)

    def _name(self, name: Name) -> str:
        if not isinstance(name, Words):
            return self.styled(name.text, "cyan")
        return self.styled(marked(name, name.text), _MARKS[name.mark][1]) if name.mark else name.text

    def styled(self, text: str, colour: str | None = None, bold: bool | None = None, dim: bool | None = None) -> str:
        return click.style(text, colour, bold=bold, dim=dim) if self._colour else text
