"""Words the verdict of a report as one line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from docdiff.gates.decide import evaluate_gates
from docdiff.history.audience import is_about_api, may_hide_changes, members_compared
from docdiff.model.change import SUBSTANTIAL, UNREAD
from docdiff.model.finding import Finding
from docdiff.model.report import Report
from docdiff.model.statements.site import LEFT_OUT
from docdiff.reports.wording.files import uncompared_files
from docdiff.reports.wording.findings import could_break
from docdiff.reports.wording.graphs import is_call_graph
from docdiff.reports.wording.kinds import wording_of
from docdiff.reports.wording.sentences.base import by_pages
from docdiff.reports.wording.tallies import (
    Change,
    breaking_count,
    counted_changes,
    documented_phrases,
    tallies_of,
    tally,
    verb_tally,
)
from docdiff.reports.wording.view import Line, Name, capitalized, count, joined
from docdiff.settings import Settings

_MOST_PHRASES = 4
_MOST_BASELINES = 3


def headline(report: Report, findings: Sequence[Finding]) -> Line:
    """Return the headline. `findings` are those that the report tells."""
    sentences = list(_verdict(report, findings))
    if excluded := sum(entry.total for entry in report.files if entry.role == "excluded"):
        sentences.append(f"{count(excluded, 'changed file')} excluded")
    failed = sum(gate.fails and gate.outcome != "undecided" for gate in report.gates)
    undecided = sum(gate.outcome == "undecided" for gate in report.gates)
    if gates := tally("gate", {"failed": failed, "undecided": undecided}):
        sentences.append(gates)
    baselines = [
        (Name(f"{site.root}/"), " against ", Name(f"{site.baseline}/"))
        for site in report.sites
        if site.baseline is not None
    ]
    opening: Line = ("Docs (", *joined(baselines[:_MOST_BASELINES], ", "), "): ") if baselines else ("Docs: ",)
    return (*opening, ". ".join([sentences[0], *map(capitalized, sentences[1:])]) + ".")


def _verdict(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    unread = [
        phrase
        for noun, parts in (("graph", report.graphs), ("page", report.pages))
        if (phrase := tally(noun, {s: sum(part.status == s for part in parts) for s in ("unreadable", "unknown")}))
    ]
    match report.verdict:
        case "faults":
            if any(finding.kind == "broken_build" for finding in findings):
                yield "the build looks broken"
            yield f"{count(len(findings), 'fault')} in the site"
            yield from unread
        case "sound":
            yield "no faults found in the site"
        case "identical":
            yield "no changes. The two sides are identical"
        case "no_graph_changes":
            yield from _nothing_found(report)
        case "incomplete":
            if report.unchecked_links:
                unread.append(f"{count(report.unchecked_links, 'link was', 'links were')} not checked")
            if not unread and any(site.may_hide_relations for site in report.sites):
                unread.append("some includes or base classes were not fully seen")
            sought = "fault" if report.checkup else "change"
            yield f"incomplete. No {sought} was found, but {', '.join(unread) or 'part of the change was not read'}"
        case "changes":
            yield from _what_changed(report, findings)
            yield from _pages_and_warnings(report, findings)
            yield from unread


def _nothing_found(report: Report) -> Iterator[str]:
    scope = _scope(report)
    pages_read = bool(report.sites) and all(site.pages_read for site in report.sites)
    if unchanged := _unchanged_api(report):
        yield f"{unchanged}, the text or the graphs{scope}"
    elif pages_read:
        read = "text or links" if all(site.text_only for site in report.sites) else "members, text or graphs"
        yield f"no changes in {read}{scope}"
    else:
        yield f"no graph changes{scope}"
        if any(site.pages_known and not site.pages_read for site in report.sites):
            yield "the API was not compared"
    if others := uncompared_files(report):
        yield f"{count(others, 'other file')} changed, not compared"
    elif not (scope or pages_read or unchanged):
        yield "no other files changed"


def _unchanged_api(report: Report) -> str | None:
    """Say that the API is the same, if it was compared in full and the gate `breaking` would pass."""
    is_same_code = bool(report.sites) and all(site.code_is_same for site in report.sites)
    hiding = (each for each in report.findings if may_hide_changes(each) or each.kind == "documented")
    if (
        report.holds != "code_site"
        or not members_compared(report.sites)
        or any(is_about_api(each) for changes in (report.findings, report.members) for each in changes)
        or (not is_same_code and any(hiding))
        or evaluate_gates(report, Settings(fail_on=("breaking",)))[0].outcome != "passed"
    ):
        return None
    is_witnessed = any(site.evidence in ("source", "listing") for site in report.sites)
    return f"no change to the {'public' if is_witnessed else 'documented'} API"


def _harmless_phrases(
    report: Report, findings: Sequence[Finding], harmless: Sequence[Change], has_breaks: bool
) -> list[str]:
    """Count what does not break. The build and the lesser changes are told only if there is nothing else."""
    confirmed = [each for each in harmless if each.fact.confidence == "confirmed"]
    in_code = [each for each in confirmed if not by_pages(each.fact)]
    on_pages = documented_phrases(tallies_of([each for each in confirmed if by_pages(each.fact)]))
    phrases = [*map(verb_tally, tallies_of(in_code)), *on_pages, *_text_phrases(report)]
    if not (phrases or has_breaks):
        phrases = [*_build_phrases(findings), *_minor_phrases(report)]
    if unconfirmed := sum(each.fact.confidence == "unconfirmed" for each in harmless):
        phrases.append(count(unconfirmed, "unconfirmed change"))
    if len(phrases) > _MOST_PHRASES:
        phrases[_MOST_PHRASES - 1 :] = ["and more"]
    return phrases


def _what_changed(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    """Yield sentences that count each change once: as breaking, as confirmed, or as unconfirmed."""
    if any(finding.kind == "broken_build" for finding in findings):
        yield "the build looks broken"
        return
    changes = counted_changes([each for each in findings if wording_of(each.kind).topic == "software"], report.members)
    breaking = breaking_count(changes)
    phrases = _harmless_phrases(
        report, findings, [each for each in changes if not could_break(each.fact)], bool(breaking)
    )
    others = ("; " if any("," in phrase for phrase in phrases) else ", ").join(phrases)
    if breaking:
        yield from filter(None, (breaking, others and f"also, {others}"))
    elif unchanged := _unchanged_api(report):
        yield from filter(None, (unchanged + _scope(report), others))
    else:
        yield others or ("no graph changes" if _all_read(report) else "no graph changes found")


def _scope(report: Report) -> str:
    return " outside the excluded files" * any(entry.role == "excluded" for entry in report.files)


def _pages_and_warnings(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    pages = Counter[str](f.change for f in findings if f.kind == "page" and f.subject_page)
    if pages:
        yield tally("page", {verb: pages[verb] for verb in ("added", "removed", "moved")})
    elif _saw_all_pages(report) and not any(finding.kind in ("page", "site") for finding in findings):
        yield "no pages added or removed"
    wordings = sorted(map(wording_of, {finding.kind for finding in findings}), key=lambda each: (each.rank, each.noun))
    if warnings := [wording.noun for wording in wordings if wording.topic == "warning" and wording.noun]:
        yield f"warning: {', '.join(warnings)}"


def _text_phrases(report: Report) -> Iterator[str]:
    if described := sum(
        m.public and m.confidence == "confirmed" and m.aspects == ("description",) for m in report.members
    ):
        yield f"{count(described, 'description')} changed"
    if edited := sum(page.status == "content" and bool(page.edits) for page in report.pages):
        yield f"text changed on {count(edited, 'page')}"


def _build_phrases(findings: Sequence[Finding]) -> Iterator[str]:
    if any(finding.kind == "setting" for finding in findings):
        yield "the build’s settings changed"
    elif ways := {each.change for each in findings if each.kind == "documented" and each.subject != LEFT_OUT}:
        amount = "more" if ways == {"added"} else "less" if ways == {"removed"} else None
        yield f"{amount} of the code is documented" if amount else "the same code is documented differently"
    if left_out := sum(each.count or 0 for each in findings if (each.kind, each.subject) == ("documented", LEFT_OUT)):
        yield f"{count(left_out, 'new public member')} missing from the documentation"


def _minor_phrases(report: Report) -> list[str]:
    """Count private members, graphs and pages, for a change in which nothing weightier is confirmed."""
    changed = [graph for graph in report.graphs if graph.status in SUBSTANTIAL]
    statuses = Counter[str](graph.status for graph in changed if not is_call_graph(graph))
    verbs = {
        "structural": "gained or lost nodes or edges",
        "added": "added",
        "removed": "removed",
        "details": "changed in labels, links or styles",
    }
    phrases = [f"{count(statuses[status], 'graph')} {verb}" for status, verb in verbs.items() if statuses[status]]
    if private := sum(not member.public and member.confidence == "confirmed" for member in report.members):
        phrases.insert(0, f"{count(private, 'private member')} changed")
    if not (phrases or report.members) and (pages := sum(page.status == "content" for page in report.pages)):
        phrases.append(f"{count(pages, 'page')} changed")
    if calls := len(changed) - statuses.total():
        alone = _all_read(report) and not (phrases or report.members)
        phrases.append(f"{'only ' * alone}{count(calls, 'call graph')} changed")
    return phrases


def _all_read(report: Report) -> bool:
    return not any(part.status in UNREAD for parts in (report.graphs, report.pages) for part in parts)


def _saw_all_pages(report: Report) -> bool:
    hidden = any(entry.role == "excluded" and (entry.added or entry.removed) for entry in report.files)
    return bool(report.sites) and all(site.pages_known for site in report.sites) and not hidden
