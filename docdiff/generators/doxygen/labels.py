"""The text in one of Doxygen's nodes: its label and, under UML_LOOK, its members."""

import re
from bisect import bisect_left
from itertools import groupby

from docdiff.formats.marks import Marks, numbers

_MEMBER_START = re.compile(r"[-+#~*](?: |$)|and \d+ more")


def is_uml_box(marks: Marks) -> bool:
    return bool(marks.lines) or len(marks.polygons) > 1 or any(text.startswith("{") for text, _, _ in marks.texts[:1])


def read_label(marks: Marks) -> tuple[str, tuple[str, ...]]:
    """Wrapping loses no space, so lines join with nothing."""
    if not marks.lines and len(marks.polygons) < 2:
        label = "".join([text for text, _, _ in marks.texts]).replace("\xa0", " ")
        return _undrawn_record(marks) if label.startswith("{") and "|" in label else (label, ())
    rules = sorted(ys[0] for shape in marks.lines + marks.polygons if len(set(ys := numbers(shape)[1::2])) == 1)
    label, members = "", []
    for rules_above, texts in groupby(marks.texts, lambda text: bisect_left(rules, float(text[2]))):
        lines = [text.replace("\xa0", " ") for text, _, _ in texts]
        if rules_above:
            members += _members(lines)
        else:
            label += "".join(lines)
    return label, tuple(members)


def _undrawn_record(marks: Marks) -> tuple[str, tuple[str, ...]]:
    """Doxygen 1.9.5 has a UML box's source, `{name|members|methods}`, drawn as plain text."""
    source = "\n".join(text for text, _, _ in marks.texts).replace("\xa0", " ")
    name, *compartments = re.split(r"(?<!operator)(?<!operator\|)\|", source[1:].removesuffix("}"))
    return name.replace("\n", ""), tuple(member for lines in compartments for member in _members(lines.split("\n")))


def _members(lines: list[str]) -> list[str]:
    members: list[str] = []
    for line in filter(str.strip, lines):
        if not members or _MEMBER_START.match(line):
            members.append(f"{line} " if len(line) == 1 else line)
        else:
            members[-1] += line
    return [" ".join(member.split()) for member in members]
