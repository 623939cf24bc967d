"""Findings about the site itself as sentences: warnings, pages, the toolchain and the other files."""

from collections.abc import Iterable, Iterator, Sequence

from docdiff.model.finding import WARNING_KINDS, Finding
from docdiff.model.report import FileCount
from docdiff.reports.wording.findings import by
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, count, joined, listed, prose, rest, version

_MOST_CYCLES = 3
_NOTABLE_FILES = 10
_LISTS = {
    "dead_link": ("Graphs link to {} that {} not exist: ", "page", "does", "do"),
    "stale_graph": ("{} {} left behind, embedded by no page: ", "graph", "is", "are"),
    "truncated_graph": ("{} {} newly truncated, hiding some relations: ", "graph", "is", "are"),
    "undrawn_graph": ("{} {} no longer drawn, perhaps for being too big: ", "graph", "is", "are"),
}


def warning_items(findings: Iterable[Finding], names: Names) -> Iterator[Item]:
    kinds = by(findings, lambda finding: finding.kind)
    for kind in WARNING_KINDS:
        group = kinds.get(kind, [])
        if kind in _LISTS and group:
            sentence, noun, one, many = _LISTS[kind]
            subjects = [names.of(finding.subject) for finding in group]
            opening = sentence.format(count(len(group), noun), one if len(group) == 1 else many)
            yield Item("warning", (opening, *listed(subjects), "."), rest(subjects), group)
        elif kind == "include_cycle":
            yield from _cycles(group, names)
        elif kind == "unresolved_include":
            yield from _unresolved(group, names)
        elif kind == "absolute_path":
            for finding in group:
                yield Item(
                    "warning",
                    ("Labels now show the absolute build path ", Name(finding.subject), ". Set STRIP_FROM_PATH."),
                    (),
                    [finding],
                )
        elif kind == "broken_build":
            yield from map(_broken_build, group)


def _broken_build(finding: Finding) -> Item:
    graphs = count(finding.count or 0, "graph")
    if finding.names:
        cause: Line = (f"{graphs} vanished while their pages stayed (", *listed(list(map(prose, finding.names))), ")")
    else:
        cause = (f"it lost {graphs}, nearly all that it had",)
    return Item("warning", ("The build looks broken: ", *cause, ". Nothing in it counts as confirmed."), (), [finding])


def _cycles(findings: Sequence[Finding], names: Names) -> Iterator[Item]:
    paths = [joined(((names.of(name),) for name in finding.names[:20]), " → ") for finding in findings]
    if len(findings) > _MOST_CYCLES:
        yield Item("warning", (f"{len(findings)} new include cycles, such as ", *paths[0], "."), paths, findings)
        return
    for finding, path in zip(findings, paths, strict=True):
        opening = "New include cycle: " if finding.confidence == "confirmed" else "Unconfirmed new include cycle: "
        yield Item("warning", (opening, *path, " → …" * (len(finding.names) > 20), "."), (), [finding])


def _unresolved(findings: Sequence[Finding], names: Names) -> Iterator[Item]:
    includers = by(findings, lambda finding: finding.subject)
    groups = list(includers.values()) if len(includers) <= _MOST_CYCLES else [list(findings)]
    for group in groups:
        headers = list(dict.fromkeys(names.of(finding.object) for finding in group))
        where: Line = (
            (" of ", names.subject(group[0])) if len(includers) <= _MOST_CYCLES else (f" in {len(includers)} files",)
        )
        line = (count(len(group), "include"), *where, " stopped resolving: ", *listed(headers), ".")
        more = (
            [(names.subject(f), " includes ", names.of(f.object)) for f in group]
            if rest(headers) or len(groups) < len(includers)
            else []
        )
        yield Item("warning", line, more, group)


def page_items(findings: Iterable[Finding], names: Names) -> Iterator[Item]:
    """Removed and moved pages first: those are URLs that stop working."""
    pages = by((f for f in findings if f.kind == "page"), lambda f: (f.change, f.subject_page is not None))
    if removed := pages.get(("removed", True)):
        subjects = [names.subject(finding) for finding in removed]
        whose = "its URL stops" if len(removed) == 1 else "their URLs stop"
        line = (f"{count(len(removed), 'page')} removed; {whose} working: ", *listed(subjects), ".")
        if len(removed) == 1 and removed[0].object_page:
            merged = removed[0]
            same = merged.object_page == merged.subject_page
            line = (
                "The page of ",
                subjects[0],
                " is gone. ",
                Name(merged.subject_page or ""),
                " now shows " if same else " stops working; see ",
                names.object(merged),
                ".",
            )
        yield Item(
            "warning", line, [(names.subject(f), " was at ", Name(f.subject_page or "")) for f in removed], removed
        )
    if moved := pages.get(("moved", True)):
        moves: list[Line] = [
            (Name(f.subject_page or ""), " is now ", Name(f.object_page or "", names.url(f.object_page))) for f in moved
        ]
        whose = (
            "its old URL no longer shows it: " if len(moved) == 1 else "their old URLs no longer show them. For one, "
        )
        more = [(names.object(finding), ": ", *move) for finding, move in zip(moved, moves, strict=True)]
        yield Item(
            "warning",
            (f"{count(len(moved), 'page')} moved; {whose}", *moves[0], "."),
            more if len(moved) > 1 else (),
            moved,
        )
    if added := pages.get(("added", True)):
        subjects = [names.subject(finding) for finding in added]
        yield Item("added", (f"{count(len(added), 'page')} added: ", *listed(subjects), "."), rest(subjects), added)
    for change in ("removed", "added"):
        if indexes := pages.get((change, False)):
            total = sum(finding.count or 0 for finding in indexes)
            yield Item("note", (f"{count(total, 'index or listing page')} {change}.",), (), indexes)


def toolchain_items(findings: Sequence[Finding]) -> Iterator[Item]:
    if tools := [finding for finding in findings if finding.kind == "toolchain" and len(finding.names) == 2]:
        steps = ((prose(f.subject), " changed from ", version(f.names[0]), " to ", version(f.names[1])) for f in tools)
        yield Item("note", (*joined(steps, " and "), ", which can redraw any graph."), (), tools)
    for finding in findings:
        if finding.kind == "graphs":
            kinds = listed(list(map(prose, finding.names)))
            opening = f"{count(finding.count or 0, 'graph')} appeared for entities that had none ("
            yield Item("note", (opening, *kinds, "). What they show is not counted as new."), (), [finding])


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
