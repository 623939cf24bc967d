"""Turns HTML into prose that keeps its paragraphs, lists, tables and code. `model/prose.py` describes the result."""

from collections.abc import Collection
from textwrap import dedent

from lxml.etree import _Element as Element

from docdiff.model.page_content import Passage
from docdiff.model.prose import CELL_BOUND, CODE_MARKER, HEADING_MARKER, item_marker

_INLINE = frozenset(
    {"a", "b", "i", "u", "s", "em", "strong", "code", "tt", "span", "sub", "sup", "small", "kbd", "del", "ins", "wbr"}
    | {"abbr", "cite", "dfn", "font", "mark", "q", "samp", "time", "var"}
)
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_BLOCKS = frozenset(
    {"p", "div", "br", "hr", "ul", "ol", "dl", "dt", "dd", "table", "caption", "blockquote", "center", "address"}
    | {"section", "article", "aside", "header", "footer", "figure", "figcaption", "details", "summary"}
)
_TAB_WIDTH = 4


def classes(element: Element) -> list[str]:
    return (element.get("class") or "").split()


def squeeze(text: str) -> str:
    return " ".join(text.split())


class ProseReader:
    """Reads plain HTML. The reader of a generator overrides the methods that say what that generator's markup means."""

    def leaves_out(self, element: Element) -> bool:
        """Tell whether the element holds none of the author's words."""
        return element.tag in ("script", "style")

    def stand_in(self, element: Element) -> str | None:
        """Return the words to read in place of the element's content, if there are any."""
        return element.get("alt") if element.tag == "img" else None

    def address(self, element: Element) -> str:
        """Return where a link or a picture leads, if that is part of the text. It is no part of a heading's name."""
        return ""

    def is_code(self, element: Element) -> bool:
        return element.tag == "pre"

    def words(self, element: Element) -> str:
        """Return all that the element's content says."""
        if len(element) == 0:
            return squeeze(element.text or "")
        return "\n".join(passage.text for passage in self.passages(element))

    def passages(self, element: Element, without: Collection[Element] = ()) -> tuple[Passage, ...]:
        """Return the words, split at each heading. A heading is also the first line under it."""
        return _Walk(self, without).passages(element)

    def title(self, heading: Element) -> str:
        """Return the name that a heading gives its section."""
        return squeeze(_Walk(self, ()).verbatim(heading, with_addresses=False))


class _Walk:
    def __init__(self, reader: ProseReader, without: Collection[Element]) -> None:
        self._reader, self._without = reader, without
        self._sections: list[tuple[str | None, list[str]]] = [(None, [])]
        self._marker = ""
        """The open line's marker waits here for the first words, which may lie in a paragraph within the item."""
        self._cells: list[list[str]] = [[]]
        """Holds the runs of text in each cell of the open line."""
        self._is_ended = False
        """A block has ended, so the next words start a line unless they start a cell."""

    def passages(self, element: Element) -> tuple[Passage, ...]:
        self._read_content(element, depth=0)
        self._end_line()
        return tuple(Passage("\n".join(lines), heading) for heading, lines in self._sections if lines)

    def _read_content(self, parent: Element, depth: int) -> None:
        self._write(parent.text)
        number = 0
        for element in parent:
            if not isinstance(element.tag, str) or element in self._without or self._reader.leaves_out(element):
                self._write("" if element.tag in _INLINE else " ")
            elif element.tag == "li":
                number += 1
                self._end_line()
                self._marker = item_marker(number if parent.tag == "ol" else None, depth)
                self._read_content(element, depth + 1)
                self._end_line()
            else:
                self._read(element, depth)
            self._write(element.tail)

    def _read(self, element: Element, depth: int) -> None:
        tag = element.tag
        if self._reader.is_code(element):
            self._read_code(element)
            return
        if tag in HEADINGS:
            self._read_heading(element)
            return
        self._bound(tag)
        if (words := self._reader.stand_in(element)) is None:
            self._read_content(element, depth)
        else:
            self._write(words)
        if address := self._reader.address(element):
            self._write(f" {address}")
        self._bound(tag)
        if tag in ("td", "th"):
            self._cells.append([])
            self._is_ended = False

    def _bound(self, tag: object) -> None:
        if tag == "tr":
            self._end_line()
        elif tag in _BLOCKS:
            self._is_ended = any(map(str.strip, self._cells[-1]))
        elif tag not in _INLINE:
            self._write(" ")

    def _read_heading(self, heading: Element) -> None:
        self._end_line()
        name = self._reader.title(heading)
        self._sections.append((name or None, []))
        self._marker = HEADING_MARKER
        self._write(self.verbatim(heading, with_addresses=True))
        self._end_line()

    def _read_code(self, block: Element) -> None:
        """Add a block of code, without the indentation that all its lines share.

        That indentation depends on where the author's comment stood.
        """
        self._end_line()
        lines = self.verbatim(block, with_addresses=True).replace("\xa0", " ").expandtabs(_TAB_WIDTH).splitlines()
        if code := dedent("\n".join(line.rstrip() for line in lines)).strip("\n"):
            self._sections[-1][1].extend(CODE_MARKER + line for line in code.split("\n"))

    def verbatim(self, parent: Element, with_addresses: bool) -> str:
        runs = [parent.text or ""]
        for element in parent:
            if isinstance(element.tag, str) and not self._reader.leaves_out(element):
                words = self._reader.stand_in(element)
                runs.append(" " * (element.tag == "button"))
                runs.append(self.verbatim(element, with_addresses) if words is None else words)
                if with_addresses and (address := self._reader.address(element)):
                    runs.append(f" {address}")
                if element.tag in _BLOCKS and not (element.tail or "").startswith(("\n", "\r")):
                    runs.append("\n")
            runs.append(element.tail or "")
        return "".join(runs)

    def _write(self, text: str | None) -> None:
        if text:
            if self._is_ended and not text.isspace():
                self._end_line()
            self._cells[-1].append(text)

    def _end_line(self) -> None:
        if line := CELL_BOUND.join(squeeze("".join(runs)) for runs in self._cells).rstrip():
            self._sections[-1][1].append(self._marker + line)
        self._marker, self._cells, self._is_ended = "", [[]], False
