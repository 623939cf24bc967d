"""All that the rest of docdiff may ask about the program that wrote a site."""

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from docdiff.generators.page_format import PageFormat
from docdiff.model.graph import GraphKind, Node
from docdiff.model.include_list import IncludeList
from docdiff.model.page import Page, PageRole
from docdiff.sources.snapshot import FileContent, FileReader

if TYPE_CHECKING:
    from docdiff.generators.build_settings import Counterparts, SettingChange
    from docdiff.generators.catalog import Catalog, GraphFiles


class GraphName(Struct, frozen=True, gc=False):
    """What the name of a graph's file says."""

    kind: GraphKind | None = None
    subject: str | None = None
    """The link of what it is drawn for."""
    page: str | None = None
    """The page that is meant to embed it."""
    generated: bool = False
    """The generator gives such names to its graphs, so the file has to hold one."""
    numbered: bool = False
    """It begins with a number that stands for something else in each build."""
    only_number: bool = False
    """That number is its own, and not that of a page."""
    shifts: bool = False
    """A later build may hold another graph under this name."""
    cut_short: bool = False
    """It was too long, and lost the part that says what it is."""
    unzoomed_copy: bool = False
    """It repeats an interactive graph, without the frame for zooming."""


class PageSubject(Struct, frozen=True, gc=False):
    """What a page documents."""

    role: PageRole
    name: str | None = None
    titled: bool = False
    """The name is from the page's title, and so is complete."""


class Links(Protocol):
    """A link is an address cut down to what every page, map and SVG agrees on: a page's stem, and any `#anchor`."""

    def of(self, href: str) -> str: ...

    def of_node(self, node: Node) -> str | None: ...

    def name(self, link: str) -> str | None:
        """The name of what it leads to, as far as the link itself tells."""

    def holds_folder(self, link: str) -> bool:
        """Whether a file's link holds a folder, as it does while another file has the same name."""

    def is_numbered(self, link: str) -> bool:
        """Whether it is a number that stands for something else in each build."""


class Generator(Protocol):
    @property
    def documents_code(self) -> bool:
        """Whether its pages and graphs stand for files, classes and their relations."""

    @property
    def links(self) -> Links: ...

    @property
    def page_format(self) -> PageFormat | None:
        """None if its pages show no members."""

    def graph_name(self, stem: str) -> GraphName: ...

    def titled_graph_name(self, stem: str, title: str | None) -> GraphName:
        """The same for a graph that was read. Its title can complete a name that was cut short."""

    def page_extension(self, file_names: Iterable[str]) -> str | None:
        """That of a site's pages, if it is none of the usual ones."""

    def may_be_graph(self, files: "GraphFiles", has_page: bool | None) -> bool:
        """By names alone. `has_page`: whether a page has the same stem; None if the listing is not complete."""

    def own_graphs(self, link: str) -> Iterable[str]:
        """The stems that the graphs of an entity may have."""

    def pages_of(self, link: str) -> tuple[str, ...]:
        """The stems that the pages of an entity may have, its main page first."""

    def listing_of(self, link: str) -> str | None:
        """The stem of the page that shows a file's source."""

    def page_link(self, stem: str) -> str:
        """The link of what a page stands for."""

    def repeated_page(self, stem: str) -> str | None:
        """By names alone: the page beside which this one tells nothing about what a build holds."""

    def read_page(self, content: FileContent, with_maps: bool) -> Page | None: ...

    def read_includes(self, content: FileContent) -> IncludeList | None:
        """From a file's page or its listing. Like `read_page`, it is fit for the workers."""

    def has_hierarchy(self, pages: Container[str]) -> bool:
        """Whether a build with these pages has any class with a base."""

    def is_anonymous(self, name: str) -> bool:
        """Whether the generator made this name up, for a type that has none in the code."""

    def shows_undescribed(self, catalog: "Catalog", reader: FileReader) -> bool:
        """Whether it is seen to show classes and bases whether or not they have a description."""

    def indexed_links(self, catalog: "Catalog", role: str, reader: FileReader) -> frozenset[str] | None:
        """The links that are in sight in the index of classes or files. None if there may be no such index."""

    def setting_changes(self, builds: "Counterparts") -> "list[SettingChange]": ...

    def page_subject(self, stem: str, page: Page | None) -> PageSubject: ...
