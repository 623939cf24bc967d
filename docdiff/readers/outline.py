"""Chooses the reader for a file's content. None stands for a file that turns out to be no graph."""

from docdiff.generators.doxygen.names import graph_name, is_doxygen_graph
from docdiff.model.graph import Graph, Page, Unread
from docdiff.readers.image_map import is_image_map, read_map
from docdiff.readers.markup import LFS_POINTER, LFS_REASON, guarded
from docdiff.readers.page import read_page
from docdiff.sources.snapshot import Content, Excerpt
from docdiff.sources.text import decode

Outline = Graph | Unread | None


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
    from docdiff.readers.hunks import outline_hunks

    graphs = guarded(lambda: outline_hunks(names, content, image_map, edit))
    return [graphs, graphs] if isinstance(graphs, Unread) else list(graphs)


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
    if text.startswith(LFS_POINTER):
        return Unread("unreadable", LFS_REASON)
    if extension.lower() == "map":
        if is_image_map(text) or is_doxygen_graph(stem):
            return guarded(lambda: read_map(text, kind, subject))
        return None
    from docdiff.readers.svg import mentions_graphviz, read_svg

    if is_doxygen_graph(stem) or mentions_graphviz(text):
        return guarded(lambda: read_svg(text, kind))
    if "svg" not in text:
        return Unread("unreadable", "not an SVG" if text.strip() else "an empty file")
    return None
