"""The bases of classes where no graph shows edges: from a page's own diagram or sentence, or the rows of a map."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.listed.lists import ListChange, Target, TargetIndex, pair_targets
from docdiff.explain.listed.subjects import changed_subjects, own_page
from docdiff.formats.table import SVG
from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.ids import EntityId, linked
from docdiff.model.finding import Confidence
from docdiff.model.graph import Graph, GraphKind
from docdiff.model.page_content import Bases, PageContent, Reference
from docdiff.model.sides import SIDES, Side, Sides, for_each_side


class ListedBases:
    def __init__(self, site: SiteComparison) -> None:
        self._site = site

    @cached_property
    def are_needed(self) -> bool:
        return not all(map(_draws_bases, self._site.builds))

    @cached_property
    def changes(self) -> Mapping[EntityId, ListChange]:
        return {subject: self._compare(subject, bases) for subject, bases in self._bases.items()}

    @property
    def spellings(self) -> dict[EntityId, str]:
        """Of the bases without a page that came or went."""
        targets = (target for change in self.changes.values() for side in change.only for target in side)
        return {target.id: target.spelling for target in targets if target.id.unlinked}

    @cached_property
    def are_shown(self) -> Sides[bool]:
        """Whether a class has no base if its page shows none. A setting can leave inheritance out of all pages."""

        def on(side: Side) -> bool:
            build = self._site.builds[side]
            stated = (each[side] for each in self._bases.values())
            if any(bases and bases.coverage != "nothing" for bases in stated):
                return True
            kinds = (files.meaning.kind for files in build.catalog.graphs.values())
            drawn = any(kind in (None, "inheritance") for kind in kinds)
            return drawn or not build.complete or not build.generator.has_hierarchy(build.catalog.pages)

        return for_each_side(on)

    def declaring_files(self, classes: Collection[EntityId], side: Side) -> dict[EntityId, list[EntityId]]:
        generator, entities = self._site.builds[side].generator, self._site.entities

        def files(content: PageContent) -> list[EntityId]:
            links = (source.link and generator.page_link(source.link) for source in content.sources)
            return [entities.shared_id(linked(link), side) for link in links if link]

        return {subject: files(content) for subject, content in self._contents(classes, side).items()}

    @cached_property
    def _bases(self) -> dict[EntityId, Sides[Bases | None]]:
        if not self.are_needed:
            return {}
        site = self._site
        redrawn = (g for diff in site.diffs for g in diff.sides if g.kind == "inheritance" and not g.stale)
        classes = sorted({*changed_subjects(site, "class"), *filter(None, map(site.entities.subject_id, redrawn))})
        stated = for_each_side(lambda side: self._stated(classes, side))
        return {subject: Sides(stated.before.get(subject), stated.after.get(subject)) for subject in classes}

    def _stated(self, classes: Collection[EntityId], side: Side) -> dict[EntityId, Bases]:
        site, build = self._site, self._site.builds[side]
        found = {subject: content.bases for subject, content in self._contents(classes, side).items()}
        drawn = [subject for subject in classes if subject not in found or found[subject].coverage == "elsewhere"]
        names = {each: build.own_graphs(own) for each in drawn if (own := site.entities.own_id(each, side))}
        graphs = site.with_graphs(side, (name for each in names.values() for name in each)).builds[side].graphs
        for subject, own_names in names.items():
            if bases := _bases_in_maps([graphs[name] for name in own_names if name in graphs], build):
                # A map does not tell that it was truncated, but the page may name an ancestor that it lacks.
                shown = {each.link for each in (*bases.direct, *bases.possible)}
                hidden = (each for each in found.get(subject, bases).possible if each.link not in shown)
                found[subject] = replace(bases, possible=(*bases.possible, *hidden))
        return {subject: bases for subject, bases in found.items() if bases.coverage != "elsewhere"}

    def _contents(self, classes: Collection[EntityId], side: Side) -> dict[EntityId, PageContent]:
        build = self._site.builds[side]
        blobs = {subject: page.blob for subject in classes if (page := own_page(self._site, subject, side))}
        assert build.generator.page_format
        contents = build.contents.outliner.read(build.generator.page_format.read_opening, list(blobs.values()))
        return {subject: each for subject, each in zip(blobs, contents, strict=True) if not each.summary.damage}

    def _compare(self, subject: EntityId, bases: Sides[Bases | None]) -> ListChange:
        direct = for_each_side(lambda side: self._targets(subject, (bases[side] or Bases()).direct, side))
        possible = for_each_side(lambda side: self._targets(subject, (bases[side] or Bases()).possible, side))
        kept, left = pair_targets("class", *direct)
        present = [side for side in SIDES if self._site.entity_on(subject, side) or bases[side]]

        def only(side: Side) -> dict[Target, Confidence]:
            other = bases[side.other]
            if present == [side]:
                return dict.fromkeys(left[side], "confirmed")
            if other is None or (other.coverage == "nothing" and not self.are_shown[side.other]):
                return {}
            # A list of linked bases says nothing of one that has no page.
            listable = (target for target in left[side] if other.coverage != "linked" or not target.id.unlinked)
            others = TargetIndex("class", possible[side.other])
            return {each: "confirmed" for each in listable if not others.find(each)}

        known = all(bases[side] for side in present) and all(self.are_shown[side] for side in present)
        may_be_new = pair_targets("class", [*direct.before, *possible.before], possible.after)[1].after
        changed = for_each_side(only)
        exhaustive = known and not may_be_new and len(changed.after) == len(left.after)
        return ListChange(changed, kept, exhaustive, direct)

    def _targets(self, subject: EntityId, references: Sequence[Reference], side: Side) -> list[Target]:
        entities = self._site.entities
        targets = (Target(entities.reference_id(r.link, r.name, "class", side), r.name) for r in references)
        return [target for target in targets if target.id.template != subject]


def _draws_bases(build: Build) -> bool:
    """Whether the graphs of its classes show their edges."""
    if any(g.family == "class" and g.graph and g.graph.edges_known for g in build.graphs.values()):
        return True
    return any(f.meaning.kind == "inheritance" and f.suffix == SVG for f in build.catalog.graphs.values())


def _bases_in_maps(graphs: Sequence[SiteGraph], build: Build) -> Bases | None:
    """`graphs` are a class's own. Without an inheritance graph, its collaboration graph at least rules bases out."""
    by_kind = {each.kind: each.graph for each in graphs if not each.stale}
    kind: GraphKind = "inheritance" if "inheritance" in by_kind or not build.complete else "collaboration"
    graph = by_kind.get(kind)
    if graph is None or graph.edges_known or not graph.whole:
        return None
    if kind == "inheritance" and graph.all_nodes and len(graph.nodes) == 1:
        return None  # Only a class with relatives gets this graph, so a limit on its size has hidden them.
    links = build.generator.links

    def references(indexes: Collection[int]) -> tuple[Reference, ...]:
        nodes = (graph.nodes[index] for index in indexes)
        return tuple(Reference(node.label or "", links.of(node.href)) for node in nodes if node.href)

    rows = _rows_above_root(graph) if kind == "inheritance" else None
    if rows is None:
        return Bases(possible=references(range(len(graph.nodes))), coverage="linked")
    nearest, *further = rows or [[]]
    return Bases(references(nearest), references([index for row in further for index in row]), "linked")


def _rows_above_root(graph: Graph) -> list[list[int]] | None:
    """The nearest first. An inheritance graph has only ancestors there, so those of the nearest row are bases."""
    boxes = [node.box for node in graph.nodes if node.box]
    if graph.root is None or not graph.all_nodes or len(boxes) != len(graph.nodes):
        return None
    root, others = boxes[graph.root], [index for index in range(len(boxes)) if index != graph.root]
    # A wide graph is drawn from left to right. Either way, the root has its row to itself.
    layouts = []
    for axis in (1, 0):
        if not any(boxes[i][axis] < root[axis + 2] and root[axis] < boxes[i][axis + 2] for i in others):
            rows: list[list[int]] = []
            for index in sorted(others, key=lambda index: -boxes[index][axis + 2]):
                if not rows or boxes[index][axis + 2] <= boxes[rows[-1][0]][axis]:
                    rows.append([])
                rows[-1].append(index)
            layouts.append((len(rows), [row for row in rows if boxes[row[0]][axis] < root[axis]]))
    layouts.sort(key=lambda layout: layout[0])
    is_clear = len(layouts) == 1 or (len(layouts) == 2 and layouts[0][0] < layouts[1][0])
    return layouts[0][1] if is_clear else None
