"""Markup to the words that its author wrote, the same in each language and version of Doxygen."""

from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex

_INLINE = frozenset(
    {"a", "b", "i", "u", "s", "em", "strong", "code", "tt", "span", "sub", "sup", "small", "kbd", "del", "ins", "wbr"}
)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_WORDLESS = frozenset({"script", "style", "map", "iframe", "object"})
_GENERATED = frozenset(
    {"ttc", "definition", "reference", "dynheader", "dyncontent", "dynsummary", "lineno", "toc", "examples"}
    | {"groupheader", "memtitle", "compoundTemplParams", "navtab", "permalink"}
)
_LABELS = {
    "params": "Parameters",
    "tparams": "Template parameters",
    "retval": "Return values",
    "exception": "Exceptions",
    "return": "Returns",
    "see": "See also",
    "pre": "Precondition",
    "post": "Postcondition",
    "author": "Author",
    "authors": "Author",
    "remark": "Remarks",
}
_AUTHORS_LISTS = frozenset({"user", "rcs", "citelist", "reflist"})
_NUMBERED_PICTURE = regex(r"a\d{5}|form_\d|inline_\w+_\d|dot_inline")


def classes(element: Element) -> list[str]:
    return (element.get("class") or "").split()


def squeeze(text: str) -> str:
    return " ".join(text.split())


def raw_text(element: Element) -> str:
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def all_text(element: Element) -> str:
    return squeeze(raw_text(element))


def drop(element: Element) -> None:
    """Takes an element out of its tree, and leaves the text that follows it."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]


def words(element: Element) -> str:
    if len(element) == 0:
        return squeeze(element.text or "")
    return squeeze("".join(piece if isinstance(piece, str) else f" {piece.text} " for piece in _pieces(element)))


def passages(element: Element) -> tuple[Passage, ...]:
    """The words, split at each heading. A heading is also the first words under it."""
    sections: list[tuple[str | None, list[str]]] = [(None, [])]
    for piece in _pieces(element):
        if isinstance(piece, str):
            sections[-1][1].append(piece)
        else:
            sections.append((piece.text, [piece.text, " "]))
    return tuple(Passage(text, heading) for heading, pieces in sections if (text := squeeze("".join(pieces))))


def _pieces(parent: Element) -> Iterator[str | Passage]:
    """Runs of text, and a passage for each heading."""
    yield parent.text or ""
    for element in parent:
        tag, names = element.tag, classes(element)
        if tag in _WORDLESS or not isinstance(tag, str) or not _GENERATED.isdisjoint(names):
            yield " " if tag != "span" else ""
        elif tag in _HEADINGS and "version" in names:
            yield " "  # The project's, on a main page that nobody wrote.
        elif tag in _HEADINGS:
            yield Passage(words(element))
        elif tag == "img":
            yield _picture(element)
        elif tag == "dt" and (label := _label(parent)):
            yield f" {label}: "
        elif tag in _INLINE:
            yield from _pieces(element)
            if tag == "a" and not names:
                yield _address(element)
        else:
            yield " "
            yield from _pieces(element)
            yield " "
        yield element.tail or ""


def _label(definitions: Element) -> str | None:
    """Doxygen translates the heading of `@return` and its like, but not their class."""
    names = [name for name in classes(definitions) if name != "section"]
    if not names or names[0] in _AUTHORS_LISTS:
        return None
    return _LABELS.get(names[0]) or names[0].capitalize()


def _address(link: Element) -> str:
    """Where an author's link leads is part of the text. Doxygen makes the links within a site itself."""
    address = link.get("href") or ""
    return f" <{address}> " if address.startswith(("http:", "https:")) and address != all_text(link) else ""


def _picture(image: Element) -> str:
    if any(name.startswith("formula") for name in classes(image)):
        return f" {image.get('alt', '')} "
    name = (image.get("src") or "").rpartition("/")[2]
    return "" if not name or _NUMBERED_PICTURE.match(name) else f" [{name[:200]}] "
