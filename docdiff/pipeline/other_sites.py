"""The pages that Doxygen did not write: those of Sphinx, MkDocs or m.css, and any others on the branch."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

from msgspec import Struct

from docdiff.diffing.text import diff_text
from docdiff.generators.editions import edition_of, preview_of
from docdiff.generators.other_pages import OTHER_PAGES, ROOT_MARKERS
from docdiff.model.page_change import PageChange
from docdiff.model.page_content import PageSummary
from docdiff.model.report import Site
from docdiff.model.sides import Sides
from docdiff.model.statements import Statement
from docdiff.model.statements.base import CameOrWent
from docdiff.model.statements.site import IndexPagesCameOrWent, PageAdded, PageRemoved, SiteCameOrWent
from docdiff.pipeline.baselines import Baseline, BaselineFinder, nearest, rebased
from docdiff.sources.snapshot import Blob, FileReader, Snapshot, Source

_ONLY_HUNKS = "a patch does not tell a page's content from its frame"


class PageFile(Struct, frozen=True):
    path: str
    blob: Blob


class OtherSite(Struct, frozen=True):
    root: str
    baseline: Baseline | None
    pairs: list[Sides[PageFile | None]]
    """The pages that differ."""
    whole: CameOrWent | None = None
    """What happened to the site itself."""

    def summary(self, complete: bool) -> Site:
        return Site(
            self.root,
            self.baseline.folder if self.baseline else None,
            graph_count=0 if complete else None,
            links_checked=complete,
            pages_known=True,
            pages_read=True,
            preview=preview_of(self.root) is not None,
            text_only=True,
        )


class ComparedPages(Struct, frozen=True):
    summary: Site
    pages: list[PageChange]
    statements: list[Statement]


def find_other_sites(
    source: Source, baseline: str, is_other_page: Callable[[str], bool], baselines: Mapping[str, Baseline]
) -> list[OtherSite]:
    """`baselines` are those of Doxygen's sites, whose folders may hold other pages too."""
    changed = [path for path, (old, new) in source.changed.items() if old != new and is_other_page(path)]
    if not changed:
        return []
    marked = Sides(source.before, source.after).map(lambda snapshot: _marked_roots(snapshot, changed))
    known = {*marked.before, *marked.after, *baselines}
    by_root: dict[str, list[str]] = defaultdict(list)
    for path in changed:
        by_root[_root_of(path, known)].append(path)

    def holds_site(snapshot: Snapshot, folder: str) -> bool:
        return bool(snapshot.existing([posixpath.join(folder, "index.html")]))

    def is_whole(root: str, here: Snapshot, there: Snapshot) -> bool:
        return source.complete and (root in known or bool(root)) and holds_site(here, root) and not there.files(root)

    new = {root for root in by_root if is_whole(root, source.after, source.before)}
    gone = {root for root in by_root if is_whole(root, source.before, source.after)}
    previews = {root for root in by_root if preview_of(root)} - gone
    found = BaselineFinder(source, baseline, holds_site).find((new | previews) - baselines.keys()) | dict(baselines)
    sites = []
    for root, paths in sorted(by_root.items()):
        if root in found:
            sites.append(OtherSite(root, found[root], list(_against(found[root], root, source, known, is_other_page))))
        elif not (root in gone and (preview_of(root) or any(root == each.folder for each in found.values()))):
            pairs = [
                Sides(*(PageFile(path, blob) if blob else None for blob in source.changed[path])) for path in paths
            ]
            sites.append(OtherSite(root, None, pairs, "added" if root in new else "removed" if root in gone else None))
    return sites


def _root_of(path: str, known: Collection[str]) -> str:
    folder = path.rpartition("/")[0]
    return max(nearest(folder, known) or "", edition_of(folder), key=len)


def _marked_roots(snapshot: Snapshot, paths: Iterable[str]) -> set[str]:
    folders = {""}
    for folder in {path.rpartition("/")[0] for path in paths}:
        while folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    markers = [posixpath.join(folder, marker) for folder in sorted(folders) for marker in ROOT_MARKERS]
    return set(map(posixpath.dirname, snapshot.existing(markers)))


def _against(
    baseline: Baseline, root: str, source: Source, known: Collection[str], is_other_page: Callable[[str], bool]
) -> Iterator[Sides[PageFile | None]]:
    def own_pages(snapshot: Snapshot, folder: str) -> dict[str, PageFile]:
        """By the path that each would have in this site."""
        files = ((rebased(path, folder, root), path, blob) for path, blob in snapshot.files(folder).items())
        return {
            here: PageFile(path, blob)
            for here, path, blob in files
            if is_other_page(here) and _root_of(here, known) == root and not edition_of(_inner_folder(path, folder))
        }

    old, new = own_pages(baseline.snapshot, baseline.folder), own_pages(source.after, root)
    for path in sorted(old.keys() | new.keys()):
        if path not in old or path not in new or old[path].blob != new[path].blob:
            yield Sides(old.get(path), new.get(path))


def _inner_folder(path: str, root: str) -> str:
    return rebased(path, root, "").rpartition("/")[0]


def compare_other_site(site: OtherSite, reader: FileReader, complete: bool) -> ComparedPages:
    summary = site.summary(complete)
    if site.whole:
        return ComparedPages(summary, [], [SiteCameOrWent(site.whole, site.root, len(site.pairs), sites=(site.root,))])
    files = [file for pair in site.pairs for file in pair if file]
    read = reader.read(OTHER_PAGES.summarize, [file.blob for file in files])
    summaries = {
        file: OTHER_PAGES.settle(file.path.rpartition(".")[0], each) for file, each in zip(files, read, strict=True)
    }
    listed, counted = [], Counter[CameOrWent]()
    for pair in site.pairs:
        if all(summaries[file].role not in ("index", "listing") for file in pair if file):
            listed.append(pair)
        elif not all(pair):
            counted["added" if pair.after else "removed"] += 1
    differing = [pair for pair in listed if len({summaries[file].digest for file in pair if file}) > 1]
    reader.read(OTHER_PAGES.read, [file.blob for pair in differing for file in pair if file])
    pages = [_compare_page(pair, summaries, site.root, reader) for pair in listed]
    indexes = [IndexPagesCameOrWent(change, count, sites=(site.root,)) for change, count in sorted(counted.items())]
    return ComparedPages(summary, pages, [*_came_or_went(pages), *indexes])


def _compare_page(
    pair: Sides[PageFile | None], summaries: Mapping[PageFile, PageSummary], root: str, reader: FileReader
) -> PageChange:
    files = [file for file in pair if file]
    first, last = summaries[files[0]], summaries[files[-1]]
    old, new = (file.path if file else None for file in pair)
    title = last.name or first.name
    if old is None or new is None:
        return PageChange(old, new, "added" if new else "removed", title, root)
    if damage := last.damage or first.damage:
        return PageChange(old, new, "unreadable", title, root, damage)
    if last.edit:
        return PageChange(old, new, "unknown", title, root, _ONLY_HUNKS)
    if first.digest == last.digest:
        return PageChange(old, new, "noise", title, root)
    before, after = reader.read(OTHER_PAGES.read, [file.blob for file in files])
    edits = diff_text(before.text, after.text)
    return PageChange(old, new, "content" if edits else "noise", title, root, None, edits)


def _came_or_went(pages: Iterable[PageChange]) -> Iterator[Statement]:
    for page in pages:
        if page.status in ("added", "removed"):
            family = PageAdded if page.status == "added" else PageRemoved
            yield family(page.title or page.path, page.path, sites=(page.site,))
