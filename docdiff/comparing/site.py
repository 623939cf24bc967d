"""Takes two matched inventories through diffing, confirming and judging, to all that a report says of their site."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.builds import explain_settings, inferred_settings, upgrade_of
from docdiff.comparing.code.listings import listing_witness
from docdiff.comparing.code.source import SourceChange, source_witness
from docdiff.comparing.comparison import SiteComparison, paths_of
from docdiff.comparing.confirm import Circumstances
from docdiff.comparing.findings.boxes import explain_boxes
from docdiff.comparing.findings.classes import explain_classes
from docdiff.comparing.findings.entities import explain_entities
from docdiff.comparing.findings.health import explain_health
from docdiff.comparing.findings.mass_changes import find_mass_changes
from docdiff.comparing.findings.members import explain_members
from docdiff.comparing.findings.pages import explain_pages
from docdiff.comparing.findings.renames import explain_renames, without_prefix_directories
from docdiff.comparing.findings.unshown import Unshown, explain_unshown
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.judge import Judge, Policy
from docdiff.comparing.members.changes import diff_members, pages_that_show
from docdiff.comparing.members.claims import member_claims
from docdiff.comparing.members.places import ParsedPages
from docdiff.comparing.page_api import PageApi
from docdiff.comparing.page_text import page_changes
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.changes import find_relation_changes
from docdiff.comparing.relations.coverage import coverage_of, sight_of
from docdiff.comparing.relations.cycles import explain_cycles, find_cycles
from docdiff.comparing.relations.edgeless_maps import complete_maps
from docdiff.model.confidence import Evidence
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.report import Coverage
from docdiff.model.sides import for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.site import SiteCameOrWent
from docdiff.model.statements.software import ClassDeprecated, DeclarationChanged, FileMerged, RelationCameOrWent


class SiteOutcome(Struct, frozen=True):
    statements: Sequence[Statement]
    diffs: Sequence[PairDiff]
    """With what the pages add to the graphs."""
    members: Sequence[MemberChange] = ()
    pages: Sequence[PageChange] = ()
    coverage: Coverage | None = None
    """None for a site that came or went as a whole, and for one that documents no code."""
    evidence: Evidence = "pages"
    """The best witness that it was checked against."""
    code_is_same: bool = False


def compare_site(site: SiteComparison, policy: Policy, source: SourceChange | None, may_be_whole: bool) -> SiteOutcome:
    """Find, confirm and judge all changes of one site.

    `source` holds the commits that the two builds were made from, if those are at hand.
    """
    pages = ParsedPages.of(site)
    if may_be_whole and (whole := list(_whole_site(site))):
        return SiteOutcome(whole, site.diffs, pages=list(page_changes(pages, (), False)) if site.generator.name else ())
    if site.generator.name is None:
        return SiteOutcome(list(explain_pages(site, ())), site.diffs, pages=list(page_changes(pages, (), False)))
    mass = find_mass_changes(site)
    known, of_build = _circumstances(site, source, is_broken=mass.broken_build is not None)
    is_upgrade = any(each.known == "upgrade" for each in known.settings)

    relations = Relations.of(site)
    found = find_relation_changes(relations, mass.diffs, known)
    sight = sight_of(relations, found.changes, known.witnesses)
    maps = complete_maps(site, found.changes, sight.unsure.get("includes"))
    cycles = find_cycles(maps.changes, relations.known.after)
    member_diffs = diff_members(pages)

    judge = Judge(
        site, for_each_side(lambda side: PageApi(pages, relations, side, member_diffs)), known.witnesses, policy
    )
    in_focus = [d for d in member_diffs if any(site.focus.has_member(each.member.bare_name) for each in d.present)]
    members = explain_members(list(member_claims(in_focus, pages, is_upgrade)), known, judge)
    entities = explain_entities(relations, pages, replace(found, changes=maps.changes), members.members, known, judge)
    software = [
        *without_prefix_directories([*explain_renames(relations, known, judge), *entities]),
        *explain_cycles(site, cycles.cycles, maps.changes),
        *explain_boxes(relations, known, judge),
        *explain_classes(pages, known, judge),
    ]
    unshown = (
        explain_unshown(members.members, software, known, judge)
        if site.reads_pages and not site.focus.is_narrow
        else Unshown([], [])
    )
    statements = [
        *mass.statements,
        *software,
        *unshown.statements,
        *explain_health(site, found, known),
        *of_build,
        *explain_pages(site, [each for each in software if isinstance(each, FileMerged)]),
        *members.statements,
    ]
    edited = {*pages_that_show(member_diffs), *_pages_of_classes(software)}
    return SiteOutcome(
        statements,
        maps.diffs,
        sorted([*members.members, *unshown.members], key=lambda m: (m.scope, m.name, m.before or "", m.after or "")),
        list(page_changes(pages, edited, is_upgrade)),
        coverage_of(relations, sight, cycles.exhaustive),
        next((each.evidence for each in known.witnesses if each.hunks is None), "pages"),
        any(each.is_same for each in known.witnesses),
    )


def _whole_site(site: SiteComparison) -> Iterator[Statement]:
    """Yield one finding if only one side has the site. In a patch, its front page shows that."""
    for side, build in site.builds.items():
        own, other = build.catalog, site.builds[side.other].catalog
        if (
            not other.graphs
            and not other.pages
            and (own.pages or site.generator.name)
            and (site.complete or own.has_front_page)
        ):
            yield SiteCameOrWent(side.change, site.root, len(own.pages), graphs=paths_of(site.diffs))


def _circumstances(
    site: SiteComparison, source: SourceChange | None, is_broken: bool
) -> tuple[Circumstances, list[Statement]]:
    """Gather the witnesses and what changed in the making of the builds, and return the findings on the latter too."""
    inferred, listings = inferred_settings(site), listing_witness(site)
    checked = source and source_witness(source, site, settings_differ=bool(inferred) or len(set(site.versions)) > 1)
    witnesses = [each for each in (checked and checked.witness, listings) if each]
    recorded = checked.settings if checked else {}
    upgrade = upgrade_of(site)
    settings = [*(each for own in recorded.values() for each in own), *inferred, *filter(None, [upgrade])]
    if witnesses and witnesses[0].shows_an_edit():
        # No witness shows comments. Beside edited code, other words on a page are taken to be the author's.
        settings = [replace(each, explains=each.explains - {"description"}) for each in settings]
    return Circumstances(witnesses, settings, is_broken, is_patch=not site.complete), list(
        explain_settings(site, recorded, inferred)
    )


def _pages_of_classes(statements: Iterable[Statement]) -> Iterator[str | None]:
    """Yield the pages of the classes whose head or bases changed.

    A class's bases and head are part of what its page says, also where only a graph on it shows them.
    """
    for each in statements:
        if isinstance(each, RelationCameOrWent) and each.kind == "inherits":
            yield each.subject_page
        elif isinstance(each, DeclarationChanged | ClassDeprecated):
            yield each.page
