"""Two inventories once they are matched, with the names and pages in which findings are written."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.focus import EVERYTHING, Focus
from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.comparing.matching.doubts import doubt_about_match
from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.comparing.matching.functions import FunctionChanges
from docdiff.comparing.matching.pages import Page, PagePair
from docdiff.inventory.fragment import Fragment, Reference
from docdiff.inventory.generator import Generator
from docdiff.inventory.ids import EntityId, Known, linked
from docdiff.inventory.inventory import Inventory
from docdiff.languages.interface import Language
from docdiff.languages.registry import language_of
from docdiff.model.sides import AFTER, Side, Sides


class SiteComparison(Struct, frozen=True, eq=False, dict=True):
    entities: EntityMap
    functions: FunctionChanges
    diffs: Sequence[PairDiff]
    pages: Sequence[PagePair]
    """The pages that changed."""
    reads_pages: bool
    """Whether what pages say is compared, and not only which of them exist."""
    focus: Focus = EVERYTHING
    page_spellings: dict[EntityId, str] = {}
    """How pages spell the classes that have no page, whose ids even out `::` and `.`."""

    @property
    def builds(self) -> Sides[Inventory]:
        return self.entities.builds

    @property
    def generator(self) -> Generator:
        return self.builds.after.generator

    @property
    def root(self) -> str:
        return self.builds.after.catalog.root

    @property
    def complete(self) -> bool:
        return self.builds.after.complete

    @property
    def versions(self) -> Sides[str | None]:
        """Return those of the generator."""
        return self.builds.map(lambda build: build.traits.version)

    @cached_property
    def graphviz_versions(self) -> Sides[str | None]:
        """Return the version that most changed graphs bear. Leftovers of older builds may bear others."""

        def most_common(build: Inventory) -> str | None:
            graphs = (each.graph for each in build.graphs.values() if each.graph and each.changed)
            counts = Counter(graph.graphviz for graph in graphs if graph.graphviz)
            return max(sorted(counts), key=counts.__getitem__, default=None)

        return self.builds.map(most_common)

    @cached_property
    def languages(self) -> list[Language]:
        """Return the languages of the source files that the site names, the commonest first."""
        if self.generator.language:
            return [self.generator.language]
        subjects = (
            self.generator.subject_at(page.link) for build in self.builds for page in build.catalog.pages.values()
        )
        names = {each.name for each in subjects if each.role == "file" and each.name}
        names.update(each.name for build in self.builds for each in build.entities.values() if each.role == "file")
        counts = Counter(filter(None, map(language_of, sorted(names))))
        return [language for language, _ in counts.most_common()]

    def name(self, shared: EntityId) -> str:
        """Return the best name of an entity that either build gives."""
        if shared.known in (Known.BY_LABEL, Known.AS_FUNCTION):
            label = shared.key + shared.arguments
            if not shared.unlinked or "." not in label:
                return label
            return self.entities.spellings.get(shared) or self.page_spellings.get(shared, label)
        entity = self.entities.best_known(shared)
        name = entity.name if entity else self.page_spellings.get(shared)
        name = name or self.generator.subject_at(shared.link).name or shared.link
        arguments = shared.arguments and self.entities.spellings.get(shared, shared.arguments)
        return name.partition("<")[0] + arguments if arguments else name

    def name_on(self, shared: EntityId, side: Side) -> str:
        """Return its name in one build, which a rename sets apart from its best name."""
        entity = None if shared.arguments else self.entities.entity(shared, side)
        return entity.name if entity else self.name(shared)

    def page(self, shared: EntityId) -> str | None:
        """Return the path of the page that a link to an entity should now lead to."""
        entity = self.entities.entity(shared, AFTER)
        page = entity and self.builds.after.page_of(entity.id)
        return page.path if page else None

    def doubt_about(self, *shared: EntityId) -> str | None:
        """Return why what is said of these entities may compare two different things, if it may."""
        return next(filter(None, (doubt_about_match(self.entities, each) for each in shared)), None)

    def learn_names(self, ids: Iterable[EntityId]) -> None:
        """Read the pages of the entities that graphs only spell, since those have their full names."""
        known = ((each.template, self.entities.best_known(each)) for each in ids if each.known is not Known.AS_FUNCTION)
        wanted = [entity.id if entity else own for own, entity in known if not (entity and entity.named_in_full)]
        for build in self.builds if wanted else ():
            if build.has_pages:
                build.read_pages(page for own in wanted if (page := build.page_of(own)))
            else:
                build.read_graphs([name for own in wanted for name in build.own_graphs(own)[:1]])

    def read_fragments(self, pages: Sequence[Page]) -> list[Fragment]:
        """Parse pages of either build together, so that the workers share them."""
        requests = [self.builds[page.side].contents.fragment_request(page.unit) for page in pages]
        return self.builds.after.contents.reader.read_each(requests)

    def files_of(self, shared: EntityId, side: Side) -> tuple[str, ...]:
        """Return the names of the files that a class's page says it is declared in."""
        own = self.entities.own_id(shared, side) if self.reads_pages else None
        fragment = own and self.builds[side].fragment_of(own)
        return self.file_names(fragment.files, side) if fragment else ()

    def file_names(self, files: Iterable[Reference], side: Side) -> tuple[str, ...]:
        shared_id = self.entities.shared_id
        return tuple(each.name or self.name_on(shared_id(linked(each.link or ""), side), side) for each in files)

    def subject_of(self, page: Page) -> EntityId:
        """Return the shared id of what a page documents."""
        return self.entities.shared_id(linked(page.unit.link), page.side)


def paths_of(diffs: Iterable[PairDiff]) -> tuple[str, ...]:
    return tuple(sorted({diff.change.path for diff in diffs}))
