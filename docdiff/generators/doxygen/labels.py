"""Reads the text in one of Doxygen's nodes: its label and, under UML_LOOK, its members."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import groupby

from docdiff.formats.marks import Marks, numbers
from docdiff.generators.doxygen.names import without_counters
from docdiff.model.patterns import regex

_MEMBER_START = regex(r"[-+#~*](?: |$)|and \d+ more")
_INDENT = "\xa0\xa0"


def is_uml_box(marks: Marks) -> bool:
    """Tell whether a node has compartments for members. Other shapes have at most one level line."""
    if marks.texts and marks.texts[0][0].startswith("{"):
        return True
    return len(marks.lines) + len(marks.polygons) > 2 and len(_rules(*marks.lines, *marks.polygons)) > 1


@lru_cache(maxsize=2**12)
def _rules(*shapes: str) -> tuple[float, ...]:
    """Return the heights of the level lines. They are cached, since each box is asked for them more than once."""
    heights = [{*shape.replace(",", " ").split()[1::2]} for shape in shapes]
    return tuple(sorted([y for ys in heights if len(ys) == 1 for y in numbers(*ys)]))


def read_label(marks: Marks) -> tuple[str, tuple[str, ...]]:
    """Return a node's label and members. Wrapping loses no space, so lines are joined with nothing between."""
    if not marks.lines and len(marks.polygons) < 2:
        label = "".join([text for text, _, _ in marks.texts]).replace("\xa0", " ")
        return _undrawn_record(marks) if label.startswith("{") and "|" in label else (without_counters(label), ())
    rules = _rules(*marks.lines, *marks.polygons)
    # The name comes first, also where a shape such as `note` has a line above it.
    label = ""
    members: tuple[str, ...] = ()
    for _, texts in groupby(marks.texts, lambda text: bisect_left(rules, float(text[2]))):
        lines = tuple([text for text, _, _ in texts])
        if label:
            members += _members(lines)
        else:
            label += "".join(lines).replace("\xa0", " ")
    return without_counters(label), members


def read_edge_label(marks: Marks) -> str:
    """Return the names of the members on an edge, or a template's arguments.

    Each name has a line unless it is wrapped. Up to Doxygen 1.13, a line that goes on is flush left among centred ones.
    From 1.14, what follows it is indented.
    """
    if not marks.texts:
        return ""
    margins = {float(x) for _, x, _ in marks.texts}
    left = min(margins) if len(margins) > 1 else None
    names: list[str] = []
    goes_on = False
    for text, x, _ in marks.texts:
        if names and (goes_on or text.startswith(_INDENT)):
            names[-1] += text.removeprefix(_INDENT)
        else:
            names.append(text)
        goes_on = float(x) == left
    names = [without_counters(name.replace("\xa0", " ").strip()) for name in names]
    # Their order differs between builds of the same source.
    return "".join(names) if names and names[0].startswith("<") else ", ".join(sorted(filter(None, names)))


def _undrawn_record(marks: Marks) -> tuple[str, tuple[str, ...]]:
    """Return the label and the members from the source of a UML box.

    Doxygen 1.9.5 has a UML box's source, `{name|members|methods}`, drawn as plain text.
    """
    source = "\n".join(text for text, _, _ in marks.texts).replace("\xa0", " ")
    name, *compartments = re.split(r"(?<!operator)(?<!operator\|)\|", source[1:].removesuffix("}"))
    return name.replace("\n", ""), tuple(member for lines in compartments for member in _members((*lines.split("\n"),)))


@lru_cache(maxsize=2**12)
def _members(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return the members of a compartment. They are cached, since a class is drawn in all its relatives' graphs."""
    members: list[str] = []
    for line in (line.replace("\xa0", " ") for line in lines if line.strip()):
        if not members or _MEMBER_START.match(line):
            members.append(f"{line} " if len(line) == 1 else line)
        else:
            members[-1] += line
    return tuple(without_counters(" ".join(member.split())) for member in members)
