"""All findings of one site, and the merging of those that several sites share."""

from collections.abc import Iterable

from msgspec.structs import replace

from docdiff.explain import health
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.entity_findings import explain_software
from docdiff.explain.evidence import Evidence
from docdiff.explain.members import explain_members
from docdiff.explain.pages import explain_pages
from docdiff.explain.relations import find_relation_changes
from docdiff.explain.renames import explain_renames
from docdiff.model.change import GraphChange
from docdiff.model.finding import ENTITY_KINDS, RELATION_KINDS, WARNING_KINDS, Finding

_ORDER = {
    kind: rank
    for rank, kind in enumerate(
        ("broken_build", "site", "path_prefix", "namespace", *ENTITY_KINDS[:2], *RELATION_KINDS, *WARNING_KINDS[1:])
    )
}


def explain_site(site: SiteComparison, before_root: str, moved: bool) -> list[Finding]:
    """`moved`: the site is no longer at `before_root`."""
    findings = list(_whole_site(site)) or _explain(site, before_root)
    if moved:
        findings.append(Finding("site", "moved", before_root, site.root, count=len(site.build(False).catalog.pages)))
    return [replace(finding, sites=(site.root,)) for finding in findings]


def _whole_site(site: SiteComparison) -> Iterable[Finding]:
    """A site that comes or goes as a whole is one finding. In a patch, its front page shows that."""
    for is_after in (False, True):
        own, other = site.build(is_after).catalog, site.build(not is_after).catalog
        if not other.graphs and not other.pages and (site.complete or "index" in own.pages):
            graphs = paths_of(site.diffs)
            yield Finding("site", "added" if is_after else "removed", site.root, graphs=graphs, count=len(own.pages))


def _explain(site: SiteComparison, before_root: str) -> list[Finding]:
    mass, ignored = health.mass_changes(site)
    evidence = Evidence(site)
    relations = find_relation_changes(site, evidence, ignored)
    software = [
        *explain_renames(site, evidence),
        *explain_software(site, evidence, relations.changes),
        *explain_members(site),
    ]
    if any(finding.kind == "broken_build" for finding in mass):
        software = list(map(_unconfirmed, software))
    return [
        *mass,
        *software,
        *health.unresolved_includes(site, relations),
        *health.truncated_graphs(site),
        *health.undrawn_graphs(site, relations),
        *health.absolute_paths(site),
        *health.stale_graphs(site),
        *health.dead_links(site),
        *health.toolchain(site),
        *explain_pages(site, before_root, [finding for finding in software if finding.change == "merged"]),
    ]


def _unconfirmed(finding: Finding) -> Finding:
    if finding.confidence != "confirmed":
        return finding
    relations = tuple(
        replace(r, confidence="unconfirmed") if r.confidence == "confirmed" else r for r in finding.relations
    )
    return replace(finding, confidence="unconfirmed", relations=relations)


def is_unexplained(change: GraphChange) -> bool:
    """A change of structure that cannot be put as a relation, since an end has no name or the edges are not visible."""
    if change.status != "structural" or change.kind in ("call", "caller", "directory", "plain", "legend"):
        return False
    nameless = any(None in (edge.tail, edge.head) for edge in change.edges_added + change.edges_removed)
    return nameless or not change.edges_known or change.kind == "group"


def said_once(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Folders that got the same change share its findings. Sorts them, the weightiest kinds first."""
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
    return tuple(
        sorted(
            merged.values(),
            key=lambda f: (_ORDER.get(f.kind, len(_ORDER)), f.kind, f.subject, f.change, f.object or ""),
        )
    )
