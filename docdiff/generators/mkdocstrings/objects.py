"""Finds and reads the objects that the Python handler of mkdocstrings writes."""

from collections.abc import Collection, Iterator

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import HEADINGS, classes
from docdiff.generators.other_pages import OtherProse
from docdiff.generators.page_tree import PageTree, flat_text
from docdiff.generators.python_api.objects import Kind, Located, Outline, Shown, is_full_name, read_bases
from docdiff.inventory.fragment import Extent, RelationList
from docdiff.languages.python.printed import call_in_code, hint_and_value, tidy_call, without_self
from docdiff.model.digest import digest
from docdiff.model.patterns import regex

_KINDS: dict[str, Kind] = {
    "doc-class": "class",
    "doc-function": "function",
    "doc-method": "function",
    "doc-attribute": "variable",
    "doc-type_alias": "variable",
}
_NAME = regex(r"^[\w.]*+")
_LISTINGS = frozenset({"quote", "mkdocstrings-source"})
_NO_BASES = RelationList("inherits", Extent.ALL)


def outline(tree: PageTree, is_hunk: bool) -> Outline:
    if is_hunk:
        return Outline([each for each in _in_hunk(tree) if _signature(each.element) not in tree.open_at_end])
    objects, unread = [], []
    for block in tree.root.iter("div"):
        if "doc-object" not in (names := classes(block)):
            continue
        kind = next((_KINDS[each] for each in names if each in _KINDS), None)
        heading = next((each for each in block if each.tag in (*HEADINGS, "a") and each.get("id")), None)
        if kind and heading is not None and (found := _located(heading, kind)):
            objects.append(found)
            is_unsigned = found.kind == "function" and _signature(heading) is None and _listing(heading) is None
            unread += [block] * is_unsigned
        elif "doc-module" not in names:
            unread.append(block)
    nested = set(unread)
    return Outline(objects, [each for each in unread if nested.isdisjoint(each.iterancestors("div"))])


def _in_hunk(tree: PageTree) -> Iterator[Located]:
    """Read an object from a hunk, which may hide its kind. A name in lower case that is called is a function's."""
    for heading in tree.root.iter(*HEADINGS):
        parent, name = heading.getparent(), heading.get("id", "").rpartition(".")[2]
        around = classes(parent) if parent is not None and heading.getprevious() is None else []
        kind = next((_KINDS[each] for each in around if each in _KINDS), None)
        signature = _signature(heading) if "doc-heading" in classes(heading) else None
        if kind is None and signature is not None and name.islower() and flat_text(signature).startswith(f"{name}("):
            kind = "function"
        if kind and signature is not None and (found := _located(heading, kind)):
            yield found


def _located(heading: Element, kind: Kind) -> Located | None:
    name, code = heading.get("id", ""), _signature(heading)
    languages = {each for each in classes(code) if each.startswith("language-")} if code is not None else set()
    if not is_full_name(name) or languages - {"language-python"}:
        return None
    return Located(name, "property" if kind != "class" and "property" in _labels(heading) else kind, heading)


def _labels(heading: Element) -> list[str]:
    return [flat_text(each) for each in heading.iter("small")]


def _beside(heading: Element, name: str) -> Element | None:
    """Return the block of a class that follows a heading. The contents are the last of those."""
    for each in heading.itersiblings():
        if name in (names := classes(each)):
            return each
        if each.tag in HEADINGS or "doc-contents" in names or "doc-object" in names:
            break
    return None


def _signature(heading: Element) -> Element | None:
    """Find a signature, in a block of its own or else in the heading. Before 1.0 that block is only known as code."""
    for name in ("doc-signature", "highlight"):
        if (block := _beside(heading, name)) is not None:
            return block
    return next((each for each in heading.iterchildren("code") if "doc-symbol" not in classes(each)), None)


def _listing(heading: Element) -> Element | None:
    contents = _beside(heading, "doc-contents")
    return None if contents is None else next(filter(_is_listing, contents), None)


def _is_listing(element: Element) -> bool:
    """Tell whether a block shows source. Before 2.0, only a file's name as code tells it from a quotation."""
    names = classes(element)
    if element.tag != "details" or _LISTINGS.isdisjoint(names):
        return False
    return "quote" not in names or (element.find("summary/code") is not None and element.find(".//pre") is not None)


def _after_name(signature: Element | None) -> str:
    """Return what follows the name, which may have its module before it."""
    return "" if signature is None else _NAME.sub("", _code_in(signature).strip(), count=1)


def _code_in(element: Element) -> str:
    """Return a block's code without its line numbers, which stand in a `pre` before it or in spans of their own."""
    block = [element, *element.iter("pre")][-1]
    for number in [each for each in block.iter("span") if "linenos" in classes(each)]:
        number.text = ""
    return "".join(map(str, block.itertext()))


def read_object(found: Located, prose: OtherProse | None) -> Shown:
    heading, labels = found.element, _labels(found.element)
    rest = _after_name(_signature(heading))
    shown = _called(found, rest, labels) if found.kind in ("class", "function") else _held(found, rest, labels)
    if prose is None or (contents := _beside(heading, "doc-contents")) is None:
        return replace(shown, bases=None, code=None)
    line = next((each for each in contents if "doc-class-bases" in classes(each)), None)
    note = next(filter(_is_deprecation, contents), None)
    return replace(
        shown,
        bases=shown.bases if line is None else read_bases(line),
        text=prose.passages(contents, [each for each in (line, note) if each is not None]),
        deprecation=_reason(note, prose) if note is not None else "" if "deprecated" in labels else None,
    )


def _called(found: Located, rest: str, labels: list[str]) -> Shown:
    """Read a class or a function. Where the options hide a function's signature, its source has it."""
    *scope, name = found.name.split(".")
    is_class, listing = found.kind == "class", _listing(found.element)
    written = None if listing is None else call_in_code(_code_in(listing), "__init__" if is_class else name)
    # The first handler for Python puts the bases after the name of a class, and a space before them.
    has_bases_in_heading = is_class and rest[:1].isspace()
    call = "" if has_bases_in_heading or (is_class and "(" not in rest) else rest or written or ""
    is_method = is_class or ("staticmethod" not in labels and "".join(scope[-1:]).lstrip("_")[:1].isupper())
    call = tidy_call(call, short_hints=False)
    return Shown(
        found.name,
        found.kind,
        (without_self(call) if is_method else call,) if call else (),
        tuple(labels),
        bases=None if has_bases_in_heading else _NO_BASES,
        code=digest(f"{sorted(labels)} {written}") if written else None,
    )


def _held(found: Located, rest: str, labels: list[str]) -> Shown:
    """Read a variable or a property. What a constructor happens to assign is no value of an attribute."""
    hint, value = hint_and_value(rest.removeprefix("()"), short_hints=False)
    is_assigned = "instance-attribute" in labels and "class-attribute" not in labels
    accessors = ("get", "set") if "writable" in labels or "cached" in labels else ("get",)
    return Shown(found.name, found.kind, (), (*labels, *accessors), hint, None if is_assigned else value)


def _is_deprecation(element: Element) -> bool:
    """Tell whether a block deprecates its object. Sphinx's directive stays plain text here."""
    if element.tag == "p":
        return (element.text or "").lstrip().startswith(".. deprecated::")
    is_box = element.tag == "details" or "admonition" in classes(element)
    return is_box and ("deprecated" in classes(element) or (len(element) > 0 and flat_text(element[0]) == "Deprecated"))


def _reason(note: Element, prose: OtherProse) -> str:
    return prose.words(note).removeprefix(".. deprecated::").removeprefix("Deprecated").strip()


class MkdocstringsProse(OtherProse):
    def __init__(self, whole_page: bool, objects: Collection[Located]) -> None:
        super().__init__(whole_page)
        self._objects = {each.element.getparent() for each in objects}

    def leaves_out(self, element: Element) -> bool:
        parent = element.getparent() if element.tag in HEADINGS else None
        is_category = parent is not None and "doc-children" in classes(parent)
        return element in self._objects or is_category or _is_listing(element) or super().leaves_out(element)

    def address(self, element: Element) -> str:
        """Return a link's address, unless it is to a name. Those vary with the layout and with other projects."""
        return "" if "autorefs" in classes(element) else super().address(element)
