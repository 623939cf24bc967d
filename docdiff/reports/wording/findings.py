"""Findings as items, by topic. Those that belong together become one item."""

from collections.abc import Iterable, Iterator, Sequence

from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, FindingKind
from docdiff.model.member import MemberChange
from docdiff.model.statements import read
from docdiff.reports.wording.kinds import Topic, wording_of
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.view import Item, Line, Name, by, listed, prose


def finding_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    """What changed in the software. Confirmed before unconfirmed, and otherwise the weightiest first."""
    told = sorted(_told(findings, "software", names), key=lambda pair: _weight(*pair))
    return [Item(sentence.sign, _qualified(sentence.line, about), sentence.more, about) for sentence, about in told]


def warning_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    return _ranked_items(findings, "warning", names)


def page_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    return _ranked_items(findings, "page", names)


def build_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    """What changed in the way that the site is built."""
    return _ranked_items(findings, "build", names)


def _ranked_items(findings: Iterable[Finding], topic: Topic, names: Names) -> list[Item]:
    items = (Item(told.sign, told.line, told.more, about) for told, about in _told(findings, topic, names))
    return sorted(items, key=lambda item: wording_of(item.findings[0].kind).rank)


def _told(findings: Iterable[Finding], topic: Topic, names: Names) -> Iterator[tuple[Sentence, list[Finding]]]:
    """Each sentence, with the findings that it is about."""
    for kind, same in _by_telling_kind(list(findings)).items():
        if (wording := wording_of(kind)).topic != topic:
            continue
        statements = [read(finding) for finding in same]
        origins = {id(statement): finding for statement, finding in zip(statements, same, strict=True)}
        if understood := [statement for statement in statements if statement is not None]:
            for sentence in wording.write(understood, names):
                yield sentence, [origins[id(statement)] for statement in sentence.about]
        for statement, finding in zip(statements, same, strict=True):
            if statement is None:
                yield _verbatim(finding), [finding]


def _by_telling_kind(findings: Sequence[Finding]) -> dict[FindingKind, list[Finding]]:
    """A relation that only follows from an entity's going is told with that entity."""
    gone = {
        f.group: f.kind for f in findings if f.group and f.kind in ENTITY_KINDS and f.change in ("removed", "merged")
    }
    return by(findings, lambda f: gone.get(f.group or "", f.kind) if f.kind in RELATION_KINDS else f.kind)


def _verbatim(finding: Finding) -> Sentence:
    """For a finding of a saved report that fits no family. Its fields are shown, and no meaning is put on them."""
    ends = [Name(end) for end in (finding.subject, finding.object) if end is not None]
    return Sentence(
        "warning", ("Not understood: ", Name(f"{finding.kind} {finding.change}"), " of ", *listed(ends), "."), ()
    )


def qualified(line: Line, changes: Sequence[Finding | MemberChange], sites: Sequence[str]) -> Line:
    """Add why its changes break callers or are in doubt, and where they happened if that is in several sites."""
    reasons = {each.reason for each in changes if could_break(each) and each.reason and not _is_plainly_gone(each)}
    doubts = {each.doubt for each in changes}
    if len(reasons) == 1:
        line = (*line, " ", prose(_as_sentence(reasons.pop())))
    if changes[0].confidence == "unconfirmed":
        doubt = doubts.pop() if len(doubts) == 1 else None
        line = ("Unconfirmed: ", *line, *((" ", prose(_as_sentence(doubt))) if doubt else ()))
    elif any(each.may_break for each in changes) and not any(each.breaking for each in changes):
        line = ("May break: ", *line)
    return (*line, " In ", *listed([Name(f"{site}/") for site in sites]), ".") if len(sites) > 1 else line


def could_break(change: Finding | MemberChange) -> bool:
    return change.breaking or change.may_break


def _is_plainly_gone(change: Finding | MemberChange) -> bool:
    """That code can no longer use what is gone goes without saying."""
    return change.change in ("removed", "renamed", "merged") and change.breaking


def _as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _qualified(line: Line, findings: Sequence[Finding]) -> Line:
    # A sentence about nodes or edges gathers those of all sites.
    return qualified(line, findings, () if findings[0].kind in ("node", "edge") else findings[0].sites)


def _weight(sentence: Sentence, findings: Sequence[Finding]) -> tuple[object, ...]:
    first = findings[0]
    rank = 0 if sentence.sweeping else wording_of(first.kind).rank
    return first.confidence != "confirmed", rank, -len(findings), -len(first.graphs)
