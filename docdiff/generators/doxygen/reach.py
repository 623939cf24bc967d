"""Finds the files of a site that its entry pages lead to. Paths are from the site's root."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from docdiff.formats.addresses import base_of, file_at
from docdiff.formats.links import ScannedLinks, scan_links
from docdiff.formats.table import is_page, stem_of
from docdiff.generators.doxygen.names import page_name
from docdiff.generators.doxygen.pages.frame import CONTENTS, is_whole, version_in
from docdiff.generators.doxygen.pages.page_text import visible_markup
from docdiff.generators.doxygen.scripts import (
    SEARCH_CONTENTS,
    SEARCH_SCRIPT,
    TREE_VIEW,
    read_menu,
    read_search_box,
    read_search_results,
    read_tree_entries,
    read_tree_index,
)
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Blob, FileContent, FileReader

T = TypeVar("T")

MAIN_LISTS = {
    "annotated": "classes",
    "files": "files",
    "namespaces": "namespaces",
    "topics": "groups",
    "modules": "groups",
    "concepts": "concepts",
    "pages": "pages",
    "examples": None,
}
"""These indexes list every page of a kind. Each is given with the search box's section for that kind."""

_INDEXES_OF_MEMBERS = ("functions", "globals", "namespacemembers", "modulemembers")
_MENUS = ("menudata.js", TREE_VIEW)
_NO_CONTENTS = regex(CONTENTS + r"\s*</div>")
_FILE_TITLE = regex(r'<div class="title">[^<]*\w\.[A-Za-z]')
_MEMBER_LIST = regex(CONTENTS + r'\s*<p>[^\n]*?</p>\s*<table class="directory">')


class Stamp(Struct, frozen=True, gc=False):
    """Holds what a page says about its own making."""

    doxygen: str | None = None
    whole: bool = False
    blank: bool = False
    """It has a title and nothing else."""
    blank_file: bool = False
    """It is blank, and its title names a file."""
    member_list: bool = False


def read_stamp(content: FileContent) -> Stamp:
    if not isinstance(content, bytes):
        return Stamp()
    page = visible_markup(content)
    start = page.find(CONTENTS)
    blank = start >= 0 and _NO_CONTENTS.match(page, start) is not None
    return Stamp(
        version_in(page),
        is_whole(page),
        blank,
        blank and _FILE_TITLE.search(page) is not None,
        start >= 0 and _MEMBER_LIST.match(page, start) is not None,
    )


def _has_tabs(content: FileContent) -> bool:
    return 'class="tablist"' in visible_markup(content)


class Reach:
    """Walks along links only as far as it is asked to. It starts with the front page and the main lists."""

    def __init__(self, files: Mapping[str, Blob], reader: FileReader) -> None:
        self.files = files
        self.pages = {path: stem_of(path) for path in files if is_page(path)}
        self.reached: set[str] = set()
        """Holds all that followed files refer to, even if it does not exist."""
        self.doxygen: str | None = None
        self.lists: set[str] = set()
        """Holds the stems of the main lists that belong to this build."""
        self.has_file_list = "files" in self.pages.values()
        self.has_menu = False
        """Without one, most indexes are written and never linked to."""
        self.reliable = False
        """What is not reached is known to be out of reach."""
        self._reader = reader
        self._extension = "html"
        self._followed: set[str] = set()
        self._scripts_followed = False
        self._enter()

    @property
    def reached_indexes(self) -> set[str]:
        return {name for name in _INDEXES_OF_MEMBERS if f"{name}.{self._extension}" in self.reached}

    def spread(self, within: Collection[str]) -> None:
        """Follow those of these pages that are reached, or come to be."""
        pending = self.pages.keys() & within
        while front := (pending & self.reached) - self._followed:
            self._follow(front)

    def follow_scripts(self) -> None:
        """Reach the pages that the search box finds, and those in the tree view."""
        if self._scripts_followed:
            return
        self._scripts_followed = True
        for box in self._read(read_search_box, self.reached.intersection((SEARCH_CONTENTS, SEARCH_SCRIPT))):
            self._reach_by(read_search_results, box.files if box else ())
        for scripts in self._read(read_tree_index, self.reached & {TREE_VIEW}):
            self._reach_by(read_tree_entries, scripts)

    def _reach_by(self, reading: Callable[[FileContent], ScannedLinks | None], scripts: Iterable[str]) -> None:
        scans = self._read(reading, scripts)
        self.reliable &= None not in scans
        addresses = set[str]().union(*filter(None, scans))
        paths = {path for address in addresses - self.reached if (path := file_at(address, ""))}
        self.reached |= {self._on_disk(path) for path in paths} & self.files.keys()

    def _read(self, reading: Callable[[FileContent], T], paths: Iterable[str]) -> list[T]:
        return self._reader.read(reading, [self.files[path] for path in sorted(paths) if path in self.files])

    def _on_disk(self, path: str) -> str:
        """Return the name under which a file system that ignores case kept a file that was renamed by case only."""
        return path if path in self.files else self._by_folded_case.get(path.casefold(), path)

    def targets(self, pages: Iterable[str]) -> set[str]:
        """Return what these pages refer to, whether they are reached or not."""
        return self._targets(sorted(pages))[0]

    def stamps(self, pages: Iterable[str]) -> dict[str, Stamp]:
        paths = sorted(pages)
        return dict(zip(paths, self._reader.read(read_stamp, [self.files[path] for path in paths]), strict=True))

    def _enter(self) -> None:
        top = {path: name for path, name in self.pages.items() if "/" not in path}
        fronts = {path for path, name in top.items() if name == "index"}
        lists = {path for path, name in top.items() if name in MAIN_LISTS}
        if not fronts or not lists:
            return
        self.reliable = True
        self._extension = min(lists).rpartition(".")[2]
        self.reached |= fronts
        self._follow(fronts)
        menus = self.reached.intersection(_MENUS)
        self._follow(menus & self.files.keys())
        stamps = self.stamps(fronts | lists)
        self.doxygen = next(filter(None, (stamps[path].doxygen for path in (*sorted(fronts), *sorted(lists)))), None)
        self.has_menu = bool(menus) or any(self._read(_has_tabs, fronts))
        # A list is written even if the layout hides its tab.
        hidden = (path for path in lists - self.reached if stamps[path].doxygen == self.doxygen)
        self.reached.update([path for path in hidden if self._may_have_entries(top[path])])
        lists &= self.reached
        self.lists = {top[path] for path in lists}
        listed = self.targets(lists) & self.pages.keys()
        self.spread(lists.union(path for path, name in top.items() if name == "doxygen_crawl"))
        self.reliable &= all(stamps[path].whole for path in fronts | lists) and self._has_sound_lists(listed)

    def _has_sound_lists(self, listed: Iterable[str]) -> bool:
        """Tell whether no menu or main list is missing, and the lists lead to more than indexes."""
        if any(path in _MENUS or stem_of(path) in MAIN_LISTS for path in self.reached - self.files.keys()):
            return False
        return not self.lists or any(page_name(self.pages[path])[0] != "index" for path in listed)

    def _may_have_entries(self, main_list: str) -> bool:
        if SEARCH_CONTENTS not in self.reached or SEARCH_CONTENTS not in self.files:
            return True
        [box] = self._read(read_search_box, [SEARCH_CONTENTS])
        # Since Doxygen 1.9.8, `modules` lists those of C++, and no longer the groups.
        return box is None or not box.sections.isdisjoint({MAIN_LISTS[main_list] or "all", main_list})

    def _follow(self, paths: Collection[str]) -> None:
        self._followed.update(paths)
        targets, all_read = self._targets(sorted(paths))
        self.reached |= targets
        self.reliable &= all_read

    def _targets(self, paths: list[str]) -> tuple[set[str], bool]:
        """Return what these files refer to, and whether each of them could be read."""
        reading = read_menu if paths and paths[0] in _MENUS else scan_links
        scans = self._reader.read(reading, [self.files[path] for path in paths])
        by_folder: dict[str, set[str]] = defaultdict(set)
        for path, scan in zip(paths, scans, strict=True):
            if scan and (base := path if scan.base is None else base_of(path, scan.base)) is not None:
                by_folder[base[: base.rfind("/") + 1]].update(scan.addresses)
        targets = {
            file_at(place, folder)
            for folder, addresses in by_folder.items()
            for place in {address.partition("#")[0] for address in addresses}
        }
        found = set(filter(None, targets))
        found.update([self._on_disk(path) for path in found if path not in self.files])
        return found, None not in scans

    @cached_property
    def _by_folded_case(self) -> dict[str, str]:
        return {path.casefold(): path for path in self.files}
