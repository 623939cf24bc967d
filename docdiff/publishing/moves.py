"""Works out where the pages of a site went, by what the reports on its changes say."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from docdiff.formats.addresses import resolve
from docdiff.formats.links import read_redirect
from docdiff.formats.table import is_page
from docdiff.generators.editions import edition_of
from docdiff.generators.other_pages import read_page
from docdiff.generators.publishing import MemberAnchor, pages_moved_along, read_member_anchors
from docdiff.generators.sites import is_known_by_file_names
from docdiff.model.digest import digest
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange, MemberState
from docdiff.model.report import Report
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.redirect_markup import read_anchor_table
from docdiff.publishing.redirect_pages import final_targets
from docdiff.publishing.server import Server
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")
Places = Mapping[str, Mapping[str, "Place"]]
"""Says where each member is now, by the page and the anchor that it had."""


class Place(Struct, frozen=True):
    page: str
    anchor: str


class Move(Struct, frozen=True):
    target: str
    anchors: Mapping[str, Place]
    """Gives the new place of each anchor of the old page that changed."""
    is_sure: bool = True


class Step(Struct, frozen=True, dict=True):
    """Represents one change of the site. A saved report comes without the files, and a patch without most of them."""

    report: Report
    hosting: Hosting | None = None
    reader: FileReader | None = None

    @cached_property
    def files(self) -> Sides[Mapping[str, Blob]]:
        source = self.hosting and self.hosting.source
        return Sides(source.before.files(""), source.after.files("")) if source else Sides({}, {})

    def follow(self, earlier: Mapping[str, Move]) -> dict[str, Move]:
        """Return the moves of this change, and the earlier ones led on to where their pages are after it."""
        own = self._moves()
        places = self._places(
            {page: page for page in (each.target for each in earlier.values())}
            | {old: move.target for old, move in own.items()}
        )
        # The path of a removed page may hold its leftover, or under numbered names another page.
        removed = {
            each.subject_page for each in self._findings("page", "removed")
        } & self.files.after.keys() - own.keys()

        def led_on(move: Move) -> Move:
            onward = own.get(move.target)
            anchors = {old: places.get(now.page, {}).get(now.anchor, now) for old, now in move.anchors.items()}
            is_sure = move.is_sure and (onward is None or onward.is_sure)
            return Move(onward.target if onward else move.target, {**places.get(move.target, {}), **anchors}, is_sure)

        # A redirect page that the change deletes is a move from before it.
        earlier = {**self._lost_redirects(), **earlier}
        found = {old: led_on(move) for old, move in earlier.items() if move.target not in removed}
        found |= {old: replace(move, anchors=places.get(old, {})) for old, move in own.items()}
        return {old: move for old, move in found.items() if old != move.target}

    def _moves(self) -> dict[str, Move]:
        found = {old: Move(new, {}) for old, new in (*self._sites_moved(), *self._texts_moved())}
        for each in self._findings("page", "moved", "removed"):
            # The page of a file that was merged into another names that one too.
            if each.subject_page and each.object_page and not self._is_in_baseline(each):
                found[each.subject_page] = Move(each.object_page, {}, self._is_sure(each))
        paths = {old: move.target for old, move in found.items()}
        for old, new, leader in pages_moved_along(paths, self.files):
            found.setdefault(old, Move(new, {}, leader is None or found[leader].is_sure))
        return found

    def _findings(self, kind: str, *changes: str) -> list[Finding]:
        return [each for each in self.report.findings if each.kind == kind and each.change in changes]

    def _is_sure(self, move: Finding) -> bool:
        return move.confidence == "confirmed" and move.subject not in self._guessed

    @cached_property
    def _guessed(self) -> set[str]:
        renames = (each for each in self.report.findings if each.change in ("renamed", "moved", "merged"))
        return {each.subject for each in renames if each.confidence != "confirmed"}

    def _is_in_baseline(self, finding: Finding) -> bool:
        """Say whether the old page belongs to an earlier version, which is still published."""
        moved = {each.object for each in self._findings("site", "moved")}
        return any(
            site.baseline is not None and site.root in finding.sites and site.root not in moved
            for site in self.report.sites
        )

    def _sites_moved(self) -> Iterator[tuple[str, str]]:
        for site in self._findings("site", "moved"):
            start = posixpath.join(site.subject, "")
            for old in filter(is_page, self.files.before.keys() - self.files.after.keys()):
                new = posixpath.join(site.object or "", old.removeprefix(start))
                if old.startswith(start) and new in self.files.after:
                    yield old, new

    def _texts_moved(self) -> Iterator[tuple[str, str]]:
        """Pair the pages of other generators that went and came with the same words."""
        if not self.reader or all(is_known_by_file_names(site.generator) for site in self.report.sites):
            return
        lone = Sides(
            *(sorted(filter(is_page, self.files[s].keys() - self.files[s.other].keys())) for s in (BEFORE, AFTER))
        )
        blobs = [self.files[side][path] for side, paths in lone.items() for path in paths] if all(lone) else []
        words = dict(zip((*lone.before, *lone.after), self.reader.read(_read_words, blobs), strict=False))
        yield from _unique_pairs(
            lone, lambda path: words.get(path) and (edition_of(posixpath.dirname(path)), words[path])
        )

    def _lost_redirects(self) -> dict[str, Move]:
        if not self.hosting or not self.reader or not self.hosting.source.complete:
            return {}
        gone = {
            path: blob for path, blob in self.files.before.items() if is_page(path) and path not in self.files.after
        }
        targets = final_targets(Server(self.hosting, BEFORE, self.reader), self.reader, gone)
        tables = self.reader.read(read_anchor_table, [gone[page] for page in targets])
        return {
            page: Move(target, {old: _place(address, page, target) for old, address in table.items()})
            for (page, target), table in zip(targets.items(), tables, strict=True)
            if target
        }

    def _places(self, pages: Mapping[str, str]) -> Places:
        """Return the members of these pages whose address changed. `pages` gives the new path of each."""
        places: dict[str, dict[str, Place]] = defaultdict(dict)
        blobs = {old: Sides(self.files.before.get(old), self.files.after.get(new)) for old, new in pages.items()}
        differing = {old: (a, b) for old, (a, b) in blobs.items() if a and b and a != b}
        if self.reader:
            read = self.reader.read(read_member_anchors, [blob for pair in differing.values() for blob in pair])
            for old, before, after in zip(differing, read[::2], read[1::2], strict=True):
                places[old] = {was: Place(pages[old], now) for was, now in _same_members(Sides(before, after))}
        for was, now in member_states(self.report.members):
            if was.page and was.anchor and now.page and now.anchor:
                places[was.page][was.anchor] = Place(now.page, now.anchor)
        return places


def member_states(members: Iterable[MemberChange]) -> Iterator[Sides[MemberState]]:
    """Yield both states of each member that changed, or that was renamed or moved."""
    sure = [each for each in members if each.confidence == "confirmed"]
    arrivals = {(each.group, each.sites): each.new for each in sure if each.change == "added"}
    for each in sure:
        if each.old and (new := each.new or (arrivals.get((each.group, each.sites)) if each.group else None)):
            yield Sides(each.old, new)


def _same_members(members: Sides[tuple[MemberAnchor, ...]]) -> Iterator[tuple[str, str]]:
    """Pair anchors by the member's declaration, and then by a name that is left only once on each side."""
    for key in (lambda each: each.anchor, lambda each: (each.name, each.parameters), lambda each: each.name):
        pairs = list(_unique_pairs(members, key))
        yield from ((old.anchor, new.anchor) for old, new in pairs if old.anchor != new.anchor)
        paired = Sides({old for old, _ in pairs}, {new for _, new in pairs})
        members = Sides(*(tuple(each for each in members[s] if each not in paired[s]) for s in (BEFORE, AFTER)))


def _unique_pairs(values: Sides[Iterable[T]], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    groups: dict[Hashable, Sides[list[T]]] = defaultdict(lambda: Sides([], []))
    for side, own in values.items():
        for value in own:
            groups[key(value)][side].append(value)
    return ((old[0], new[0]) for found, (old, new) in groups.items() if found and len(old) == len(new) == 1)


def _read_words(content: FileContent) -> bytes | None:
    """Return a digest of a page's words without its addresses, which change when it moves to another folder."""
    words = re.sub(r" <[^\s<>]*>", "", " ".join(passage.text for passage in read_page(content).text))
    return digest(words) if words and read_redirect(content) is None else None


def _place(address: str, page: str, target: str) -> Place:
    found = resolve(address, page)
    return Place(found.path if found and not address.startswith("#") else target, found.anchor if found else "")
