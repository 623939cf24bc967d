"""Holds a graph together with all that the entity map says about its nodes."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, field

from docdiff.comparing.matching.entity_map import NodeIds
from docdiff.comparing.matching.respelling import Respelling
from docdiff.inventory.generator import Generator
from docdiff.inventory.ids import EntityId
from docdiff.model.graph import FAMILIES, Graph


class IdentifiedGraph(Struct, frozen=True, eq=False, dict=True):
    """Holds a graph and the shared ids of its nodes. It has no reference to its site, so a worker can diff it."""

    graph: Graph
    ids: NodeIds
    generator: Generator
    respelling: Respelling = field(default_factory=Respelling)
    paths: Mapping[EntityId, str] = field(default_factory=dict)
    """Gives the full paths of files. They tell apart two that are spelled alike."""

    def current_label(self, index: int) -> str | None:
        """Return a node's label as it would read after the renames of this change."""
        label = self.graph.nodes[index].label
        return label and self.respelling.of(FAMILIES[self.graph.kind], label)

    def link(self, index: int) -> str | None:
        href = self.graph.nodes[index].href
        return href and self.generator.subject_at(href).link

    def path(self, index: int) -> str | None:
        key = self.ids[index]
        return self.paths.get(key) if key else None

    @cached_property
    def neighbours(self) -> list[list[tuple[bool, int]]]:
        """Return the edges of each node, as whether the edge leaves the node, and its other end."""
        found: list[list[tuple[bool, int]]] = [[] for _ in self.graph.nodes]
        for edge in self.graph.edges:
            found[edge.tail].append((True, edge.head))
            found[edge.head].append((False, edge.tail))
        return found
