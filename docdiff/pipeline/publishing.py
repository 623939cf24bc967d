"""Whether a change breaks the site as it is published."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import quote, unquote, urlsplit

from msgspec.structs import replace

from docdiff.formats.links import scan_links
from docdiff.formats.table import is_page
from docdiff.generators.publishing import all_leftovers, first_readings
from docdiff.model.page_change import PageChange
from docdiff.model.statements.publishing import PublishingFault
from docdiff.pipeline.scopes import Scope
from docdiff.pipeline.survey import Survey
from docdiff.pipeline.tasks import Reading
from docdiff.publishing.change import PublishedChange
from docdiff.publishing.faults import Faults, new_faults
from docdiff.publishing.file_names import unrendered_graphs
from docdiff.settings import Settings
from docdiff.sources.snapshot import Blob, FileReader, Source


def check_change(
    source: Source, survey: Survey, settings: Settings, wanted: Callable[[str], bool], reader: FileReader
) -> Faults:
    baselines = {root: baseline.folder for root, baseline in survey.baselines.items()}
    change = PublishedChange(source, wanted, survey.leftovers, baselines, settings.site_folder, mount(settings))
    faults = new_faults(change, reader)
    # The survey read too little to know each leftover, and the dead links of one are no fault.
    old_pages = {page for page in faults.referrers if page not in source.changed}
    scopes = [scope for scope in survey.scopes if not old_pages.isdisjoint(scope.after)]
    more = frozenset().union(*(all_leftovers(scope.root, scope.after, reader) for scope in scopes))
    if old_pages.isdisjoint(more):
        return faults
    return new_faults(replace(change, leftovers=change.leftovers.map(more.union)), reader)


def lost_to_graphviz(source: Source, survey: Survey, wanted: Callable[[str], bool]) -> Iterator[PublishingFault]:
    """Yield the graphs that newly have only a dot file. That takes no page, so it is checked even if links are not."""
    has_dot_files = any(path.endswith(".dot") for scope in survey.scopes for path in scope.after)
    if has_dot_files and source.complete and source.compared.source != "files":
        baselines = {root: baseline.folder for root, baseline in survey.baselines.items()}
        yield from unrendered_graphs(PublishedChange(source, wanted, survey.leftovers, baselines))


def early_readings(scope: Scope, with_links: bool) -> Iterator[tuple[Reading, Blob]]:
    """What the leftovers and the links will need of the changed pages, so that each is fetched only once."""
    for path in sorted(filter(is_page, scope.changed)):
        old, new = scope.before.get(path), scope.after.get(path)
        yield from ((reading, blob) for reading in first_readings(path) for blob in (old, new) if blob)
        if with_links and new:
            yield scan_links, new


def as_served(source: Source, settings: Settings) -> Settings:
    """The same settings serve a whole branch and a bare build, which is the served folder or lies in it."""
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


def mount(settings: Settings) -> str | None:
    """The path of the site on its host."""
    return unquote(urlsplit(settings.site_url).path).rstrip("/") + "/" if settings.site_url else None


def unread_pages(faults: Faults) -> Iterator[PageChange]:
    return (PageChange(None, path, "unreadable", note="its links could not be read") for path in faults.unread)
