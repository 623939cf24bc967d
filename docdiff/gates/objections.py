"""Defines what stands between a change and a gate, and the names by which waivers refer to it."""

from msgspec import Struct

from docdiff.model.change import GraphChange
from docdiff.model.finding import RELATION_KINDS, Finding, Relation
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange

Cause = Finding | MemberChange | GraphChange | PageChange


class Charge(Struct, frozen=True):
    """Represents a violation, or a possible one, with the part of the report that it is about."""

    name: str
    """Users keep these names in their waivers, so they must stay as they are."""
    cause: Cause | None
    """This is None where the report has nothing to show, which is then the trouble."""
    certain: bool = False
    doubt: str | None = None
    """Says why it cannot be ruled out, if its name does not say. A waiver silences this too."""


Objection = Charge | str
"""An objection is a charge, or a sentence in docdiff's own words on why the gate cannot pass."""


def charge(name: str, cause: Finding | MemberChange) -> Charge:
    """Return a charge that is as certain as its cause."""
    return Charge(name, cause, certain=cause.confidence != "unconfirmed")


def unread(part: GraphChange | PageChange) -> Charge:
    name = graph_name(part) if isinstance(part, GraphChange) else f"page {part.path}"
    return Charge(f"{name} not fully read", part)


def graph_name(graph: GraphChange) -> str:
    """Name a graph by its subject where it has one, since file names shift between builds."""
    if graph.subject is None or graph.kind == "plain":
        return f"graph {graph.path}"
    return f"{graph.kind} graph of {graph.subject}"


def relation_name(relation: Relation | Finding, removed: bool = False) -> str:
    verb = "depends on" if relation.kind == "depends" else relation.kind
    return f"{relation.subject} {'no longer ' if removed else ''}{verb} {relation.object}"


def finding_name(finding: Finding) -> str:
    if finding.kind in RELATION_KINDS:
        return relation_name(finding, removed=finding.change == "removed")
    subject = f"{finding.kind} {finding.subject or '.'}"
    if finding.change in ("renamed", "moved", "merged"):
        return f"{subject} became {finding.object or '.'}"
    return f"{subject} {finding.change}"
