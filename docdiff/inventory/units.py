"""The pages and graphs of one build, as far as the names of their files tell."""

from collections.abc import Container, Mapping, Set
from functools import cached_property
from typing import Literal

from msgspec import Struct

from docdiff.formats.table import CHECKSUM, GRAPH_FORMATS, MAP, PICTURES, stem_of
from docdiff.model.graph import GraphKind
from docdiff.sources.snapshot import Blob

SubjectRole = Literal[
    "file", "class", "namespace", "group", "directory", "concept", "module", "text", "plain", "numbered", "index"
]
"""`text` is a written page that its title identifies, and `plain` one that only its path does."""
_TELLING_SUFFIXES = (*GRAPH_FORMATS, *PICTURES)


class Subject(Struct, frozen=True, gc=False):
    """What a link leads to, or what a page documents."""

    link: str
    """The address that all pages and graphs of one build agree on, with any `#anchor`."""
    role: SubjectRole
    name: str | None = None
    is_titled: bool = False
    """The name is from a page's title, and so is complete."""
    is_numbered: bool = False
    """The link is a number that stands for something else in each build."""


class PageUnit(Struct, frozen=True, gc=False, cache_hash=True):
    """One page of a build."""

    path: str
    blob: Blob
    link: str
    """That of its subject. A file's page and its source listing share one."""
    is_listing: bool = False
    holds_maps: bool = False
    """Some graph of the build has no file to read, so the image maps inside the page are wanted."""


class GraphName(Struct, frozen=True, gc=False):
    """What the name of a graph's file says."""

    kind: GraphKind | None = None
    subject: str | None = None
    """The link of what it is drawn for."""
    page: str | None = None
    """The link of the page that is meant to embed it."""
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


class GraphUnit(Struct, frozen=True, gc=False):
    """The files of one graph: `x.svg`, `x_org.svg`, `x.map`, `x.md5` and `x.png` count as one."""

    stem: str
    """The path without an extension."""
    name: str
    """The same without the folder."""
    meaning: GraphName
    blobs: Mapping[str, Blob]
    """By what follows the stem: `.svg`, `_org.svg` and so on."""
    suffix: str
    """The extension of the file that shows the most."""

    @property
    def image(self) -> str | None:
        return next((suffix for suffix in PICTURES if suffix in self.blobs), None)

    @property
    def readable(self) -> bool:
        return self.suffix in GRAPH_FORMATS

    @property
    def lacks_picture(self) -> bool:
        """Tell whether it has only the files that a site need not publish."""
        return self.blobs.keys() == {MAP, CHECKSUM}

    @property
    def path(self) -> str:
        return self.stem + self.suffix

    @property
    def paths(self) -> list[str]:
        return [self.stem + suffix for suffix in self.blobs]


def best_suffix(suffixes: Container[str]) -> str:
    """Return the extension of the file that shows the most of a graph. An `_org.svg` only repeats its `.svg`."""
    for suffix in _TELLING_SUFFIXES:
        if suffix in suffixes:
            return suffix
    return CHECKSUM


class Catalog(Struct, frozen=True, eq=False, dict=True):
    """All units of one build."""

    root: str
    complete: bool
    """Whether it lists the unchanged files too. That of a patch does not."""
    graphs: Mapping[str, GraphUnit]
    """By the name under which pages embed them. Reading may still show that one is no graph."""
    pages: Mapping[str, PageUnit]
    """By their whole paths."""
    has_pages: bool = False
    """Whether its pages tell which entities exist. A front page alone does not."""
    has_front_page: bool = False
    aids: Mapping[str, Blob] = {}
    """The other files that its generator reads, such as an index of names, by their paths from the root."""

    @cached_property
    def main_pages(self) -> Mapping[str, PageUnit]:
        """Return the pages that are no listings, by their links."""
        return {page.link: page for page in self.pages.values() if not page.is_listing}

    @cached_property
    def page_stems(self) -> Set[str]:
        """Return the names of its pages' files, without folder and extension."""
        return set(map(stem_of, self.pages))

    @cached_property
    def listings(self) -> Mapping[str, PageUnit]:
        """Return the source listings, by the links of their files."""
        return {page.link: page for page in self.pages.values() if page.is_listing}


class Outdated(Struct, frozen=True):
    """The files of a site, sorted by the build that they are from."""

    files: frozenset[str] = frozenset()
    """Those that earlier builds wrote, and that the entry pages and the search box of the newest do not lead to."""
    reached: frozenset[str] = frozenset()
    """Those that the newest build leads to."""
