"""The verdict in one line."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from docdiff.model.change import SUBSTANTIAL, UNREAD
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Report
from docdiff.reports.wording.files import uncompared_files
from docdiff.reports.wording.findings import could_break
from docdiff.reports.wording.graphs import is_call_graph
from docdiff.reports.wording.kinds import MEMBERS_RANK, wording_of
from docdiff.reports.wording.members import split_renames
from docdiff.reports.wording.sentences.members import is_deprecated
from docdiff.reports.wording.view import Line, Name, by, count, joined, listed, plain_text

_MOST_PHRASES = 4
_MOST_BASELINES = 3
_VERBS = ("added", "removed", "renamed", "moved", "merged", "changed", "deprecated")


def headline(report: Report, findings: Sequence[Finding]) -> Line:
    """`findings` are those that the report tells."""
    sentences = list(_verdict(report, findings))
    if excluded := sum(entry.total for entry in report.files if entry.role == "excluded"):
        sentences.append(f"{count(excluded, 'changed file')} excluded")
    failed = sum(gate.fails and gate.outcome != "undecided" for gate in report.gates)
    undecided = sum(gate.outcome == "undecided" for gate in report.gates)
    if gates := _tally("gate", {"failed": failed, "undecided": undecided}):
        sentences.append(gates)
    baselines = [
        (Name(f"{site.root}/"), " against ", Name(f"{site.baseline}/"))
        for site in report.sites
        if site.baseline is not None
    ]
    opening: Line = ("Docs (", *joined(baselines[:_MOST_BASELINES], ", "), "): ") if baselines else ("Docs: ",)
    return (*opening, ". ".join(sentences) + ".")


def _verdict(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    unread = [
        tally
        for noun, parts in (("graph", report.graphs), ("page", report.pages))
        if (tally := _tally(noun, {s: sum(part.status == s for part in parts) for s in ("unreadable", "unknown")}))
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
            sought = "fault" if report.checkup else "change"
            yield f"incomplete. No {sought} was found, but {', '.join(unread) or 'part of the change was not read'}"
        case "changes":
            yield from _what_changed(report, findings)
            yield from unread


def _nothing_found(report: Report) -> Iterator[str]:
    excluded = any(entry.role == "excluded" for entry in report.files)
    pages_read = bool(report.sites) and all(site.pages_read for site in report.sites)
    read = "text or links" if all(site.text_only for site in report.sites) else "members, text or graphs"
    verdict = f"no changes in {read}" if pages_read else "no graph changes"
    yield verdict + " outside the excluded files" * excluded
    if others := uncompared_files(report):
        yield f"{count(others, 'other file')} changed, not compared"
    elif not (excluded or pages_read):
        yield "No other files changed"


def _what_changed(report: Report, findings: Sequence[Finding]) -> Iterator[str]:
    software = _causes([finding for finding in findings if wording_of(finding.kind).topic == "software"])
    renames, members = split_renames(report.members)
    causes: list[Finding | MemberChange] = [*software, *members, *(pair.before for pair in renames)]
    if any(finding.kind == "broken_build" for finding in findings):
        yield "the build looks broken"
    else:
        if breaking := _breaking(causes):
            yield breaking
        phrases = [*_confirmed_phrases(software, report.members), *_text_phrases(report)]
        phrases = phrases or [*_build_phrases(findings), *_minor_phrases(report)]
        if unconfirmed := sum(cause.confidence == "unconfirmed" for cause in causes):
            phrases.append(count(unconfirmed, "unconfirmed change"))
        if len(phrases) > _MOST_PHRASES:
            phrases[_MOST_PHRASES - 1 :] = ["and more"]
        yield ("; " if any("," in phrase for phrase in phrases) else ", ").join(phrases or [_none_in_graphs(report)])
    pages = Counter[str](f.change for f in findings if f.kind == "page" and f.subject_page)
    if pages:
        yield _changes("page", pages)
    elif _saw_all_pages(report) and not any(finding.kind in ("page", "site") for finding in findings):
        yield "No pages added or removed"
    wordings = sorted(map(wording_of, {finding.kind for finding in findings}), key=lambda each: (each.rank, each.noun))
    if warnings := [wording.noun for wording in wordings if wording.topic == "warning" and wording.noun]:
        yield f"Warning: {', '.join(warnings)}"


def _causes(findings: Sequence[Finding]) -> list[Finding]:
    """Leaves out the relations that only follow from what happened to an entity."""
    groups = {finding.group for finding in findings if finding.kind in ENTITY_KINDS and finding.group}
    return [finding for finding in findings if not (finding.kind in RELATION_KINDS and finding.group in groups)]


def _breaking(causes: Sequence[Finding | MemberChange]) -> str:
    sure = Counter(cause.confidence == "confirmed" and cause.breaking for cause in causes if could_break(cause))
    if not sure:
        return ""
    if not sure[True]:
        return f"{count(sure[False], 'possibly breaking change')}"
    perhaps = f" and perhaps {sure[False]:,} more" if sure[False] else ""
    return f"{count(sure[True], 'breaking change')}{perhaps}"


def _confirmed_phrases(software: Sequence[Finding], members: Sequence[MemberChange]) -> list[str]:
    kinds = by((finding for finding in software if finding.confidence == "confirmed"), lambda finding: finding.kind)
    ranked = [(MEMBERS_RANK, _changes("member", _member_changes(members)))]
    for kind, same in kinds.items():
        changes = Counter[str](finding.change for finding in same)
        wording = wording_of(kind)
        if kind == "namespace" and changes["renamed"]:
            ranked.append((0, _changes(wording.noun, Counter(renamed=changes["renamed"]))))
        # A namespace or directory that comes or goes only follows what it holds.
        elif kind not in ("namespace", "directory") or kinds.keys().isdisjoint(("class", "file")):
            ranked.append((wording.rank, _changes(wording.noun, changes, wording.plural)))
    return [phrase for _, phrase in sorted(ranked) if phrase]


def _member_changes(members: Sequence[MemberChange]) -> Counter[str]:
    renames, singles = split_renames([m for m in members if m.public and m.confidence == "confirmed"])
    changes = Counter[str]("moved" if old.name == new.name else "renamed" for old, new in renames)
    for member in singles:
        aspects = set(member.aspects) - {"description"}
        if aspects == {"deprecated"} and is_deprecated(member):
            changes["deprecated"] += 1
        elif aspects or member.change != "changed":
            changes[member.change] += 1
    return changes


def _text_phrases(report: Report) -> Iterator[str]:
    if described := sum(
        m.public and m.confidence == "confirmed" and "description" in m.aspects for m in report.members
    ):
        yield f"{count(described, 'description')} changed"
    if edited := sum(page.status == "content" and bool(page.edits) for page in report.pages):
        yield f"text changed on {count(edited, 'page')}"


def _build_phrases(findings: Sequence[Finding]) -> Iterator[str]:
    if any(finding.kind == "setting" for finding in findings):
        yield "the build’s settings changed"
    elif ways := {finding.change for finding in findings if finding.kind == "documented"}:
        amount = "more" if ways == {"added"} else "less" if ways == {"removed"} else None
        yield f"{amount} of the code is documented" if amount else "the same code is documented differently"


def _minor_phrases(report: Report) -> list[str]:
    """For a change in which nothing weightier is confirmed."""
    changed = [graph for graph in report.graphs if graph.status in SUBSTANTIAL]
    statuses = Counter[str](graph.status for graph in changed if not is_call_graph(graph))
    verbs = {
        "structural": "changed in structure",
        "added": "added",
        "removed": "removed",
        "details": "changed in details",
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


def _none_in_graphs(report: Report) -> str:
    return "no graph changes" if _all_read(report) else "no graph changes found"


def _all_read(report: Report) -> bool:
    return not any(part.status in UNREAD for parts in (report.graphs, report.pages) for part in parts)


def _saw_all_pages(report: Report) -> bool:
    hidden = any(entry.role == "excluded" and (entry.added or entry.removed) for entry in report.files)
    return bool(report.sites) and all(site.pages_known for site in report.sites) and not hidden


def _changes(noun: str, changes: Counter[str], plural: str | None = None) -> str:
    return _tally(noun, {verb: changes[verb] for verb in _VERBS}, plural)


def _tally(noun: str, numbers: Mapping[str, int], plural: str | None = None) -> str:
    """`2 files added, 1 removed and 3 moved`. Empty if all numbers are 0."""
    found = [(number, word) for word, number in numbers.items() if number]
    parts = [f"{n:,} {word}" if place else f"{count(n, noun, plural)} {word}" for place, (n, word) in enumerate(found)]
    return plain_text(listed(parts, len(parts)))
