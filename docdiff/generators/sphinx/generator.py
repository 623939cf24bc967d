"""Sphinx behind the interface of a generator."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from docdiff.generators.api_markup import ClassLists, is_sphinx_object
from docdiff.generators.other_pages import OtherProse
from docdiff.generators.page_tree import PageTree
from docdiff.generators.python_api.generator import PythonPages
from docdiff.generators.python_api.objects import Located, Outline, Shown
from docdiff.generators.sphinx import diagrams, objects
from docdiff.inventory.fragment import PageHead
from docdiff.inventory.graphs import DrawnList, SiteGraph
from docdiff.inventory.units import Catalog
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import Blob, FileContent

_VERSION = regex(r"""Sphinx(?:\s*+</a\s*+>)?\s++(\d++\.\d++\.\d++)""")
_FOOT_LENGTH = 6000
_OF_A_DOCUMENT = regex(rb"""class=["']?(?:headerlink|sig sig-object)""")


class Sphinx(PythonPages, frozen=True):
    by_products = r"objects\.inv|searchindex\.js|\.buildinfo|_sources/.*\.txt|_static/.*\.(?:js|css|map|woff2?|ttf|eot)"

    @property
    def name(self) -> str:
        return "Sphinx"

    @property
    def own_files(self) -> tuple[str, ...]:
        return "_static/doctools.js", "_static/searchtools.js"

    @property
    def undescribed_setting(self) -> str:
        return "undoc-members"

    def wrote(self, page: str, lists: ClassLists) -> bool:
        return any("py" in each and (is_sphinx_object(each) or len(each) == 2) for each in lists)

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        return replace(super().units(root, files, complete), graphs=diagrams.diagram_units(files))

    def outline(self, tree: PageTree, is_hunk: bool) -> Outline:
        return objects.outline(tree, is_hunk)

    def read_object(self, found: Located, prose: OtherProse | None) -> Shown:
        return objects.read_object(found, prose)

    def prose(self, tree: PageTree, outline: Outline) -> OtherProse:
        return objects.SphinxProse(tree.main is None, outline.objects)

    def with_traits(self, head: PageHead, page: str, tree: PageTree) -> PageHead:
        """Add the version, which a theme names in its footer or in a comment at the top, if at all."""
        embeds, maps = diagrams.embedded_diagrams(tree)
        named = (*_VERSION.findall(page[-_FOOT_LENGTH:]), *_VERSION.findall(page[:_FOOT_LENGTH]))
        own_words = "".join(map(str, tree.content.itertext())) if named and tree.main is not None else ""
        version = next((each for each in named if f"Sphinx {each}" not in own_words), None)
        return replace(head, version=version, embeds=embeds, maps=maps)

    def lists_in(self, graph: SiteGraph, node_limit: int) -> Iterable[DrawnList]:
        return diagrams.full_lists(graph.graph) if graph.graph and graph.kind == "hierarchy" else ()

    def is_listing(self, path: str) -> bool:
        return path.startswith("_modules/") and path != "_modules/index.html"

    def is_drawing(self, path: str) -> bool:
        return diagrams.is_diagram_file(path)

    @staticmethod
    def would_be_indexed(content: FileContent) -> bool:
        return isinstance(content, bytes) and _OF_A_DOCUMENT.search(content) is not None
