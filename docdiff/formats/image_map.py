"""Reads the areas of an HTML image map."""

from lxml import etree
from msgspec import Struct

from docdiff.formats.marks import bounds, numbers
from docdiff.formats.markup import BrokenGraph, check_markup, parse
from docdiff.formats.sketch import check_size
from docdiff.model.graph import POINTS_PER_PIXEL, Box


class Area(Struct, frozen=True, gc=False):
    id: str
    shape: str
    href: str | None
    alt: str
    title: str
    coords: str

    def box(self) -> Box:
        values = [value * POINTS_PER_PIXEL for value in numbers(self.coords)]
        if self.shape == "circle" and len(values) == 3:
            x, y, radius = values
            values = [x - radius, y - radius, x + radius, y + radius]
        if len(values) < 4:
            raise BrokenGraph("an area has no coordinates")
        return bounds(values)


class ImageMap(Struct, frozen=True):
    name: str | None
    areas: list[Area]


def is_image_map(text: str) -> bool:
    return text.lstrip().startswith("<map")


def read_image_map(text: str) -> ImageMap:
    if not is_image_map(text):
        raise BrokenGraph("not an image map")
    check_size(text.count('shape="rect"'), text.count('shape="poly"'))
    element = parse(text)
    return ImageMap(element.get("name") or element.get("id"), _areas(element))


def read_inlined_map(html: str) -> ImageMap:
    """Read a map that stands in a page. It gets no name, since its name there is only an anchor."""
    check_markup(html)
    return ImageMap(None, _areas(etree.HTML(html)))


def _areas(element: etree._Element) -> list[Area]:
    return [
        Area(get("id", ""), get("shape", ""), get("href") or None, get("alt", ""), get("title", ""), get("coords", ""))
        for get in (area.get for area in element.iter("area"))
    ]
