"""Pages that came, went or moved, by their real names. Index pages and listings are only counted."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docdiff.explain.comparison import SiteComparison
from docdiff.generators.doxygen.names import documented_page, is_short
from docdiff.identity.build import Build
from docdiff.model.finding import Change, Finding
from docdiff.readers.catalog import PageFile

INDEX_PAGES = "index pages"


def explain_pages(site: SiteComparison, before_root: str, merges: Iterable[Finding]) -> Iterator[Finding]:
    """Under SHORT_NAMES a page that stays in place may still have moved, for its URL now shows something else."""
    entities, before, after = site.entities, site.build(False), site.build(True)
    if not (before.has_pages or after.has_pages):
        return
    counted: Counter[Change] = Counter()
    heirs = {merge.subject: (merge.object, merge.object_page) for merge in merges}
    gone, new = (set(entities.matching.only_in(is_after)) for is_after in (False, True))
    arrivals = set()
    for page in _changed_pages(before):
        kept = after.catalog.pages.get(page.stem)
        in_place = kept is not None and _address(kept, site.root) == _address(page, before_root)
        entity = entities.before.by_link.get(documented_page(page.stem))
        if entity is None or before.page_of(entity.link) is not page:
            counted["removed"] += not in_place
            continue
        successor = entities.entity(entities.link_id(entity.link, False), True)
        target = after.page_of(successor.link) if successor else None if entity in gone else kept
        if target is None:
            if entities.matching.is_likely(entity, False):
                heir, heir_page = heirs.get(entity.name, (None, None))
                yield Finding("page", "removed", entity.name, heir, subject_page=page.path, object_page=heir_page)
        elif not in_place or (target is not kept and successor and successor.link != entity.link):
            arrivals.add(target.stem)
            name = successor.name if successor else entity.name
            yield Finding("page", "moved", entity.name, name, subject_page=page.path, object_page=target.path)
    for page in _changed_pages(after):
        entity = entities.after.by_link.get(documented_page(page.stem))
        old = before.catalog.pages.get(page.stem)
        if entity is None or after.page_of(entity.link) is not page:
            counted["added"] += old is None or _address(old, before_root) != _address(page, site.root)
        elif (
            page.stem not in arrivals
            and (old is None or entity in new)
            and (not is_short(page.stem) or (entity in new and site.complete))
        ):
            yield Finding("page", "added", entity.name, subject_page=page.path)
    yield from (Finding("page", change, INDEX_PAGES, count=count) for change, count in sorted(counted.items()) if count)


def _changed_pages(build: Build) -> list[PageFile]:
    return [build.catalog.pages[stem] for stem in sorted(build.changed_pages)]


def _address(page: PageFile, root: str) -> str:
    return page.path[len(root) :].lstrip("/")
