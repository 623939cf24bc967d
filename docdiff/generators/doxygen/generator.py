"""Puts Doxygen behind the interface of a generator."""

from collections.abc import Collection, Iterable, Mapping

from docdiff.formats.table import CHECKSUM, DOT_FILES, GRAPH_SUFFIXES, PAGE_SUFFIXES, split_suffix
from docdiff.generators.doxygen import doxyfile, graph_lists, graph_places, indexes, names, settings, traits
from docdiff.generators.doxygen.extensions import is_oddly_named_page
from docdiff.generators.doxygen.leftovers import all_leftovers, find_leftovers
from docdiff.generators.doxygen.pages.content import read_fragment
from docdiff.generators.doxygen.pages.gist import read_gist
from docdiff.generators.doxygen.pages.head import read_head
from docdiff.generators.doxygen.reach import Reach
from docdiff.generators.doxygen.units import PRINTED_OUTPUTS, doxygen_units
from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import Fragment, Member, PageHead
from docdiff.inventory.generator import Generator
from docdiff.inventory.graphs import DrawnList, Placement, SiteGraph
from docdiff.inventory.sought import Gist, Sought
from docdiff.inventory.traits import BuildTraits, Counterparts, SettingChange
from docdiff.inventory.units import Catalog, Outdated, PageUnit
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob, FileContent, FileReader


class Doxygen(Generator, frozen=True):
    @property
    def name(self) -> str | None:
        return "Doxygen"

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        return doxygen_units(root, files, complete)

    subject_at = staticmethod(names.subject_at)

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        return read_head(page, content)

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
        return read_fragment(page, content, inherited)

    def gist(self, page: PageUnit, content: bytes, sought: Sought) -> Gist | None:
        return read_gist(page, content, sought)

    def pages_showing(self, contents: Contents, members: Collection[Member]) -> Iterable[PageUnit]:
        return indexes.pages_showing(contents, members)

    def indexes(self, catalog: Catalog, role: str) -> Iterable[PageUnit] | None:
        return indexes.indexes_of(catalog, role)

    def is_anonymous(self, name: str) -> bool:
        return names.is_anonymous(name)

    def graphs_about(self, link: str) -> Iterable[str]:
        return names.own_graphs(link)

    def place_graphs(self, contents: Contents, names: Iterable[str]) -> Mapping[str, Placement]:
        return graph_places.place_graphs(contents, names)

    def lists_in(self, graph: SiteGraph, node_limit: int) -> Iterable[DrawnList]:
        return graph_lists.lists_in(graph, node_limit)

    def build_traits(self, contents: Contents) -> BuildTraits:
        return traits.build_traits(contents, super().build_traits(contents).version)

    def inferred_settings(self, builds: Counterparts) -> Iterable[SettingChange]:
        return settings.inferred_settings(builds)

    def leftovers(self, files: Sides[Mapping[str, Blob]], reader: FileReader) -> Sides[frozenset[str]]:
        return find_leftovers(files, reader)

    def outdated(self, files: Mapping[str, Blob], reader: FileReader) -> Outdated:
        site = Reach(files, reader)
        return Outdated(all_leftovers(site), frozenset(site.reached if site.reliable else files))

    def is_settings_file(self, path: str) -> bool:
        return doxyfile.has_likely_name(path)

    def recorded_settings(self, old: str, new: str) -> Iterable[SettingChange] | None:
        return doxyfile.changed_settings(old, new)


def names_doxygen_site(path: str) -> bool:
    """Tell whether a file's name alone shows that Doxygen's HTML output is in its folder."""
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
