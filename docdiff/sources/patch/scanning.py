"""Passes over one file's hunks, and checks that each holds the lines that its header promises.

This runs over the whole patch in one process, so lines are counted by the run and never one at a time.
"""

from typing import NamedTuple

from docdiff.model.patterns import regex
from docdiff.sources.patch.cursor import Cursor
from docdiff.sources.patch.refusals import Damage, cut_off

HUNK_HEADER = regex(rb"@@ -(\d{1,15})(?:,(\d{1,15}))? \+(\d{1,15})(?:,(\d{1,15}))? @@")
BLANK = (b"\n", b"\r\n")

_END_OF_RUN = regex(rb"\n[^ +-]")
_NOT_BLANK = regex(rb"\n(?!\r?\n)")
_NO_NEWLINE = b"\\ No newline at end of file"
_WORD_MARKS = regex(rb"\[-.{0,500}?-\]|\{\+.{0,500}?\+\}|\n~\r?\n")
_NEXT_SECTION = (b"diff ", b"@@ ", b"From ", b"commit ")
# A signature, a MIME boundary, the next file's header, a diffstat or white space.
_MAY_FOLLOW = regex(rb"-- ?\r?\n|--- |-{12}| \S.* \| +(?:\d|Bin)|\s*\Z")
_UNFINISHED_MARKUP = regex(rb"[ +-](?:<|<.*[^>\r])?")
_WORD_DIFF = "Make a usable patch with `git diff OLD NEW > docs.patch`, without --word-diff or --color-words."


class Scanned(NamedTuple):
    start: int
    stop: int
    inserted_lines: int
    from_nothing: bool
    to_nothing: bool


def scan_hunks(cursor: Cursor, path: str) -> Scanned:
    skip_blank_lines(cursor)
    start = stop = cursor.offset
    inserted = hunks = 0
    from_nothing = to_nothing = False
    while not hunks or cursor.at(b"@@"):
        header = HUNK_HEADER.match(cursor.block, cursor.index)
        if not header:
            raise _bad_hunk_header(cursor, path)
        old_count, new_count = int(header[2] or 1), int(header[4] or 1)
        from_nothing = not hunks and header[1] == b"0" and not old_count
        to_nothing = not hunks and header[3] == b"0" and not new_count
        inserted += _scan_hunk(cursor, path, old_count, new_count)
        hunks += 1
        stop = cursor.offset
        skip_blank_lines(cursor)
    if cursor.at((b"+", b"-", b" ") if cursor.offset == stop else (b"+", b"-")):
        _check_no_surplus(cursor, path)
    if cursor.unterminated and stop == cursor.size:
        _check_last_line(cursor, path)
    return Scanned(start, stop, inserted, from_nothing, to_nothing)


def skip_blank_lines(cursor: Cursor) -> None:
    if cursor.at(BLANK):
        cursor.take_until(_NOT_BLANK)


def _scan_hunk(cursor: Cursor, path: str, old_left: int, new_left: int) -> int:
    """Pass over one hunk, and return how many lines it inserts."""
    header_offset = cursor.offset
    cursor.take()
    inserted = deleted = 0
    while old_left or new_left:
        added, removed, kept = _take_run(cursor, old_left, new_left)
        if not (added or removed or kept):
            if cursor.at(BLANK) and old_left and new_left:  # Context whose one space an editor has trimmed.
                kept = 1
            elif not cursor.at(b"\\"):
                raise _bad_line(cursor, path, header_offset)
            cursor.take()
        old_left, new_left = old_left - removed - kept, new_left - added - kept
        inserted, deleted = inserted + added, deleted + removed
    if not (inserted or deleted):
        raise Damage(header_offset, f"a hunk of {path} has no added or removed line, as in a word diff", _WORD_DIFF)
    if cursor.at(b"\\"):
        cursor.take()
    return inserted


def _take_run(cursor: Cursor, old_left: int, new_left: int) -> tuple[int, int, int]:
    """Take as many added, removed and kept lines as follow and fit in the hunk."""
    block, start, stop = cursor.block, cursor.index - 1, cursor.index_of(_END_OF_RUN)
    added, removed = block.count(b"\n+", start, stop), block.count(b"\n-", start, stop)
    kept = block.count(b"\n", start + 1, stop) - added - removed
    # What follows a hunk may look like its lines: a mail's `-- `, or the next file's `---` and `+++`.
    while removed + kept > old_left or added + kept > new_left:
        stop = block.rfind(b"\n", start, stop - 1) + 1
        marker = block[stop : stop + 1]
        added, removed, kept = added - (marker == b"+"), removed - (marker == b"-"), kept - (marker == b" ")
    cursor.move_to(stop)
    return added, removed, kept


def _bad_hunk_header(cursor: Cursor, path: str) -> Damage:
    if cursor.at(b"@@") and cursor.offset + len(cursor.peek()) <= cursor.size:
        return Damage(cursor.offset, f"a hunk header of {path} is malformed")
    return cut_off(cursor.offset, f"where a hunk of {path} should start")


def _bad_line(cursor: Cursor, path: str, header_offset: int) -> Damage:
    if cursor.at_end or cursor.at(_NEXT_SECTION):
        return cut_off(cursor.offset, f"inside a hunk of {path}")
    if _WORD_MARKS.search(cursor.ahead(2**14)) or _WORD_MARKS.search(cursor.bytes_at(header_offset, 2**14)):
        return Damage(cursor.offset, "this is a word diff, which does not keep the lines of either side", _WORD_DIFF)
    if cursor.at((b"+", b"-", b" ", *BLANK)):
        return Damage(cursor.offset, f"a hunk of {path} does not have the lines that its header counts")
    cause = f"a line in a hunk of {path} starts with none of ' ', '+' and '-': it was wrapped, or this is a word diff"
    return Damage(cursor.offset, cause, _WORD_DIFF)


def _check_no_surplus(cursor: Cursor, path: str) -> None:
    if not _MAY_FOLLOW.match(cursor.peek()[:5000]):
        raise Damage(cursor.offset, f"a hunk of {path} has more lines than its header counts")


def _check_last_line(cursor: Cursor, path: str) -> None:
    """Refuse a patch whose last line is plainly unfinished. Many lose only their final line feed, which is harmless."""
    line = cursor.bytes_at(max(0, cursor.size - 2**16), 2**16).rpartition(b"\n")[2]
    in_marker = line != _NO_NEWLINE and _NO_NEWLINE.startswith(line)
    if in_marker or (path.endswith((".svg", ".map")) and _UNFINISHED_MARKUP.fullmatch(line)):
        raise cut_off(cursor.size, f"inside a hunk of {path}")
