"""The files and classes whose pages may say something new."""

from collections.abc import Iterator

from docdiff.explain.comparison import SiteComparison
from docdiff.generators.catalog import PageFile
from docdiff.identity.ids import EntityId, linked
from docdiff.model.page_content import PageSummary
from docdiff.model.sides import SIDES, Side


def changed_subjects(site: SiteComparison, role: str) -> list[EntityId]:
    """By their shared ids."""
    found = set(_with_changed_page(site, role)) - site.entities.obscure
    return sorted(subject for subject in found if not _says_the_same(site, subject))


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


def _says_the_same(site: SiteComparison, subject: EntityId) -> bool:
    old, new = pages = [own_page(site, subject, side) for side in SIDES]
    old_source, new_source = (page and page.blob for page in (listing(site, subject, side) for side in SIDES))
    if old is None or new is None or old_source != new_source:
        return False
    was, now = (summary_of(site, page, side) for page, side in zip(pages, SIDES, strict=True))
    return old.blob == new.blob or bool(was and now and was.digest and was.digest == now.digest)
