"""A folder that no known generator wrote. Its graphs are compared, and nothing is made of its file names."""

from collections.abc import Container, Iterable

from msgspec import Struct

from docdiff.generators.build_settings import Counterparts, SettingChange
from docdiff.generators.catalog import Catalog, GraphFiles
from docdiff.generators.doxygen.generator import DoxygenLinks
from docdiff.generators.doxygen.long_names import titled_graph_name
from docdiff.generators.doxygen.names import graph_name, names_class
from docdiff.generators.interface import PageSubject
from docdiff.model.page import Page
from docdiff.sources.snapshot import FileContent, FileReader


class Plain(Struct, frozen=True):
    documents_code = False
    page_format = None
    # A graph that was copied out of a Doxygen site keeps that site's links, and perhaps its name.
    links = DoxygenLinks()
    graph_name = staticmethod(graph_name)
    titled_graph_name = staticmethod(titled_graph_name)

    def page_extension(self, file_names: Iterable[str]) -> None:
        return None

    def may_be_graph(self, files: GraphFiles, has_page: bool | None) -> bool:
        # A patch may hold nothing of a Doxygen site but the diagram of a class.
        lone_diagram = has_page is None and names_class(files.name)
        return files.readable or (files.image is not None and (files.meaning.shifts or lone_diagram))

    def own_graphs(self, link: str) -> tuple[str, ...]:
        return ()

    def pages_of(self, link: str) -> tuple[str, ...]:
        return (link,)

    def listing_of(self, link: str) -> None:
        return None

    def page_link(self, stem: str) -> str:
        return stem

    def repeated_page(self, stem: str) -> None:
        return None

    def read_page(self, content: FileContent, with_maps: bool) -> None:
        return None

    def read_includes(self, content: FileContent) -> None:
        return None

    def has_hierarchy(self, pages: Container[str]) -> bool:
        return False

    def is_anonymous(self, name: str) -> bool:
        return False

    def shows_undescribed(self, catalog: Catalog, reader: FileReader) -> bool:
        return False

    def indexed_links(self, catalog: Catalog, role: str, reader: FileReader) -> None:
        return None

    def setting_changes(self, builds: Counterparts) -> list[SettingChange]:
        return []

    def page_subject(self, stem: str, page: Page | None) -> PageSubject:
        return PageSubject("text")
