"""Names the reader of each graph format. A change that rewrites no graph loads none of them."""

from collections.abc import Callable

from msgspec import Struct

from docdiff.formats import svg
from docdiff.formats.dot import read_dot
from docdiff.formats.dot_tokens import starts_like_dot
from docdiff.formats.image_map import ImageMap, is_image_map, read_image_map
from docdiff.formats.sketch import Sketch
from docdiff.formats.table import DOT_FILES, MAP, SVG
from docdiff.formats.tidy_svg import read_any_svg


class GraphReader(Struct, frozen=True):
    holds_graph: Callable[[str], bool]
    """Tells whether a file whose name does not promise a graph holds one. It may raise BrokenGraph."""
    read: Callable[[str], Sketch | ImageMap]
    """Reads a file, and raises BrokenGraph if it cannot."""


READERS = {
    SVG: GraphReader(svg.holds_graph, read_any_svg),
    MAP: GraphReader(is_image_map, read_image_map),
    **dict.fromkeys(DOT_FILES, GraphReader(starts_like_dot, read_dot)),
}
