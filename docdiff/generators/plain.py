"""A folder of graphs that no known generator wrote. They are compared, and nothing is made of its other files."""

from collections.abc import Mapping

from docdiff.generators.doxygen.generator import Doxygen
from docdiff.generators.doxygen.names import names_class
from docdiff.generators.doxygen.units import graph_units
from docdiff.inventory.units import Catalog, GraphUnit
from docdiff.sources.snapshot import Blob


class PlainGraphs(Doxygen, frozen=True):
    """A graph that was copied out of a Doxygen site keeps that site's links, and perhaps its name."""

    @property
    def name(self) -> None:
        return None

    def units(self, root: str, files: Mapping[str, Blob], complete: bool) -> Catalog:
        def may_be_graph(unit: GraphUnit) -> bool:
            # A patch may hold nothing of a Doxygen site but the diagram of a class.
            is_diagram = not complete and names_class(unit.name)
            return unit.readable or (unit.image is not None and (unit.meaning.shifts or is_diagram))

        return Catalog(root, complete, graph_units(files, complete, may_be_graph), {})
