"""Which folders are sites, and which generator wrote each."""

from collections.abc import Callable, Collection, Iterable

from docdiff.formats.table import SVG, stem_of
from docdiff.generators import trees
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.generator import Doxygen, names_doxygen_site
from docdiff.generators.doxygen.names import NAMELESS
from docdiff.generators.javadoc.paths import PACKAGE_LISTS
from docdiff.generators.other_pages import names_m_css
from docdiff.generators.page_tree import BrokenPage
from docdiff.generators.plain import PlainGraphs
from docdiff.generators.python_api.symbols import SYMBOLS_FILE, read_symbols
from docdiff.inventory.fragment import Fragment, PageHead
from docdiff.inventory.generator import Generator
from docdiff.inventory.units import PageUnit
from docdiff.model.report import Site

SITE_MARKERS = names.SITE_MARKERS
"""Files of which one is enough to show that their folder is a site."""
PATH_SETTING = "STRIP_FROM_PATH"
"""The setting that keeps the folder of a build out of the labels of its graphs."""
LONE_FILES: Generator = Doxygen()
"""Reads a page, or the links of a graph, whose site is not at hand."""


def generator_of(paths: Collection[str]) -> Generator:
    """Return the generator of one folder, given its paths on either side."""
    is_doxygen = any(map(names_doxygen_site, paths)) and (_has_marker(paths) or not any(map(names_m_css, paths)))
    return Doxygen() if is_doxygen else PlainGraphs()


def _has_marker(paths: Iterable[str]) -> bool:
    return any(path.endswith(SITE_MARKERS) for path in paths)


def marks_api_site(path: str, read: Callable[[], bytes]) -> bool:
    """Tell whether a file shows that its folder is a site whose API is read. `read` gives its content."""
    name = path.rpartition("/")[2]
    if name == SYMBOLS_FILE:
        return bool((symbols := read_symbols(read())) and symbols.by_name)
    return name in (*SITE_MARKERS, *PACKAGE_LISTS)


def names_site(path: str) -> bool:
    """Tell whether a file's name alone shows that a generator of code documentation wrote its folder."""
    return names_doxygen_site(path)


def names_graph(stem: str) -> bool:
    """Tell whether a generator gives such a name to its graphs."""
    return names.graph_name(stem).generated


def holds_site(paths: Iterable[str]) -> bool:
    return any(names_site(path) or (path.endswith(SVG) and not names.is_icon(stem_of(path))) for path in paths)


def folder_of(path: str) -> str:
    """Return the root of the site that a file belongs to."""
    return names.site_folder(path.rpartition("/")[0])


def is_search_index(folder: str) -> bool:
    """Say whether a folder has the name of the one that holds the files of a site's search box."""
    return folder.rpartition("/")[2] == "search"


def is_search_page(path: str) -> bool:
    """Say whether a page has the folder and name of one that Doxygen writes for its search box."""
    return is_search_index(path.rpartition("/")[0]) and names.is_search_page(stem_of(path))


def is_by_product(path: str) -> bool:
    """Tell whether a generator writes a file of this name for its menus, its search box or its looks."""
    return names.is_by_product(path) or trees.is_by_product(path)


def has_made_up_name(path: str) -> bool:
    """Tell whether a generator named a file by a checksum, which says nothing to a reader."""
    return names.holds_checksum(path)


def generator_versions(site: Site) -> tuple[str | None, tuple[str | None, str | None]]:
    """Return the name of a site's generator and its two versions. A report from before 0.3 knows only Doxygen."""
    return (site.generator, site.generator_versions) if site.generator else (Doxygen().name, site.doxygen)


def doxygen_versions(name: str | None, versions: tuple[str | None, str | None]) -> tuple[str | None, str | None]:
    """Return what a report's field `doxygen` holds for a generator and its two versions."""
    return versions if name == Doxygen().name else (None, None)


def is_known_by_file_names(name: str | None) -> bool:
    """Tell whether a generator names each page after its subject, and is recognised by those names alone."""
    return name == Doxygen().name


def draws_graphs(tool: str) -> bool:
    """Tell whether a new version of a tool can redraw any graph."""
    return tool in (Doxygen().name, "Graphviz")


def has_namesake(page: str) -> bool:
    """Tell whether the path of a file's page or graph shows that another file of the site has the same name."""
    return "_2" in stem_of(page)


def read_lone_page(content: bytes) -> tuple[PageHead, Fragment]:
    """Read a page by its markup alone, since git gives the old side of a diff a name with a random prefix."""
    if generator := trees.writer_of(content):
        try:
            return generator.read_alone(content)
        except BrokenPage as error:
            return PageHead(damage=str(error)), Fragment()
    unit = PageUnit("", "", NAMELESS)
    return LONE_FILES.glance(unit, content), LONE_FILES.read(unit, content, frozenset())
