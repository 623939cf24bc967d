"""Divides a patch into commits and files in one pass, and refuses it if any part is damaged."""

import re
from pathlib import Path

from msgspec import Struct, field

from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.sources.patch.cursor import BLOCK_BYTES, Cursor
from docdiff.sources.patch.git_sections import DELETED_UNSEEN, GIT_HEADER, read_git_section
from docdiff.sources.patch.messages import Style, read_commit
from docdiff.sources.patch.ordering import oldest_first, separate_repeats
from docdiff.sources.patch.paths import strip_prefixes
from docdiff.sources.patch.plain_sections import read_plain_section, read_remark
from docdiff.sources.patch.refusals import REMAKE_FOLDERS, REMAKE_MERGE, Damage, cut_off, not_a_patch
from docdiff.sources.patch.section import CommitPatch, Section

_LOOKAHEAD_BYTES = 2**17

# A line that may be more than prose.
_LANDMARK = regex(
    rb"\n(?:diff |--|\+\+\+ |@@|From |commit | \d+ files? changed|[0-9a-f]{7,64} |\*{15}|\d+(?:,\d+)?[acd]\d"
    rb"|Only in |Binary files |Files? |Symbolic links |Submodule |Common subdirectories: )"
)
_MAIL = regex(rb"From \S+ +\w{3} \w{3} [ \d]\d \d\d:\d\d:\d\d ")
_NEXT_MAIL = regex(rb"\n" + _MAIL.pattern)
_SAVED_MAIL = regex(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?Subject: ")
_COVER_LETTER = regex(rb"(?m)^Subject: \[[^\]\n]*\b0+/\d+\]")
_ENCODED_MAIL = regex(rb"(?mi)^Content-Transfer-Encoding: *(quoted-printable|base64)")
_END_OF_MESSAGE = regex(rb"\n---\r?\n(?:\r?\n|Notes.*\n|    .*\n)* \S.* \| +(?:\d+ ?[+-]*|Bin.*)\r?\n")
_SIGNATURE = regex(rb"-- ?\r?\n")
_LOG = regex(rb"commit [0-9a-f]{7,64}(?: \(.*\)|\t.*)? *\r?\n")
_ONELINE = regex(rb"[0-9a-f]{7,64} ")
_DIFFSTAT = regex(rb" (\d{1,15}) files? changed(?:, (\d{1,15}) insertions?\(\+\))?")
_OTHER_FORMAT = regex(rb"\*{15}\r?\n\*\*\* \d|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\r?\n[<>] ")
_OPENINGS = (GIT_HEADER, b"diff -", b"--- ", b"From ", b"commit ")


class _Entry(Struct):
    """Holds a commit's text and sections as they stand in the patch."""

    style: Style
    offset: int
    message: bytes = b""
    sections: list[Section] = field(default_factory=list)
    promised: tuple[int, int] | None = None
    """Gives the numbers of files and inserted lines that the commit's diffstat counts."""
    is_signed: bool = False
    aside: bytes = b""
    """Holds the text since the last section."""


def split(file: Path, name: str) -> list[CommitPatch]:
    """Return the commits of a patch, oldest first."""
    with file.open("rb") as stream:
        cursor = Cursor(stream)
        try:
            entries = _Splitter(cursor, str(file)).read_entries()
            if not any(entry.sections for entry in entries):
                raise not_a_patch(name, cursor.bytes_at(0, BLOCK_BYTES))
            _check_entries(entries, cursor)
            for entry in entries:
                strip_prefixes(entry.sections)
        except Damage as damage:
            line = cursor.line_number(damage.offset)
            raise InputError(f"{name}, line {line}: {damage.cause}. {damage.cure}") from None
    patches = [
        patch
        for entry in entries
        if entry.sections or entry.style != "bare"
        for patch in separate_repeats(read_commit(entry.style, entry.message), entry.sections)
    ]
    return oldest_first(patches, is_log=any(entry.style in ("log", "oneline") for entry in entries))


class _Splitter:
    def __init__(self, cursor: Cursor, file: str) -> None:
        self._cursor, self._file = cursor, file
        self._entries = [_Entry("bare", 0)]
        self._is_oneline = bool(_ONELINE.match(cursor.peek()))
        self._has_diff_command = False
        self._prose: list[tuple[int, bytes]] = []
        """Holds the text outside sections and commit messages, with the offset at which each piece ends."""
        self._prose_bytes = 0

    @property
    def _entry(self) -> _Entry:
        return self._entries[-1]

    def read_entries(self) -> list[_Entry]:
        cursor = self._cursor
        if _SAVED_MAIL.match(cursor.ahead(_LOOKAHEAD_BYTES)):
            self._start_mail()
        while not cursor.at_end:
            if cursor.at(GIT_HEADER):
                self._make_room(is_git=True)
                self._entry.sections.append(read_git_section(cursor, self._file))
            elif text := cursor.take_until(_LANDMARK):
                self._note(text)
            else:
                self._read_landmark(cursor.peek())
        if self._has_diff_command:
            self._refuse_unknown_remarks()
        return self._entries

    def _refuse_unknown_remarks(self) -> None:
        """Refuse prose that names a compared folder, since `diff -r` writes "Only in" in the user's language."""
        sections = (section for entry in self._entries for section in entry.sections)
        folders = {prefix.rstrip("/") for section in sections for prefix in section.prefixes or ()} - {""}
        names = b"|".join(re.escape(folder.encode()) for folder in folders)
        for end, text in self._prose if folders else ():
            if remark := re.search(rb"""(?:^|[\s'"])(?:%b)(?: ?:|/)""" % names, text):
                cause = "this line may name a change, and is not understood"
                raise Damage(end - len(text) + remark.end(), cause, REMAKE_FOLDERS)

    def _read_landmark(self, line: bytes) -> None:
        cursor, entry = self._cursor, self._entry
        in_message = entry.style != "bare" and not entry.sections and not entry.is_signed
        if _MAIL.match(line):
            self._start_mail()
        elif _LOG.match(line) and not (in_message and entry.style == "mail"):
            self._entries.append(_Entry("log", cursor.offset, cursor.take()))
        elif self._is_oneline and _ONELINE.match(line):
            self._entries.append(_Entry("oneline", cursor.offset, cursor.take()))
        elif line.startswith(b"--- ") and self._next_line(line).startswith(b"+++ "):
            self._make_room(is_git=False)
            self._entry.sections.append(read_plain_section(cursor, self._file))
        elif line.startswith(b"diff -") and self._next_line(line).startswith(b"--- "):
            self._refuse_combined(line)
            self._make_room(is_git=False)
            self._has_diff_command = True
            cursor.take()
        elif (not in_message or line.startswith(b"Submodule ")) and (remark := read_remark(line, cursor.offset)):
            self._make_room(is_git=False)
            self._entry.sections.append(remark)
            cursor.take()
        else:
            self._read_prose(line)

    def _read_prose(self, line: bytes) -> None:
        cursor = self._cursor
        self._refuse_combined(line)
        if line.startswith(b"@@ -") or (line.startswith(b"+++ ") and self._entry.sections):
            raise Damage(cursor.offset, "this part of a diff has no file header before it")
        if self._entry.sections and _OTHER_FORMAT.match(cursor.ahead(200)):
            raise Damage(cursor.offset, "this part is not a unified diff", REMAKE_FOLDERS)
        if diffstat := _DIFFSTAT.match(line):
            if self._entry.sections:
                self._entries.append(_Entry("bare", cursor.offset, self._entry.aside))
            self._entry.promised = int(diffstat[1]), int(diffstat[2] or 0)
        elif self._entry.style == "mail" and _SIGNATURE.match(line):
            # At the very end, these dashes may be what is left of a `---` line.
            self._entry.is_signed = bool(self._next_line(line) and (self._entry.sections or not self._entry.promised))
        self._note(cursor.take())

    def _refuse_combined(self, line: bytes) -> None:
        if line.startswith((b"diff --cc ", b"diff --combined ", b"@@@ -")):
            cause = "this is the combined diff of a merge, which leaves out what either parent already had"
            raise Damage(self._cursor.offset, cause, REMAKE_MERGE)

    def _next_line(self, line: bytes) -> bytes:
        return self._cursor.ahead(len(line) + 4)[len(line) :]

    def _note(self, text: bytes) -> None:
        entry = self._entry
        if entry.style == "bare" and self._prose_bytes < BLOCK_BYTES:
            self._prose.append((self._cursor.offset, text))
            self._prose_bytes += len(text)
        if entry.sections:
            entry.aside += text if len(entry.aside) < _LOOKAHEAD_BYTES else b""
        elif len(entry.message) < _LOOKAHEAD_BYTES:
            entry.message += text

    def _start_mail(self) -> None:
        cursor = self._cursor
        text = _NEXT_MAIL.split(cursor.ahead(_LOOKAHEAD_BYTES), maxsplit=1)[0]
        headers = re.split(rb"\n\r?\n", text, maxsplit=1)[0]
        if encoded := _ENCODED_MAIL.search(headers):
            cause = f"this mail is encoded as {encoded[1].decode()}"
            raise Damage(cursor.offset, cause, "Decode it with `git mailinfo message docs.patch < MAIL`.")
        entry = _Entry("mail", cursor.offset, cursor.take())
        if _COVER_LETTER.search(headers):
            cursor.take_until(_NEXT_MAIL)
            return
        self._entries.append(entry)
        # All that precedes the diffstat is the message, however much it looks like a diff.
        length = max((end.start() + 1 for end in _END_OF_MESSAGE.finditer(text)), default=0)
        while cursor.offset < entry.offset + length:
            self._note(cursor.take())

    def _make_room(self, is_git: bool) -> None:
        """Decide what the text between the last section and the coming one means."""
        entry, offset = self._entry, self._cursor.offset
        aside, entry.aside = entry.aside, b""
        last_body = entry.sections[-1].body if entry.sections else None
        is_apart = bool(aside) or (is_git and last_body is not None and last_body.stop < offset)
        if entry.is_signed and entry.sections:
            self._entries.append(_Entry("bare", offset))
        elif is_apart and entry.style == "mail" and not entry.promised:
            cause = "without a diffstat, this mail's diff cannot be told from one that its message quotes"
            raise Damage(offset, cause, "Make a usable patch with `git format-patch --stat`.")
        elif is_git and aside.strip() and entry.style == "bare" and not entry.sections[-1].is_special:
            self._entries.append(_Entry("bare", offset, aside))


def _check_entries(entries: list[_Entry], cursor: Cursor) -> None:
    """Refuse what is missing between sections, where the patch gives a sign of it."""
    _check_ending(entries, cursor)
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        if entry.style == "log" and b"\nMerge: " in entry.message:
            is_repeated = following is not None and following.message.split()[:2] == entry.message.split()[:2]
            if is_repeated or not entry.sections:
                cause = "this merge is shown against several parents or none, so its change is not known"
                raise Damage(entry.offset, cause, REMAKE_MERGE)
        if entry.promised and not entry.is_signed:
            files, lines = entry.promised
            found_files, found_lines = len(entry.sections), sum(section.inserted_lines for section in entry.sections)
            if found_files < files or found_lines < lines:
                counts = f"{found_files} of the {files} files and {found_lines} of the {lines} added lines"
                raise cut_off(
                    following.offset if following else cursor.size, f"after {counts} that its diffstat counts"
                )


def _check_ending(entries: list[_Entry], cursor: Cursor) -> None:
    last = entries[-1]
    if not last.sections:
        is_whole = last.is_signed if last.style == "mail" else last.style != "log" or b"\n    " in last.message
        if not is_whole or (cursor.unterminated and not last.is_signed):
            raise cut_off(cursor.size, "inside a commit's header or message")
        return
    line = last.aside.rstrip(b"\r\n").rpartition(b"\n")[2]
    is_opening = any(opening.startswith(line) or line.startswith(opening) for opening in _OPENINGS)
    if line and is_opening:
        raise cut_off(cursor.size, "inside a header")
    # A deletion without lines is complete only in a patch that shows the lines of no deletion.
    if last.sections[-1].withheld == DELETED_UNSEEN and any(
        section.body and section.new_path is None for entry in entries for section in entry.sections
    ):
        raise cut_off(cursor.size, "inside a file's header")
