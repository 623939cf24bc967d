"""The one-line verdict, and the line of totals under it."""

from collections import Counter
from collections.abc import Iterator

from docdiff.model.change import SUBSTANTIAL, UNREAD
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, WARNING_KINDS, Finding, FindingKind
from docdiff.model.report import Report
from docdiff.reports.wording.graphs import is_call_graph
from docdiff.reports.wording.kinds import wording_of
from docdiff.reports.wording.view import Line, Name, count, joined, version

_MINOR = ("uses", "member", "function", "group", "directory", "depends")
_MOST_PHRASES = 4


def headline(report: Report) -> Line:
    statuses: Counter[str] = Counter(graph.status for graph in report.graphs)
    unread = [
        f"{count(statuses[status], 'graph')} {status}" for status in ("unreadable", "unknown") if statuses[status]
    ]
    others = sum(entry.total - entry.same for entry in report.files if entry.role in ("page", "other"))
    excluded = sum(entry.total for entry in report.files if entry.role == "excluded")
    uncompared = f"{count(others, 'other file')} changed, not compared" if others else "No other files changed"
    if report.verdict == "identical":
        sentences = ["no changes. The two sides are identical"]
    elif report.verdict == "no_graph_changes":
        sentences = ["no graph changes" + " outside the excluded files" * bool(excluded)]
        sentences += [uncompared] if others or not excluded else []
    elif report.verdict == "incomplete":
        sentences = [
            f"incomplete. No change was found, but {' and '.join(unread) or 'part of the change was not read'}"
        ]
    else:
        sentences = [*_what_changed(report), *([", ".join(unread)] if unread else [])]
    if excluded:
        sentences.append(f"{count(excluded, 'changed file')} excluded")
    if failed := sum(gate.fails for gate in report.gates):
        sentences.append(f"{count(failed, 'gate')} failed")
    baselines = [
        (Name(f"{site.root}/"), " against ", Name(f"{site.baseline}/"))
        for site in report.sites
        if site.baseline is not None
    ]
    opening: Line = ("Docs (", *joined(baselines[:3], ", "), "): ") if baselines else ("Docs: ",)
    return (*opening, ". ".join(sentences) + ".")


def _what_changed(report: Report) -> Iterator[str]:
    findings = report.findings
    broken = any(finding.kind == "broken_build" for finding in findings)
    phrases = list(_phrases(findings)) or _graphs_changed(report)
    if unconfirmed := sum(f.confidence == "unconfirmed" and f.kind not in WARNING_KINDS for f in findings):
        phrases.append(count(unconfirmed, "unconfirmed change"))
    if len(phrases) > _MOST_PHRASES:
        phrases[_MOST_PHRASES - 1 :] = ["and more"]
    yield "the build looks broken" if broken else ", ".join(phrases)
    pages = Counter(f.change for f in findings if f.kind == "page" and f.subject_page)
    if pages:
        tallies = [(pages[change], change) for change in ("added", "removed", "moved") if pages[change]]
        yield ", ".join(
            f"{n:,} {change}" if i else f"{count(n, 'page')} {change}" for i, (n, change) in enumerate(tallies)
        )
    elif _saw_all_pages(report) and not any(f.kind in ("page", "site") for f in findings):
        yield "No pages added or removed"
    wordings = sorted(map(wording_of, {finding.kind for finding in findings}), key=lambda each: (each.rank, each.noun))
    if warnings := [wording.noun for wording in wordings if wording.topic == "warning" and wording.noun]:
        yield f"Warning: {', '.join(warnings)}"


def _saw_all_pages(report: Report) -> bool:
    hidden = any(entry.role == "excluded" and (entry.added or entry.removed) for entry in report.files)
    return bool(report.sites) and all(site.pages_known for site in report.sites) and not hidden


def _phrases(findings: tuple[Finding, ...]) -> Iterator[str]:
    explained = {f.group for f in findings if f.kind in ENTITY_KINDS and f.group}
    tally: dict[FindingKind, Counter[str]] = {}
    for finding in findings:
        follows = finding.kind in RELATION_KINDS and finding.group in explained
        if finding.confidence == "confirmed" and wording_of(finding.kind).topic == "software" and not follows:
            tally.setdefault(finding.kind, Counter())[finding.change] += 1
    for kind in sorted(tally, key=lambda kind: _MINOR.index(kind) if kind in _MINOR else -1):
        # A namespace that comes or goes only follows its classes.
        changes = (
            Counter(renamed=tally[kind]["renamed"]) if kind == "namespace" and tally[kind]["renamed"] else tally[kind]
        )
        if kind == "namespace" and not changes["renamed"] and "class" in tally:
            continue
        (change, number), *others = sorted(changes.items()) if len(changes) < 3 else [("changed", changes.total())]
        wording = wording_of(kind)
        parts = [f"{count(number, wording.noun, wording.plural)} {change}", *(f"{n:,} {word}" for word, n in others)]
        yield " and ".join(parts)


def _graphs_changed(report: Report) -> list[str]:
    """For a change in which no finding is confirmed."""
    changed = [graph for graph in report.graphs if graph.status in SUBSTANTIAL]
    statuses: Counter[str] = Counter(graph.status for graph in changed if not is_call_graph(graph))
    verbs = {
        "structural": "changed in structure",
        "added": "added",
        "removed": "removed",
        "details": "changed in details",
    }
    phrases = [f"{count(statuses[status], 'graph')} {verb}" for status, verb in verbs.items() if statuses[status]]
    all_read = not any(graph.status in UNREAD for graph in report.graphs)
    if calls := len(changed) - statuses.total():
        phrases.append(f"{'only ' * (all_read and not phrases)}{count(calls, 'call graph')} changed")
    return phrases or ["no graph changes" if all_read else "no graph changes found"]


def footer(report: Report) -> Line:
    statuses: Counter[str] = Counter(graph.status for graph in report.graphs)
    changed = sum(statuses[status] for status in SUBSTANTIAL)
    totals = [site.graph_count for site in report.sites]
    parts: list[Line] = [(count(sum(entry.total for entry in report.files), "file"),)]
    if totals and None not in totals:
        parts.append((f"{changed:,} of {count(sum(filter(None, totals)), 'graph')} changed",))
    else:
        parts.append((f"{count(changed, 'graph')} changed",))
    if quiet := [
        f"{statuses[status]:,} {word}"
        for status, word in (("layout", "only moved"), ("noise", "noise"))
        if statuses[status]
    ]:
        parts.append((", ".join(quiet),))
    if pages := sum(entry.edited for entry in report.files if entry.role == "page"):
        parts.append((f"{count(pages, 'page')} edited, text not compared",))
    tools = [
        (f"{tool} ", version(pair[0]))
        for tool, pairs in (
            ("Doxygen", {s.doxygen for s in report.sites}),
            ("Graphviz", {s.graphviz for s in report.sites}),
        )
        if len(known := {pair for pair in pairs if any(pair)}) == 1 and (pair := known.pop())[0] and pair[0] == pair[1]
    ]
    if tools:
        parts.append((*joined(tools, " and "), ", both unchanged" if len(tools) > 1 else ", unchanged"))
    return joined(parts, " · ")
