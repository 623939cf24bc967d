"""mkdocstrings behind the interface of a generator."""

from collections.abc import Iterator

from docdiff.generators.api_markup import ClassLists
from docdiff.generators.mkdocstrings import objects
from docdiff.generators.other_pages import OtherProse
from docdiff.generators.page_tree import PageTree
from docdiff.generators.python_api.generator import PythonPages
from docdiff.generators.python_api.objects import Located, Outline, Shown
from docdiff.generators.sampled_settings import sampled_fragments, switched
from docdiff.inventory.traits import Counterparts, SettingChange
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent

_OF_AN_OBJECT = frozenset({"doc-class", "doc-function", "doc-method", "doc-attribute", "doc-label", "doc-signature"})
_OBJECT = regex(rb"doc-object doc-(?:class|function|attribute)")


class Mkdocstrings(PythonPages, frozen=True):
    by_products = (
        r"search/search_index\.json|sitemap\.xml(?:\.gz)?|assets/(?:(?:javascripts|stylesheets)/.*|_mkdocstrings\.css)"
    )

    @property
    def name(self) -> str:
        return "mkdocstrings"

    @property
    def own_files(self) -> tuple[str, ...]:
        return ("assets/_mkdocstrings.css",)

    @property
    def undescribed_setting(self) -> str:
        return "show_if_no_docstring"

    def wrote(self, page: str, lists: ClassLists) -> bool:
        is_heading = "doc-heading" in (names := frozenset().union(*lists)) and "doc-module" not in names
        return is_heading or not _OF_AN_OBJECT.isdisjoint(names)

    def outline(self, tree: PageTree, is_hunk: bool) -> Outline:
        return objects.outline(tree, is_hunk)

    def read_object(self, found: Located, prose: OtherProse | None) -> Shown:
        return objects.read_object(found, prose)

    def prose(self, tree: PageTree, outline: Outline) -> OtherProse:
        return objects.MkdocstringsProse(tree.main is None, outline.objects)

    def inferred_settings(self, builds: Counterparts) -> Iterator[SettingChange]:
        yield from super().inferred_settings(builds)
        sample = sampled_fragments(builds)
        yield from switched(
            "show_bases", "inherits", sample.map(lambda own: sum(bool(e.relations and e.relations.shown) for e in own))
        )

    @staticmethod
    def would_be_indexed(content: FileContent) -> bool:
        return isinstance(content, bytes) and _OBJECT.search(content) is not None
