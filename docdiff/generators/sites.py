"""Which folders are sites, and which generator wrote each."""

from collections.abc import Collection, Iterable

from docdiff.formats.table import SVG, stem_of
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.generator import Doxygen, names_doxygen_site
from docdiff.generators.interface import Generator, Links
from docdiff.generators.other_pages import names_m_css
from docdiff.generators.plain import Plain

SITE_MARKERS = names.SITE_MARKERS
"""Files of which one is enough to show that their folder is a site."""
GRAPH_LINKS: Links = Plain.links
"""Reads the links of a graph whose site is not at hand."""
LONE_PAGES = Doxygen.page_format
"""Reads a page whose site is not at hand."""


def generator_of(paths: Collection[str]) -> Generator:
    """`paths` are those of one folder, on either side."""
    is_doxygen = any(map(names_doxygen_site, paths)) and (_has_marker(paths) or not any(map(names_m_css, paths)))
    return Doxygen() if is_doxygen else Plain()


def _has_marker(paths: Iterable[str]) -> bool:
    return any(path.endswith(SITE_MARKERS) for path in paths)


def names_site(path: str) -> bool:
    """Whether a file's name alone shows that a generator of code documentation wrote its folder."""
    return names_doxygen_site(path)


def names_graph(stem: str) -> bool:
    """Whether a generator gives such a name to its graphs."""
    return names.graph_name(stem).generated


def holds_site(paths: Iterable[str]) -> bool:
    return any(names_site(path) or (path.endswith(SVG) and not names.is_icon(stem_of(path))) for path in paths)


def folder_of(path: str) -> str:
    """The root of the site that a file belongs to."""
    return names.site_folder(path.rpartition("/")[0])


def is_search_index(folder: str) -> bool:
    """Say whether a folder has the name of the one that holds the files of a site's search box."""
    return folder.rpartition("/")[2] == "search"


def is_search_page(path: str) -> bool:
    """Say whether a page has the folder and name of one that Doxygen writes for its search box."""
    return is_search_index(path.rpartition("/")[0]) and names.is_search_page(stem_of(path))
