"""What has been read of one side of a site. Reading more gives a new value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from docdiff.generators.catalog import Catalog, GraphFiles
from docdiff.generators.interface import Generator
from docdiff.model.graph import Outline, Unread
from docdiff.model.page import Page
from docdiff.sources.snapshot import FileContent, FileReader

_IMAGE_ONLY = Unread("unknown", "the input holds neither its SVG nor an image map")


class Outliner(FileReader, Protocol):
    def graphs(self, graphs: Sequence[GraphFiles]) -> list[Outline]:
        """The outline of each graph's best witness."""


class PageReading(Struct, frozen=True):
    generator: Generator
    with_maps: bool
    """Some graph has no file to read, so the image maps inside the pages are wanted."""

    def __call__(self, content: FileContent) -> Page | None:
        return self.generator.read_page(content, self.with_maps)


class Contents(Struct, frozen=True, eq=False):
    catalog: Catalog
    outliner: Outliner
    page_reading: PageReading
    has_pages: bool
    pages: Mapping[str, Page | None] = field(default_factory=dict)
    outlines: Mapping[str, Outline] = field(default_factory=dict)
    embedded_in: Mapping[str, str] = field(default_factory=dict)
    """For each picture, a page that shows it."""

    def with_pages(self, stems: Iterable[str]) -> "Contents":
        files = self.catalog.pages
        fresh = [stem for stem in dict.fromkeys(stems) if stem in files and stem not in self.pages]
        if not fresh or not self.has_pages:
            return self
        read = self.outliner.read(self.page_reading, [files[stem].blob for stem in fresh])
        pages = dict(zip(fresh, read, strict=True))
        embedded = {name: stem for stem, page in pages.items() if page for name in page.embeds or ()}
        return replace(self, pages={**self.pages, **pages}, embedded_in={**self.embedded_in, **embedded})

    def with_graphs(self, names: Iterable[str]) -> "Contents":
        """With the pages that are meant to embed them, too."""
        files = self.catalog.graphs
        fresh = [name for name in dict.fromkeys(names) if name in files and name not in self.outlines]
        if not fresh:
            return self
        more = self.with_pages(self.pages_for(fresh))
        drawn = [name for name in fresh if files[name].readable]
        read = dict(zip(drawn, self.outliner.graphs([files[name] for name in drawn]), strict=True))
        outlines = {name: read[name] if name in read else more._inlined_map(name) for name in fresh}
        return replace(more, outlines={**self.outlines, **outlines})

    def pages_for(self, graphs: Iterable[str]) -> list[str]:
        """The pages that are meant to embed these graphs."""
        graph_name, pages = self.catalog.generator.graph_name, self.catalog.pages
        return [stem for name in graphs if (stem := graph_name(name).page or name) in pages]

    def _inlined_map(self, name: str) -> Outline:
        page = self.pages.get(self.embedded_in.get(name, name))
        if page and name in page.maps:
            return page.maps[name]
        return None if self.catalog.graphs[name].meaning.kind == "legend" else _IMAGE_ONLY


def nothing_read(catalog: Catalog, outliner: Outliner) -> Contents:
    with_maps = not all(files.readable for files in catalog.graphs.values())
    has_pages = catalog.generator.documents_code and any(stem != "index" for stem in catalog.pages)
    return Contents(catalog, outliner, PageReading(catalog.generator, with_maps), has_pages)
