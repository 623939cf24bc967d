"""Keeps docdiff's own sections of a changelog file up to date, and every other byte as it is.

The markers are stored in users' files, so version 1 must be read for ever:

    <!-- docdiff:v1 begin week 2026-W34 date=2026-08-17T00:00:00Z commits=8 -->
    <!-- docdiff:v1 end week 2026-W34 -->
"""

import codecs
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time
from urllib.parse import quote

from msgspec import Struct, field

from docdiff.history.basis import BASIS_LINE, Loss, basis_of, loss_in_replacing
from docdiff.history.periods import CALENDAR_UNITS
from docdiff.model.changelog import Period, Unit
from docdiff.model.errors import InputError
from docdiff.model.patterns import regex

_ANY_MARKER = regex(rb"^[ \t]*<!--[ \t]*docdiff:v(\d*)[^\n]*\n?", re.MULTILINE)
_BEGIN = regex(rb"<!-- docdiff:v1 begin (\w+ \S+) date=([\dT:-]{19}Z) commits=(\d{1,9}) -->\s*")
_END = regex(rb"<!-- docdiff:v1 end (\w+ \S+) -->\s*")
_FENCE = regex(rb" {0,3}(`{3,}(?!.*`)|~{3,})")
_FRONT_MATTER = regex(rb"---\r?\n(?:[^\n]*\n)*?---\r?\n")
_MARKED_HEADING = regex(rb" {0,3}(?:(#{1,6})[ \t]|<h([1-6])[^>]*>)(.*)")
_UNDERLINED = regex(rb" {0,3}(?![-*+>] )\S")
_UNDERLINE = regex(rb" {0,3}(={2,}|-{2,})\s*")
_ANCHOR = regex(rb"<a (?:name|id)=[^>]*>(?:</a>)?\s*")
_TITLE = regex(rb"change ?log|history|release notes|\bnews\b|^changes\s*$", re.IGNORECASE)
_UNRELEASED = regex(rb"^\W*+(?:[\w.-]++\W++)?unreleased", re.IGNORECASE)
_NAMES_RELEASE = regex(rb"(?:<[^>]*>|\W)*+(?:[A-Za-z'-]++\W++){0,3}[A-Za-z-]*+(?:\d+\.\d|\d{4}-[W\d]\d)")
"""A version or a date stands among its first words."""


class Section(Struct, frozen=True):
    key: bytes
    date: bytes
    """Sorts as time does, which places a new section among those that another run wrote."""
    commits: int
    text: bytes
    """It includes its markers."""

    @property
    def lines(self) -> list[bytes]:
        return self.text.splitlines()

    @property
    def wording(self) -> list[bytes]:
        """Return the lines that a reader sees."""
        return BASIS_LINE.sub(b"", self.text).splitlines()[1:-1]


class Outcome(Struct):
    """The ids of the periods, by what became of their sections."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    kept: dict[Loss, list[str]] = field(default_factory=dict)
    """Those that know more than this run does, by what would have been lost."""


class ChangelogFile:
    def __init__(self, content: bytes, name: str) -> None:
        """Split the file into sections. Raise InputError if docdiff cannot tell its own text from the rest."""
        if b"\0" in content:
            raise InputError(f"{name} is UTF-16 or not text. Save it as UTF-8. Nothing was changed.")
        self._bom = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        self._parts = _split(content.removeprefix(self._bom), name)
        self._newline = b"\r\n" if content.count(b"\r\n") * 2 > content.count(b"\n") else b"\n"
        self._encoding = "utf-8" if _is_utf8(content) else "ascii"

    @property
    def content(self) -> bytes:
        return self._bom + b"".join(map(_text, self._parts))

    def update(self, by: Unit, texts: Sequence[tuple[Period, str]]) -> Outcome:
        """Add or refresh a section for each period and its Markdown, which come newest first."""
        outcome = Outcome()
        sections = [(period, self._section(by, period, text)) for period, text in reversed(texts)]
        ranks = {section.key: rank for rank, (_, section) in enumerate(sections)}
        for period, section in sections:
            present = {part.key: (index, part) for index, part in enumerate(self._parts) if isinstance(part, Section)}
            if section.key not in present:
                self._insert(section, list(present.values()), ranks)
                outcome.added.append(period.id)
                continue
            index, old = present[section.key]
            loss = loss_in_replacing(old.text, old.commits, period)
            if loss and old.wording != section.wording:
                outcome.kept.setdefault(loss, []).append(period.id)
            elif loss in (None, "unknown") and old.lines != section.lines:
                self._parts[index] = section
                outcome.refreshed.append(period.id)
        return outcome

    def _section(self, by: Unit, period: Period, markdown: str) -> Section:
        moment = period.commits[-1].date if period.commits else None
        if (by in CALENDAR_UNITS or not period.commits) and period.first_day:
            moment = datetime.combine(period.first_day, time(), UTC)
        if moment is None or " " in period.id:
            raise InputError("--update needs each patch's commit id and date. Make them with git format-patch.")
        # Two hyphens in a tag's name must not end the comment.
        key = f"{by} {quote(period.id, safe='/').replace('--', '-%2D')}"
        date, commits = f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}", len(period.commits)
        text = (
            f"<!-- docdiff:v1 begin {key} date={date} commits={commits} -->\n{basis_of(period).line}\n"
            f"{markdown.strip()}\n\n<!-- docdiff:v1 end {key} -->"
        )
        # Character references suit a file in any encoding.
        encoded = text.encode(self._encoding, "xmlcharrefreplace").replace(b"\n", self._newline)
        return Section(key.encode(), date.encode(), commits, encoded)

    def _insert(self, new: Section, present: Sequence[tuple[int, Section]], ranks: dict[bytes, int]) -> None:
        gap = self._newline * 2
        for index, other in present:
            if ranks[other.key] < ranks[new.key] if other.key in ranks else other.date <= new.date:
                self._parts[index:index] = [new, gap]
                return
        if present:
            end = present[-1][0] + 1
            self._parts[end:end] = [gap, new]
            return
        text = b"".join(map(_text, self._parts))
        place = _first_place(text)
        head, tail = text[:place] if text else b"# Changelog", text[place:]
        if head and not head.endswith(gap):
            head += self._newline if head.endswith(b"\n") else gap
        self._parts = [head, new, (gap if tail else self._newline) + tail]


def _split(content: bytes, name: str) -> list[bytes | Section]:
    def damaged(marker: re.Match[bytes], fault: str) -> InputError:
        line = content.count(b"\n", 0, marker.start()) + 1
        return InputError(
            f"{name}, line {line}: {fault}. Nothing was changed. "
            "Restore the marker, or delete the section with its markers and docdiff writes it again."
        )

    parts: list[bytes | Section] = []
    keys, done = set(), 0
    markers = _ANY_MARKER.finditer(content)
    for marker in markers:
        if marker[1] not in (b"1", b""):
            raise InputError(f"{name} has sections from a newer docdiff. Upgrade this one. Nothing was changed.")
        if not (begin := _BEGIN.fullmatch(marker[0])):
            is_end = _END.fullmatch(marker[0])
            raise damaged(marker, "this end marker has no begin marker" if is_end else "this marker is damaged")
        closing = next(markers, None)
        if not closing or not (end := _END.fullmatch(closing[0])) or end[1] != begin[1]:
            raise damaged(marker, "the section that begins here has no matching end marker")
        if begin[1] in keys:
            raise damaged(marker, "the section that begins here is in the file twice")
        keys.add(begin[1])
        stop = closing.start() + len(closing[0].rstrip())
        section = Section(begin[1], begin[2], int(begin[3]), content[marker.start() : stop])
        parts += [content[done : marker.start()], section]
        done = stop
    return [*parts, content[done:]]


def _first_place(text: bytes) -> int:
    """Return where the first section goes: below the title and any Unreleased section, above the older releases."""
    unreleased_level = None
    for place, (offset, level, title) in enumerate(_headings(text)):
        is_title = place == 0 and _TITLE.search(title)
        if _UNRELEASED.search(title):
            unreleased_level = level
        elif not is_title and (_NAMES_RELEASE.match(title) or (level == 2 and unreleased_level != 1)):
            return offset
    return len(text)


def _headings(text: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Yield the offset, level and title of each heading, whether it starts with `#`, is underlined or is HTML."""
    lines = text.splitlines(keepends=True)
    front_matter = _FRONT_MATTER.match(text)
    offset, fence = 0, b""
    for previous, line, following in zip([b"", *lines], lines, [*lines[1:], b""], strict=False):
        if found := _FENCE.match(line):
            fence = found[1] if not fence else b"" if found[1].startswith(fence) else fence
        elif not fence and offset >= (front_matter.end() if front_matter else 0):
            # An anchor on the line above belongs to the heading.
            start = offset - len(previous) * bool(_ANCHOR.fullmatch(previous))
            if found := _MARKED_HEADING.match(line):
                yield start, len(found[1]) if found[1] else int(found[2]), found[3]
            elif (found := _UNDERLINE.fullmatch(following)) and _UNDERLINED.match(line):
                yield start, 1 if found[1].startswith(b"=") else 2, line
        offset += len(line)


def _text(part: bytes | Section) -> bytes:
    return part.text if isinstance(part, Section) else part


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True
