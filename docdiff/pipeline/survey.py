"""Finds what a change touches as it is really published: its sites, their baselines and their leftovers."""

from collections.abc import Callable, Collection, Mapping, Set

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.table import is_page
from docdiff.generators.coverage_reports import coverage_test
from docdiff.generators.publishing import find_leftovers
from docdiff.generators.sites import folder_of, generator_of, is_search_page
from docdiff.model.sides import Sides, for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.site import PageMoved, PageRemoved
from docdiff.pipeline.baselines import Baseline, is_inside, rebased, widened
from docdiff.pipeline.scopes import SiteFiles, find_scopes
from docdiff.pipeline.tree_sites import PathTests, find_tree_sites
from docdiff.pipeline.version_links import ChangedLinks, changed_links, with_links_as_folders
from docdiff.settings import Settings
from docdiff.sources.snapshot import FileReader, Source


class Survey(Struct, frozen=True):
    scopes: list[SiteFiles]
    baselines: Mapping[str, Baseline]
    """For each folder that is not compared with its own past."""
    links: ChangedLinks

    @property
    def leftovers(self) -> Sides[frozenset[str]]:
        return for_each_side(lambda side: frozenset().union(*(scope.leftovers[side] for scope in self.scopes)))


def survey_change(
    source: Source,
    settings: Settings,
    wanted: Callable[[str], bool],
    reader: FileReader,
    aliases: Mapping[str, Sides[str]] | None = None,
) -> Survey:
    """Find the sites that a change touches. It reads no more than a few pages of what may be a coverage report.

    `aliases` are folders that stand for others, as symbolic links do.
    """
    links = changed_links(source, wanted)
    links = replace(links, moved={**links.moved, **{k: v for k, v in (aliases or {}).items() if v.before != v.after}})
    if source.compared.source == "files":
        before, after = source.before.files(""), source.after.files("")
        return Survey(
            [SiteFiles(generator_of([*before, *after]), "", "", before, after, frozenset({*before, *after}))], {}, links
        )
    survey = _survey(source, settings, wanted, links, reader)
    # A link that follows a release from its baseline shows the same change once more.
    told = {Sides(baseline.folder, root) for root, baseline in survey.baselines.items()}
    if untold := {link: ends for link, ends in links.moved.items() if ends not in told or link in ends}:
        return _survey(with_links_as_folders(source, untold), settings, wanted, links, reader)
    return survey


def _survey(
    source: Source, settings: Settings, wanted: Callable[[str], bool], links: ChangedLinks, reader: FileReader
) -> Survey:
    scopes, baselines, doxygen_roots = find_scopes(source, settings, wanted)
    is_coverage = coverage_test(source, reader)

    def is_taken(path: str) -> bool:
        return _belongs_to(doxygen_roots, path) or (is_page(path) and is_coverage(path))

    trees = find_tree_sites(source, settings.baseline, PathTests(is_taken, wanted), widened(baselines), reader)
    others = [scope for scope in trees.scopes if settings.pages or scope.generator.name]
    baselines |= {scope.root: trees.baselines[scope.root] for scope in others if scope.root in trees.baselines}
    taken = {path for scope in others for path in (*scope.before, *scope.after) if not is_page(path)}
    return Survey([*(_without(scope, taken) for scope in scopes), *others], widened(baselines), links)


def _without(scope: SiteFiles, taken: Set[str]) -> SiteFiles:
    """Return a folder of graphs without those that belong to a site around it."""
    if scope.generator.name or not taken:
        return scope
    before, after = ({p: blob for p, blob in own.items() if p not in taken} for own in (scope.before, scope.after))
    return replace(scope, before=before, after=after, changed=scope.changed - taken)


def _belongs_to(roots: Collection[str], page: str) -> bool:
    folder = folder_of(page)
    return folder in roots or (is_search_page(page) and folder.rpartition("/")[0] in roots)


def without_leftovers(survey: Survey, wanted: Callable[[str], bool], reader: FileReader) -> Survey:
    """Take the leftovers out, so that a page that becomes one is removed, and one that stops being one is added."""
    return replace(survey, scopes=[_live_part(scope, wanted, reader) for scope in survey.scopes])


def _live_part(scope: SiteFiles, wanted: Callable[[str], bool], reader: FileReader) -> SiteFiles:
    roots, files = Sides(scope.before_root, scope.root), Sides(scope.before, scope.after)
    leftovers = find_leftovers(scope.generator, roots, files, reader)
    if not any(leftovers):
        return scope
    live = for_each_side(lambda side: {path: blob for path, blob in files[side].items() if path not in leftovers[side]})
    in_or_out = (
        counterpart
        for side, own in leftovers.items()
        for path in own
        if (counterpart := rebased(path, roots[side], roots[side.other])) in live[side.other]
    )
    changed = scope.changed.union(filter(wanted, in_or_out))
    return replace(scope, before=live.before, after=live.after, changed=changed, leftovers=leftovers)


def with_old_urls(statement: Statement, source: Source, survey: Survey) -> Statement:
    """Note of a page that was removed or moved whether the change left its old file alone."""
    if not isinstance(statement, PageRemoved | PageMoved):
        return statement
    path = statement.path if isinstance(statement, PageRemoved) else statement.old_path
    is_gone = path in source.changed or any(is_inside(path, link) for link in survey.links.moved)
    return statement if is_gone else replace(statement, still_served=True)
