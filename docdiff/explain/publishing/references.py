"""The links and assets of one side's pages that lead nowhere."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TypeVar
from urllib.parse import unquote

from docdiff.explain.publishing.tree import Tree, Unserved
from docdiff.formats.addresses import Target, base_of, resolve
from docdiff.formats.links import Use, parse_links, scan_anchors, scan_links
from docdiff.generators.publishing import is_dead_in_any_build
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")
Referrers = dict[Target, list[str]]
"""The pages that refer to each target."""

_STATIC_PAGES = (".html", ".xhtml", ".htm")


@dataclass(frozen=True)
class Hosting:
    """Where the files are published."""

    top: str = ""
    """The folder that is the root of the site. No link of a page in it leads to a file outside it."""
    mount: str | None = None
    """The path of that folder on its host, such as `/project/`, if it is known."""


@dataclass(frozen=True)
class DeadEnd:
    target: Target
    """It has an anchor only if the page itself exists."""
    use: Use
    pages: Sequence[str]


class References:
    def __init__(self, tree: Tree, reader: FileReader, hosting: Hosting) -> None:
        self.tree = tree
        self.unread: set[str] = set()
        """The pages that were needed and could not be read."""
        self._reader = reader
        self._hosting = hosting

    def referrers(self, pages: Mapping[str, Blob], earlier: Mapping[str, Blob] | None = None) -> Referrers:
        """Leaves out the addresses that a page's `earlier` content had too."""
        earlier = earlier or {}
        scans = dict(zip(pages, self._reader.read(scan_links, list(pages.values())), strict=True))
        old_scans = dict(zip(earlier, self._reader.read(scan_links, list(earlier.values())), strict=True))
        found: Referrers = defaultdict(list)
        for _, neighbours in groupby(sorted(pages, key=_folder), key=_folder):
            # An address means the same in all pages of a folder, and most addresses are in many.
            shared: dict[str, list[str]] = {}
            for page in neighbours:
                if (scan := scans[page]) is None:
                    self.unread.add(page)
                    continue
                addresses, old = scan.addresses, old_scans.get(page)
                if old and old.base == scan.base:
                    addresses = list(set(addresses).difference(old.addresses))
                for address in addresses:
                    if scan.base is not None or (same := shared.get(address)) is None:
                        target = self._resolve(address, page, scan.base)
                        same = found[target] if target else []
                        if scan.base is None and address[:1] not in "#?":
                            shared[address] = same
                    same.append(page)
        return found

    def suspects(self, referrers: Referrers) -> Referrers:
        """Those that lead nowhere, under what is missing. The scans may have taken other text for their links."""
        found: dict[Target, set[str]] = defaultdict(set)
        for target, missing in self.missing(list(referrers)).items():
            if pages := [page for page in referrers[target] if not is_dead_in_any_build(page, target)]:
                found[missing].update(pages)
        return {missing: sorted(pages) for missing, pages in sorted(found.items())}

    def missing(self, targets: Sequence[Target]) -> dict[Target, Target]:
        """For each target that does not exist, the file that is missing, or the page and its missing anchor."""
        found = {}
        with_anchors: dict[str, list[Target]] = defaultdict(list)
        served = {path: self.tree.serve(path) for path in {target.path for target in targets}}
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
        """Those that a parser finds too. It reads one page for each, and more only where that one disagrees."""
        pending, start = dict(suspects), 0
        while pending:
            pages = sorted({page for all_pages in pending.values() for page in all_pages[start : 2 * start + 1]})
            uses: dict[Target, Use] = {}
            for page, parsed in zip(pages, self._read(parse_links, pages), strict=True):
                for address, use in parsed.references:
                    if target := self._resolve(address, page, parsed.base):
                        uses.setdefault(target, use)
            for target, use in uses.items():
                file = self.tree.serve(target.path)
                missing = Target(file, target.anchor) if isinstance(file, str) else Target(target.path)
                if missing in pending:
                    yield DeadEnd(missing, use, pending.pop(missing))
            start = 2 * start + 1
            pending = {missing: all_pages for missing, all_pages in pending.items() if len(all_pages) > start}

    def _resolve(self, address: str, page: str, declared_base: str | None) -> Target | None:
        top = self._top if page.startswith(self._top) else ""
        mount = self._hosting.mount if top == self._top else None
        base = page[len(top) :] if declared_base is None else base_of(page[len(top) :], declared_base, mount)
        target = None if base is None else resolve(address, base, mount)
        if target is None:
            return None
        # Other projects may be published beside this one, each under a folder of the same host.
        if mount == "/" and address.startswith("/") and (folder := address[1:].partition("/"))[1]:
            return Target(top + target.path, target.anchor) if self.tree.has_folder(top + folder[0]) else None
        return Target(top + target.path, target.anchor) if top else target

    @cached_property
    def _top(self) -> str:
        return self._hosting.top and f"{self._hosting.top}/"

    def _read(self, reading: Callable[[FileContent], T], paths: Sequence[str]) -> list[T]:
        return self._reader.read(reading, [self.tree.blob(path) or "" for path in paths])


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _names_element(anchor: str) -> bool:
    """Not the top of the page, a route or state for a script, or words for the browser to find."""
    return anchor.lower() not in ("", "top") and anchor[0] not in "!/" and "=" not in anchor
