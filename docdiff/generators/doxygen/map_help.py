"""Completes an SVG that is known only from hunks with the map beside it."""

from collections import defaultdict

from msgspec.structs import replace

from docdiff.formats.marks import Marks, numbers
from docdiff.generators.doxygen.names import link_of
from docdiff.generators.doxygen.notation import DRAWN_BACKWARDS
from docdiff.generators.doxygen.svg_hunks import PartialSide
from docdiff.model.graph import FAMILIES, Box, Edge, Graph, Node
from docdiff.model.sides import Sides

_TOUCH = 3.0
"""An edge's end may miss the area of its node by so many points."""


def complete_from_maps(sides: Sides[PartialSide], maps: Sides[Graph]) -> Sides[Graph]:
    graphs = sides.map(lambda side: side.graph)
    if not all(map(_agrees, graphs, maps)):
        return graphs
    if all(image_map.edges_known and image_map.gaps is None for image_map in maps):
        return Sides(*map(_rebuild, graphs, maps))
    return Sides(*map(_name_hidden_nodes, sides, maps))


def _agrees(graph: Graph, image_map: Graph) -> bool:
    """Tell whether a map belongs to this graph. It can be left over from another."""
    if graph.title and image_map.title and graph.title != image_map.title:
        return False
    areas = {area.id: area for area in image_map.nodes if not area.hidden_key}
    if image_map.edges_known and image_map.gaps is None and any(_long_id(node) not in areas for node in graph.nodes):
        return False
    return all(
        link_of(node.href) == link_of(areas[node.id].href or "")
        for node in graph.nodes
        if node.href and node.id in areas
    )


def _long_id(node: Node) -> str:
    """Return the id that a node has from Doxygen 1.9.7, such as `Node000004` for `Node4`."""
    return "Node" + node.name.removeprefix("Node").zfill(6)


def _rebuild(graph: Graph, image_map: Graph) -> Graph:
    """Return a graph with every node and edge of the map, and with the labels and styles that the hunks show."""
    assert graph.gaps
    visible = {_long_id(node): node for node in graph.nodes}
    nodes = []
    for area in image_map.nodes:
        name = f"Node{int(area.id.removeprefix('Node'))}"
        node = visible.get(area.id) or Node("", None, name=name, hidden_key=f"{graph.gaps.edit}:{name}")
        # The map's box: the file's own coordinates cannot be placed when its transform is hidden.
        nodes.append(replace(node, id=area.id, href=node.href or area.href, box=area.box))
    drawn: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        drawn[_long_id(graph.nodes[edge.tail]), _long_id(graph.nodes[edge.head])].append(edge)
    edges = []
    for edge in image_map.edges:
        seen = drawn[nodes[edge.tail].id, nodes[edge.head].id]
        edges.append(replace(seen.pop(), tail=edge.tail, head=edge.head) if seen else edge)
    if any(drawn.values()):
        return graph
    gaps = replace(graph.gaps, hide_nodes=False, hide_edges=False, loose_edges=False)
    title = graph.title or image_map.title
    return replace(graph, title=title, nodes=tuple(nodes), edges=tuple(edges), root=image_map.root, gaps=gaps)


def _name_hidden_nodes(side: PartialSide, image_map: Graph) -> Graph:
    """Give links to the nodes that a gap cuts or hides. Without ids, an edge's end shows which area it meets."""
    graph = side.graph
    areas = {area.id: area for area in image_map.nodes if not area.hidden_key}
    taken = {node.id for node in graph.nodes}
    free = [area for area in areas.values() if area.id not in taken]
    ends = _ends_of_edges(side, _offset(graph, areas))
    nodes, root = list(graph.nodes), graph.root
    for index, node in enumerate(nodes):
        if not node.hidden_key:
            continue
        area = areas.get(node.id) or areas.get(_long_id(node))
        if area is None and index in ends and len(free) * len(ends) < 1_000_000:
            area = _only_area_at(ends[index], free)
        if area is not None:
            nodes[index] = replace(node, id=area.id, href=node.href or area.href)
            if image_map.root is not None and area is image_map.nodes[image_map.root]:
                root = index
    named = replace(graph, title=graph.title or image_map.title, nodes=tuple(nodes), root=root)
    return named if free else _with_all_nodes(named, image_map)


def _only_area_at(points: list[complex], areas: list[Node]) -> Node | None:
    """Return the area that all the points touch, if there is exactly one."""
    met = [area for area in areas if area.box and all(_touches(point, area.box) for point in points)]
    return met[0] if len(met) == 1 else None


def _with_all_nodes(graph: Graph, image_map: Graph) -> Graph:
    """Note that a graph which shows each area of its map hides no nodes, provided that the map lacks none."""
    if not (graph.gaps and image_map.gaps is None and image_map.all_nodes):
        return graph
    gaps = replace(graph.gaps, hide_nodes=False, hide_edges=graph.gaps.hide_edges and len(graph.nodes) > 1)
    return replace(graph, gaps=gaps)


def _offset(graph: Graph, areas: dict[str, Node]) -> complex | None:
    """Return the shift from the SVG's own coordinates to the map's."""
    assert graph.gaps
    origin = complex(*graph.gaps.origin)
    if origin:
        return origin
    for node in graph.nodes:
        if node.box and (area := areas.get(node.id)) and area.box:
            return complex(*area.box[:2]) - complex(*node.box[:2])
    return None


def _ends_of_edges(side: PartialSide, offset: complex | None) -> dict[int, list[complex]]:
    graph, ends = side.graph, defaultdict(list)
    if offset is None or FAMILIES[graph.kind] not in ("file", "class", "function"):
        return {}
    for edge, marks in zip(graph.edges, side.edge_marks, strict=True):
        if (graph.nodes[edge.tail].hidden_key or graph.nodes[edge.head].hidden_key) and (tips := _tips(marks)):
            first, second = (edge.head, edge.tail) if graph.kind in DRAWN_BACKWARDS else (edge.tail, edge.head)
            ends[first].append(tips[0] + offset)
            ends[second].append(tips[1] + offset)
    return ends


def _tips(marks: Marks) -> tuple[complex, complex] | None:
    """Return where an edge meets its nodes, in the order of its title. An arrowhead extends one end of the curve."""
    curve = numbers(marks.paths[0]) if marks.paths else []
    head = numbers(marks.polygons[0]) if marks.polygons else []
    if len(curve) < 4 or len(head) < 6:
        return None
    start, end = complex(*curve[:2]), complex(*curve[-2:])
    corners = [complex(x, y) for x, y in zip(head[::2], head[1::2], strict=False)]
    if min(abs(corner - start) for corner in corners) < min(abs(corner - end) for corner in corners):
        return max(corners, key=lambda corner: abs(corner - start)), end
    return start, max(corners, key=lambda corner: abs(corner - end))


def _touches(point: complex, box: Box) -> bool:
    left, top, right, bottom = box
    return left - _TOUCH <= point.real <= right + _TOUCH and top - _TOUCH <= point.imag <= bottom + _TOUCH
