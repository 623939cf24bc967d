"""Descriptions and changes of words, as quotations."""

from collections.abc import Hashable, Sequence

from docdiff.model.text_edit import TextEdit
from docdiff.reports.wording.view import Line, Words, joined


def quoted(text: str) -> Line:
    return "“", Words(text), "”"


def described(brief: str | None) -> Line:
    """To follow a name."""
    return (": ", *quoted(brief)) if brief else ()


def ending(brief: str | None) -> Line:
    """Ends a sentence about something new, with its description if it has one."""
    return described(brief) or (".",)


def edit_line(edit: TextEdit) -> Line:
    parts = Words(edit.lead), Words(edit.removed, mark="removed"), Words(edit.added, mark="added"), Words(edit.trail)
    return "“", *joined(((part,) for part in parts if part.raw), " "), "”"


def edit_lines(edits: Sequence[TextEdit]) -> list[Line]:
    """Each edit, after the heading of its section where that is another than the last one's."""
    lines = []
    for index, edit in enumerate(edits):
        is_next_section = edit.heading and (index == 0 or edit.heading != edits[index - 1].heading)
        under: Line = ("under ", *quoted(edit.heading or ""), ": ") if is_next_section else ()
        lines.append((*under, *edit_line(edit)))
    return lines


def same_edits(edits: Sequence[TextEdit]) -> Hashable:
    """Equal for texts in which the same words were replaced, whatever stands around them."""
    return tuple((edit.removed, edit.added) for edit in edits)
