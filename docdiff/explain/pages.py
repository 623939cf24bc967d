"""Pages that came, went or moved, by their real names. Index pages and listings are only counted."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docdiff.explain.comparison import SiteComparison
from docdiff.generators.catalog import PageFile
from docdiff.identity.build import Build, Entity
from docdiff.identity.ids import linked
from docdiff.model.sides import AFTER, BEFORE, for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.base import CameOrWent
from docdiff.model.statements.site import IndexPagesCameOrWent, PageAdded, PageMoved, PageRemoved
from docdiff.model.statements.software import FileMerged


def explain_pages(site: SiteComparison, merges: Iterable[FileMerged]) -> Iterator[Statement]:
    """With numbered names a page that stays in place may still have moved, for its URL now shows something else."""
    entities, (before, after) = site.entities, site.builds
    if not (before.has_pages or after.has_pages):
        return
    counted: Counter[CameOrWent] = Counter()
    heirs = {merge.name: (merge.heir, merge.heir_page) for merge in merges}
    gone, new = for_each_side(lambda side: {entity.id for entity in entities.matching.only_in(side)})
    arrivals, described = set(), set()
    for page in _changed_pages(before):
        kept, entity = after.catalog.pages.get(page.stem), _documented_on(page, before)
        in_place = _is_in_place(page, kept, site)
        if entity is None:
            counted["removed"] += not in_place
            continue
        successor = site.entity_on(entities.shared_id(entity.id, BEFORE), AFTER)
        target = after.page_of(successor.id) if successor else None if entity.id in gone else kept
        if target and _is_listing(target, after) != _is_listing(page, before):
            # A listing and the page that describes its file each come and go alone.
            if not _is_listing(page, before):
                yield PageRemoved(entity.name, page.path)
            elif not in_place and after.listing_of((successor or entity).id) is None:
                counted["removed"] += 1
            if _is_listing(target, after):
                arrivals.add(target.stem)
                counted["added"] += before.listing_of(entity.id) is None and target.stem in after.changed_pages
            else:
                described.add(target.stem)
        elif target is None:
            if entities.matching.is_likely(entity, BEFORE):
                yield PageRemoved(entity.name, page.path, *heirs.get(entity.name, (None, None)))
        elif not in_place or (target is not kept and successor and successor.id != entity.id):
            arrivals.add(target.stem)
            yield PageMoved(entity.name, (successor or entity).name, page.path, target.path)
    for page in _changed_pages(after):
        old, entity = before.catalog.pages.get(page.stem), _documented_on(page, after)
        if entity is None:
            counted["added"] += not _is_in_place(old, page, site)
        elif page.stem in described or (
            page.stem not in arrivals
            and (old is None or entity.id in new)
            and (not after.is_numbered(entity.id) or (entity.id in new and site.complete))
        ):
            yield PageAdded(entity.name, page.path)
    yield from (IndexPagesCameOrWent(change, count) for change, count in sorted(counted.items()) if count)


def _changed_pages(build: Build) -> list[PageFile]:
    return [build.catalog.pages[stem] for stem in sorted(build.changed_pages)]


def _documented_on(page: PageFile, build: Build) -> Entity | None:
    """The entity whose main page this is."""
    entity = build.entities.get(linked(build.generator.page_link(page.stem)))
    return entity if entity and build.page_of(entity.id) is page else None


def _is_listing(page: PageFile, build: Build) -> bool:
    return build.generator.page_link(page.stem) != page.stem


def _is_in_place(old: PageFile | None, new: PageFile | None, site: SiteComparison) -> bool:
    if old is None or new is None:
        return False
    return old.path[len(site.roots.before) :].lstrip("/") == new.path[len(site.roots.after) :].lstrip("/")
