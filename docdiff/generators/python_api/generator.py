"""The part of a generator of Python's documentation that does not depend on its markup."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import compress

from lxml import etree
from msgspec.structs import replace

from docdiff.formats.links import read_redirect
from docdiff.formats.prose import HEADINGS, squeeze
from docdiff.formats.table import is_page
from docdiff.generators.api_markup import class_lists, shows_api
from docdiff.generators.api_pages import ApiPages, Files, linked_files
from docdiff.generators.other_pages import OtherProse, placed_at, read_text, role_of
from docdiff.generators.page_tree import (
    CUT_OFF,
    UNKNOWN_MARKUP,
    BrokenPage,
    PageTree,
    edit_of,
    flat_text,
    hunks_of,
    parse_hunks,
    parse_page,
    text_of,
)
from docdiff.generators.python_api.objects import Located, Outline, Shown, class_at, class_subject, fragment_of
from docdiff.generators.python_api.symbols import SYMBOLS_FILE, Symbols, read_symbols
from docdiff.generators.sampled_settings import Toggle, toggled_settings
from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import REPEATING, Fragment, Member, PageHead
from docdiff.inventory.traits import CAUSED_BY_MOST_UPGRADES, BuildTraits, Counterparts, SettingChange, Sort
from docdiff.inventory.units import Catalog, Outdated, PageUnit, Subject
from docdiff.languages.interface import Language
from docdiff.languages.registry import PYTHON
from docdiff.model.digest import digest
from docdiff.model.page_content import Description
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob, ExcerptSide, FileContent, FileReader

_TELLING_PAGES = 3


class PythonPages(ApiPages, frozen=True):
    """A subclass finds the objects in a page's markup, and reads one of them."""

    def outline(self, tree: PageTree, is_hunk: bool) -> Outline:
        raise NotImplementedError

    def read_object(self, found: Located, prose: OtherProse | None) -> Shown:
        """Read one object. Without `prose` it is from a hunk, and only its signature is read."""
        raise NotImplementedError

    def prose(self, tree: PageTree, outline: Outline) -> OtherProse:
        """Return a reader of the words that leaves out these objects."""
        raise NotImplementedError

    def with_traits(self, head: PageHead, page: str, tree: PageTree) -> PageHead:
        """Return the head with what the page shows of its generator, and of its graphs."""
        return head

    @property
    def own_files(self) -> tuple[str, ...]:
        """Return the paths of some files that it copies into each site, and that change with its version."""
        raise NotImplementedError

    @property
    def undescribed_setting(self) -> str:
        """Return the name of the setting that shows members without docstrings."""
        raise NotImplementedError

    @property
    def language(self) -> Language:
        return PYTHON

    @property
    def caused_by_upgrades(self) -> frozenset[Sort]:
        return CAUSED_BY_MOST_UPGRADES | {"inherits"}

    def needs_file(self, path: str) -> bool:
        return f"/{path}".endswith(tuple(f"/{each}" for each in (SYMBOLS_FILE, *self.own_files))) or self.is_drawing(
            path
        )

    def telling_pages(self, files: Files, reader: FileReader) -> list[str] | None:
        symbols = _symbols(files, reader)
        if symbols and symbols.has_other_code and not symbols.by_name:
            return None
        return sorted(files.keys() & symbols.by_name.values())[:_TELLING_PAGES] if symbols else []

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        aids = {path[len(root) :].lstrip("/"): blob for path, blob in files.items() if not is_page(path)}
        return replace(super().units(root, files, complete), aids=aids)

    def subject_at(self, address: str) -> Subject:
        return class_subject(name) if (name := class_at(address)) else Subject(address, "plain")

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        try:
            if hunks := hunks_of(content):
                classes = (each.name for each in self._whole_in_hunks(hunks) if each.kind == "class")
                head = PageHead("text", edit=edit_of(hunks), subjects=tuple(map(class_subject, classes)))
            else:
                head = self._head(text_of(content))
        except BrokenPage as error:
            head = PageHead(damage=str(error))
        placed = placed_at(page, head)
        return replace(placed, subjects=placed.subjects[:1], unread_api=None) if placed.role in REPEATING else placed

    def _head(self, page: str) -> PageHead:
        tree = parse_page(page)
        outline = self.outline(tree, is_hunk=False)
        if tree.is_cut_off and (outline.objects or tree.main is not None):
            raise BrokenPage(CUT_OFF)
        unread = [flat_text(each) for each in outline.unread]
        if not outline.objects and not unread and shows_api(lists := class_lists(page)):
            if self.wrote(page, lists):
                raise BrokenPage(UNKNOWN_MARKUP)
            unread = [flat_text(tree.content)]
        redirect = read_redirect(page.encode(errors="replace"))
        head = PageHead(
            role_of(tree),
            _title(tree, outline),
            digest=digest(etree.tostring(tree.content, with_tail=False) + (redirect or "").encode(errors="replace")),
            subjects=tuple(class_subject(each.name) for each in outline.objects if each.kind == "class"),
            unread_api=digest("".join(unread).replace(" ", "")) if unread else None,
            is_foreign=not outline.objects and tree.main is None and not redirect,
        )
        return self.with_traits(head, page, tree)

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
        try:
            if hunks := hunks_of(content):
                shown = fragment_of(self._whole_in_hunks(hunks), ())
                return replace(shown, cut_declarations=digest(hunks.text).hex())
            tree = parse_page(text := text_of(content))
        except BrokenPage as error:
            return Fragment(damage=str(error))
        outline = self.outline(tree, is_hunk=False)
        prose = self.prose(tree, outline)
        words = read_text(tree, prose, read_redirect(text.encode(errors="replace")))
        return fragment_of((self.read_object(each, prose) for each in outline.objects), words)

    def _whole_in_hunks(self, hunks: ExcerptSide) -> list[Shown]:
        """Return the objects whose signatures are in sight, but for those that the other side shows only in part."""
        other_side = ExcerptSide(hunks.excerpt, hunks.side.other)
        found = [each for tree in parse_hunks(hunks) for each in self.outline(tree, is_hunk=True).objects]
        trees = list(parse_hunks(other_side))
        anchors = {each.get("id") for tree in trees for each in tree.root.iter()}
        cut = anchors - {each.name for tree in trees for each in self.outline(tree, is_hunk=True).objects}
        return [self.read_object(each, None) for each in found if each.name not in cut]

    def read_alone(self, content: bytes) -> tuple[PageHead, Fragment]:
        unit = PageUnit("page.html", "", "page.html")
        return self.glance(unit, content), self.read(unit, content, frozenset())

    def pages_naming(self, contents: Contents, leaf: str) -> Iterable[PageUnit] | None:
        if (symbols := _symbols(contents.catalog.aids, contents.reader)) is None:
            return None
        return _pages_at(symbols.classes.get(leaf, ()), contents)

    def pages_showing(self, contents: Contents, members: Collection[Member]) -> Iterable[PageUnit]:
        symbols = _symbols(contents.catalog.aids, contents.reader)
        names = (f"{each.scope.replace('::', '.')}.{each.name}".lstrip(".") for each in members)
        return _pages_at((symbols.by_name.get(name, "") for name in names), contents) if symbols else ()

    def build_traits(self, contents: Contents) -> BuildTraits:
        return replace(super().build_traits(contents), listed=frozenset(["inherits"]))

    def inferred_settings(self, builds: Counterparts) -> Iterator[SettingChange]:
        undescribed = Toggle(self.undescribed_setting, "undescribed member", lambda m: m.description == Description())
        yield from toggled_settings(builds, [undescribed])
        old, new = (each.catalog.aids for each in builds.contents)
        is_other = any(path in old and path in new and old[path] != new[path] for path in self.own_files)
        if is_other and None in builds.versions:
            yield SettingChange(f"the version of {self.name}", Sides("", ""), self.caused_by_upgrades, "upgrade")

    def leftovers(self, files: Sides[Files], reader: FileReader) -> Sides[frozenset[str]]:
        """Find the leftovers. All links are read only if a change touches a file in doubt, or leaves one behind."""
        old, new = ({path for path in self._in_doubt(own, reader) if not self.is_listing(path)} for own in files)
        if old == new and all(files.before[path] == files.after[path] for path in filter(is_page, old)):
            return Sides(frozenset(), frozenset())
        return files.map(lambda own: self.outdated(own, reader).files)

    def outdated(self, files: Files, reader: FileReader) -> Outdated:
        """Find the files that the index leaves out, and that no page which it names leads to."""
        doubted = self._in_doubt(files, reader)
        front = set(filter(is_page, files)) - doubted
        while front and doubted:
            found = linked_files(front, files, reader)
            found = doubted & {*found, *(f"{path}.map" for path in found)}
            doubted -= found
            front = set(filter(is_page, found))
        return Outdated(frozenset(doubted), frozenset(files.keys() - doubted))

    def _in_doubt(self, files: Files, reader: FileReader) -> set[str]:
        """Return the files that it wrote and that the build's index does not name, unless that cannot be trusted."""
        if not (symbols := _symbols(files, reader)) or not symbols.pages & files.keys():
            return set()
        others = sorted(files.keys() - symbols.pages - {"index.html"})
        pages = [path for path in others if is_page(path) and not (self.is_listing(path) or path.startswith("_"))]
        strays = compress(pages, reader.read(self.would_be_indexed, [files[path] for path in pages]))
        return {*strays, *(path for path in others if self.is_listing(path) or self.is_drawing(path))}

    def is_listing(self, path: str) -> bool:
        """Tell whether a page shows source code, and is meant to be reached from the objects in that."""
        return False

    def is_drawing(self, path: str) -> bool:
        """Tell whether a file is one of a graph, which is meant to be embedded in some page."""
        return False

    @staticmethod
    def would_be_indexed(content: FileContent) -> bool:
        """Tell whether the index names a page with this content, if both are of one build."""
        raise NotImplementedError


def _symbols(files: Files, reader: FileReader) -> Symbols | None:
    return reader.read(read_symbols, [files[SYMBOLS_FILE]])[0] if SYMBOLS_FILE in files else None


def _pages_at(links: Iterable[str], contents: Contents) -> list[PageUnit]:
    return list(filter(None, map(contents.catalog.main_pages.get, dict.fromkeys(links))))


def _title(tree: PageTree, outline: Outline) -> str | None:
    """Return a page's title. One that is the last name of its first object becomes that object's full name."""
    heading = next(tree.content.iter(*HEADINGS), None)
    words = "" if heading is None else OtherProse(whole_page=False).title(heading)
    if outline.objects and outline.objects[0].name.endswith(f".{words}"):
        return outline.objects[0].name
    return words or squeeze(tree.root.findtext(".//title") or "") or None
