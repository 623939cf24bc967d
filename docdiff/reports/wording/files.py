"""Counts the files that changed, by folder."""

from collections.abc import Iterator, Sequence

from docdiff.model.report import FileCount, Report, Site
from docdiff.reports.wording.view import Item, Line, Name, count

_NOTABLE_FILES = 10
_NOUNS = {"graph": "graph file", "leftover": "leftover file", "other": "file", "excluded": "excluded file"}


def is_compared(entry: FileCount, sites: Sequence[Site]) -> bool:
    """Tell whether docdiff looked inside these files, or knows that they are no part of the site."""
    if entry.role != "page":
        return entry.role in ("graph", "leftover")
    around = [site for site in sites if not site.root or f"{entry.folder}/".startswith(f"{site.root}/")]
    return bool(around) and max(around, key=lambda site: len(site.root)).pages_read


def uncompared_files(report: Report) -> int:
    """Count the changed files that docdiff did not look inside, apart from excluded ones and the generator's own."""
    entries = (entry for entry in report.files if entry.role != "excluded" and not is_compared(entry, report.sites))
    return sum(entry.total - entry.same - entry.by_products for entry in entries)


def file_items(report: Report) -> Iterator[Item]:
    for entry in report.files:
        unread = entry.role == "page" and entry.edited and not is_compared(entry, report.sites)
        yield Item("note", (*_file_line(entry), " (text not compared)." if unread else "."))


def notable_file_items(files: Sequence[FileCount]) -> Iterator[Item]:
    """Yield a note on each folder of other files that came or went in bulk."""
    bulk = [f for f in files if f.role == "other" and f.folder and not (f.by_products or f.edited)]
    for entry in sorted(bulk, key=lambda entry: -entry.total)[:3]:
        if entry.added + entry.removed >= _NOTABLE_FILES and not entry.same:
            yield Item("note", (*_file_line(entry), "."))


def _file_line(entry: FileCount) -> Line:
    noun = _NOUNS.get(entry.role, entry.role)
    # Pages are counted by their site, however deep in it they lie.
    top: Line = () if entry.role in ("page", "leftover") else (" at the top",)
    where = (" under ", Name(f"{entry.folder}/")) if entry.folder else top
    states = [
        (n, word)
        for n, word in (
            (entry.edited, "edited"),
            (entry.added, "added"),
            (entry.removed, "deleted"),
            (entry.same, "with the same content"),
        )
        if n
    ]
    tally = f" {states[0][1]}" if len(states) == 1 else ": " + ", ".join(f"{n:,} {word}" for n, word in states)
    return (count(entry.total, noun), *where, tally)
