"""All findings of one site, and the merging of those that several sites share."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from docdiff.explain import health
from docdiff.explain.comparison import SiteComparison, paths_of
from docdiff.explain.coverage import coverage_of, sight_of
from docdiff.explain.cycles import explain_cycles, find_cycles
from docdiff.explain.declarations import Declarations
from docdiff.explain.edgeless_maps import complete_maps
from docdiff.explain.entity_findings import explain_software
from docdiff.explain.evidence import Evidence
from docdiff.explain.listed.reconcile import ListedRelations
from docdiff.explain.mass_changes import find_mass_changes
from docdiff.explain.pages import explain_pages
from docdiff.explain.relations import find_relation_changes
from docdiff.explain.renames import explain_renames, without_prefix_directories
from docdiff.explain.settings import find_changed_settings
from docdiff.explain.sifting import Sieve
from docdiff.explain.uml import explain_class_details
from docdiff.explain.visibility import find_visibility
from docdiff.model.change import GraphChange
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Coverage
from docdiff.model.statements import Statement, listing_order
from docdiff.model.statements.site import SiteCameOrWent, SiteMoved
from docdiff.model.statements.software import EntityCameOrWent, EntityRenamed, FileMerged


class Explanation(Struct, frozen=True):
    statements: tuple[Statement, ...]
    site: SiteComparison
    """With the unchanged files that the proofs read, and with what pages add to its graphs."""
    coverage: Coverage | None = None


def explain_site(site: SiteComparison, *, moved: bool, with_pages: bool) -> Explanation:
    """`moved`: the site is no longer at its earlier root."""
    whole = tuple(_whole_site(site))
    explanation = Explanation(whole, site) if whole else _explain(site, with_pages)
    statements = list(explanation.statements)
    if moved:
        statements.append(SiteMoved(site.roots.before, site.root, len(site.builds.before.catalog.pages)))
    return Explanation(
        tuple(replace(each, sites=(site.root,)) for each in statements), explanation.site, explanation.coverage
    )


def _whole_site(site: SiteComparison) -> Iterator[Statement]:
    """A site that comes or goes as a whole is one finding. In a patch, its front page shows that."""
    for side, build in site.builds.items():
        own, other = build.catalog, site.builds[side.other].catalog
        if not other.graphs and not other.pages and (site.complete or "index" in own.pages):
            yield SiteCameOrWent(side.change, site.root, len(own.pages), graphs=paths_of(site.diffs))


def _explain(compared: SiteComparison, with_pages: bool) -> Explanation:
    mass, evidence = find_mass_changes(compared), Evidence(compared)
    pages = ListedRelations(compared) if with_pages and any(build.has_pages for build in compared.builds) else None
    relations = find_relation_changes(evidence, pages, mass.diffs)
    sight = sight_of(compared, pages)
    maps = complete_maps(compared, relations.changes, sight.unsure.get("includes"))
    settings = find_changed_settings(compared)
    code = Declarations(compared, settings.list_alike) if pages else None
    visibility = find_visibility(compared, settings, code)
    sifted = Sieve(evidence, settings, visibility, code, relations.untouched).sift(maps.changes)
    changes = sifted.changes
    search = find_cycles(changes, evidence, pages.includes if pages else None)
    cycles = search.cycles
    named = {end for change in changes for end in change.fact.ends}
    named.update(*(cycle.path for cycle in cycles), (lost.change.fact.subject for lost in relations.lost_links))
    site = replace(evidence.site.with_names(named), page_spellings=pages.bases.spellings if pages else {})
    software = [
        *explain_renames(evidence.site, evidence, settings, code),
        *explain_cycles(site, cycles, changes),
        *explain_software(site, evidence, changes, visibility),
        *explain_class_details(site, settings, code),
    ]
    software = without_prefix_directories(software)
    statements: tuple[Statement, ...] = (
        *(each for each in (mass.broken_build, mass.appeared) if each),
        *(map(_unconfirmed, software) if mass.broken_build else software),
        *health.unresolved_includes(site, relations, settings),
        *health.truncated_graphs(site),
        *health.undrawn_graphs(site, relations),
        *health.absolute_paths(site),
        *health.stale_graphs(site),
        *health.dead_links(site),
        *health.toolchain(site),
        *settings.statements(),
        *visibility.statements(),
        *sifted.statements,
        *explain_pages(site, [each for each in software if isinstance(each, FileMerged)]),
    )
    return Explanation(statements, replace(site, diffs=maps.diffs), coverage_of(site, sight, code, search.exhaustive))


def _unconfirmed(statement: Statement) -> Statement:
    if statement.confidence != "confirmed":
        return statement
    if isinstance(statement, EntityCameOrWent | EntityRenamed | FileMerged):
        doubted = (
            r if r.confidence == "inferred" else replace(r, confidence="unconfirmed") for r in statement.relations
        )
        statement = replace(statement, relations=tuple(doubted))
    return replace(statement, confidence="unconfirmed")


def count_unexplained(explanation: Explanation) -> int:
    """The changes of structure that cannot be put as a relation, since an end has no name or no edges are visible."""
    cited = {path for each in explanation.statements for path in each.graphs} if explanation.coverage else set()
    changes = (diff.change for diff in explanation.site.diffs)
    return sum(_hides_a_relation(change) and (change.edges_known or change.path not in cited) for change in changes)


def _hides_a_relation(change: GraphChange) -> bool:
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
    return tuple(sorted(merged.values(), key=listing_order))


def members_said_once(members: Iterable[MemberChange]) -> tuple[MemberChange, ...]:
    """Folders that got the same change share its members."""
    merged: dict[object, MemberChange] = {}
    for member in members:
        key: object = replace(member, old=None, new=None, sites=())
        while (earlier := merged.get(key)) and not set(earlier.sites).isdisjoint(member.sites):
            key = (key,)
        merged[key] = replace(earlier, sites=earlier.sites + member.sites) if earlier else member
    return tuple(merged.values())
