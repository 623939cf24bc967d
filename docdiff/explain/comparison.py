"""One site's compared graphs, with the names and pages that findings are written in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.diffing.pair_diff import PairDiff
from docdiff.identity.build import Build, Entity
from docdiff.identity.entity_map import EntityMap
from docdiff.identity.functions import FunctionChanges
from docdiff.identity.ids import EntityId, Known
from docdiff.identity.settle import extended
from docdiff.model.sides import AFTER, BEFORE, Side, Sides


class SiteComparison(Struct, frozen=True, eq=False):
    roots: Sides[str]
    entities: EntityMap
    functions: FunctionChanges
    diffs: Sequence[PairDiff]
    builds: Sides[Build]
    """Those of the entity map, and what a proof has read since. That adds names, and never changes an id."""
    generator_versions: Sides[str | None]
    graphviz_versions: Sides[str | None]
    page_spellings: Mapping[EntityId, str] = {}
    """As pages spell the classes that have no page, whose ids even out `::` and `.`."""

    @property
    def root(self) -> str:
        return self.roots.after

    @property
    def complete(self) -> bool:
        return self.builds.after.complete

    @property
    def generator_changed(self) -> bool:
        old, new = self.generator_versions
        return bool(old and new and old != new)

    def entity_on(self, shared: EntityId, side: Side) -> Entity | None:
        own = self.entities.own_id(shared, side)
        return self.builds[side].entities.get(own) if own else None

    def entity(self, shared: EntityId) -> Entity | None:
        """As it is now, or as it last was."""
        old, new = self.entity_on(shared, BEFORE), self.entity_on(shared, AFTER)
        return new if new and (new.named_in_full or not old or not old.named_in_full) else old or new

    def name(self, shared: EntityId) -> str:
        if shared.known in (Known.BY_LABEL, Known.AS_FUNCTION):
            label = shared.key + shared.arguments
            if not shared.unlinked or "." not in label:
                return label
            return self.entities.spellings.get(shared) or self.page_spellings.get(shared, label)
        entity = self.entity(shared)
        name = entity.name if entity else self.builds.after.generator.links.name(shared.link) or shared.link
        arguments = shared.arguments and self.entities.spellings.get(shared, shared.arguments)
        return name.partition("<")[0] + arguments if arguments else name

    def page(self, shared: EntityId) -> str | None:
        entity = self.entity_on(shared, AFTER)
        page = entity and self.builds.after.page_of(entity.id)
        return page.path if page else None

    def with_graphs(self, side: Side, names: Iterable[str]) -> "SiteComparison":
        build = extended(self.builds[side], graphs=names)
        return self if build is self.builds[side] else replace(self, builds=self.builds.with_value(side, build))

    def with_names(self, ids: Iterable[EntityId]) -> "SiteComparison":
        """With the full names of entities that the graphs only spell. Their pages have them."""
        known = ((shared.template, self.entity(shared)) for shared in ids if shared.known is not Known.AS_FUNCTION)
        wanted = [entity.id if entity else own for own, entity in known if not (entity and entity.named_in_full)]

        def with_their_pages(build: Build) -> Build:
            if build.has_pages:
                return extended(build, pages=[page.stem for own in wanted if (page := build.page_of(own))])
            return extended(build, graphs=[name for own in wanted for name in build.own_graphs(own)[:1]])

        return replace(self, builds=self.builds.map(with_their_pages)) if wanted else self


def site_comparison(
    roots: Sides[str], entities: EntityMap, functions: FunctionChanges, diffs: Sequence[PairDiff]
) -> SiteComparison:
    builds = entities.builds
    generator = builds.map(lambda build: _most_common(page.generator_version for page in build.pages.values() if page))
    graphviz = builds.map(lambda b: _most_common(g.graph.graphviz for g in b.graphs.values() if g.graph and g.changed))
    return SiteComparison(roots, entities, functions, diffs, builds, generator, graphviz)


def paths_of(diffs: Iterable[PairDiff]) -> tuple[str, ...]:
    return tuple(sorted({diff.change.path for diff in diffs}))


def _most_common(versions: Iterable[str | None]) -> str | None:
    """The version that most files bear. Leftovers of older builds may bear others."""
    counts = Counter(filter(None, versions))
    return max(sorted(counts), key=counts.__getitem__, default=None)
