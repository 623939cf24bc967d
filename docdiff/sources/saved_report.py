"""Opens a report that was saved as JSON, perhaps by another release."""

import msgspec
from msgspec.structs import replace

from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.model.report import Report
from docdiff.model.version import VERSION
from docdiff.sources.text import decode

_RELEASE = regex(r"\d{1,6}(?:\.\d{1,6}){0,3}")
_NEWER_NOTE = "A newer docdiff saved this report, which may hold more than is shown. Upgrade docdiff to see it all."


class _Origin(msgspec.Struct):
    """Holds the fields that every release writes in the same way."""

    schema_version: int = 1
    docdiff_version: str = VERSION


def load_report(data: bytes, name: str) -> Report:
    text = decode(data)
    is_newer = False
    try:
        origin = msgspec.json.decode(text, type=_Origin)
        is_newer = origin.schema_version > 1 or _release(origin.docdiff_version) > _release(VERSION)
        report = msgspec.json.decode(text, type=Report)
    except (msgspec.DecodeError, RecursionError) as error:
        if is_newer:
            message = f"{name} was saved by a newer docdiff than this one, {VERSION}. Upgrade docdiff to open it."
        else:
            cure = " If a newer docdiff saved it, upgrade this one." * str(error).startswith("Invalid enum value")
            message = f"{name} is not a valid docdiff report: {error}.{cure}"
        raise InputError(message) from None
    return replace(report, notes=tuple(dict.fromkeys((*report.notes, _NEWER_NOTE)))) if is_newer else report


def _release(version: str) -> tuple[int, ...]:
    numbers = _RELEASE.match(version)
    return tuple(map(int, numbers[0].split("."))) if numbers else ()
