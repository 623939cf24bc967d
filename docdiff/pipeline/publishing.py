"""Checks whether a change breaks the site as it is published."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from urllib.parse import quote

from msgspec.structs import replace

from docdiff.formats.links import read_redirect, scan_links
from docdiff.formats.table import is_page
from docdiff.generators.publishing import Build, first_readings, home_of, outdated_files
from docdiff.generators.sites import generator_of
from docdiff.model.page_change import PageChange
from docdiff.model.sides import AFTER, BEFORE, Side, Sides
from docdiff.model.statements.publishing import PublishingFault
from docdiff.pipeline.scopes import SiteFiles
from docdiff.pipeline.survey import Survey
from docdiff.pipeline.tasks import Reading
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.faults import Faults, new_faults
from docdiff.publishing.file_names import unrendered_graphs
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.leftovers import Walk, find_leftovers, is_entry
from docdiff.publishing.redirect_pages import RedirectPages, find_redirect_pages
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, FileReader, Source


def check_change(hosting: Hosting, survey: Survey, wanted: Callable[[str], bool], reader: FileReader) -> Faults:
    """Return the faults that a change brings to the pages that visitors get to."""
    change = _published_change(hosting, survey, wanted, reader)
    walk, outdated = Walk(hosting.trees.after, hosting, reader), survey.leftovers.after
    if outdated:
        generated = {path for build in _builds(change.files(AFTER), survey) for path in build.files}
        written = set(filter(is_entry, change.files(AFTER).keys() - generated))
        in_use = walk.reached_from(written, outdated.__contains__)
        change = change.with_leftovers(change.leftovers.map(lambda paths: paths - in_use))
    faults = new_faults(change)
    if faults.referrers <= hosting.source.changed.keys():
        return faults
    # The survey read too little to know each unchanged leftover, and the dead links of one are no fault.
    files = change.files(AFTER)
    unvisited = find_leftovers(walk, files, outdated_files(_builds(files, survey), reader)).unvisited
    if faults.referrers.isdisjoint(unvisited):
        return faults
    return new_faults(change.with_leftovers(change.leftovers.map(unvisited.union)))


def lost_to_graphviz(
    hosting: Hosting, survey: Survey, wanted: Callable[[str], bool], reader: FileReader
) -> Iterator[PublishingFault]:
    """Yield the graphs that newly have only a dot file. That takes no page, so it is checked even if links are not."""
    has_dot_files = any(path.endswith(".dot") for scope in survey.scopes for path in scope.after)
    if has_dot_files and hosting.source.complete and hosting.source.compared.source != "files":
        yield from unrendered_graphs(_published_change(hosting, survey, wanted, reader))


def _published_change(
    hosting: Hosting, survey: Survey, wanted: Callable[[str], bool], reader: FileReader
) -> PublishedChange:
    baselines = {root: baseline.folder for root, baseline in survey.baselines.items()}
    return PublishedChange(hosting, reader, wanted, survey.leftovers, baselines)


def _builds(files: Mapping[str, Blob], survey: Survey) -> Iterator[Build]:
    """Yield the sites whose API is read, with their leftovers: all flat ones, and the trees that the change touches."""
    for scope in survey.scopes:
        if scope.generator.name and not scope.is_flat:
            left = {path: files[path] for path in scope.leftovers.after if path in files}
            yield Build(scope.generator, scope.root, {**scope.after, **left})
    by_folder: dict[str, dict[str, Blob]] = defaultdict(dict)
    for path, blob in files.items():
        by_folder[home_of(path)][path] = blob
    flat = (Build(generator_of(own), root, own) for root, own in by_folder.items())
    yield from (build for build in flat if build.generator.name)


def changed_redirect_pages(hosting: Hosting, survey: Survey, reader: FileReader) -> RedirectPages | None:
    """Return the redirect pages among those that the survey would compare."""
    flat = [scope for scope in survey.scopes if scope.generator.name and scope.is_flat]
    scopes = [*flat, *(scope for scope in survey.scopes if scope.before_root == scope.root and scope not in flat)]

    def pages(side: Side) -> dict[str, Blob]:
        listings = ((scope.changed, Sides(scope.before, scope.after)[side]) for scope in scopes)
        return {path: own[path] for changed, own in listings for path in changed & own.keys() if is_page(path)}

    roots = {root for scope in flat for root in (scope.root, scope.before_root)}
    return find_redirect_pages(hosting, reader, Sides(pages(BEFORE), pages(AFTER)), roots)


def early_readings(scope: SiteFiles, with_links: bool) -> Iterator[tuple[Reading, Blob]]:
    """Yield what the leftovers and the links will need of the changed pages, so that each is fetched only once."""
    for path in sorted(filter(is_page, scope.changed)):
        old, new = scope.before.get(path), scope.after.get(path)
        yield from product((*first_readings(path), read_redirect), filter(None, (old, new)))
        if with_links and new:
            yield scan_links, new


def as_served(source: Source, settings: Settings) -> Settings:
    """Fit the settings of a whole branch to a bare build, which is the served folder or lies in it."""
    folder, compared = settings.site_folder, source.compared
    if not folder or not source.complete:
        return settings
    parent, name = posixpath.split(folder)
    if any(name in snapshot.folders(parent) for snapshot in (source.after, source.before)):
        return settings
    below = re.compile(rf"(?:^|[/:]){re.escape(folder)}/(.+)")
    found, url = below.search(compared.after) or below.search(compared.before or ""), settings.site_url
    return replace(
        settings, site_folder=None, site_url=f"{url.rstrip('/')}/{quote(found[1])}" if url and found else url
    )


def unread_pages(faults: Faults) -> Iterator[PageChange]:
    for path in faults.unread:
        yield PageChange(
            None, path, "unreadable", note="its links could not be read" if is_page(path) else "it is no valid YAML"
        )
