"""A report to its view model."""

from collections import Counter
from collections.abc import Iterator

from docdiff.model.change import SUBSTANTIAL
from docdiff.model.report import Compared, Gate, Report
from docdiff.reports.wording.files import file_items, notable_file_items
from docdiff.reports.wording.findings import build_items, finding_items, page_items, warning_items
from docdiff.reports.wording.graphs import is_call_graph
from docdiff.reports.wording.headline import footer, headline
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Line, Name, Section, Summary, count, joined, listed, prose, rest

_MOST_TRAILERS = 4


def summarize(report: Report, names: Names) -> Summary:
    warnings = warning_items(report.findings, names)
    broken = [item for item in warnings if item.findings[0].kind == "broken_build"]
    pages = page_items(report.findings, names)
    gates = [(gate.fails, _gate(gate)) for gate in report.gates]
    folded = [
        _calls(report, names),
        Section("Pages added and index pages", [item for item in pages if item.sign != "warning"]),
        Section("Gates that let the change through", [item for fails, item in gates if not fails]),
    ]
    return Summary(
        headline(report),
        _compared(report.compared),
        list(_commit(report.compared)),
        alerts=[*broken, *(item for fails, item in gates if fails), *_unread(report)],
        findings=finding_items((f for f in report.findings if f.confidence != "inferred"), names),
        warnings=[item for item in warnings + pages if item.sign == "warning" and item not in broken],
        notes=[*build_items(report.findings, names), *notable_file_items(report.files), *_limits(report)],
        folded=[section for section in folded if section.items],
        files=Section(
            count(sum(entry.total for entry in report.files), "changed file"),
            [*file_items(report.files), *_unchecked(report)],
        ),
        footer=footer(report),
    )


def _compared(compared: Compared) -> Line:
    if compared.source == "patch":
        series = f", the net change of {len(compared.commits)} commits" if len(compared.commits) > 1 else ""
        return "Patch ", Name(compared.after), series
    if compared.before is None:
        return Name(compared.after), ", with nothing before it"
    return Name(compared.before), " → ", Name(compared.after)


def _commit(compared: Compared) -> Iterator[Line]:
    if not compared.commits:
        return
    commit = compared.commits[-1]
    parts = [(Name(text),) for text in (commit.subject, commit.date and commit.date[:10]) if text]
    # Sign-offs name people, and add nothing to a review of the docs.
    parts += [(Name(f"{key}: {value}"),) for key, value in commit.trailers if not key.lower().endswith("-by")][
        :_MOST_TRAILERS
    ]
    if parts:
        yield joined(parts, " · ")


def _gate(gate: Gate) -> Item:
    names = [Name(violation.name) for violation in gate.violations if violation.waived is None]
    line: Line = ("Gate ", Name(gate.name), f" {gate.outcome}" if gate.outcome != "undecided" else " is undecided", ".")
    line += (" ", prose(gate.reason)) if gate.reason else ()
    line += (" See ", *listed(names), ".") if names else ()
    waived = [(Name(v.name), " is waived: ", Name(v.waived)) for v in gate.violations if v.waived is not None]
    return Item("warning" if gate.fails else "note", line, [*rest(names), *waived])


def _unread(report: Report) -> Iterator[Item]:
    for status, phrase in (
        ("unreadable", "could not be read"),
        ("unknown", "may have changed; too little is visible to tell"),
    ):
        if graphs := [graph for graph in report.graphs if graph.status == status]:
            [(reason, share)] = Counter(graph.note for graph in graphs).most_common(1)
            line: Line = (f"{count(len(graphs), 'graph')} {phrase}",)
            if status == "unreadable":
                line += (": ", *listed([Name(graph.path) for graph in graphs], 3))
            cause: Line = (" (", "mostly " * (share < len(graphs)), prose(reason), ")") if reason else ()
            yield Item("warning", (*line, *cause, "."))


def _calls(report: Report, names: Names) -> Section:
    kinds = Counter(graph.kind for graph in report.graphs if is_call_graph(graph) and graph.status in SUBSTANTIAL)
    graphs = " and ".join(count(number, f"{kind} graph") for kind, number in sorted(kinds.items())) or "Calls"
    items = finding_items((finding for finding in report.findings if finding.confidence == "inferred"), names)
    return Section(f"{graphs} changed (inferred by Doxygen from names)", items)


def _limits(report: Report) -> Iterator[Item]:
    if unexplained := sum(site.unexplained for site in report.sites):
        hidden = " Image maps name no unlinked header, and older ones show no edges." * any(
            graph.status == "structural" and graph.witness in ("map", "page") and not graph.exact
            for graph in report.graphs
        )
        yield Item(
            "note", (f"{count(unexplained, 'graph')} changed in structure in ways that no finding can name.{hidden}",)
        )
    yield from (Item("note", (prose(note),)) for note in report.notes)


def _unchecked(report: Report) -> Iterator[Item]:
    if any(not site.links_checked for site in report.sites):
        yield Item("note", ("Dead links and stale graphs: not checked, as that needs a whole site with its pages.",))
