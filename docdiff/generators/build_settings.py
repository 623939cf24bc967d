"""What two builds show of the settings that they were made with."""

from collections.abc import Sequence

from msgspec import Struct

from docdiff.generators.catalog import Catalog, GraphFiles, PageFile
from docdiff.model.finding import FindingKind
from docdiff.model.graph import Graph
from docdiff.model.page import Page
from docdiff.model.sides import Side, Sides
from docdiff.sources.snapshot import FileReader


class EntityPage(Struct, frozen=True):
    """The main page of an entity."""

    role: str
    name: str
    file: PageFile
    page: Page | None


class Counterparts(Struct, frozen=True):
    """A sample of the changed files that stand for the same thing in both builds."""

    catalogs: Sides[Catalog]
    pages: Sequence[Sides[EntityPage]]
    graphs: Sequence[Sides[Graph]]
    graph_files: Sequence[Sides[GraphFiles]]
    reader: FileReader
    same_version: bool

    @property
    def complete(self) -> bool:
        return self.catalogs.after.complete


class SettingChange(Struct, frozen=True):
    name: str
    values: Sides[str]
    explains: frozenset[FindingKind] = frozenset()
    """The kinds of finding that it can cause without any edit of the code."""
    only_on: Side | None = None
    """The side on which it makes things appear, if it takes none away from that."""
    changes_paths: bool = False
    """Files seem to move."""
    changes_listings: bool = False
    """Listings come or go while their files stay."""
    certain: bool = True
