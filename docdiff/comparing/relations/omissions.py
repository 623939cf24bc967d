"""Tells when a graph may leave out a relation that its build has, because of a setting or a limit on nodes."""

from collections.abc import Set
from functools import cached_property

from docdiff.comparing.confirm import IN_PATCH
from docdiff.comparing.relations.candidates import Relations
from docdiff.comparing.relations.facts import Candidate, ListKey
from docdiff.comparing.relations.known import Origin
from docdiff.formats.table import MAP
from docdiff.inventory.ids import EntityId
from docdiff.inventory.names import class_word, leaf
from docdiff.languages.text import words
from docdiff.model.change import QUIET
from docdiff.model.graph import INCOMING
from docdiff.model.sides import SIDES, Side

ONE_GRAPH = "the graphs and pages of one build disagree on it"
_STILL_AN_ANCESTOR = "it is an ancestor in both builds, and a diagram leaves out the classes that a setting hides"
_UNLINKED_INCLUDER = "the includer has no link, and the other build may only draw it in another way"
_SAME_MEMBERS = "the page shows no change in the members of that type, and a setting can hide a class from the graphs"


class Omissions:
    def __init__(self, relations: Relations) -> None:
        self._relations, self._site, self._drawn = relations, relations.site, relations.drawn

    def doubt_about(self, candidate: Candidate, lacking: Set[Origin], is_relisted: bool) -> str | None:
        """Return why the other build may have a relation that it seems to lack, if it may.

        `lacking` are the sorts of unit that lack it there. `is_relisted` says that a page or listing shows the change.
        """
        fact, is_patch = candidate.fact, not self._site.complete
        match fact.kind:
            case "inherits" if self._may_skip_a_class(candidate):
                return _STILL_AN_ANCESTOR
            case "inherits" if is_patch and self._may_be_cut_off(candidate, lacking):
                return IN_PATCH
            case "uses" if self._keeps_members(candidate):
                return _SAME_MEMBERS
            case "depends" if is_patch:
                return IN_PATCH  # A graph outside the patch may draw it from a subfolder.
            case "includes" if fact.subject.unlinked and self._keeps_includer(candidate):
                return _UNLINKED_INCLUDER
            case "includes" if is_patch and not is_relisted:
                # A setting can take a file out of the graphs of one direction only.
                return ONE_GRAPH if any(key in self._steady_includes for key, _ in fact.lists) else None
        return None

    def _keeps_includer(self, candidate: Candidate) -> bool:
        """Tell whether the other build may have the includer under another label, or with its link."""
        site, fact, side = self._site, candidate.fact, candidate.side.other
        name = leaf("file", site.name(fact.subject))
        others = self._relations.known[side].sources(fact.kind, fact.target)
        is_known = any(build.entities.with_leaf("file", name) for build in site.builds)
        return is_known or any(leaf("file", site.name_on(each, side)) == name for each in others)

    def _keeps_members(self, candidate: Candidate) -> bool:
        """Tell whether the class's page has the same variables of that type in both builds.

        A patch with pages that shows none of them leaves all of them as they were.
        """
        site, fact = self._site, candidate.fact
        word = class_word(site.name_on(fact.target, candidate.side))

        def variables(side: Side) -> set[str]:
            own = site.entities.own_id(fact.subject, side) if site.reads_pages else None
            fragment = site.builds[side].fragment_of(own) if own else None
            shown = (each.declaration for each in (fragment.members if fragment else ()) if each.kind == "variable")
            return {declaration for declaration in shown if word in words(declaration)}

        kept = variables(candidate.side.other)
        has_hunks = not site.complete and site.reads_pages and site.builds.after.has_pages
        stays = all(site.entities.entity(fact.subject, side) for side in SIDES)
        return (bool(kept) or (has_hunks and stays)) and kept == variables(candidate.side)

    @cached_property
    def _steady_includes(self) -> set[ListKey]:
        """Return the includes and the includers of each file whose graph of them changed only in its looks."""
        graphs = (diff.sides[0] for diff in self._site.diffs if diff.change.status in QUIET)
        return {
            ListKey("includes", "in" if graph.kind in INCOMING else "out", file)
            for graph in graphs
            if graph.family == "file" and (file := self._drawn.drawn_for(graph))
        }

    def _may_skip_a_class(self, candidate: Candidate) -> bool:
        """Tell whether a diagram without edges may show as a base what the other build has above a base of its own."""
        if any(diff.change.edges_known for diff in candidate.diffs):
            return False
        side, bases_of = candidate.side.other, self._relations.base_ids
        subject, seen = candidate.fact.subject, set[EntityId]()
        pending = [each.template for each in bases_of(subject, side) - bases_of(subject, candidate.side)]
        while pending:
            fresh = {each.template for each in bases_of(pending.pop(), side)} - seen
            seen |= fresh
            pending += fresh
        return candidate.fact.target.template in seen

    def _may_be_cut_off(self, candidate: Candidate, lacking: Set[Origin]) -> bool:
        """Tell whether a limit on nodes may have cut a base from the other build's graph, which leaves no mark."""
        if (candidate.fact.subject, candidate.side) in self._lone_inheritance_graphs:
            return True  # It has a base and yet no graph, so that one was too big to draw.
        if (candidate.fact.subject, candidate.side.other) in self._full_maps:
            return True
        # Derived classes are cut too. A new base changes more than the graph of that base.
        graphs = [graph for diff in candidate.diffs for graph in diff.sides]
        is_drawn = bool(graphs) and all(self._drawn.drawn_for(each) == candidate.fact.target for each in graphs)
        return is_drawn and "page" not in lacking

    @cached_property
    def _full_maps(self) -> set[tuple[EntityId | None, Side]]:
        """Return each class, with its side, whose map from Graphviz is the largest of its kind, and so may be full."""
        found = set()
        for side, build in self._site.builds.items():
            maps = {g: len(g.graph.nodes) for g in build.graphs.values() if g.graph and g.files.suffix == MAP}
            most = {graph.kind: maps[graph] for graph in sorted(maps, key=maps.__getitem__)}
            found |= {(self._drawn.drawn_for(graph), side) for graph, size in maps.items() if size == most[graph.kind]}
        return found

    @cached_property
    def _lone_inheritance_graphs(self) -> set[tuple[EntityId | None, Side]]:
        """Return each class whose inheritance graph only one build has, with the side that lacks it."""
        lone = (diff.sides[0] for diff in self._site.diffs if len(diff.sides) == 1)
        return {(self._drawn.drawn_for(each), each.side.other) for each in lone if each.kind == "inheritance"}
