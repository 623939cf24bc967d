"""Whether a change breaks the site as it is published."""

import posixpath
import re
from collections.abc import Callable, Iterator
from urllib.parse import quote, unquote, urlsplit

from msgspec.structs import replace

from docdiff.explain.publishing.change import PublishedChange
from docdiff.explain.publishing.faults import Faults, new_faults
from docdiff.model.page_change import PageChange
from docdiff.pipeline.survey import Survey
from docdiff.settings import Settings
from docdiff.sources.snapshot import FileReader, Source


def check_change(
    source: Source, survey: Survey, settings: Settings, wanted: Callable[[str], bool], reader: FileReader
) -> Faults:
    baselines = {root: baseline.folder for root, baseline in survey.baselines.items()}
    change = PublishedChange(source, wanted, survey.leftovers, baselines, settings.site_folder, mount(settings))
    return new_faults(change, reader)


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
