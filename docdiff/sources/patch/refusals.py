"""Says why an input cannot be read as a patch, and how to make one that can."""

import re

from docdiff.model.errors import InputError

REMAKE = "Make a usable patch with `git diff OLD NEW > docs.patch`."
REMAKE_WHOLE = "Download it again, or make it with `git diff OLD NEW > docs.patch`."
REMAKE_MERGE = "Make a usable patch with `git diff MERGE^ MERGE`, or a series with `git log -p --first-parent`."
REMAKE_FOLDERS = "Make a usable patch with `LC_ALL=C diff -ruN OLD NEW > docs.patch`."


class NotAPatch(InputError):
    """The input has no diff header at all."""


class Damage(Exception):
    """The patch has a fault at a byte offset. Lines are counted only when there is a fault to report."""

    def __init__(self, offset: int, cause: str, cure: str = REMAKE) -> None:
        super().__init__(offset, cause, cure)
        self.offset, self.cause, self.cure = offset, cause, cure


def cut_off(offset: int, where: str) -> Damage:
    return Damage(offset, f"the patch is cut off {where}", REMAKE_WHOLE)


# A web page or an archive can hold lines of a diff, escaped or in part, so these are refused before any is sought.
_WRAPPERS = (
    (rb"[^\n]*\r\+\+\+ ", "ends its lines with a lone carriage return"),
    (rb"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)\b", "is an HTML page, perhaps an error page"),
    (rb"\x1f\x8b", "is compressed with gzip: unpack it with `gunzip`"),
    (rb"PK\x03\x04", "is a zip archive: unpack it with `unzip`"),
    (rb"\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd", "is compressed: unpack it"),
    (rb"(?s).{257}ustar[\0 ]", "is a tar archive: unpack it with `tar xf`"),
)
_LOOKALIKES = (
    (rb"\A\s*\Z", "is empty: the command that wrote it failed, or found no difference"),
    (rb"\0", "is binary data, or UTF-16 without a byte order mark"),
    (rb"\A\s*(?:\)\]\}'|\{|\[\s*[{\"\]])", "is JSON, perhaps an error from a server"),
    (rb"\A\s*<", "is HTML or XML, perhaps an error page"),
    (rb"\A(?:RnJvbS|ZGlmZi|Y29tbWl0)[\w+/=\s]*\Z", "is base64, as Gerrit serves patches: decode it with `base64 -d`"),
    (rb"(?m)^\*{15}", "is a context diff (`diff -c`), not a unified one (`diff -u`)"),
    (rb"(?m)^\d+(?:,\d+)?[acd]\d+(?:,\d+)?\r?\n[<>]", "is a normal diff, not a unified one (`diff -u`)"),
    (rb"(?m)^[ \t>]+diff --git ", "holds a diff that is indented or quoted"),
    (rb"(?m)^ ?\d+ files? changed| \| +(?:\d+ [+-]|Bin )|^\d+\t\d+\t", "is only a diffstat, without the changes"),
    (rb"(?m)^(?:[ADM]|[RC]\d+)\t|^:\d{6} \d{6} ", "is only a list of changed files, without the changes"),
    (rb"(?m)^(?:commit|From) [0-9a-f]{7}", "holds a commit message but no diff"),
)


def refuse_wrapper(name: str, head: bytes) -> None:
    for pattern, cause in _WRAPPERS:
        if re.match(pattern, head):
            raise NotAPatch(f"{name} is not a patch: it {cause}. {REMAKE}")


def not_a_patch(name: str, head: bytes) -> NotAPatch:
    causes = (cause for pattern, cause in _LOOKALIKES if re.search(pattern, head))
    return NotAPatch(f"{name} is not a patch: it {next(causes, 'has no diff header')}. {REMAKE}")
