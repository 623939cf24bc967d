"""Finds the links and assets of one side's pages that lead nowhere."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from msgspec import Struct

from docdiff.formats.addresses import Target
from docdiff.formats.links import ScannedLinks, Use, parse_links, scan_anchors, scan_links
from docdiff.generators.publishing import is_dead_in_any_build
from docdiff.publishing.server import Server, Unserved
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")
Referrers = dict[Target, list[str]]
"""Holds the pages that refer to each target."""

_STATIC_PAGES = (".html", ".xhtml", ".htm")


class DeadEnd(Struct, frozen=True):
    target: Target
    """The target has an anchor only if the page itself exists."""
    use: Use
    pages: Sequence[str]


class _Start(NamedTuple):
    """Says where addresses start from."""

    page: str
    declared_base: str | None


class References:
    def __init__(self, server: Server, reader: FileReader) -> None:
        self.server, self.tree = server, server.tree
        self.unread: set[str] = set()
        """Holds the pages that were needed and could not be read."""
        self._reader = reader
        self._resolve = server.resolve
        self._unplaced: dict[str, set[str]] = defaultdict(set)
        """Holds the pages that seem to hold each address which could not be placed."""

    def dead_targets(
        self,
        pages: Mapping[str, Blob],
        earlier: Mapping[str, Blob] | None = None,
        matters: Callable[[Target], bool] = lambda _: True,
    ) -> Referrers:
        """Return the pages that seem to refer to each missing target. The scans may have taken other text for links.

        The addresses that a page's `earlier` content had too are left out.
        """
        groups = list(self._addresses(pages, earlier or {}))
        targets = []
        for start, own in groups:
            held = set[str]().union(*own.values())
            targets.append({address: target for address in held if (target := self._resolve(address, *start))})
            self._note_unplaced(start, own, held - targets[-1].keys())
        missing = self.missing([target for each in targets for target in each.values() if matters(target)])
        found: dict[Target, set[str]] = defaultdict(set)
        for (_, own), resolved in zip(groups, targets, strict=True):
            dead = {address: target for address, target in resolved.items() if target in missing}
            for page, addresses in own.items() if dead else ():
                for target in (dead[address] for address in addresses if address in dead):
                    if not is_dead_in_any_build(page, target):
                        found[missing[target]].add(page)
        return {target: sorted(referrers) for target, referrers in sorted(found.items())}

    def _addresses(
        self, pages: Mapping[str, Blob], earlier: Mapping[str, Blob]
    ) -> Iterator[tuple[_Start, Mapping[str, Iterable[str]]]]:
        """Yield each page's addresses, grouped so that one address means the same throughout a group.

        Most are in many.
        """
        scans = self._reader.read(scan_links, list(pages.values()))
        old_scans = dict(zip(earlier, self._reader.read(scan_links, list(earlier.values())), strict=True))
        by_folder: dict[str, dict[str, Iterable[str]]] = defaultdict(dict)
        for page, scan in zip(pages, scans, strict=True):
            if scan is None:
                self.unread.add(page)
                continue
            if (old := old_scans.get(page)) and old.base == scan.base:
                scan = ScannedLinks("\n".join(set(scan.addresses).difference(old.addresses)), scan.base)
            if scan.base is not None or scan.refers_to_own_page:
                yield _Start(page, scan.base), {page: scan}
            else:
                by_folder[page.rpartition("/")[0]][page] = scan
        yield from ((_Start(next(iter(own)), None), own) for own in by_folder.values())

    def missing(self, targets: Sequence[Target]) -> dict[Target, Target]:
        """Map each target that does not exist to the file that is missing, or to the page and its missing anchor."""
        found = {}
        with_anchors: dict[str, list[Target]] = defaultdict(list)
        served = {path: self.server.serve(path) for path in {target.path for target in targets}}
        for target in targets:
            file = served[target.path]
            if file is Unserved.MISSING:
                found[target] = Target(target.path)
            elif isinstance(file, str) and file.endswith(_STATIC_PAGES) and _names_element(target.anchor):
                with_anchors[file].append(target)
        for file, scan in zip(with_anchors, self._read(scan_anchors, list(with_anchors)), strict=True):
            if scan is not None:
                anchors = {*scan.split("\n"), *unquote(scan).split("\n")}
                found.update({t: Target(file, t.anchor) for t in with_anchors[file] if t.anchor not in anchors})
        return found

    def confirm(self, suspects: Referrers) -> Iterator[DeadEnd]:
        """Yield the suspects that a parser finds too.

        One page is read for each, and more only where that one disagrees.
        """
        pending, start = dict(suspects), 0
        while pending:
            pages = sorted({page for all_pages in pending.values() for page in all_pages[start : 2 * start + 1]})
            uses: dict[Target, Use] = {}
            for page, parsed in zip(pages, self._read(parse_links, pages), strict=True):
                for address, use in parsed.references:
                    if target := self._resolve(address, page, parsed.base):
                        uses.setdefault(target, use)
            for target, use in uses.items():
                file = self.server.serve(target.path)
                missing = Target(file, target.anchor) if isinstance(file, str) else Target(target.path)
                if missing in pending:
                    yield DeadEnd(missing, use, pending.pop(missing))
            start = 2 * start + 1
            pending = {missing: all_pages for missing, all_pages in pending.items() if len(all_pages) > start}

    def unplaced(self) -> set[str]:
        """Return the addresses that were met and could not be placed, as far as a parser finds them too."""
        pending, found = self._unplaced, set[str]()
        for choose in (lambda pages: [min(pages)], list):
            pages = sorted({page for address in pending.keys() - found for page in choose(pending[address])})
            for parsed in self._read(parse_links, pages):
                found.update(address for address, _ in parsed.references if address in pending)
        return found

    def _note_unplaced(self, start: _Start, own: Mapping[str, Iterable[str]], addresses: Iterable[str]) -> None:
        if unplaced := {address for address in addresses if self.server.cannot_place(address, *start)}:
            for page, held in own.items():
                for address in unplaced.intersection(held):
                    self._unplaced[address].add(page)

    def _read(self, reading: Callable[[FileContent], T], paths: Sequence[str]) -> list[T]:
        return self._reader.read(reading, [self.tree.blob(path) or "" for path in paths])


def _names_element(anchor: str) -> bool:
    """Tell whether an anchor names an element, and not the top of the page, a script's state, or words to find."""
    return anchor.lower() not in ("", "top") and anchor[0] not in "!/" and "=" not in anchor
