"""The files and classes whose pages may say something new."""

from collections.abc import Iterable, Iterator
from functools import partial

from docdiff.explain.comparison import SiteComparison
from docdiff.generators.catalog import PageFile
from docdiff.identity.ids import EntityId, linked
from docdiff.model.page_content import PageSummary
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side


def changed_subjects(site: SiteComparison, role: str) -> list[EntityId]:
    """By their shared ids."""
    found = set(_with_changed_page(site, role)) - site.entities.obscure
    alike = {subject for subject in found if _has_twin_pages(site, subject)}
    return sorted(found - with_twin_listings(site, alike) - {each for each in alike if _keeps_listing(site, each)})


def with_twin_listings(site: SiteComparison, files: Iterable[EntityId]) -> set[EntityId]:
    """Those whose listings are rewritten around the same code, as new numbers or a new version do to all of them."""
    build = site.builds.after
    if not site.complete or build.generator.page_format is None:
        return set()
    listed = {file: for_each_side(partial(listing, site, file)) for file in sorted(files)}
    pairs = {file: Sides(old, new) for file, (old, new) in listed.items() if old and new and old.blob != new.blob}
    known = {page.blob: summary_of(site, page, side) for pair in pairs.values() for side, page in pair.items()}
    unread = [blob for blob, summary in known.items() if summary is None]
    known.update(zip(unread, build.contents.outliner.read(build.generator.page_format.summarize, unread), strict=True))
    return {file for file, pair in pairs.items() if _are_twins(*(known[page.blob] for page in pair))}


def own_page(site: SiteComparison, subject: EntityId, side: Side) -> PageFile | None:
    """Not its listing."""
    own = site.entities.own_id(subject, side)
    page = site.builds[side].page_of(own) if own else None
    return page if own and page and page.stem == own.link else None


def listing(site: SiteComparison, file: EntityId, side: Side) -> PageFile | None:
    own = site.entities.own_id(file, side)
    return site.builds[side].listing_of(own) if own else None


def summary_of(site: SiteComparison, page: PageFile | None, side: Side) -> PageSummary | None:
    read = site.builds[side].pages.get(page.stem) if page else None
    return read.summary if read else None


def _with_changed_page(site: SiteComparison, role: str) -> Iterator[EntityId]:
    for side, build in site.builds.items():
        for link in filter(None, map(build.generator.page_link, build.changed_pages)):
            if (entity := build.entities.get(linked(link))) and entity.role == role:
                yield site.entities.shared_id(entity.id, side)


def _has_twin_pages(site: SiteComparison, subject: EntityId) -> bool:
    old, new = (own_page(site, subject, side) for side in SIDES)
    if old is None or new is None:
        return False
    return old.blob == new.blob or _are_twins(summary_of(site, old, BEFORE), summary_of(site, new, AFTER))


def _keeps_listing(site: SiteComparison, subject: EntityId) -> bool:
    """Whether both builds have the very same listing of it, or none."""
    old, new = (page and page.blob for page in (listing(site, subject, side) for side in SIDES))
    return old == new


def _are_twins(was: PageSummary | None, now: PageSummary | None) -> bool:
    return bool(was and now and was.is_twin_of(now))
