"""Finds the pages that came, went or moved, by their real names. Index pages and listings are only counted."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.pages import Page, PagePair
from docdiff.inventory.entities import Entity
from docdiff.inventory.ids import linked
from docdiff.inventory.units import PageUnit
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.model.statements import Statement
from docdiff.model.statements.site import IndexPagesCameOrWent, PageAdded, PageMoved, PageRemoved
from docdiff.model.statements.software import FileMerged


def explain_pages(site: SiteComparison, merges: Iterable[FileMerged]) -> Iterator[Statement]:
    heirs = {merge.name: (merge.heir, merge.heir_page) for merge in merges}
    for pair in site.pages if any(build.has_pages for build in site.builds) else ():
        yield from _explain_pair(pair, site, heirs)
    for side in (AFTER, BEFORE):
        if count := _count_unnamed(site, side):
            yield IndexPagesCameOrWent(side.change, count)


def _explain_pair(
    pair: PagePair, site: SiteComparison, heirs: Mapping[str, tuple[str, str | None]]
) -> Iterator[Statement]:
    old, new = pair.sides
    was, now = (page and _documented_on(page, site) for page in pair.sides)
    if old and new and not (was and now and _are_of_two_entities(old, new, site)):
        if _inner_path(old.unit, site, BEFORE) != _inner_path(new.unit, site, AFTER) and was and now:
            yield _as_sure_as_the_match(PageMoved(was.name, now.name, old.unit.path, new.unit.path), new, site)
        return
    if old and was and (statement := _gone(old, was, site, heirs)):
        yield _as_sure_as_the_match(statement, old, site)
    if new and now and _is_new(new, now, site):
        yield _as_sure_as_the_match(PageAdded(now.name, new.unit.path), new, site)


def _as_sure_as_the_match(statement: Statement, page: Page, site: SiteComparison) -> Statement:
    """Doubt what is said of a page whose entity may be another.

    That an address comes or goes is true in any case, unless it is a number.
    """
    address, other = linked(page.unit.link), site.builds[page.side.other]
    rests_on_match = isinstance(statement, PageMoved) or other.is_numbered(address) or other.page_of(address)
    doubt = rests_on_match and site.doubt_about(site.subject_of(page))
    return replace(statement, confidence="unconfirmed", doubt=doubt) if doubt else statement


def _count_unnamed(site: SiteComparison, side: Side) -> int:
    """Count the indexes and listings that only one side has."""
    other = {_inner_path(page, site, side.other) for page in site.builds[side.other].changed_pages}
    pages = (page for pair in site.pages if (page := pair.sides[side]) and site.builds[side].has_pages)
    return sum(_inner_path(page.unit, site, side) not in other and _is_only_counted(page, site) for page in pages)


def _gone(
    page: Page, entity: Entity, site: SiteComparison, heirs: Mapping[str, tuple[str, str | None]]
) -> Statement | None:
    """Say what became of a page that only the earlier build has.

    A page whose entity stays may have given way to a place on another page.
    """
    shared = site.subject_of(page)
    host, successor = site.entities.page(shared, AFTER), site.entities.entity(shared, AFTER)
    if host and successor:
        is_moved = not page.unit.is_listing and _inner_path(host, site, AFTER) != _inner_path(page.unit, site, BEFORE)
        return PageMoved(entity.name, successor.name, page.unit.path, host.path) if is_moved else None
    if not site.entities.matching.is_likely(entity, BEFORE):
        return None
    return PageRemoved(entity.name, page.unit.path, *heirs.get(entity.name, (None, None)))


def _is_new(page: Page, entity: Entity, site: SiteComparison) -> bool:
    """Tell whether a page that only the later build has is known to be new.

    A numbered page that only a patch's later side has may be an old one under a new number.
    """
    if page.unit.is_listing and site.entities.page(site.subject_of(page), BEFORE):
        return False
    return site.complete or not site.builds.after.is_numbered(entity.id)


def _documented_on(page: Page, site: SiteComparison) -> Entity | None:
    """Return the entity whose main page this is. That is its listing if it has no other."""
    build = site.builds[page.side]
    entity = build.entities.get(linked(page.unit.link))
    return entity if entity and build.page_of(entity.id) is page.unit else None


def _is_only_counted(page: Page, site: SiteComparison) -> bool:
    if _documented_on(page, site) is None:
        return True
    return page.unit.is_listing and site.entities.page(site.subject_of(page), page.side.other) is not None


def _inner_path(page: PageUnit, site: SiteComparison, side: Side) -> str:
    return page.path[len(site.builds[side].catalog.root) :].lstrip("/")


def _are_of_two_entities(old: Page, new: Page, site: SiteComparison) -> bool:
    """Tell whether two paired pages document different things.

    A patch may set one page against another. They are compared, but neither moved.
    """
    return site.subject_of(old) != site.subject_of(new) and not (old.head.damage or new.head.damage)
