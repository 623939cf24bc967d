"""Quotes descriptions and changes of words."""

from collections.abc import Hashable, Sequence
from itertools import pairwise

from msgspec import Struct

from docdiff.model.patterns import regex
from docdiff.model.prose import CELL_BOUND, ProseLine, lines_of
from docdiff.model.text_edit import TextEdit
from docdiff.reports.wording.declarations import shared_length
from docdiff.reports.wording.view import CELL_SIGN, Break, Line, Span, WholeWords, Words, break_before

_SHARED_START = 60
_CUT_AT_ABBREVIATION = regex(r",? \(?(?:e\.g|i\.e)\.$")


class QuotedLine(Struct):
    """One line of a quotation that is shown in full."""

    start: ProseLine
    """The first piece of prose in it, which says what kind of line it is."""
    spans: list[Span]

    @property
    def with_marker(self) -> Line:
        return (self.start.marker.replace("\xa0", " "), *self.spans) if self.spans else ()


def quoted(text: str) -> Line:
    return "“", Words(text), "”"


def described(brief: str | None) -> Line:
    """Quote a description after a name. A generator may have taken the stop of an abbreviation for its end."""
    return (": ", *quoted(_CUT_AT_ABBREVIATION.sub(".", brief))) if brief else ()


def ending(brief: str | None) -> Line:
    """End a sentence about something new, with its description if it has one."""
    return described(brief) or (".",)


def edit_line(edit: TextEdit) -> Line:
    return "“", *edit_spans(edit), "”"


def edit_spans(edit: TextEdit) -> Line:
    # Some languages have no spaces, and then the difference may lie deep inside one long word.
    skipped = max(shared_length(edit.removed, edit.added) - _SHARED_START, 0)
    lead, trail = Words(edit.lead.rstrip("\n\t")), Words(edit.trail.lstrip("\n\t"))
    removed = Words(edit.removed, mark="removed", skipped=skipped)
    added = Words(edit.added, mark="added", skipped=skipped)
    parts = [part for part in (lead, removed, added, trail) if part.raw]
    spans: list[Span] = [*parts[:1]]
    for previous, part in pairwise(parts):
        first = lines_of(part.raw)[0]
        bound = edit.lead[-1] if previous is lead else edit.trail[0] if part is trail else ""
        if bound == "\n":
            spans.append(break_before(first, previous.raw))
        elif bound == CELL_BOUND:
            spans.append(CELL_SIGN)
        elif not bound and (first.marker or lines_of(removed.raw)[0].marker or "\n" in removed.raw):
            spans.append(Break(" "))  # What came starts a line of its own below what went.
        else:
            spans.append(" ")
        spans.append(part)
    return tuple(spans)


def unfolded(line: Line) -> list[QuotedLine]:
    """Return a line with its quotations uncut, each paragraph, item, row and line of code on a line of its own."""
    blank = ProseLine("", "")
    lines = [QuotedLine(blank, [])]
    for span in line:
        if isinstance(span, Break):
            lines.append(QuotedLine(blank, []))
        elif isinstance(span, Words):
            for place, each in enumerate(lines_of(span.raw)):
                if place or (each.marker and lines[-1].spans):
                    lines.append(QuotedLine(each, []))
                elif each.marker:
                    lines[-1].start = each
                if each.text:
                    lines[-1].spans.append(WholeWords(each.text, mark=span.mark, is_code=each.kind == "code"))
        elif lines[-1].spans or span != " ":
            lines[-1].spans.append(span)
    return lines


def edit_lines(edits: Sequence[TextEdit]) -> list[Line]:
    """Quote each edit. The first under each heading of the page names that heading."""
    lines = []
    for index, edit in enumerate(edits):
        is_next_section = edit.heading and (index == 0 or edit.heading != edits[index - 1].heading)
        under: Line = ("under ", *quoted(edit.heading or ""), ": ") if is_next_section else ()
        lines.append((*under, *edit_line(edit)))
    return lines


def same_edits(edits: Sequence[TextEdit]) -> Hashable:
    """Return a key that is equal for texts in which the same words were replaced."""
    return tuple((edit.removed, edit.added) for edit in edits)
