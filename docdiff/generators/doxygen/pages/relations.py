"""Reads what a page says of a file's includes and a class's bases."""

import re
from functools import partial

from lxml.etree import _Element as Element

from docdiff.generators.doxygen.names import link_of
from docdiff.generators.doxygen.pages.frame import INHERITED, plain
from docdiff.generators.doxygen.pages.phrases import read_sentence
from docdiff.generators.doxygen.pages.prose import all_text, drop
from docdiff.inventory.fragment import Extent, Reference, RelationList
from docdiff.languages.names import split_list
from docdiff.model.patterns import regex

_INCLUDE = r"<code>#?(?:include|import) (?:&lt;|&quot;|\")(.{1,2000}?)(?:&gt;|&quot;|\");?</code><br ?/?>\s*"
INCLUDE_BLOCK = regex(rf'<div class="textblock">(?:{_INCLUDE})++')
_INCLUDE_LINE = regex(rf'(?:^|<div class="textblock">|(?<=/>)){_INCLUDE}', re.MULTILINE)
_INCLUDE_GRAPH = regex(r'(?<!__dep)__incl\.\w+"')
_HREF = regex(r'href="([^"]+)"')
_LINK = regex(r'href="([^"]+)"[^<>]*>([^<>]*)')

_AREA = regex(r'<area href="([^"]+)"[^<>]*? alt="([^"]*)" shape="rect" coords="\d{1,9},(\d{1,9}),')
_OWN_DIAGRAM = regex(r'<div class="center">\s*<img src="[^"]+"(?: usemap="[^"]*")? alt=""\s*/?>')
_ROW_HEIGHT = 56
_WIDEST_ROW = 8
_bases = partial(RelationList, "inherits")


def file_includes(content: str, whole: bool) -> RelationList | None:
    """Return the includes at the top of a file's page, or None if it is seen to leave them out."""
    if whole:
        block = INCLUDE_BLOCK.search(content.partition('<h2 class="groupheader"')[0])
        if block is None and _INCLUDE_GRAPH.search(content):
            return None
        content = block[0] if block else ""
    shown = tuple(Reference(plain(markup), link_in(markup)) for markup in _INCLUDE_LINE.findall(content))
    return RelationList("includes", Extent.ALL if shown else Extent.ALL_IF_USUAL, shown)


def link_in(markup: str) -> str | None:
    return link_of(found[1]) if (found := _HREF.search(markup)) else None


def take_sentences(body: Element) -> RelationList | None:
    """Remove what Doxygen says of inheritance where it draws no diagram, and return the bases that it names."""
    bases = None
    for child in body.iterchildren("p"):
        if any(each.tag not in ("a", "code") or each.get("href") == "#details" for each in child):
            continue
        text = all_text(child)
        sentence = read_sentence(text, "inherits", "inherited_by", "overrides", "overridden_in")
        if sentence and (len(child) or sentence[1].count(" ") <= 2 * sentence[1].count(",") + 2 * text.count("<") + 2):
            if sentence[0] == "inherits":
                bases = _bases_in_sentence(child, sentence[1])
            drop(child)
    return bases


def _bases_in_sentence(paragraph: Element, names: str) -> RelationList:
    """Return the bases in `Inherits A, B, and C`. A class without a page has no link there."""
    links = {all_text(each): link_of(each.get("href", "")) for each in paragraph.iter("a")}
    pieces = split_list(re.sub("[\N{IDEOGRAPHIC COMMA}\N{FULLWIDTH COMMA}]", ",", names))
    pieces = [name for piece in pieces for name in _without_conjunction(piece)]
    known = set(links) <= set(pieces)
    if not known:
        return _bases(Extent.LINKED, tuple(Reference(*each) for each in links.items()))
    return _bases(Extent.ALL, tuple(Reference(name, links.get(name)) for name in pieces))


def _without_conjunction(piece: str) -> list[str]:
    """Return the names in a piece of a list: `and C` gives C, and `B and C` gives both."""
    words = split_list(piece, separator=" ")
    return words if len(words) == 1 else [words[0], words[-1]] if len(words) > 2 else words[1:]


def bases_in_hunk(stretch: str) -> RelationList | None:
    """Return the bases in Doxygen's own diagram, or None unless the hunk shows all of it."""
    diagram = _OWN_DIAGRAM.search(stretch)
    if diagram and "</div></div>" in stretch[diagram.end() :]:
        return bases_in_diagram(stretch, [])
    return None


def bases_in_diagram(content: str, inherited: list[str]) -> RelationList:
    """Return the bases in Doxygen's own diagram. They lie in the rows above the class, which has no area itself."""
    top = content.partition('<table class="memberdecls"')[0]
    if not _OWN_DIAGRAM.search(top):
        drawn = 'class="dyncontent"' in top or inherited
        return _bases(Extent.SOME if drawn else Extent.ALL_IF_USUAL, possible=_ancestors(inherited))
    areas = [(int(y), Reference(plain(name), link_of(href))) for href, name, y in _AREA.findall(top)]
    if not areas:
        return _bases(Extent.LINKED)
    # The areas go outwards from the class: first up through the bases, and then down.
    nearest, rows = areas[0][0], {y for y, _ in areas}
    beside = tuple(reference for y, reference in areas if y == nearest)
    if nearest + _ROW_HEIGHT in rows and min(rows) == nearest:
        return _bases(Extent.LINKED)
    # Below an empty row may lie derived classes, or bases whose own bases have no page.
    ancestors = {each.link for each in _ancestors(inherited)}
    if min(rows) == nearest > 0 and ancestors.isdisjoint(each.link for each in beside):
        return _bases(Extent.LINKED, possible=beside)
    above = tuple(reference for y, reference in areas if y < nearest)
    # Many bases are drawn as a column, which looks like a line of ancestors.
    return _bases(Extent.LINKED, beside, above if len(above) >= _WIDEST_ROW else ())


def _ancestors(inherited: list[str]) -> tuple[Reference, ...]:
    """Return the classes that the headings of inherited members link to."""
    headings = (rows.partition("</tr>")[0] for block in inherited for rows in block.split(INHERITED)[1:])
    links = (link for heading in headings for link in _LINK.findall(heading))
    return tuple(dict.fromkeys(Reference(plain(name), link_of(href)) for href, name in links))
