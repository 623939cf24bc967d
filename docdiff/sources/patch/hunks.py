"""Parses hunks into lines, joins those of successive commits, and applies them to a file.

Lines are text without their line feeds. Bytes that are not UTF-8 survive as surrogates, and the last line of a file
that has no final line feed ends with `UNTERMINATED`.
"""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from docdiff.model.errors import InputError
from docdiff.model.limits import MAX_HUNK_LINES
from docdiff.model.patterns import regex
from docdiff.sources.patch.scanning import HUNK_HEADER
from docdiff.sources.patch.section import Body

UNTERMINATED = "\ud800"
"""Marks a last line that has no line feed. No decoded text holds this character."""

_NO_NEWLINE_MARKER = regex(r"\n\\.*")


class Misfit(Exception):
    """Hunks disagree with each other, or with the file that they are applied to, or are too long to be tried."""


class Stretch(NamedTuple):
    """Holds the lines of a hunk, or of several that touch. Its starts count from 0."""

    old_start: int
    new_start: int
    old: list[str]
    new: list[str]


def to_lines(content: bytes) -> list[str]:
    *lines, rest = content.decode(errors="surrogateescape").split("\n")
    return [*lines, rest + UNTERMINATED] if rest else lines


def to_bytes(lines: Sequence[str]) -> bytes:
    text = "\n".join([*lines, ""]).removesuffix(UNTERMINATED + "\n")
    return text.replace(UNTERMINATED, "").encode(errors="surrogateescape")


def _read(body: Body) -> str:
    try:
        with Path(body.file).open("rb") as file:
            file.seek(body.start)
            raw = file.read(body.size)
    except OSError as error:
        raise InputError(f"The patch can no longer be read: {error}") from None
    if len(raw) != body.size or not raw.startswith(b"@@"):
        raise InputError(f"{body.file} changed while it was being read.")
    if not raw.endswith(b"\n"):
        raw += b"\n"
    text = (raw.replace(b"\r\n", b"\n") if body.crlf else raw).decode(errors="surrogateescape")
    return _NO_NEWLINE_MARKER.sub(UNTERMINATED, text) if "\n\\" in text else text


def whole_file(body: Body) -> bytes:
    """Return the content of an added or deleted file, whose one hunk has the same marker on every line."""
    text = _read(body)
    text = text[text.index("\n") :]
    return to_bytes([text.replace(text[:2], "\n")[1:-1]])


def parse(body: Body) -> list[Stretch]:
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    text = _read(body)
    if text.count("\n") > MAX_HUNK_LINES:
        raise Misfit(f"its hunks are over the limit of {MAX_HUNK_LINES:,} lines")
    try:
        # Given the real header, unidiff misreads quoted names. An object for each line would double its time.
        (file,) = PatchSet(io.StringIO(f"--- a\n+++ b\n{text}", newline="\n"), metadata_only=True)
        shown = list(zip(file, _lines_by_hunk(text), strict=True))
    except (UnidiffParseError, ValueError):
        raise Misfit("its hunks cannot be parsed") from None
    stretches = []
    for hunk, (_, *lines) in shown:
        old, new = _without("+", lines)[: hunk.source_length], _without("-", lines)[: hunk.target_length]
        # An empty range is numbered by the line before it.
        stretches.append(Stretch(hunk.source_start - bool(old), hunk.target_start - bool(new), old, new))
    _check_gaps(stretches)
    return stretches


def _lines_by_hunk(text: str) -> list[list[str]]:
    """Return for each hunk its header after the first `@@`, its lines, and any blank lines that follow it."""
    return [hunk.split("\n") for hunk in text[2:].split("\n@@")]


def _without(marker: str, lines: list[str]) -> list[str]:
    return [line[1:] for line in lines if line[:1] != marker]


def _check_gaps(stretches: Sequence[Stretch]) -> None:
    """Raise Misfit unless both sides have equally many lines between the hunks, as those count as unchanged."""
    old_end = new_end = 0
    for old_start, new_start, old, new in stretches:
        if old_start < old_end or old_start - old_end != new_start - new_end:
            raise Misfit("the line numbers of its hunks do not add up, so the patch leaves out some of its changes")
        old_end, new_end = old_start + len(old), new_start + len(new)


def fits(body: Body, lines: Sequence[str], backward: bool) -> bool:
    """Tell whether the hunks fit a file's lines. This is much quicker than parsing and applying them."""
    other_side, group = ("-", 3) if backward else ("+", 1)
    for first, *rest in _lines_by_hunk(_read(body)):
        header = HUNK_HEADER.match(b"@@" + first.encode(errors="replace"))
        if not header:
            return False
        start, count = int(header[group]) - 1, int(header[group + 1] or 1)
        shown = _without(other_side, rest)[:count]
        if start >= len(lines) or not _same(shown, lines[start : start + count]):
            return False
    return True


def _same(some: Sequence[str], others: Sequence[str]) -> bool:
    """Tell whether lines are equal but for white space at their ends, which saving a patch can change."""
    return some == others or [line.rstrip() for line in some] == [line.rstrip() for line in others]


def reverse(stretches: Sequence[Stretch]) -> list[Stretch]:
    return [Stretch(new_start, old_start, new, old) for old_start, new_start, old, new in stretches]


def apply(stretches: Sequence[Stretch], lines: list[str], first_line: int = 0) -> list[str]:
    """Apply hunks to lines that start at a given line of the file."""
    result: list[str] = []
    done = 0
    for old_start, _, old, new in stretches:
        start = old_start - first_line
        if start > len(lines) or not _same(old, lines[start : start + len(old)]):
            raise Misfit("its hunks do not fit the lines that they should change")
        result += lines[done:start]
        result += new
        done = start + len(old)
    return result + lines[done:]


def compose(first: Sequence[Stretch], second: Sequence[Stretch]) -> list[Stretch]:
    """Return the hunks of two successive edits as those of one edit.

    Both are laid over the version between the edits. Where they touch they show one run of its lines, from which
    the first edit is undone and the second done.
    """
    composed = []
    undo_shift = redo_shift = 0
    for start, middle, undo, redo in _runs(reverse(first), second):
        old, new = apply(undo, middle, start), apply(redo, middle, start)
        composed.append(Stretch(start + undo_shift, start + redo_shift, old, new))
        undo_shift += len(old) - len(middle)
        redo_shift += len(new) - len(middle)
    return composed


class _Run(NamedTuple):
    start: int
    lines: list[str]
    undo: list[Stretch]
    redo: list[Stretch]


def _runs(undo: Sequence[Stretch], redo: Sequence[Stretch]) -> Iterator[_Run]:
    run = None
    marked = [(stretch, True) for stretch in undo] + [(stretch, False) for stretch in redo]
    for stretch, is_undo in sorted(marked, key=lambda pair: pair[0].old_start):
        if run is None or stretch.old_start > run.start + len(run.lines):
            if run:
                yield run
            run = _Run(stretch.old_start, [], [], [])
        run.lines.extend(stretch.old[run.start + len(run.lines) - stretch.old_start :])
        (run.undo if is_undo else run.redo).append(stretch)
    if run:
        yield run
