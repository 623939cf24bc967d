"""Says once what happened alike in several sites."""

from collections.abc import Iterable

from msgspec.structs import replace

from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.statements import listing_order


def said_once(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Merge the findings that several sites share, and sort all of them, the weightiest kinds first."""
    merged: dict[object, Finding] = {}
    for finding in findings:
        page = (finding.subject_page or "").rpartition("/")[2] if finding.kind == "page" else None
        key: object = (
            finding.kind,
            finding.change,
            finding.subject,
            finding.object,
            finding.confidence,
            finding.names,
            page,
        )
        while (earlier := merged.get(key)) and not set(earlier.sites).isdisjoint(finding.sites):
            key = (key,)
        if earlier:
            graphs, sites = earlier.graphs + finding.graphs, earlier.sites + finding.sites
            finding = replace(earlier, graphs=graphs, sites=sites)
        merged[key] = finding
    return tuple(sorted(merged.values(), key=listing_order))


def members_said_once(members: Iterable[MemberChange]) -> tuple[MemberChange, ...]:
    """Merge the changes of members that several sites share."""
    merged: dict[object, MemberChange] = {}
    for member in members:
        key: object = replace(member, old=None, new=None, sites=())
        while (earlier := merged.get(key)) and not set(earlier.sites).isdisjoint(member.sites):
            key = (key,)
        merged[key] = replace(earlier, sites=earlier.sites + member.sites) if earlier else member
    return tuple(merged.values())
