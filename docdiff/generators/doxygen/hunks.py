"""Chooses the reader for a file of which a patch shows only hunks."""

from msgspec.structs import replace

from docdiff.formats.markup import LFS_POINTER, LFS_REASON, BrokenGraph, check_markup, guarded
from docdiff.formats.svg_hunks import shows_graphviz
from docdiff.formats.table import MAP, split_suffix, stem_of
from docdiff.generators.doxygen.map_help import complete_from_maps
from docdiff.generators.doxygen.map_hunks import read_map_hunks, shows_areas
from docdiff.generators.doxygen.names import graph_name, name_from_link
from docdiff.generators.doxygen.svg_hunks import read_svg_hunks
from docdiff.model.graph import Graph, Unread
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Content, Excerpt


def outline_hunks(names: Sides[str], excerpt: Excerpt, image_map: Content | None, edit: str) -> Sides[Graph | None]:
    named = names.map(lambda name: graph_name(stem_of(name)))
    kinds, subjects = named.map(lambda name: name.kind), named.map(lambda name: name.subject)
    expected = any(name.generated for name in named)
    _check_hunks(excerpt, expected)
    if split_suffix(names.after)[1].lower() == MAP:
        if shows_areas(excerpt):
            return read_map_hunks(excerpt, kinds, subjects, edit)
        if expected:
            raise BrokenGraph("not an image map")
        return Sides(None, None)

    if not shows_graphviz(excerpt) and not expected and image_map is None:
        return Sides(None, None)
    sides = read_svg_hunks(excerpt, kinds, edit)
    graphs = sides.map(lambda side: side.graph)
    wanting = not all(graph.whole and not any(node.hidden_key for node in graph.nodes) for graph in graphs)
    if wanting and isinstance(image_map, Excerpt) and image_map.hunks:
        maps = guarded(lambda: read_map_hunks(image_map, graphs.map(lambda graph: graph.kind), subjects, edit))
        if not isinstance(maps, Unread):
            graphs = complete_from_maps(sides, maps)
    return Sides(*map(_with_root_label, graphs, subjects))


def _check_hunks(excerpt: Excerpt, is_graph: bool) -> None:
    """Raise BrokenGraph if the hunks are not of the file's own text, or are past the limit."""
    if not excerpt.hunks or any(line.startswith((LFS_POINTER, "oid sha256:")) for line in excerpt.hunks[0].after):
        raise BrokenGraph(LFS_REASON)
    if _is_converted(excerpt, is_graph):
        raise BrokenGraph("the patch shows it through a textconv driver; make the patch with --no-textconv")
    check_markup("".join(line for hunk in excerpt.hunks for line in hunk.before))
    check_markup("".join(line for hunk in excerpt.hunks for line in hunk.after))


def _is_converted(excerpt: Excerpt, is_graph: bool) -> bool:
    """Tell whether the hunks are of some other text about the file, such as that of `docdiff show`."""
    lines = [line.lstrip() for hunk in excerpt.hunks[:20] for line in hunk.before[:20] + hunk.after[:20]]
    if any(line.startswith("<") or '="' in line for line in lines):
        return False
    return is_graph or any(line.startswith(("node ", "edge ", "member ")) for line in lines)


def _with_root_label(graph: Graph, subject: str | None) -> Graph:
    if graph.root is None:
        return graph
    root = graph.nodes[graph.root]
    label = root.label or graph.title or (subject and name_from_link(subject))
    nodes = list(graph.nodes)
    nodes[graph.root] = replace(root, label=label, truncated=bool(root.truncated))
    return replace(graph, nodes=tuple(nodes))
