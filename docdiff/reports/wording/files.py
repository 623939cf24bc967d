"""The files that changed, counted by folder."""

from collections.abc import Iterator, Sequence

from docdiff.model.report import FileCount
from docdiff.reports.wording.view import Item, Line, Name, count

_NOTABLE_FILES = 10


def file_items(files: Sequence[FileCount]) -> Iterator[Item]:
    return (Item("note", (*_file_line(entry), ".")) for entry in files)


def notable_file_items(files: Sequence[FileCount]) -> Iterator[Item]:
    """A folder of other files that came or went in bulk."""
    bulk = [f for f in files if f.role == "other" and f.folder and not f.folder.endswith("search") and not f.edited]
    for entry in sorted(bulk, key=lambda entry: -entry.total)[:3]:
        if entry.added + entry.removed >= _NOTABLE_FILES and not entry.same:
            yield Item("note", (*_file_line(entry), "."))


def _file_line(entry: FileCount) -> Line:
    noun = {"graph": "graph file", "page": "page", "other": "file", "excluded": "excluded file"}[entry.role]
    where: Line = (" under ", Name(f"{entry.folder}/")) if entry.folder else (" at the top",)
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
    remark = " (text not compared)" if entry.edited and entry.role == "page" else ""
    return (count(entry.total, noun), *where, tally, remark)
