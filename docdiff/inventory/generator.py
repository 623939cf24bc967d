"""All that the rest of docdiff may ask about the program that wrote a site."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from docdiff.inventory.contents import Contents
from docdiff.inventory.fragment import Fragment, Member, PageHead
from docdiff.inventory.graphs import DrawnList, Placement, SiteGraph
from docdiff.inventory.sought import Gist, Sought, gist_of_fragment
from docdiff.inventory.traits import CAUSED_BY_MOST_UPGRADES, BuildTraits, Counterparts, SettingChange, Sort
from docdiff.inventory.units import Catalog, Outdated, PageUnit, Subject
from docdiff.languages.interface import Language
from docdiff.model.graph import Graph
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob, FileContent, FileReader


class Generator(Struct, frozen=True):
    """A generator has to list its units, follow its links and read its pages. The other methods have defaults."""

    @property
    def name(self) -> str | None:
        """Return the name of the program, or None if its pages are not read as an API."""
        return None

    @property
    def language(self) -> Language | None:
        """Return the language of all that it documents, if it knows only one."""
        return None

    @property
    def reads_inherited(self) -> bool:
        """Tell whether `read` makes use of the names of inherited members that it is given."""
        return True

    @property
    def has_canonical_names(self) -> bool:
        """Tell whether it documents each class and member once, under a full name that no setting changes."""
        return False

    @property
    def caused_by_upgrades(self) -> frozenset[Sort]:
        """Return the sorts of change that another version of it can cause."""
        return CAUSED_BY_MOST_UPGRADES

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        """Sort the files of one build into pages and graphs, by their names alone."""
        raise NotImplementedError

    def subject_at(self, address: str) -> Subject:
        """Return what a link leads to, as far as the link tells. It may be given as a graph's node spells it."""
        raise NotImplementedError

    def glance(self, page: PageUnit, content: FileContent) -> PageHead:
        """Return what is needed to match a page and to tell whether it is worth parsing."""
        raise NotImplementedError

    def read(self, page: PageUnit, content: FileContent, inherited: frozenset[str]) -> Fragment:
        """Parse a page. `inherited` has the names of the inherited members that are wanted too."""
        raise NotImplementedError

    def pages_naming(self, contents: Contents, leaf: str) -> Iterable[PageUnit] | None:
        """Return the pages that may document a class with this last name, which is given in lower case.

        None leaves it to the links of the pages.
        """
        return None

    def gist(self, page: PageUnit, content: bytes, sought: Sought) -> Gist | None:
        """Return what a page says about some names, or None if it shows none. Override this only to be quicker."""
        head = self.glance(page, content)
        return None if head.role == "index" else gist_of_fragment(head, self.read(page, content, frozenset()), sought)

    def pages_showing(self, contents: Contents, members: Collection[Member]) -> Iterable[PageUnit]:
        """Return the other pages that may show or describe these members, whose scopes are given in full.

        Of those that are `described_elsewhere`, only the description is wanted.
        """
        return ()

    def indexes(self, catalog: Catalog, role: str) -> Iterable[PageUnit] | None:
        """Return the pages that list all files, classes or members without a scope. None if there may be none."""
        return None

    def is_anonymous(self, name: str) -> bool:
        """Tell whether the generator made this name up, for a type that has none in the code."""
        return False

    def graphs_about(self, link: str) -> Iterable[str]:
        """Return the names that the graphs of an entity may have."""
        return ()

    def place_graphs(self, contents: Contents, names: Iterable[str]) -> Mapping[str, Placement]:
        """Tell of each graph that was read what kind it is, and what it is drawn for."""
        outlines = ((name, contents.outlines[name]) for name in names)
        return {name: Placement(each, each.kind if isinstance(each, Graph) else "plain") for name, each in outlines}

    def lists_in(self, graph: SiteGraph, node_limit: int) -> Iterable[DrawnList]:
        """Return the nodes of which a graph shows all relations."""
        return ()

    def build_traits(self, contents: Contents) -> BuildTraits:
        """Tell how one build was made. By default that is the version which most of its pages bear."""
        versions = [head.version for head in contents.heads.values() if head.version]
        return BuildTraits(max(sorted(set(versions)), key=versions.count, default=None))

    def inferred_settings(self, builds: Counterparts) -> Iterable[SettingChange]:
        """Return the settings that the output of two builds shows to differ."""
        return ()

    def leftovers(self, files: Sides[Mapping[str, Blob]], reader: FileReader) -> Sides[frozenset[str]]:
        """Return the files that each build kept from earlier ones, as far as a change needs, by their inner paths."""
        return Sides(frozenset(), frozenset())

    def outdated(self, files: Mapping[str, Blob], reader: FileReader) -> Outdated:
        """Return all such files of one build, even if that takes reading every page."""
        return Outdated(frozenset(), frozenset(files))

    def is_settings_file(self, path: str) -> bool:
        """Tell by its name whether a file of the source may hold the generator's settings."""
        return False

    def recorded_settings(self, old: str, new: str) -> Iterable[SettingChange] | None:
        """Return what differs between two texts of such a file, or None if it turns out to hold something else."""
        return None
