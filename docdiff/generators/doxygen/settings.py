"""Tells from the output of two builds which settings of the Doxyfile changed, and what each change can look like."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from posixpath import basename, dirname
from typing import TypeVar

from docdiff.formats.table import SVG
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.names import stem_of_page
from docdiff.generators.doxygen.pages import head
from docdiff.generators.doxygen.pages.page_text import visible_markup
from docdiff.generators.doxygen.pages.phrases import read_title
from docdiff.inventory.contents import Contents
from docdiff.inventory.traits import Counterparts, EntityPage, SettingChange, Sort
from docdiff.inventory.units import Catalog, GraphUnit
from docdiff.model.finding import ENTITY_KINDS
from docdiff.model.graph import Graph
from docdiff.model.patterns import regex
from docdiff.model.sides import AFTER, BEFORE, SIDES, Side, Sides, for_each_side
from docdiff.sources.snapshot import FileContent

T = TypeVar("T")

_FILES: frozenset[Sort] = frozenset(
    {"file", "directory", "includes", "depends", "function", "calls", "member of a file"}
)
_CLASSES: frozenset[Sort] = frozenset(
    {"class", "concept", "namespace", "inherits", "uses", "box member", "function", "calls", "declaration"}
)
_ENTITIES: frozenset[Sort] = frozenset({*ENTITY_KINDS, *_CLASSES})
_BOXES: frozenset[Sort] = frozenset({"box member"})
_IMPLEMENTATION = regex(r"_8(?:c|cc|cpp|cxx|m|mm|cu|java|py|cs)$")
_HEADER = regex(r"_8(?:h|hh|hpp|hxx)$")
_TYPED_MEMBER = regex(r". [^(]*\w[ *&]+~?\w")
_LISTINGS = (("VERBATIM_HEADERS", _HEADER, head.HEADER_LINK), ("SOURCE_BROWSER", _IMPLEMENTATION, head.LINE_NUMBERS))
"""Lists the settings that publish listings: of which files, and what that adds to other pages."""
_EXTRACTED: tuple[tuple[str, str, frozenset[Sort]], ...] = (
    ("EXTRACT_PRIVATE", head.PRIVATE, frozenset({"private member", "class", "uses"})),
    ("EXTRACT_PACKAGE", head.PACKAGE, frozenset({"package member", "class", "uses"})),
    ("HIDE_UNDOC_MEMBERS", head.UNDESCRIBED, frozenset({"undescribed member"})),
)
"""These settings show or hide a sort of member as a whole."""
_INTRODUCED_INDEXES = ("files", "namespaces", "functions", "globals", "namespacemembers")
"""Their first sentence depends on EXTRACT_ALL."""
_ENGLISH_INTRODUCTION = "Here is a list of all"
_INTRODUCTION = regex(r'<div class="textblock">([^<]{1,400})</div>|<div class="contents">\s*+([^<\n]{1,400})<')
_SAMPLE = 30
_MANY_GRAPHS = 3
"""One base that comes or goes accounts for fewer."""


def inferred_settings(builds: Counterparts) -> list[SettingChange]:
    return [*_of_names(builds), *_of_graphs(builds), *_of_titles(builds), *_of_extent(builds), *_suspicions(builds)]


def _switch(pairs: Iterable[Sides[T]], value: Callable[[T], str | None]) -> Sides[str] | None:
    """Return the old and the new value, if most of the pairs that show both agree on a change."""
    seen = Counter((old, new) for old, new in (pair.map(value) for pair in pairs) if old and new)
    for (old, new), count in seen.most_common(1):
        if old != new and count * 2 > seen.total():
            return Sides(old, new)
    return None


def _yes(holds: object) -> str:
    return "YES" if holds else "NO"


def _of_names(builds: Counterparts) -> Iterator[SettingChange]:
    numbered = _of_catalogs(
        builds, lambda catalog: _yes(any(names.is_short(page.link) for page in catalog.pages.values()))
    )
    named = _of_catalogs(builds, lambda catalog: any(_is_named_page(page.link) for page in catalog.pages.values()))
    if numbered.before != numbered.after and named.before != named.after:
        # A patch cannot follow a page whose hunks do not show its title.
        explains: frozenset[Sort] = frozenset() if builds.complete else _ENTITIES | _FILES | {"member", "description"}
        yield SettingChange("SHORT_NAMES", numbered, explains)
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
    folder = page.unit.path.rpartition("/")[0]
    return _yes(names.site_folder(folder) != folder) if page.role in ("class", "file", "namespace") else None


def _keeps_case(page: EntityPage) -> str | None:
    stem = page.unit.link
    has_capital = page.role in ("class", "file") and not names.unescape(stem).islower()
    return _yes(not stem.islower()) if has_capital and stem.isascii() and page.name.isascii() else None


def _extension(page: EntityPage) -> str:
    return page.unit.path.rpartition("/")[2].removeprefix(stem_of_page(page.unit))


def _of_graphs(builds: Counterparts) -> Iterator[SettingChange]:
    if values := _switch((pair.map(lambda each: each.files) for pair in builds.graphs), _image_format):
        yield SettingChange("DOT_IMAGE_FORMAT", values)
    of_classes = (pair for pair in builds.graphs if pair.after.family == "class" and pair.after.kind != "hierarchy")
    boxes = [Sides(old.graph, new.graph) for old, new in of_classes if old.graph and new.graph]
    if values := _switch(boxes, _has_compartments):
        yield SettingChange("UML_LOOK", values, _BOXES)
    elif values := _switch(boxes, _has_types):
        yield SettingChange("DOT_UML_DETAILS", values, _BOXES)


def _image_format(files: GraphUnit) -> str | None:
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
    if language and (not builds.is_upgrade or [tag[:2] for tag in language].count("en") == 1):
        yield SettingChange("OUTPUT_LANGUAGE", language)
    if not builds.is_upgrade and (scopes := _hidden_scopes(builds)):
        yield scopes
    if paths := _hidden_folders(builds):
        yield paths


def _language(each: EntityPage) -> str | None:
    if each.head is None or each.role not in ("class", "file", "namespace"):
        return None
    if each.head.language:
        return each.head.language
    title = read_title((each.head.title or "").rpartition(": ")[2], None)
    return title.language if title else None


def _hidden_scopes(builds: Counterparts) -> SettingChange | None:
    def hides(scoped: str, page: EntityPage) -> str | None:
        title = page.head.title if page.head else None
        return _yes(scoped.replace(".", "::") not in title.replace(".", "::")) if title else None

    classes = [pair for pair in builds.pages if pair.after.role == "class"]
    # With numbered names, hunks may show nothing of a class's scope but its title.
    blind = len(classes) > 1 and not builds.complete and names.is_short(classes[0].after.unit.link)
    values = []
    for pair in classes:
        short, full = sorted((each.name.partition("<")[0] for each in pair), key=len)
        if re.search(r"::|\.", full) and (short == full or (blind and full.endswith(short))):
            values.append(Sides(hides(full, pair.before), hides(full, pair.after)))
    switch = _switch(values, lambda value: value)
    return SettingChange("HIDE_SCOPE_NAMES", switch, _CLASSES, "suspected" if blind else "inferred") if switch else None


def _hidden_folders(builds: Counterparts) -> SettingChange | None:
    """Return a change of FULL_PATH_NAMES, if the pages show one.

    Files that all lose their folders have not moved if the directories are still there.
    """
    files = [
        pair
        for pair in builds.pages
        if pair.after.role == "file"
        and any("/" in each.name for each in pair)
        and all(each.head and each.head.title and "_2" not in each.unit.link for each in pair)
    ]
    values = _switch(files, lambda each: _yes(each.head and "/" in (each.head.title or "").rpartition(": ")[2]))
    old, new = _of_catalogs(builds, _directories)
    if values is None or (bool(old) != bool(new) and (builds.complete or _has_all_folders(builds, files))):
        return None
    bare = builds.contents[BEFORE if values.before == "NO" else AFTER]
    # Where a directory came or went too, the files of a single folder may really have moved to the top.
    if builds.complete and (_shows_folders(bare, _SAMPLE if len(old) == len(new) else None) or not new):
        return None
    return SettingChange("FULL_PATH_NAMES", values, frozenset({"path"}), "inferred" if builds.complete else "suspected")


def _has_all_folders(builds: Counterparts, files: list[Sides[EntityPage]]) -> bool:
    """Tell whether a patch holds the page of each directory that the titles of these files name."""
    heads = (
        side.read_heads(map(side.catalog.main_pages.__getitem__, _directories(side.catalog)))
        for side in builds.contents
    )
    directories = {basename(each.name or "") for own in heads for each in own}
    return all(basename(dirname(each.name)) in directories for pair in files for each in pair if "/" in each.name)


def _shows_folders(build: Contents, most_pages: int | None) -> bool:
    """Tell whether the title of any file's page has a folder that is not needed to tell namesakes apart."""
    pages = (page for page in build.catalog.pages.values() if names.page_name(page.link)[0] in ("file", "numbered"))
    heads = build.read_heads(page for page in islice(pages, most_pages) if "_2" not in page.link)
    return any("/" in (each.name or "") for each in heads if each.role in ("file", "listing"))


def _directories(catalog: Catalog) -> list[str]:
    return [stem for stem in catalog.main_pages if stem.startswith("dir_") and names.page_name(stem)[0] == "directory"]


def _of_extent(builds: Counterparts) -> Iterator[SettingChange]:
    if extraction := _extracts_all(builds):
        yield extraction
    files = [pair for pair in builds.pages if pair.after.role == "file"]
    indexed = _of_catalogs(builds, lambda catalog: "files" in catalog.main_pages)
    if indexed.before != indexed.after and _keeps_code(builds):
        yield SettingChange("SHOW_FILES", indexed.map(_yes), _FILES)
    for name, ending, _ in _LISTINGS:
        if values := _listed(builds, files, ending):
            yield SettingChange(name, values, _FILES)


def _keeps_code(builds: Counterparts) -> bool:
    """Tell whether something is documented in both builds, which then has to be in some file."""
    return any(pair.after.role in ("class", "file", "namespace") for pair in builds.pages)


def _listed(builds: Counterparts, files: list[Sides[EntityPage]], ending: re.Pattern[str]) -> Sides[str] | None:
    """Return whether each build has listings of the files whose names end like this, if that changed."""
    stayed = [pair for pair in files if ending.search(names.escape(pair.after.name, keeps_case=True))]
    values = [
        Sides(*(_yes(pair[s].unit.link in builds.contents[s].catalog.listings) for s in SIDES)) for pair in stayed
    ]
    if not builds.complete:
        return _switch((pair for pair in values if "YES" in pair), lambda value: value)
    if values:
        return _switch(values, lambda value: value)

    # Files without a page of their own come and go with their listings. What they declare stays.
    listed = _of_catalogs(builds, lambda catalog: _has_listings(catalog, ending))
    stays = any(pair.after.role in ("class", "namespace") for pair in builds.pages)
    without_pages = not any(ending.search(stem) for side in builds.contents for stem in side.catalog.main_pages)
    is_switch = listed.before != listed.after and stays and without_pages
    return (
        listed.map(_yes) if is_switch and (ending is _HEADER or _shown(builds, head.LINE_NUMBERS) == listed) else None
    )


def _shown(builds: Counterparts, feature: str) -> Sides[bool]:
    """Return for each build whether it shows a feature on the page of any class or namespace that both have."""
    pairs = [pair for pair in builds.pages if pair.after.role in ("class", "namespace")]
    return for_each_side(lambda side: any((page := pair[side].head) and feature in page.features for pair in pairs))


def _suspicions(builds: Counterparts) -> Iterator[SettingChange]:
    """Yield the settings that may have been switched.

    The first or last of a sort in the code would look the same as these settings do.
    """
    shown = [(name, _shown(builds, feature), explains) for name, feature, explains in _EXTRACTED]
    for name, ending, feature in () if builds.complete else _LISTINGS:
        if (is_on := _shown(builds, feature)) == _of_catalogs(builds, partial(_has_listings, ending=ending)):
            shown.append((name, is_on, frozenset({"file"})))
    drawn = for_each_side(lambda side: _classes_with_inheritance_graph(builds, side))
    if not builds.complete and max(drawn) >= _MANY_GRAPHS:
        shown.append(("CLASS_GRAPH", drawn.map(bool), frozenset({"inherits"})))
    unnamed = _of_catalogs(builds, lambda catalog: any("anonymous__namespace" in stem for stem in catalog.main_pages))
    shown.append(("EXTRACT_ANON_NSPACES", unnamed, frozenset({"class", "namespace"})))
    for name, is_on, explains in shown:
        if is_on.before != is_on.after:
            yield SettingChange(name, is_on.map(_yes), explains, "suspected", BEFORE if is_on.before else AFTER)


def _classes_with_inheritance_graph(builds: Counterparts, side: Side) -> int:
    graphs = builds.contents[side].catalog.graphs
    return sum(f"{pair[side].unit.link}__inherit__graph" in graphs for pair in builds.pages)


def _has_listings(catalog: Catalog, ending: re.Pattern[str]) -> bool:
    """Tell whether files with this ending have listings. A number may stand for a header, which has by default."""
    return any(ending.search(link) or (ending is _HEADER and names.is_short(link)) for link in catalog.listings)


def _of_catalogs(builds: Counterparts, value: Callable[[Catalog], T]) -> Sides[T]:
    return builds.contents.map(lambda side: value(side.catalog))


def _extracts_all(builds: Counterparts) -> SettingChange | None:
    """Return a change of EXTRACT_ALL, if the indexes show one.

    An index opens with "all files" or with "all documented files", which is the longer in any language.
    """
    for stem in _INTRODUCED_INDEXES:
        old, new = (side.catalog.main_pages.get(stem) for side in builds.contents)
        if not (old and new and old.blob != new.blob):
            continue
        was, now = builds.contents.after.reader.read(_introduction, [old.blob, new.blob])
        if not was or not now or was == now:
            continue
        if was.startswith(_ENGLISH_INTRODUCTION) and now.startswith(_ENGLISH_INTRODUCTION):
            values = Sides(was, now).map(lambda text: _yes("documented" not in text))
            return (
                SettingChange("EXTRACT_ALL", values, _FILES | _CLASSES | {"member"})
                if values.before != values.after
                else None
            )
        values = Sides(_yes(len(was) < len(now)), _yes(len(now) < len(was)))
        same_language = any(_language(a) == _language(b) is not None for a, b in builds.pages)
        # Other settings reword the other indexes, and so does another language.
        if stem == "files" and not builds.is_upgrade and same_language:
            return SettingChange("EXTRACT_ALL", values, _FILES | _CLASSES | {"member"})
        return SettingChange("EXTRACT_ALL", values, frozenset({"file", "class", "namespace"}), "suspected")
    return None


def _introduction(content: FileContent) -> str | None:
    """Return the first sentence of an index."""
    found = _INTRODUCTION.search(visible_markup(content))
    return " ".join((found[1] or found[2]).split()) if found else None
