"""Doxygen behind the interface of a generator."""

from collections.abc import Container

from msgspec import Struct

from docdiff.formats.table import CHECKSUM, DOT_FILES, GRAPH_SUFFIXES, PAGE_SUFFIXES, SVG, split_suffix
from docdiff.generators.catalog import PRINTED_OUTPUTS, GraphFiles
from docdiff.generators.doxygen import names
from docdiff.generators.doxygen.extensions import is_oddly_named_page, page_extension
from docdiff.generators.doxygen.indexes import indexed_links, shows_undescribed
from docdiff.generators.doxygen.long_names import titled_graph_name
from docdiff.generators.doxygen.page import page_subject, read_page
from docdiff.generators.doxygen.pages import DOXYGEN_PAGES
from docdiff.generators.doxygen.pages.includes import read_includes
from docdiff.generators.doxygen.settings import setting_changes
from docdiff.model.graph import Node


class DoxygenLinks(Struct, frozen=True):
    of = staticmethod(names.link_of)
    name = staticmethod(names.name_from_link)
    is_numbered = staticmethod(names.is_short)

    def of_node(self, node: Node) -> str | None:
        if node.href:
            return names.link_of(node.href)
        # A directory that is drawn as a cluster has an unlinked node, which bears its page's name.
        return node.name if node.name.startswith("dir_") else None

    def holds_folder(self, link: str) -> bool:
        return "_2" in link


class Doxygen(Struct, frozen=True):
    documents_code = True
    page_format = DOXYGEN_PAGES
    links = DoxygenLinks()
    graph_name = staticmethod(names.graph_name)
    titled_graph_name = staticmethod(titled_graph_name)
    page_extension = staticmethod(page_extension)
    page_link = staticmethod(names.documented_page)
    repeated_page = staticmethod(names.repeated_page)
    is_anonymous = staticmethod(names.is_anonymous)
    setting_changes = staticmethod(setting_changes)
    shows_undescribed = staticmethod(shows_undescribed)
    indexed_links = staticmethod(indexed_links)
    own_graphs = staticmethod(names.own_graphs)
    read_includes = staticmethod(read_includes)
    read_page = staticmethod(read_page)
    page_subject = staticmethod(page_subject)

    def may_be_graph(self, files: GraphFiles, has_page: bool | None) -> bool:
        name = files.name
        if files.readable:
            return not (files.blobs.keys() == {SVG} and names.is_icon(name))
        if files.image is None:
            return False
        # Without Graphviz, Doxygen draws a class's diagram itself and names it after the page.
        has_page = names.names_class(name) if has_page is None else has_page
        own_diagram = has_page and (names.page_name(name)[0] == "class" or files.meaning.numbered)
        return files.meaning.generated or own_diagram or CHECKSUM in files.blobs or name.startswith("dot_")

    def has_hierarchy(self, pages: Container[str]) -> bool:
        return "hierarchy" in pages

    def pages_of(self, link: str) -> tuple[str, ...]:
        return link, self.listing_of(link)

    def listing_of(self, link: str) -> str:
        return link + names.LISTING


def names_doxygen_site(path: str) -> bool:
    """Whether a file's name alone shows that Doxygen's HTML output is in its folder."""
    name = path.rpartition("/")[2]
    stem, suffix = split_suffix(name)
    if suffix in PAGE_SUFFIXES:
        return names.names_entity(stem) or is_oddly_named_page(name)
    # Doxygen's other outputs have checksums and dot files too.
    if suffix == CHECKSUM or (suffix in DOT_FILES and not PRINTED_OUTPUTS.isdisjoint(path.split("/"))):
        return False
    if suffix in GRAPH_SUFFIXES:
        return name in names.SITE_MARKERS or names.graph_name(stem).generated
    return name in names.SITE_MARKERS or is_oddly_named_page(name)
