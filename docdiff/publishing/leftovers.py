"""Finds the outdated files that no visitor can get to. A generator tells which are outdated: those of earlier builds.

Deleting a page that is in use loses it, so any address that may lead to a file is taken to.
"""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from urllib.parse import unquote

from msgspec import Struct

from docdiff.formats.addresses import base_of, resolve
from docdiff.formats.links import as_utf8, scan_links
from docdiff.formats.table import PAGE_SUFFIXES, PICTURES, SVG, UNZOOMED_SVG, is_page
from docdiff.generators.editions import edition_of
from docdiff.generators.publishing import is_generated
from docdiff.generators.sites import is_search_page
from docdiff.generators.trees import ROOT_MARKERS
from docdiff.inventory.units import Outdated
from docdiff.model.patterns import regex
from docdiff.publishing.hosting import WITH_HOST, Hosting
from docdiff.publishing.jekyll import MARKDOWN
from docdiff.publishing.tree import Tree
from docdiff.sources.snapshot import Blob, FileContent, FileReader

_WRITTEN = (*MARKDOWN, ".yml", ".yaml")
"""Jekyll makes pages and their menus from these."""
_LOADED = (".js", ".mjs", ".json", ".css")
_WORD = regex(r"[\w%~+:@./-]{3,}")
_NAMES_A_FILE = (*PAGE_SUFFIXES, *_LOADED, *PICTURES, SVG)
_MARKDOWN_TARGET = regex(r"\]\(<?([^\s()<>]+)")
_MOST_STEPS = 20


class Leftovers(Struct, frozen=True):
    removable: frozenset[str] = frozenset()
    """Holds the outdated files that nothing in use leads to."""
    unvisited: frozenset[str] = frozenset()
    """Holds the files whose faults no visitor meets: the removable ones, and those that only they lead to."""


def find_leftovers(walk: "Walk", files: Collection[str], outdated: Outdated) -> Leftovers:
    """Tell the leftovers among outdated files. Any of `files` may lead to them, and so may a symbolic link."""
    if not outdated.files:
        return Leftovers()
    entries = {path for path in files if is_entry(path)} - outdated.files
    linked = {file for link in walk.tree.links(walk.tree.editions()) if (file := walk.tree.find(link))}
    in_use = walk.reached_from(entries | linked)
    if walk.unread:
        return Leftovers()
    kept = set(map(_family, in_use & outdated.files))
    removable = frozenset(path for path in outdated.files if _family(path) not in kept)
    behind = walk.reached_from(removable, lambda path: path not in outdated.reached) - outdated.reached
    if not any(map(is_page, behind - removable)):
        return Leftovers(removable, removable)
    fronts = {path for path in entries if _is_front(path, walk.tree)}
    return Leftovers(removable, frozenset(behind - walk.reached_from((entries - behind) | fronts | linked)) | removable)


def is_entry(path: str) -> bool:
    """Say whether a visitor may begin at a file of this name. A search box keeps pages of earlier builds too."""
    return path.endswith(_WRITTEN) or (is_page(path) and not is_search_page(path))


def _is_front(path: str, tree: Tree) -> bool:
    folder, _, name = path.rpartition("/")
    is_root = folder in ("", "docs", edition_of(folder)) or any(tree.blob(f"{folder}/{each}") for each in ROOT_MARKERS)
    return is_root and name.startswith(("index.", "404."))


def _family(path: str) -> str:
    """Return what a page has in common with its script, and a graph's picture with its map and checksum."""
    return path.removesuffix(UNZOOMED_SVG) if path.endswith(UNZOOMED_SVG) else path.rpartition(".")[0]


class Walk:
    """Follows what pages, graphs, scripts and Markdown files refer to."""

    def __init__(self, tree: Tree, hosting: Hosting, reader: FileReader) -> None:
        self.tree = tree
        self.unread: set[str] = set()
        self._hosting, self._reader = hosting, reader
        self._targets: dict[str, set[str]] = {}
        self._found: dict[tuple[str, str], tuple[str, ...]] = {}

    def reached_from(self, starts: Set[str], goes_on: Callable[[str], bool] = lambda _: True) -> set[str]:
        """Return the starts and all that they lead to, by way of the files for which `goes_on` holds."""
        reached, front = set(starts), set(starts)
        while front:
            self._read({path: blob for path in front - self._targets.keys() if (blob := self.tree.blob(path))})
            found = set().union(*(self._targets.get(path, ()) for path in front)) - reached
            reached |= found
            front = set(filter(goes_on, found))
        return reached

    def _read(self, files: Mapping[str, Blob]) -> None:
        self._targets |= {path: set() for path in files}
        marked_up = [path for path in files if is_page(path) or path.endswith(SVG)]
        for path, scan in zip(marked_up, self._reader.read(scan_links, [files[p] for p in marked_up]), strict=True):
            if scan is not None:
                self._add(path, scan, scan.base)
            elif is_page(path):
                self.unread.add(path)
        texts = [path for path in files if is_page(path) or path.endswith((*_WRITTEN, *_LOADED))]
        for path, words in zip(texts, self._reader.read(scan_words, [files[p] for p in texts]), strict=True):
            self._add(path, words.split(), None, is_guess=True)

    def _add(self, path: str, addresses: Iterable[str], declared_base: str | None, is_guess: bool = False) -> None:
        base = path if declared_base is None else base_of(path, declared_base)
        folder = (path if base is None else base).rpartition("/")[0]
        for address in {each.partition("#")[0] for each in addresses} - {""}:
            if base is None and not address.startswith("/") and not WITH_HOST.match(address):
                address = posixpath.join(posixpath.dirname(declared_base or ""), address)
            # A script's addresses start from the page that loads it, and Jekyll's from anywhere.
            for spelling in (address, f"/{address}") if is_guess and not WITH_HOST.match(address) else (address,):
                if (folder, spelling) not in self._found:
                    self._found[folder, spelling] = tuple(self._files_at(spelling, folder))
                self._targets[path].update(self._found[folder, spelling])

    def _files_at(self, address: str, folder: str) -> Iterator[str]:
        if target := resolve(address, f"{folder}/" if folder else ""):
            yield from filter(None, [self.tree.find(target.path)])
            return
        if hosted := WITH_HOST.match(address):
            site, address = self._hosting.address, hosted[2]
            is_on_its_path = site and site.mount != "/" and address.startswith(site.mount)
            if site and not is_on_its_path and not site.may_be_host(hosted[1].lower()):
                return
        yield from self._files_ending_like(address, folder)

    def _files_ending_like(self, address: str, folder: str) -> Iterator[str]:
        """Yield the files that have the longest ending of an address as their path, from any folder above the page."""
        steps = [step for step in unquote(address.partition("?")[0]).split("/") if step not in ("", ".", "..")]
        tops = {"/".join(folder.split("/")[:depth]) for depth in range(folder.count("/") + 2)} | {
            "docs",
            self._hosting.top,
        }
        for start in range(max(len(steps) - _MOST_STEPS, 0), len(steps)):
            if files := [file for top in tops if (file := self.tree.find(posixpath.join(top, *steps[start:])))]:
                yield from files
                return


def scan_words(content: FileContent) -> str:
    """Return the words of a script or of written text that may be addresses, with spaces between them."""
    if not isinstance(content, bytes) or is_generated(content):
        return ""
    text = as_utf8(content).decode(errors="backslashreplace").replace("\\/", "/")
    words = {word.rstrip(".:") for word in set(_WORD.findall(text))}
    return " ".join(
        {*(word for word in words if "/" in word or word.endswith(_NAMES_A_FILE)), *_MARKDOWN_TARGET.findall(text)}
    )
