"""Reads a commit's id, subject, date and trailers from the text that precedes its diff."""

import re
from datetime import UTC, datetime
from typing import Literal

from docdiff.model.patterns import regex
from docdiff.model.report import Commit

Style = Literal["mail", "log", "oneline", "bare"]

_ID = regex(r"(?:From |commit )?([0-9a-f]{7,64})\s")
_PATCH_TAG = regex(r"\A(?:\[[^\]]*\b(?:PATCH|RFC)[^\]]*\]\s*)+")
_TRAILER = regex(r"([A-Za-z][A-Za-z0-9-]*):[ \t]+(\S.*)")
_FOLD = regex(r"\n[ \t]+")
# Where a bare message gives way to a summary of the diff.
_SUMMARY = regex(r"(?m)^(?:---$| ?\d+ files? changed| \S.* \| +(?:\d|Bin)|Index: |diff -|:\d{6} |\d+\t\d+\t)")


def read_commit(style: Style, raw: bytes) -> Commit:
    text = raw.decode(errors="replace").replace("\r\n", "\n")
    if style == "bare":
        subject, _, body = _SUMMARY.split(text, maxsplit=1)[0].strip().partition("\n")
        return Commit(subject=subject.strip() or None, trailers=_trailers(body))
    found = _ID.match(text)
    commit_id = found[1] if found and found[1].strip("0") else None
    if style == "oneline":
        return Commit(commit_id, text.partition("\n")[0].partition(" ")[2].strip() or None)
    head, _, body = text.partition("\n\n")
    date = _iso_date(_header(head, "Date") or _header(head, "AuthorDate"))
    if style == "mail":
        subject = _PATCH_TAG.sub("", _decode_words(_header(head, "Subject")))
        body = f"\n{body}".rsplit("\n---\n", 1)[0]
    else:
        # The message is indented; notes and a diffstat follow it after a line that is not.
        message = re.split(r"(?m)^(?!    |$)", body, maxsplit=1)[0]
        subject, _, body = re.sub(r"(?m)^    ", "", message).strip().partition("\n\n")
    return Commit(commit_id, subject.replace("\n", " ").strip() or None, date, _trailers(body))


def _header(head: str, name: str) -> str:
    found = re.search(rf"(?mi)^{name}:(.*)", _FOLD.sub(" ", head))
    return found[1].strip() if found else ""


def _decode_words(value: str) -> str:
    """Decode the encoded words (RFC 2047) of a mail header."""
    if "=?" not in value:
        return value
    from email.errors import MessageError
    from email.header import decode_header, make_header

    try:
        return str(make_header(decode_header(value)))
    except (MessageError, LookupError, ValueError):
        return value


def _iso_date(value: str) -> str | None:
    """Return a date in ISO format, or None if it names no instant, as with `--date=relative` or `--date=short`."""
    from email.utils import parsedate_to_datetime

    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        try:
            moment = parse(value)
        except (ValueError, OverflowError):
            continue
        if moment.tzinfo or value.endswith("-0000"):
            return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()
    return None


def _trailers(body: str) -> tuple[tuple[str, str], ...]:
    lines = _FOLD.sub(" ", body.strip().rpartition("\n\n")[2]).split("\n")
    found = [(trailer[1], trailer[2].strip()) for line in lines if (trailer := _TRAILER.fullmatch(line))]
    # Among other lines, "Note: ..." is prose, unless a key such as Signed-off-by marks the paragraph as trailers.
    is_trailer_block = len(found) == len(lines) or any("-" in key for key, _ in found)
    return tuple(found) if is_trailer_block else ()
