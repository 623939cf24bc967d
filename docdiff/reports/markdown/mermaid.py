"""A finding's neighbourhood as a small Mermaid diagram."""

import re
from collections.abc import Collection, Sequence
from itertools import permutations

from docdiff.model.finding import Finding, Link, Relation
from docdiff.model.patterns import regex
from docdiff.model.report import Report
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item

_LONGEST_LABEL = 44
_MOST_LINKS = 8
_MOST_CHARACTERS = 1900
"""Past 2,000, GitLab asks the reader to click."""
_ARROWS = {"added": "== added ==>", "removed": "-. removed .->", "kept": "-->"}
_SIGN = regex(r"(?!(?<=[A-Za-z0-9])(?<!www)[._-][A-Za-z0-9])[^A-Za-z0-9/]|^\d|^/", re.IGNORECASE | re.ASCII)
"""All but the dots, dashes and underscores inside a word, which mean nothing to Mermaid."""
_COLOURS = {"added": "#0072b2", "removed": "#d55e00"}


def main_change(report: Report, items: Sequence[Item]) -> list[Link]:
    """Return the neighbourhood of a new cycle, or else of a detour. Other changes would only be a list of arrows."""
    # An arrow cannot say that it is in doubt, so only confirmed changes are drawn.
    facts: list[Finding | Relation] = [*report.findings, *(each for f in report.findings for each in f.relations)]
    doubtful = {(fact.subject, fact.object) for fact in facts if fact.confidence != "confirmed"}
    findings = [finding for item in items for finding in item.findings if finding.confidence == "confirmed"]
    removed = {(finding.subject, finding.object) for finding in findings if finding.change == "removed"}
    for finding in sorted(findings, key=lambda finding: finding.kind != "include_cycle"):
        links = [link for link in finding.neighbourhood if (link.tail, link.head) not in doubtful]
        if finding.kind == "include_cycle" and any(link.change != "kept" for link in links):
            return sorted(links, key=lambda link: link.change == "kept")
        if detour := _detour([link for link in links[:_MOST_LINKS] if link.change == "added"], removed):
            return detour
    return []


def _detour(added: Sequence[Link], removed: Collection[tuple[str, str | None]]) -> list[Link]:
    """Find where something was put between two nodes that were joined directly."""
    for first, second in permutations(added, 2):
        if first.head == second.tail and (first.tail, second.head) in removed:
            return [first, second, Link(first.tail, second.head, "removed")]
    return []


def mermaid_diagram(links: Sequence[Link], names: Names) -> str:
    """Return a fenced diagram. The last links, which matter least, are dropped until it is small enough."""
    diagrams = (_diagram(links[:size], names) for size in range(min(len(links), _MOST_LINKS), 0, -1))
    return next((diagram for diagram in diagrams if len(diagram) <= _MOST_CHARACTERS), "")


def _diagram(links: Sequence[Link], names: Names) -> str:
    ids = {
        name: f"n{n}" for n, name in enumerate(dict.fromkeys(end for link in links for end in (link.tail, link.head)))
    }
    lines = ["```mermaid", "flowchart LR"]
    lines += [f'  {node}["{_label(names.of(name).text)}"]' for name, node in ids.items()]
    lines += [f"  {ids[link.tail]} {_ARROWS[link.change]} {ids[link.head]}" for link in links]
    lines += [
        f"  linkStyle {n} stroke:{_COLOURS[link.change]}" for n, link in enumerate(links) if link.change in _COLOURS
    ]
    return "\n".join([*lines, "```"])


def _label(name: str) -> str:
    """Write a label with its signs as codes, since Mermaid reads HTML, Markdown and keywords even inside quotes."""
    name = name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"
    return _SIGN.sub(lambda sign: f"#{ord(sign[0])};", name) or "#32;"
