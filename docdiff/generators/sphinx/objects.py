"""Finds and reads the objects of the Python domain, whose markup is the same in all themes."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.api_markup import is_sphinx_object
from docdiff.generators.other_pages import OtherProse
from docdiff.generators.page_tree import PageTree, flat_text
from docdiff.generators.python_api.objects import Kind, Located, Outline, Shown, is_full_name, read_bases
from docdiff.languages.python.printed import hint_and_value, tidy_call

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("class", "exception"), "class"),
    **dict.fromkeys(("function", "method", "classmethod", "staticmethod", "decorator"), "function"),
    **dict.fromkeys(("attribute", "data", "type"), "variable"),
    "property": "property",
}
_NAVIGATION = frozenset({"toctree-wrapper", "contents", "inheritance", "colon"})
_CONTROLS = frozenset({"headerlink", "viewcode-link"})
_LONGEST_LABEL = 20


def outline(tree: PageTree, is_hunk: bool) -> Outline:
    objects, unread = [], []
    for term in tree.root.iter("dt"):
        parent, previous = term.getparent(), term.getprevious()
        around = classes(parent) if parent is not None and parent.tag == "dl" else []
        if "py" in (*around, *classes(term)) and (found := _located(term, around)):
            objects += [] if is_hunk and (term in tree.open_at_end or _is_left_open(term)) else [found]
        elif previous is None and parent is not None and _is_declaration(term, around):
            unread.append(parent)
    tables = (table for table in tree.root.iter("table") if "autosummary" in classes(table))
    unread += [row for table in tables for row in table.iter("tr") if not _leads_to_object(row)]
    nested = set(unread)
    return Outline(objects, [each for each in unread if nested.isdisjoint(each.iterancestors("dl"))])


def _is_declaration(term: Element, around: list[str]) -> bool:
    is_marked = "py" in around or is_sphinx_object(frozenset(around)) or is_sphinx_object(frozenset(classes(term)))
    return is_marked and _name_of(term) is not None


def _located(term: Element, around: list[str]) -> Located | None:
    """Find an object's name. One that is kept out of the index has no id, and so does not show its full name."""
    name, shown = term.get("id", ""), _name_of(term)
    if shown is None or not is_full_name(name) or name.rpartition(".")[2] != flat_text(shown).rpartition(".")[2]:
        return None
    # Before Sphinx 4 a property is a method with a keyword, and a hunk may show only the keyword.
    words = [*(each for each in reversed(_marks(term)) if each in ("class", "exception", "property")), *around]
    kind = next((_KINDS[each] for each in words if each in _KINDS), None)
    return Located(name, kind or ("function" if _after_name(term).lstrip()[:1] in ("(", "[") else "variable"), term)


def _name_of(term: Element) -> Element | None:
    return next((each for each in term.iter("span", "code") if "descname" in classes(each)), None)


def _marks(term: Element) -> list[str]:
    """Return the keywords before an object's name."""
    before = takewhile(lambda child: "descname" not in classes(child), term)
    return [word for child in before if "property" in classes(child) for word in flat_text(child).split()]


def _after_name(term: Element) -> str:
    """Return what follows the name. A long signature has its parameters in a list, where the parser ends the term."""
    name = _name_of(term)
    assert name is not None
    pieces = [name.tail or ""]
    rest = takewhile(lambda each: each.tag not in ("dt", "dd"), term.itersiblings())
    for each in (*name.itersiblings(), *(rest if _is_left_open(term) else ())):
        is_control = each.tag == "a" and any(not _CONTROLS.isdisjoint(classes(own)) for own in each.iter("a", "span"))
        pieces += ["" if is_control else "".join(map(str, each.itertext())), each.tail or ""]
    return "".join(pieces)


def _is_left_open(term: Element) -> bool:
    return len(term) > 0 and (term[-1].text or "").strip() in ("(", "[") and "sig-paren" in classes(term[-1])


def _leads_to_object(row: Element) -> bool:
    """Tell whether a summary's row has a link. One without is all that the site says of that member."""
    return len(row) == 0 or row[0].tag == "th" or row[0].find(".//a") is not None


def read_object(found: Located, prose: OtherProse | None) -> Shown:
    term = found.element
    shown = Shown(found.name, found.kind, marks=tuple(_marks(term)))
    if found.kind in ("class", "function"):
        calls = (tidy_call(_after_name(each), short_hints=True) for each in (term, *_overloads(term)))
        shown = replace(shown, calls=tuple(filter(None, calls)))
    else:
        hint, value = hint_and_value(_after_name(term), short_hints=True)
        shown = replace(shown, hint=hint, value=value)
    if prose is None or (body := next(term.itersiblings("dd"), None)) is None:
        return shown
    line = _line_of_bases(body) if found.kind == "class" else None
    note = next((each for each in body.iterchildren("div") if "deprecated" in classes(each)), None)
    return replace(
        shown,
        bases=None if line is None else read_bases(line),
        text=prose.passages(body, [each for each in (line, note) if each is not None]),
        deprecation=None if note is None else prose.words(note).removeprefix("Deprecated "),
    )


def _overloads(term: Element) -> Iterator[Element]:
    for each in term.itersiblings("dt", "dd"):
        if each.tag != "dt" or each.get("id") or _name_of(each) is None:
            return
        yield each


def _line_of_bases(body: Element) -> Element | None:
    """Find the line of bases. It has no class of its own, so in another language it is known by its shape."""
    if len(body) == 0 or body[0].tag != "p" or len(line := body[0]) == 0:
        return None
    label = (line.text or "").strip()
    is_english = line.getroottree().getroot().get("lang", "en").startswith("en")
    has_only_names = all(each.tag in ("a", "code") and not any(map(str.isalpha, each.tail or "")) for each in line)
    has_shape = label.endswith((":", "\uff1a")) and len(label) <= _LONGEST_LABEL and has_only_names
    return line if label == "Bases:" or (has_shape and not is_english) else None


class SphinxProse(OtherProse):
    def __init__(self, whole_page: bool, objects: Collection[Located]) -> None:
        super().__init__(whole_page)
        self._objects = {each.element.getparent() for each in objects}

    def leaves_out(self, element: Element) -> bool:
        if element in self._objects or element.tag == "map" or not _NAVIGATION.isdisjoint(classes(element)):
            return True
        table = next(element.iterancestors("table"), None) if element.tag == "tr" else None
        is_summary = table is not None and "autosummary" in classes(table)
        return (is_summary and _leads_to_object(element)) or super().leaves_out(element)

    def stand_in(self, element: Element) -> str | None:
        """Give one wording for what versions word differently: a note on a release, and the module of an alias."""
        if element.tag == "span" and "versionmodified" in classes(element) and len(element) == 0:
            return (element.text or "").replace("New in version", "Added in version")
        paragraph = next(element.iterancestors("p"), None) if element.tag == "code" else None
        if paragraph is not None and (paragraph.text or "").strip() == "alias of":
            return flat_text(element).rpartition(".")[2]
        return super().stand_in(element)

    def address(self, element: Element) -> str:
        """Return a link's address, unless it has a title. Such a link is a name, whose address varies."""
        return "" if element.tag == "a" and element.get("title") else super().address(element)
