"""Makes an outline of an image map. A map has no labels or colours, and no edges before Doxygen 1.9.7."""

from collections.abc import Sequence

from docdiff.formats.image_map import Area, ImageMap, read_inlined_map
from docdiff.formats.markup import BrokenGraph, guarded
from docdiff.generators.doxygen.long_names import titled_graph_name
from docdiff.generators.doxygen.names import link_of, name_from_link, page_name
from docdiff.generators.doxygen.notation import ROOT_IDS
from docdiff.model.graph import FAMILIES, UNROOTED, Box, Edge, Graph, GraphFormat, GraphKind, Node
from docdiff.model.patterns import regex

_EDGE_ID = regex(r"edge\d+_(Node\d+)_(Node\d+)")
_DIRECTORY_PAIR = regex(r"dir_\d+_\d+")
_REVERSED_IDS: frozenset[GraphKind] = frozenset({"included-by", "caller", "hierarchy"})
_WITHOUT_EDGES: frozenset[GraphKind] = frozenset({"directory", "group", "legend", "plain", "class"})


def outline_map(
    image_map: ImageMap, kind: GraphKind | None, subject: str | None, witness: GraphFormat = "map"
) -> Graph:
    """Return the graph that a map shows. `subject` is the link of the root, whose own area has none."""
    kind, title = kind or "plain", image_map.name
    nodes, ends = [], []
    for number, area in enumerate(image_map.areas, 1):
        if edge := _EDGE_ID.fullmatch(area.id):
            ends.append(edge.groups())
        elif _is_node(area, kind):
            href = area.href and area.href.removeprefix("$")
            nodes.append(Node(area.id or f"area{number}", _name(area, kind), href, area.box()))
    if kind == "directory":
        nodes += _opened_directories(image_map.areas, subject)
    root = _root(nodes, kind, witness)
    if root is not None:
        label = title or (subject and name_from_link(subject))
        nodes[root] = Node(nodes[root].id, label, None, nodes[root].box, truncated=False)
    numbered = bool(nodes) and all(node.id.startswith("Node") for node in nodes)
    edges_known = numbered and kind not in _WITHOUT_EDGES and (bool(ends) or len(nodes) == 1)
    edges = _edges(nodes, ends, kind, root, subject) if edges_known else ()
    all_nodes = kind in UNROOTED or root is not None
    return Graph(kind, witness, title, tuple(nodes), edges, edges_known, all_nodes, root)


def _is_node(area: Area, kind: GraphKind) -> bool:
    if area.id.startswith(("edge", "clust", "graph")) or (area.shape == "poly" and (kind != "plain" or not area.id)):
        return False
    return not (area.href and _DIRECTORY_PAIR.fullmatch(link_of(area.href)))


def _opened_directories(areas: Sequence[Area], subject: str | None) -> list[Node]:
    """Return a node for the subject and for each folder in it that is drawn as a frame.

    The subject and the folders in it are nodes even when drawn as frames, but then only the frame has an area.
    """
    frames = [area for area in areas if area.id.startswith("clust") and area.href]
    own = next((area.box() for area in frames if link_of(area.href or "") == subject), None)
    inside = (area for area in frames if own and _holds(own, area.box()))
    return [Node(area.id, _name(area, "directory"), area.href) for area in inside]


def _holds(outer: Box, inner: Box) -> bool:
    return outer[0] <= inner[0] and outer[1] <= inner[1] and inner[2] <= outer[2] and inner[3] <= outer[3]


def _name(area: Area, kind: GraphKind) -> str | None:
    if drawn := area.alt or (kind == "directory" and area.title.strip()):
        return drawn
    return name_from_link(link_of(area.href)) if area.href else None


def _root(nodes: Sequence[Node], kind: GraphKind, witness: GraphFormat) -> int | None:
    if kind in UNROOTED:
        return None
    ids = ("area1",) if witness == "page" else ROOT_IDS
    return next((index for index, node in enumerate(nodes) if node.id in ids and node.href is None), None)


def _edges(
    nodes: Sequence[Node], ends: Sequence[tuple[str, ...]], kind: GraphKind, root: int | None, subject: str | None
) -> tuple[Edge, ...]:
    indexes = {node.id: index for index, node in enumerate(nodes)}
    if not all(first in indexes and second in indexes for first, second in ends):
        raise BrokenGraph("an edge ends at a node that the map does not hold")
    pairs = [(indexes[first], indexes[second]) for first, second in ends]
    if kind in _REVERSED_IDS:
        pairs = [(second, first) for first, second in pairs]
    elif kind == "inheritance":
        pairs = _towards_bases(nodes, pairs)
    if FAMILIES[kind] != "class":
        return tuple(Edge(tail, head, "plain") for tail, head in pairs)
    # An instance links to its template's page, which is all that marks the edge between them here.
    links = [subject if index == root else node.href and link_of(node.href) for index, node in enumerate(nodes)]
    return tuple(
        Edge(tail, head, "template" if tail != head and links[tail] and links[tail] == links[head] else None)
        for tail, head in pairs
    )


def _towards_bases(nodes: Sequence[Node], pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Turn each edge so that it leads from a class to its base.

    Ids name the end nearer the root first, up and down alike. But a base is always drawn in an earlier rank.
    """
    boxes = [node.box or (0, 0, 0, 0) for node in nodes]

    def unfitness(axis: int) -> tuple[int, int]:
        overlaps = sum(boxes[a][axis] < boxes[b][axis + 2] and boxes[b][axis] < boxes[a][axis + 2] for a, b in pairs)
        return overlaps, len({round((box[axis] + box[axis + 2]) / 8) for box in boxes})

    axis = min((1, 0), key=unfitness)
    return [(a, b) if boxes[a][axis] > boxes[b][axis] else (b, a) for a, b in pairs]


def outline_inlined_map(markup: str, stem: str, subject: str | None) -> Graph | None:
    """Return the graph that the page of `subject` maps for the picture `stem`, or None if the map is broken."""
    name = titled_graph_name(stem, subject)
    kind = name.kind
    if kind is None and page_name(stem)[0] == "class":
        kind = "class"  # Doxygen's own class diagram, drawn without Graphviz
    outline = guarded(lambda: outline_map(read_inlined_map(markup), kind, name.subject, "page"))
    return outline if isinstance(outline, Graph) else None
