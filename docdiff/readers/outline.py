"""Chooses the reader for a file's content. None stands for a file that turns out to be no graph."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from docdiff.model.graph import Graph, Page, Unread
from docdiff.readers.image_map import is_image_map, read_map
from docdiff.readers.map_help import complete_from_maps
from docdiff.readers.map_hunks import read_map_hunks, shows_areas
from docdiff.readers.markup import BrokenGraph
from docdiff.readers.names import graph_name, is_doxygen_graph, name_from_link
from docdiff.readers.page import read_page
from docdiff.readers.svg import mentions_graphviz, read_svg
from docdiff.readers.svg_hunks import read_svg_hunks
from docdiff.sources.snapshot import Content, Excerpt
from docdiff.sources.text import decode

Outline = Graph | Unread | None
T = TypeVar("T")

_LFS_POINTER = "version https://git-lfs.github.com/spec/"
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


def outline_file(name: str, content: Content) -> Outline:
    """`name` is the file's base name."""
    if isinstance(content, Unread):
        return content
    assert isinstance(content, bytes)
    return _outline_text(name, decode(content))


def outline_edit(names: tuple[str, str], content: Content, image_map: Content | None, edit: str) -> list[Outline]:
    """Both sides of a file that a patch edits. `image_map` is the patch's edit of the map beside an SVG."""
    if not isinstance(content, Excerpt):
        return [outline_file(name, content) for name in names]
    if texts := whole_texts(content):
        outlines = [_outline_text(name, text) for name, text in zip(names, texts, strict=True)]
        if content.whole or not any(isinstance(outline, Unread) for outline in outlines):
            return outlines
    graphs = _guarded(lambda: _outline_hunks(names, content, image_map, edit))
    return [graphs, graphs] if isinstance(graphs, Unread) else graphs


def outline_page(content: Content, with_maps: bool) -> list[Page | None]:
    """One page for whole content, and two for hunks."""
    if isinstance(content, Unread):
        return [None, None]
    if isinstance(content, bytes):
        return [read_page(decode(content), with_maps=with_maps)]
    return [read_page(text, content.whole, with_maps) for text in _joined(content)]


def whole_texts(excerpt: Excerpt) -> list[str] | None:
    """Both sides, if the hunks reach from the first line to what looks like the last."""
    if not excerpt.hunks or any(hunk.skipped for hunk in excerpt.hunks):
        return None
    texts = _joined(excerpt)
    ended = all(text.rstrip().endswith(("svg>", "</map>")) for text in texts)
    return texts if excerpt.whole or ended else None


def _joined(excerpt: Excerpt) -> list[str]:
    return [
        "\n".join(line for hunk in excerpt.hunks for line in hunk.before).removeprefix("\ufeff"),
        "\n".join(line for hunk in excerpt.hunks for line in hunk.after).removeprefix("\ufeff"),
    ]


def _outline_text(name: str, text: str) -> Outline:
    stem, _, extension = name.rpartition(".")
    kind, subject = graph_name(stem)
    if text.startswith(_LFS_POINTER):
        return Unread("unreadable", "a Git LFS pointer, not the file; compare two checked-out folders instead")
    if extension.lower() == "map":
        if is_image_map(text) or is_doxygen_graph(stem):
            return _guarded(lambda: read_map(text, kind, subject))
    elif is_doxygen_graph(stem) or mentions_graphviz(text):
        return _guarded(lambda: read_svg(text, kind))
    elif "svg" not in text:
        return Unread("unreadable", "not an SVG" if text.strip() else "an empty file")
    return None


def _guarded(read: Callable[[], T]) -> T | Unread:
    try:
        return read()
    except BrokenGraph as error:
        return Unread("unreadable", str(error))
    except (ValueError, OverflowError):
        return Unread("unreadable", "a coordinate is not a number")


def _outline_hunks(names: tuple[str, str], excerpt: Excerpt, image_map: Content | None, edit: str) -> list[Outline]:
    stems = [name.rpartition(".")[0] for name in names]
    kinds = [graph_name(stem)[0] for stem in stems]
    subjects = [graph_name(stem)[1] for stem in stems]
    expected = any(map(is_doxygen_graph, stems))
    if not excerpt.hunks or any(line.startswith((_LFS_POINTER, "oid sha256:")) for line in excerpt.hunks[0].after):
        raise BrokenGraph("a Git LFS pointer, not the file; compare two checked-out folders instead")
    if names[1].lower().endswith(".map"):
        if shows_areas(excerpt):
            return list(read_map_hunks(excerpt, kinds, subjects, edit))
        if expected:
            raise BrokenGraph("not an image map")
        return [None, None]

    if not _shows_graphviz(excerpt) and not expected and image_map is None:
        return [None, None]
    if not all(map(_is_graphviz_line, (line for hunk in excerpt.hunks for line in hunk.before + hunk.after))):
        raise BrokenGraph("the hunks hold lines that Graphviz does not write")
    sides = read_svg_hunks(excerpt, kinds, edit)
    graphs = [side.graph for side in sides]
    if isinstance(image_map, Excerpt) and image_map.hunks:
        maps = _guarded(lambda: read_map_hunks(image_map, [graph.kind for graph in graphs], subjects, edit))
        if not isinstance(maps, Unread):
            graphs = complete_from_maps(sides, maps)
    return [_with_root_label(graph, subject) for graph, subject in zip(graphs, subjects, strict=True)]


def _shows_graphviz(excerpt: Excerpt) -> bool:
    return any(
        line.startswith(_GRAPHVIZ_LINES) or mentions_graphviz(line)
        for hunk in excerpt.hunks
        for line in hunk.after + hunk.before
    )


def _is_graphviz_line(line: str) -> bool:
    """Rules out what would otherwise be skipped in silence: conflict markers and minified files."""
    return not line.startswith(("<<<<<<<", ">>>>>>>")) and (len(line) < 400 or line.count("<g ") < 3)


def _with_root_label(graph: Graph, subject: str | None) -> Graph:
    if graph.root is None:
        return graph
    root = graph.nodes[graph.root]
    label = root.label or graph.title or (subject and name_from_link(subject))
    nodes = list(graph.nodes)
    nodes[graph.root] = replace(root, label=label, truncated=bool(root.truncated))
    return replace(graph, nodes=tuple(nodes))
