"""Turns a report into the view model that every format renders."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docdiff.model.change import SUBSTANTIAL
from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.graph import FAMILIES
from docdiff.model.member import MemberChange
from docdiff.model.report import Commit, Compared, Gate, Report
from docdiff.reports.wording.checkup import checkup_footer, checkup_notes, undescribed_section
from docdiff.reports.wording.files import file_items, notable_file_items
from docdiff.reports.wording.findings import build_items, could_break, finding_items, page_items, warning_items
from docdiff.reports.wording.footer import footer
from docdiff.reports.wording.graphs import graph_news, is_call_graph, ranked
from docdiff.reports.wording.headline import headline
from docdiff.reports.wording.kinds import MEMBERS_RANK, wording_of
from docdiff.reports.wording.members import changed_anchors, member_items, unrepeated
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.pages import changed_page_items, text_items
from docdiff.reports.wording.provenance import lags, source_line
from docdiff.reports.wording.settings import recorded_settings, settings_items
from docdiff.reports.wording.unread import unexplained_count, unread_items
from docdiff.reports.wording.view import Item, Line, Name, Section, Summary, by, count, joined, listed, prose, rest

_MOST_TRAILERS = 4
_MOST_GRAPHS = 3
_REDRAWING = ("graphs", "setting")
"""Findings about the build that explain any change of a graph."""


def summarize(report: Report, names: Names) -> Summary:
    findings = _told_findings(report)
    software = finding_items((finding for finding in findings if finding.confidence != "inferred"), names)
    members = member_items(report.members, names)
    warnings = warning_items(findings, names)
    broken = [item for item in warnings if item.findings[0].kind == "broken_build"]
    implied_pages, other_pages = _split_pages(findings, report.members)
    pages = by(page_items(other_pages, names), lambda item: item.sign)
    recorded = recorded_settings(findings)
    breaks = by(software, lambda item: any(map(could_break, item.findings)))
    is_explained = bool(software or broken or report.members) or any(f.kind in _REDRAWING for f in findings)
    return Summary(
        headline(report, findings),
        (Name(report.compared.after), ", checked as one build") if report.checkup else _compared(report.compared),
        list(_commit(report.compared)),
        alerts=[
            *broken,
            *settings_items(recorded, report.sites, names),
            *(_gate(gate) for gate in report.gates if gate.fails),
            *unread_items(report),
        ],
        breaking=_in_order(breaks.get(True, []), members.breaking),
        findings=_in_order(
            breaks.get(False, []), members.added + members.changed + members.deprecated + members.removed
        ),
        graphs=[] if is_explained else _untold_graphs(report, findings, names),
        texts=[*pages.get("added", ()), *text_items(report.pages, names), *members.described],
        warnings=[*(item for item in warnings if item not in broken), *pages.get("warning", ())],
        notes=_notes(report, [finding for finding in findings if finding not in recorded], names, is_explained),
        folded=_folded(report, findings, members.private, names),
        files=Section(
            count(sum(entry.total for entry in report.files), "changed file"),
            [*file_items(report), *page_items(implied_pages, names), *pages.get("note", ()), *_unchecked(report)],
        ),
        footer=checkup_footer(report, report.checkup.sites) if report.checkup else footer(report),
    )


def _told_findings(report: Report) -> list[Finding]:
    """Return the findings to tell. If all are guesses from a few new graphs, the graphs are told instead."""
    subjects = {graph.path: graph.subject for graph in report.graphs if graph.status == "added"}

    def is_only_a_graph(finding: Finding) -> bool:
        is_guess = finding.confidence == "unconfirmed" and not finding.subject_page
        return is_guess and {subjects.get(path) for path in finding.graphs} == {finding.subject}

    is_few = len(report.graphs) <= _MOST_GRAPHS and not report.members
    return [] if is_few and all(map(is_only_a_graph, report.findings)) else unrepeated(report.findings, report.members)


def _split_pages(findings: Sequence[Finding], members: Sequence[MemberChange]) -> tuple[list[Finding], list[Finding]]:
    """Return the findings that come with a new entity or member, such as that about its page, and all others."""
    new = {f.subject_page for f in findings if f.kind in ENTITY_KINDS and f.change == "added" and f.subject_page}
    new.update(each.new.page for each in members if each.change == "added" and each.new and each.new.page)
    implied = by(findings, lambda finding: finding.change == "added" and finding.subject_page in new)
    return implied.get(True, []), implied.get(False, [])


def _in_order(of_findings: list[Item], of_members: list[Item]) -> list[Item]:
    """Put the members in their place among the findings, which are in order already."""

    def place(item: Item) -> tuple[bool, bool]:
        if item.members:
            return item.members[0].confidence != "confirmed", False
        first = item.findings[0]
        return first.confidence != "confirmed", wording_of(first.kind).rank > MEMBERS_RANK

    return sorted([*of_findings, *of_members], key=place)


def _compared(compared: Compared) -> Line:
    if compared.source == "patch":
        series = f", the net change of {len(compared.commits)} commits" if len(compared.commits) > 1 else ""
        return "Patch ", Name(compared.after), series
    if compared.before is None:
        return Name(compared.after), ", with nothing before it"
    return Name(compared.before), " → ", Name(compared.after), *[", built from the source"] * compared.built


def _commit(compared: Compared) -> Iterator[Line]:
    commit = compared.commits[-1] if compared.commits else Commit()
    parts: list[Line] = [source_line(compared.provenance)] if compared.provenance else []
    parts += [(Name(text),) for text in (not parts and commit.subject, commit.date and commit.date[:10]) if text]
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
    return Item("warning" if gate.fails else "note", line, [*rest(names), *waived], gate=gate)


def _calls(report: Report, findings: Sequence[Finding], names: Names) -> Section:
    kinds = Counter(graph.kind for graph in report.graphs if is_call_graph(graph) and graph.status in SUBSTANTIAL)
    graphs = " and ".join(count(number, f"{kind} graph") for kind, number in sorted(kinds.items())) or "Calls"
    items = finding_items((finding for finding in findings if finding.confidence == "inferred"), names)
    return Section(f"{graphs} changed (inferred from names)", items)


def _notes(report: Report, findings: Sequence[Finding], names: Names, is_explained: bool) -> list[Item]:
    return [
        *_unchecked_links(report),
        *changed_anchors(report.members, names),
        *build_items(findings, names),
        *(checkup_notes(report.checkup) if report.checkup else ()),
        *changed_page_items(report.pages, names),
        *notable_file_items(report.files),
        *(Item("note", line) for line in lags(report.compared.stand_ins)),
        *(_unexplained(report) if is_explained else ()),
        *(Item("note", (prose(note),)) for note in report.notes),
    ]


def _folded(report: Report, findings: Sequence[Finding], private: list[Item], names: Names) -> list[Section]:
    sections = [
        Section("Changes to private members", private),
        _calls(report, findings, names),
        *([undescribed_section(report.checkup, names)] if report.checkup else []),
        Section(
            f"Gates that let the {'build' if report.checkup else 'change'} through",
            [_gate(gate) for gate in report.gates if not gate.fails],
        ),
    ]
    return [section for section in sections if section.items]


def _untold_graphs(report: Report, findings: Sequence[Finding], names: Names) -> list[Item]:
    told = {path for finding in findings for path in finding.graphs}
    untold = ranked(g for g in report.graphs if g.status in SUBSTANTIAL and not g.stale and g.path not in told)
    if any(finding.confidence == "inferred" or finding.kind == "toolchain" for finding in findings):
        untold = [graph for graph in untold if not is_call_graph(graph)]
    items = [graph_news(graph, names) for graph in untold[:_MOST_GRAPHS]]
    if others := len(untold) - len(items):
        items.append(Item("note", (f"{count(others, 'more graph')} changed.",)))
    listing = {site.root for site in report.sites if site.coverage and "includes" in site.coverage.listed}
    if any(FAMILIES[g.kind] == "file" and g.status == "structural" and g.site in listing for g in untold):
        items.append(Item("note", ("No changed include was found in the code, so the build may be the cause.",)))
    return items


def _unexplained(report: Report) -> Iterator[Item]:
    if unexplained := unexplained_count(report.sites):
        line = f"This list may be incomplete: {count(unexplained, 'graph')} changed without showing which relation did."
        yield Item("note", (line,))


def _unchecked_links(report: Report) -> Iterator[Item]:
    if report.unchecked_links:
        links, verb = (
            count(report.unchecked_links, "link that begins", "links that begin"),
            "was" if report.unchecked_links == 1 else "were",
        )
        cure = (Name("--site-url"), " and ", Name("--site-folder")) if report.site_url else (Name("--site-url"),)
        yield Item(
            "note", (f"{links} with a slash {verb} not checked, as the site’s address is not known. Give ", *cure, ".")
        )


def _unchecked(report: Report) -> Iterator[Item]:
    if any(not site.links_checked for site in report.sites):
        yield Item("note", ("Dead links and stale graphs: not checked, as that needs a whole site with its pages.",))
