"""Turns findings into items, by topic. Those that belong together become one item."""

from collections.abc import Iterable, Iterator, Sequence

from docdiff.languages.rules import ACCESS_NARROWED, BECAME_PRIVATE, MOVED, RENAMED
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, Finding, FindingKind
from docdiff.model.member import MemberChange
from docdiff.model.statements import read
from docdiff.reports.wording.kinds import Topic, wording_of
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.view import Item, Line, Name, by, capitalized, listed, prose


def finding_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    """Tell what changed in the software: the confirmed first, and among those the weightiest."""
    told = sorted(_told(findings, "software", names), key=lambda pair: _weight(*pair))
    return [Item(sentence.sign, _qualified(sentence.line, about), sentence.more, about) for sentence, about in told]


def warning_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    return _ranked_items(findings, "warning", names)


def page_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    return _ranked_items(findings, "page", names)


def build_items(findings: Iterable[Finding], names: Names) -> list[Item]:
    """Tell what changed in the way that the site is built."""
    return _ranked_items(findings, "build", names)


def _ranked_items(findings: Iterable[Finding], topic: Topic, names: Names) -> list[Item]:
    items = (Item(told.sign, told.line, told.more, about) for told, about in _told(findings, topic, names))
    return sorted(items, key=lambda item: wording_of(item.findings[0].kind).rank)


def _told(findings: Iterable[Finding], topic: Topic, names: Names) -> Iterator[tuple[Sentence, list[Finding]]]:
    """Yield each sentence of a topic with the findings that it is about."""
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
    """Group findings by kind. A relation that only follows from an entity's going takes that entity's kind."""
    gone = {
        f.group: f.kind for f in findings if f.group and f.kind in ENTITY_KINDS and f.change in ("removed", "merged")
    }
    return by(findings, lambda f: gone.get(f.group or "", f.kind) if f.kind in RELATION_KINDS else f.kind)


def _verbatim(finding: Finding) -> Sentence:
    """Show the fields of a finding that fits no family, as a saved report may hold, and put no meaning on them."""
    ends = [Name(end) for end in (finding.subject, finding.object) if end is not None]
    return Sentence(
        "warning", ("Not understood: ", Name(f"{finding.kind} {finding.change}"), " of ", *listed(ends), "."), ()
    )


def qualified(line: Line, changes: Sequence[Finding | MemberChange], sites: Sequence[str]) -> Line:
    """Add why its changes break callers or are in doubt, and where they happened if that is in several sites."""
    reasons = {each.reason for each in changes if could_break(each) and each.reason and not _goes_without_saying(each)}
    doubts = {each.doubt for each in changes}
    if len(reasons) == 1:
        reason = reasons.pop()
        is_of_many = len(changes) > 1 and reason.startswith("it ") and not any(each.group for each in changes)
        line = (*line, " ", prose(_as_sentence(f"each {reason[3:]}" if is_of_many else reason)))
    if changes[0].confidence == "unconfirmed":
        doubt = doubts.pop() if len(doubts) == 1 else None
        line = ("Unconfirmed: ", *line, *((" ", prose(_as_sentence(doubt))) if doubt else ()))
    elif any(each.may_break for each in changes) and not any(each.breaking for each in changes):
        line = ("May break: ", *line)
    return (*line, " In ", *listed([Name(f"{site}/") for site in sites]), ".") if len(sites) > 1 else line


def could_break(change: Finding | MemberChange) -> bool:
    return change.breaking or change.may_break


def _goes_without_saying(change: Finding | MemberChange) -> bool:
    """Tell whether the sentence makes the reason plain: code cannot use what is gone, elsewhere or private."""
    is_gone = change.change in ("removed", "renamed", "moved", "merged") and change.breaking
    return is_gone or change.rule in (BECAME_PRIVATE.id, ACCESS_NARROWED.id, RENAMED.id, MOVED.id)


def _as_sentence(clause: str) -> str:
    return f"{capitalized(clause)}."


def _qualified(line: Line, findings: Sequence[Finding]) -> Line:
    # A sentence about nodes or edges gathers those of all sites.
    return qualified(line, findings, () if findings[0].kind in ("node", "edge") else findings[0].sites)


def _weight(sentence: Sentence, findings: Sequence[Finding]) -> tuple[object, ...]:
    first = findings[0]
    rank = 0 if sentence.sweeping else wording_of(first.kind).rank
    return first.confidence != "confirmed", rank, -len(findings), -len(first.graphs)
