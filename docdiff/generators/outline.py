"""A graph's file to its outline. A graph is read as its maker meant it, in whichever site it lies."""

from docdiff.formats.image_map import ImageMap
from docdiff.formats.markup import LFS_POINTER, LFS_REASON, BrokenGraph, guarded
from docdiff.formats.readers import READERS
from docdiff.formats.table import DOT_FILES, SVG, split_suffix
from docdiff.generators.doxygen.long_names import titled_graph_name
from docdiff.generators.doxygen.maps import outline_map
from docdiff.generators.doxygen.names import graph_name
from docdiff.generators.doxygen.notation import kind_from_marks, notation_of
from docdiff.generators.doxygen.renumbered import read_or_relink
from docdiff.generators.doxygen.rigid_svg import read_rigid_svg
from docdiff.generators.notation import assemble
from docdiff.generators.sphinx.diagrams import DiagramNotation, names_diagram
from docdiff.model.graph import Graph, Outline, Unread
from docdiff.model.sides import Sides, for_each_side
from docdiff.sources.snapshot import Content, Excerpt, ExcerptSide
from docdiff.sources.text import decode

_PART_OF_DOT = Unread("unknown", "the patch shows only part of the dot file")


def outline_file(name: str, content: bytes | Unread) -> Outline:
    """Read the outline of a graph, given the file's base name."""
    return content if isinstance(content, Unread) else _outline_text(name, decode(content))


def outline_edit(names: Sides[str], content: Content, image_map: Content | None, edit: str) -> Sides[Outline]:
    """Read both sides of a graph that a patch edits. `image_map` is the patch's edit of the map beside an SVG."""
    if not isinstance(content, Excerpt):
        return names.map(lambda name: outline_file(name, content))
    if texts := whole_texts(content):
        outlines = Sides(*map(_outline_text, names, texts))
        if content.whole or not any(isinstance(outline, Unread) for outline in outlines):
            return outlines
    if names.after.endswith(DOT_FILES):
        return Sides(_PART_OF_DOT, _PART_OF_DOT)
    from docdiff.generators.doxygen.hunks import outline_hunks

    graphs = guarded(lambda: outline_hunks(names, content, image_map, edit))
    return Sides(graphs, graphs) if isinstance(graphs, Unread) else graphs


def whole_texts(excerpt: Excerpt) -> Sides[str] | None:
    """Return both sides, if the hunks reach from the first line to what looks like the last."""
    if not excerpt.hunks or any(hunk.skipped for hunk in excerpt.hunks):
        return None
    texts = for_each_side(lambda side: ExcerptSide(excerpt, side).text)
    ended = all(text.rstrip().endswith(("svg>", "</map>", "\n}")) for text in texts)
    return texts if excerpt.whole or ended else None


def read_graph(text: str, suffix: str, stem: str) -> Graph:
    """Read a graph without any shortcut."""
    drawn = READERS[suffix].read(text)
    if names_diagram(stem) and not isinstance(drawn, ImageMap):
        return assemble(drawn, DiagramNotation("hierarchy"))
    name = titled_graph_name(stem, drawn.name if isinstance(drawn, ImageMap) else drawn.title)
    if isinstance(drawn, ImageMap):
        return outline_map(drawn, name.kind, name.subject)
    if name.kind and not all(node.name for node in drawn.nodes):
        raise BrokenGraph("a node has no title; the file was probably minified")
    for node in drawn.nodes if drawn.witness == "dot" else ():
        # Doxygen marks the links that it has yet to make relative.
        node.href = node.href and node.href.removeprefix("$")
    return assemble(drawn, notation_of(name.kind or kind_from_marks(drawn.title, drawn.nodes, drawn.edges)))


def _outline_text(file_name: str, text: str) -> Outline:
    if text.startswith(LFS_POINTER):
        return Unread("unreadable", LFS_REASON)
    stem, suffix = split_suffix(file_name)
    name, suffix = graph_name(stem), suffix.lower()

    def parse() -> Graph:
        return (suffix == SVG and not names_diagram(stem) and read_rigid_svg(text, name.kind)) or read_graph(
            text, suffix, stem
        )

    def read() -> Graph | None:
        if not name.generated and not READERS[suffix].holds_graph(text):
            return None
        if suffix == SVG and name.generated and name.shifts:
            return read_or_relink(text, name.kind, parse)
        return parse()

    return guarded(read)
