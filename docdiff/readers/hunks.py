"""Chooses the reader for a file of which a patch shows only hunks."""

from collections.abc import Sequence

from msgspec.structs import replace

from docdiff.generators.doxygen.names import graph_name, is_doxygen_graph, name_from_link
from docdiff.model.graph import Graph, Unread
from docdiff.readers.map_help import complete_from_maps
from docdiff.readers.map_hunks import read_map_hunks, shows_areas
from docdiff.readers.markup import LFS_POINTER, LFS_REASON, BrokenGraph, guarded
from docdiff.readers.svg import mentions_graphviz
from docdiff.readers.svg_hunks import read_svg_hunks
from docdiff.sources.snapshot import Content, Excerpt

_GRAPHVIZ_LINES = (
    '<text text-anchor="',
    '<text xml:space="preserve" text-anchor="',
    '<polygon fill="',
    '<path fill="none" stroke="',
    '<g id="node',
    '<g id="edge',
    '<g id="a_',
    "<title>Node",
)


def outline_hunks(
    names: tuple[str, str], excerpt: Excerpt, image_map: Content | None, edit: str
) -> Sequence[Graph | None]:
    stems = [name.rpartition(".")[0] for name in names]
    kinds = [graph_name(stem)[0] for stem in stems]
    subjects = [graph_name(stem)[1] for stem in stems]
    expected = any(map(is_doxygen_graph, stems))
    if not excerpt.hunks or any(line.startswith((LFS_POINTER, "oid sha256:")) for line in excerpt.hunks[0].after):
        raise BrokenGraph(LFS_REASON)
    if _is_converted(excerpt, expected):
        raise BrokenGraph("the patch shows it through a textconv driver; make the patch with --no-textconv")
    if names[1].lower().endswith(".map"):
        if shows_areas(excerpt):
            return read_map_hunks(excerpt, kinds, subjects, edit)
        if expected:
            raise BrokenGraph("not an image map")
        return [None, None]

    if not _shows_graphviz(excerpt) and not expected and image_map is None:
        return [None, None]
    sides = read_svg_hunks(excerpt, kinds, edit)
    graphs = [side.graph for side in sides]
    wanting = not all(graph.whole and not any(node.twin for node in graph.nodes) for graph in graphs)
    if wanting and isinstance(image_map, Excerpt) and image_map.hunks:
        maps = guarded(lambda: read_map_hunks(image_map, [graph.kind for graph in graphs], subjects, edit))
        if not isinstance(maps, Unread):
            graphs = complete_from_maps(sides, maps)
    return [_with_root_label(graph, subject) for graph, subject in zip(graphs, subjects, strict=True)]


def _is_converted(excerpt: Excerpt, is_graph: bool) -> bool:
    """Whether the hunks are of some other text about the file, such as that of `docdiff show`."""
    lines = [line.lstrip() for hunk in excerpt.hunks[:20] for line in hunk.before[:20] + hunk.after[:20]]
    if any(line.startswith("<") or '="' in line for line in lines):
        return False
    return is_graph or any(line.startswith(("node ", "edge ", "member ")) for line in lines)


def _shows_graphviz(excerpt: Excerpt) -> bool:
    return any(
        line.startswith(_GRAPHVIZ_LINES) or mentions_graphviz(line)
        for hunk in excerpt.hunks
        for line in hunk.after + hunk.before
    )


def _with_root_label(graph: Graph, subject: str | None) -> Graph:
    if graph.root is None:
        return graph
    root = graph.nodes[graph.root]
    label = root.label or graph.title or (subject and name_from_link(subject))
    nodes = list(graph.nodes)
    nodes[graph.root] = replace(root, label=label, truncated=bool(root.truncated))
    return replace(graph, nodes=tuple(nodes))
