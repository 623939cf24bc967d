"""Turns markup into the words that its author wrote, which are the same in each language and version of Doxygen."""

from lxml import etree
from lxml.etree import _Element as Element

from docdiff.formats.prose import HEADINGS, ProseReader, classes, squeeze
from docdiff.model.patterns import regex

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


def raw_text(element: Element) -> str:
    if len(element) == 0:
        return element.text or ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def all_text(element: Element) -> str:
    return squeeze(raw_text(element))


def drop(element: Element) -> None:
    """Take an element out of its tree, and leave the text that follows it."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]


class _DoxygenProse(ProseReader):
    def leaves_out(self, element: Element) -> bool:
        names = classes(element)
        is_project_version = element.tag in HEADINGS and "version" in names  # On a main page that nobody wrote.
        return element.tag in _WORDLESS or is_project_version or not _GENERATED.isdisjoint(names)

    def stand_in(self, element: Element) -> str | None:
        if element.tag == "dt" and (definitions := element.getparent()) is not None and (label := _label(definitions)):
            return f"{label}:"
        return _picture(element) if element.tag == "img" else None

    def address(self, element: Element) -> str:
        """Return where an author's link leads, which is part of the text. Doxygen makes the inner links itself."""
        address = element.get("href", "") if element.tag == "a" and not classes(element) else ""
        return f"<{address}> " if address.startswith(("http:", "https:")) and address != all_text(element) else ""

    def is_code(self, element: Element) -> bool:
        return element.tag == "pre" or (element.tag == "div" and "fragment" in classes(element))


_READER = _DoxygenProse()
words, passages = _READER.words, _READER.passages


def take_deprecation(body: Element) -> str | None:
    """Take the notes of deprecation out of a description, and return their reason. None if there is no such note."""
    notes = [each for each in body.iter("dl") if "deprecated" in classes(each)]
    deprecation = "\n".join(words(each) for note in notes for each in note.iterchildren("dd")) if notes else None
    for note in notes:
        drop(note)
    return deprecation


def _label(definitions: Element) -> str | None:
    """Return the English heading of `@return` and its like. Doxygen translates their words, but not their class."""
    names = [name for name in classes(definitions) if name != "section"]
    if not names or names[0] in _AUTHORS_LISTS:
        return None
    return _LABELS.get(names[0]) or names[0].capitalize()


def _picture(image: Element) -> str:
    if any(name.startswith("formula") for name in classes(image)):
        return image.get("alt", "")
    name = (image.get("src") or "").rpartition("/")[2]
    return "" if not name or _NUMBERED_PICTURE.match(name) else f"[{name[:200]}]"
