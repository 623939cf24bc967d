"""The little of a page that identity needs."""

from typing import Literal

from msgspec import Struct

from docdiff.model.graph import Graph
from docdiff.model.page_content import PageSummary

PageRole = Literal["file", "class", "namespace", "group", "directory", "concept", "text", "numbered", "index"]
PageFeature = Literal["private members", "package members", "line numbers", "link to header"]
"""What a page shows only under some settings."""


class Page(Struct, frozen=True):
    title: str | None
    generator_version: str | None
    embeds: frozenset[str] | None
    """Base names of the embedded images, without extension; None when only part of the page is visible."""
    summary: PageSummary
    functions: dict[str, str] = {}
    """The names of the functions that it documents, by their anchors."""
    maps: dict[str, Graph] = {}
    """The page's own image maps, by the base name of their image."""
    framed: bool = False
    """It is whole, and has the markup that tells what it is."""
    features: tuple[PageFeature, ...] = ()
