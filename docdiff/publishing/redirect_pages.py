"""Finds the pages that only send their visitors on. A comparison takes each for its target."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.links import read_redirect
from docdiff.formats.table import is_page, stem_of
from docdiff.generators.editions import edition_of
from docdiff.generators.sites import SITE_MARKERS, folder_of
from docdiff.generators.trees import ROOT_MARKERS
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side
from docdiff.model.statements import Statement
from docdiff.model.statements.site import PageAdded, PageMoved, PageRemoved, SiteMoved
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.server import Server
from docdiff.sources.snapshot import Blob, FileReader, Listing, Source, all_links, differences

_LONGEST_CHAIN = 8


def final_targets(server: Server, reader: FileReader, pages: Mapping[str, Blob]) -> dict[str, str | None]:
    """Return, for those of the pages that redirect, the page at which that ends. None is for one outside the tree."""

    def next_page(page: str, address: str) -> str | None:
        site = server.hosting.address if "//" in address else None
        target = server.resolve(site.from_root(address) if site else address, page, None)
        return server.tree.find(target.path) if target else None

    def final(page: str, address: str) -> str | None:
        for _ in range(_LONGEST_CHAIN):
            if (target := next_page(page, address)) is None:
                break
            [onward] = reader.read(read_redirect, [server.tree.blob(target) or ""])
            if onward is None:
                return target
            page, address = target, onward
        return None

    addresses = zip(pages, reader.read(read_redirect, list(pages.values())), strict=True)
    return {page: final(page, address) for page, address in addresses if address is not None}


class RedirectPages(Struct, frozen=True, dict=True):
    """Holds the redirect pages among those that a change touches, and what a visitor sees in their place."""

    source: Source
    targets: Sides[Mapping[str, str | None]]
    aliases: Mapping[str, Sides[str]]
    """Holds the folders that stand for another site on one side or both, as a symbolic link would, with what each
    shows.
    """
    hidden: Sides[frozenset[str]]
    """Holds the redirect pages that are no part of the Doxygen site or the alias in which they lie."""

    def seen_through(self) -> Source:
        """Return the source without the hidden pages. Any other that replaced a real page has its target's content."""
        snapshots = Sides(self.source.before, self.source.after)

        def files(side: Side) -> dict[str, Blob]:
            own, other, targets = snapshots[side].files(""), snapshots[side.other].files(""), self.targets
            replacing = (page for page in targets[side] if page in other and page not in targets[side.other])
            shown = {**own, **{page: own[target] for page in replacing if (target := targets[side][page])}}
            stand_for_others = tuple(f"{folder}/" for folder, ends in self.aliases.items() if ends[side] != folder)
            kept = (path for path in own if path not in self.hidden[side] and not path.startswith(stand_for_others))
            return {path: shown[path] for path in kept}

        listed = for_each_side(files)
        before, after = for_each_side(lambda side: Listing(listed[side], all_links(snapshots[side])))
        changed = {path: blobs for path, blobs in differences(*listed).items() if path in self.source.changed}
        return replace(self.source, before=before, after=after, changed=changed)

    def restate(self, statements: Collection[Statement]) -> Iterator[Statement]:
        """Yield the statements of that source with what really becomes of each old address."""
        removed_names = {each.path: each.name for each in statements if isinstance(each, PageRemoved)}
        moved = {each.old_path for each in statements if isinstance(each, PageMoved)}
        heirs = self._heirs(statements, moved)
        for page, heir in heirs.items():
            old_name = removed_names.get(page, heir.name)
            yield PageMoved(old_name, heir.name, page, heir.path, redirected=True, sites=heir.sites)
        arrivals = {heir.path for heir in heirs.values()}
        for each in statements:
            is_part_of_move = (isinstance(each, PageRemoved) and each.path in heirs) or (
                isinstance(each, PageAdded) and each.path in arrivals
            )
            if not is_part_of_move:
                yield self._with_old_address(each)
        for page in sorted(self._deleted - removed_names.keys() - moved):
            if page in self.hidden.before or self._in_alias(page):
                yield PageRemoved(page, page, sites=(folder_of(page),))

    def _heirs(self, statements: Collection[Statement], moved: set[str]) -> dict[str, PageAdded]:
        """Map each page that now redirects to a new page, and is not yet known to have moved, to that new page."""
        added = {each.path: each for each in statements if isinstance(each, PageAdded)}
        return {
            page: added[target]
            for page in sorted(self._now_redirecting - moved)
            if (target := self.targets.after[page]) in added and not self._in_alias(page)
        }

    def _with_old_address(self, statement: Statement) -> Statement:
        """Add to a move or a removal whether its old address still answers."""
        if isinstance(statement, PageMoved) and self.targets.after.get(statement.old_path) == statement.new_path:
            return replace(statement, redirected=True)
        if isinstance(statement, SiteMoved):
            own = [page for page in (*self._deleted, *self._now_redirecting) if folder_of(page) == statement.old_root]
            return replace(statement, redirected=bool(own) and self._deleted.isdisjoint(own))
        if isinstance(statement, PageRemoved) and statement.path in self.targets.after:
            return replace(statement, still_served=True)
        return statement

    @cached_property
    def _now_redirecting(self) -> set[str]:
        """Return the real pages that a redirect page has replaced."""
        new = self.targets.after.keys() - self.targets.before.keys()
        return {page for page in new if self.source.changed.get(page, (None,))[0]}

    @cached_property
    def _deleted(self) -> set[str]:
        return {path for path, (_, new) in self.source.changed.items() if new is None and is_page(path)}

    def _in_alias(self, page: str) -> bool:
        return any(page.startswith(f"{folder}/") for folder in self.aliases)


def find_redirect_pages(
    hosting: Hosting, reader: FileReader, pages: Sides[Mapping[str, Blob]], doxygen_roots: Collection[str]
) -> RedirectPages | None:
    """Return the redirect pages among the pages of each side, or None if there are none."""
    if set(reader.read(read_redirect, [blob for own in pages for blob in own.values()])) <= {None}:
        return None
    targets = for_each_side(lambda side: final_targets(Server(hosting, side, reader), reader, pages[side]))
    aliases = dict(_aliases(hosting, targets))

    def hidden(side: Side) -> frozenset[str]:
        # A front page that leads to another page of its own site is still the way into that site.
        return frozenset(
            page
            for page, target in targets[side].items()
            if folder_of(page) in doxygen_roots
            and (stem_of(page) != "index" or (target is not None and folder_of(target) != folder_of(page)))
        )

    return RedirectPages(hosting.source, Sides(*targets), aliases, for_each_side(hidden))


def _aliases(hosting: Hosting, targets: Iterable[Mapping[str, str | None]]) -> Iterator[tuple[str, Sides[str]]]:
    """Yield each folder whose front page leads to that of another site, with the folder that it shows on each side."""
    leads = Sides(*targets)

    def shown(front: str, side: Side) -> str | None:
        tree, folder = hosting.trees[side], posixpath.dirname(front)
        if front not in leads[side]:
            return folder if tree.blob(front) else None
        if not (target := leads[side][front]) or stem_of(target) != "index":
            return None
        root = posixpath.dirname(target)
        is_site = root == edition_of(root) or any(
            tree.blob(f"{root}/{each}") for each in (*SITE_MARKERS, *ROOT_MARKERS)
        )
        is_apart = bool(root) and posixpath.commonpath([root, folder]) not in (root, folder)
        return root if is_site and is_apart else None

    for front in sorted(page for page in {*leads.before, *leads.after} if stem_of(page) == "index" and "/" in page):
        old, new = (shown(front, side) for side in (BEFORE, AFTER))
        # A folder whose site moves to a new one is no second name for that.
        has_moved = (
            old == posixpath.dirname(front) and new and not hosting.trees.before.has_folder(new) and not edition_of(new)
        )
        if old is not None and new is not None and not has_moved:
            yield posixpath.dirname(front), Sides(old, new)
