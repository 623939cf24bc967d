"""The settings of a Doxyfile that show in the output, and what a change of each can look like."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from docdiff.formats.table import SVG
from docdiff.generators.build_settings import Counterparts, EntityPage, SettingChange
from docdiff.generators.catalog import Catalog, GraphFiles
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.indexes import ENGLISH_INTRODUCTION, INTRODUCED_INDEXES, read_introduction
from docdiff.generators.doxygen.pages.phrases import read_title
from docdiff.generators.doxygen.pages.summary import summarize
from docdiff.model.finding import ENTITY_KINDS, FindingKind
from docdiff.model.graph import FAMILIES, Graph
from docdiff.model.page import PageFeature
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, BEFORE, SIDES, Sides, for_each_side

T = TypeVar("T")

_FILES: frozenset[FindingKind] = frozenset({"file", "directory", "depends", "function", "calls"})
_CLASSES: frozenset[FindingKind] = frozenset({"class", "namespace", "inherits", "uses", "member", "function", "calls"})
_BOXES: frozenset[FindingKind] = frozenset({"member"})
_IMPLEMENTATION = regex(r"_8(?:c|cc|cpp|cxx|m|mm|cu|java|py|cs)$")
_HEADER = regex(r"_8(?:h|hh|hpp|hxx)$")
_TYPED_MEMBER = regex(r". [^(]*\w[ *&]+~?\w")
_LISTINGS: tuple[tuple[str, re.Pattern[str], PageFeature], ...] = (
    ("VERBATIM_HEADERS", _HEADER, "link to header"),
    ("SOURCE_BROWSER", _IMPLEMENTATION, "line numbers"),
)
"""The settings that publish listings: of which files, and what that adds to other pages."""
_ACCESS: tuple[tuple[str, PageFeature], ...] = (
    ("EXTRACT_PRIVATE", "private members"),
    ("EXTRACT_PACKAGE", "package members"),
)
_SAMPLE = 30


def setting_changes(builds: Counterparts) -> list[SettingChange]:
    return [*_of_names(builds), *_of_graphs(builds), *_of_titles(builds), *_of_extent(builds), *_guesses(builds)]


def _switch(pairs: Iterable[Sides[T]], value: Callable[[T], str | None]) -> Sides[str] | None:
    """The old and the new value, if most of the pairs that show both agree on a change."""
    seen = Counter((old, new) for old, new in (pair.map(value) for pair in pairs) if old and new)
    for (old, new), count in seen.most_common(1):
        if old != new and count * 2 > seen.total():
            return Sides(old, new)
    return None


def _yes(holds: object) -> str:
    return "YES" if holds else "NO"


def _of_names(builds: Counterparts) -> Iterator[SettingChange]:
    numbered = builds.catalogs.map(lambda catalog: _yes(any(map(names.is_short, catalog.pages))))
    named = builds.catalogs.map(lambda catalog: any(_is_named_page(stem) for stem in catalog.pages))
    if numbered.before != numbered.after and named.before != named.after:
        # A patch cannot follow a page whose hunks do not show its title.
        explains = frozenset(() if builds.complete else _CLASSES.union(ENTITY_KINDS))
        yield SettingChange("SHORT_NAMES", numbered, explains, changes_listings=not builds.complete)
    for name, value in (
        ("CREATE_SUBDIRS", _in_subdirectory),
        ("CASE_SENSE_NAMES", _keeps_case),
        ("HTML_FILE_EXTENSION", _extension),
    ):
        if values := _switch(builds.pages, value):
            yield SettingChange(name, values)


def _is_named_page(stem: str) -> bool:
    return names.page_name(stem)[0] == "file" or names.names_class(stem)


def _in_subdirectory(page: EntityPage) -> str | None:
    folder = page.file.path.rpartition("/")[0]
    return _yes(names.site_folder(folder) != folder) if page.role in ("class", "file", "namespace") else None


def _keeps_case(page: EntityPage) -> str | None:
    stem = page.file.stem
    has_capital = page.role in ("class", "file") and not names.unescape(stem).islower()
    return _yes(not stem.islower()) if has_capital and stem.isascii() and page.name.isascii() else None


def _extension(page: EntityPage) -> str:
    return page.file.path.rpartition("/")[2].removeprefix(page.file.stem)


def _of_graphs(builds: Counterparts) -> Iterator[SettingChange]:
    if values := _switch(builds.graph_files, _image_format):
        yield SettingChange("DOT_IMAGE_FORMAT", values)
    boxes = [pair for pair in builds.graphs if FAMILIES[pair.after.kind] == "class" and pair.after.kind != "hierarchy"]
    if values := _switch(boxes, _has_compartments):
        yield SettingChange("UML_LOOK", values, _BOXES)
    elif values := _switch(boxes, _has_types):
        yield SettingChange("DOT_UML_DETAILS", values, _BOXES)


def _image_format(files: GraphFiles) -> str | None:
    suffix = SVG if SVG in files.blobs else files.image
    return suffix[1:] if suffix and files.meaning.kind else None


def _has_compartments(graph: Graph) -> str | None:
    drawn = [node for node in graph.nodes if node.label and not node.hidden_key and node.box]
    return _yes(any(node.compartments for node in drawn)) if drawn and graph.labelled else None


def _has_types(graph: Graph) -> str | None:
    # A constructor or destructor has no type either way.
    members = [
        member
        for node in graph.nodes
        for member in node.members
        if not member.startswith("and ") and member[2:].partition("(")[0].lstrip("~") not in (node.label or "")
    ]
    return _yes(any(_TYPED_MEMBER.match(each) and "operator" not in each for each in members)) if members else None


def _of_titles(builds: Counterparts) -> Iterator[SettingChange]:
    language = _switch(builds.pages, _language)
    # Older versions do not state the language, and some languages share their titles.
    if language and (builds.same_version or [tag[:2] for tag in language].count("en") == 1):
        yield SettingChange("OUTPUT_LANGUAGE", language)
    if builds.same_version and (scopes := _hidden_scopes(builds)):
        yield scopes
    if paths := _hidden_folders(builds):
        yield paths


def _language(each: EntityPage) -> str | None:
    if each.page is None or each.role not in ("class", "file", "namespace"):
        return None
    if each.page.summary.language:
        return each.page.summary.language
    title = read_title((each.page.title or "").rpartition(": ")[2], None)
    return title.language if title else None


def _hidden_scopes(builds: Counterparts) -> SettingChange | None:
    def hides(scoped: str, page: EntityPage) -> str | None:
        title = page.page.title if page.page else None
        return _yes(scoped.replace(".", "::") not in title.replace(".", "::")) if title else None

    classes = [pair for pair in builds.pages if pair.after.role == "class"]
    # With numbered names, hunks may show nothing of a class's scope but its title.
    blind = len(classes) > 1 and not builds.complete and names.is_short(classes[0].after.file.stem)
    values = []
    for pair in classes:
        short, full = sorted((each.name.partition("<")[0] for each in pair), key=len)
        if re.search(r"::|\.", full) and (short == full or (blind and full.endswith(short))):
            values.append(Sides(hides(full, pair.before), hides(full, pair.after)))
    switch = _switch(values, lambda value: value)
    return SettingChange("HIDE_SCOPE_NAMES", switch, _CLASSES, certain=not blind) if switch else None


def _hidden_folders(builds: Counterparts) -> SettingChange | None:
    """Files that all lose their folders have not moved if the directories are still there."""
    files = [
        pair
        for pair in builds.pages
        if pair.after.role == "file"
        and any("/" in each.name for each in pair)
        and all(each.page and each.page.title and "_2" not in each.file.stem for each in pair)
    ]
    values = _switch(files, lambda each: _yes(each.page and "/" in (each.page.title or "").rpartition(": ")[2]))
    old, new = builds.catalogs.map(_directories)
    if values is None or bool(old) != bool(new):
        return None
    if builds.complete:
        bare = builds.catalogs.before if values.before == "NO" else builds.catalogs.after
        pages = (page for stem, page in bare.pages.items() if names.page_name(stem)[0] in ("file", "numbered"))
        # Where a directory came or went too, the files of a single folder may really have moved to the top.
        sample = islice(pages, _SAMPLE if len(old) == len(new) else None)
        summaries = builds.reader.read(summarize, [page.blob for page in sample if "_2" not in page.stem])
        if not new or any("/" in (each.name or "") for each in summaries if each.role in ("file", "listing")):
            return None
    return SettingChange("FULL_PATH_NAMES", values, changes_paths=True, certain=builds.complete)


def _directories(catalog: Catalog) -> list[str]:
    return [stem for stem in catalog.pages if stem.startswith("dir_") and names.page_name(stem)[0] == "directory"]


def _of_extent(builds: Counterparts) -> Iterator[SettingChange]:
    if extraction := _extracts_all(builds):
        yield extraction
    files = [pair for pair in builds.pages if pair.after.role == "file"]
    indexed = builds.catalogs.map(lambda catalog: "files" in catalog.pages)
    if indexed.before != indexed.after and _keeps_code(builds):
        # Where no file has a page in both builds, nothing else tells that the listings were switched too.
        listed = builds.catalogs.map(lambda catalog: any(stem.endswith(names.LISTING) for stem in catalog.pages))
        yield SettingChange("SHOW_FILES", indexed.map(_yes), _FILES, changes_listings=listed.before != listed.after)
    for name, ending, _ in _LISTINGS:
        if values := _listed(builds, files, ending):
            yield SettingChange(name, values, _FILES, changes_listings=True)


def _keeps_code(builds: Counterparts) -> bool:
    """Whether something is documented in both builds, which then has to be in some file."""
    return any(pair.after.role in ("class", "file", "namespace") for pair in builds.pages)


def _listed(builds: Counterparts, files: list[Sides[EntityPage]], ending: re.Pattern[str]) -> Sides[str] | None:
    """Whether each build has listings of the files whose names end like this, if that changed."""
    stayed = [pair for pair in files if ending.search(names.escape(pair.after.name, keeps_case=True))]
    values = [
        Sides(
            *(_yes(names.documented_page(pair[s].file.stem) + names.LISTING in builds.catalogs[s].pages) for s in SIDES)
        )
        for pair in stayed
    ]
    if not builds.complete:
        return _switch((pair for pair in values if "YES" in pair), lambda value: value)
    if values:
        return _switch(values, lambda value: value)

    # Files without a page of their own come and go with their listings. What they declare stays.
    listed = builds.catalogs.map(lambda catalog: _has_listings(catalog, ending))
    stays = any(pair.after.role in ("class", "namespace") for pair in builds.pages)
    without_pages = not any(ending.search(stem) for catalog in builds.catalogs for stem in catalog.pages)
    is_switch = listed.before != listed.after and stays and without_pages
    return listed.map(_yes) if is_switch and (ending is _HEADER or _shown(builds, "line numbers") == listed) else None


def _shown(builds: Counterparts, feature: PageFeature) -> Sides[bool]:
    """Whether the page of any class or namespace that both builds have shows it."""
    pairs = [pair for pair in builds.pages if pair.after.role in ("class", "namespace")]
    return for_each_side(lambda side: any((page := pair[side].page) and feature in page.features for pair in pairs))


def _guesses(builds: Counterparts) -> Iterator[SettingChange]:
    """The first or last of a sort in the code would look the same as these settings do."""
    for name, members in _ACCESS:
        shown = _shown(builds, members)
        if shown.before != shown.after:
            yield _guess(name, shown, "class", "uses")
    for name, ending, feature in () if builds.complete else _LISTINGS:
        shown, listed = _shown(builds, feature), Sides(*(_has_listings(each, ending) for each in builds.catalogs))
        if shown.before != shown.after and listed == shown:
            yield replace(_guess(name, shown, "file"), changes_listings=True)
    unnamed = builds.catalogs.map(lambda catalog: any("anonymous__namespace" in stem for stem in catalog.pages))
    if unnamed.before != unnamed.after:
        yield _guess("EXTRACT_ANON_NSPACES", unnamed, "class", "namespace")


def _guess(name: str, is_on: Sides[bool], *explains: FindingKind) -> SettingChange:
    side = BEFORE if is_on.before else AFTER
    return SettingChange(name, is_on.map(_yes), frozenset(explains), only_on=side, certain=False)


def _has_listings(catalog: Catalog, ending: re.Pattern[str]) -> bool:
    """A number may stand for a header, since those have listings by default."""
    listings = (stem.removesuffix(names.LISTING) for stem in catalog.pages if stem.endswith(names.LISTING))
    return any(ending.search(stem) or (ending is _HEADER and names.is_short(stem)) for stem in listings)


def _extracts_all(builds: Counterparts) -> SettingChange | None:
    """An index opens with "all files" or with "all documented files", which is the longer in any language."""
    for stem in INTRODUCED_INDEXES:
        old, new = (catalog.pages.get(stem) for catalog in builds.catalogs)
        if not (old and new and old.blob != new.blob):
            continue
        was, now = builds.reader.read(read_introduction, [old.blob, new.blob])
        if not was or not now or was == now:
            continue
        if was.startswith(ENGLISH_INTRODUCTION) and now.startswith(ENGLISH_INTRODUCTION):
            values = Sides(was, now).map(lambda text: _yes("documented" not in text))
            return SettingChange("EXTRACT_ALL", values, _FILES | _CLASSES) if values.before != values.after else None
        values = Sides(_yes(len(was) < len(now)), _yes(len(now) < len(was)))
        same_language = any(_language(a) == _language(b) is not None for a, b in builds.pages)
        # Other settings reword the other indexes, and so does another language.
        if stem == "files" and builds.same_version and same_language:
            return SettingChange("EXTRACT_ALL", values, _FILES | _CLASSES)
        return SettingChange("EXTRACT_ALL", values, frozenset({"file", "class", "namespace"}), certain=False)
    return None
