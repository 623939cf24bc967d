"""What the comment of a type or member says: its description, its tags and its deprecation."""

from collections.abc import Collection, Iterator, Sequence

from lxml.etree import _Element as Element
from msgspec import Struct

from docdiff.generators.javadoc.markup import JavadocProse, TagProse, styles
from docdiff.generators.page_tree import flat_text
from docdiff.languages.java.printed import without_packages
from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex

_DEPRECATED = frozenset({"deprecatedlabel"})
_COPIED = frozenset({"descfrmtypelabel", "descriptionfromtypelabel"})
_DEFAULT_LABELS = ("Default", "Standard", "デフォルト", "默认值")
"""In the languages that Javadoc is translated into."""
_OF_A_TYPE = regex(r"in (?:class|interface|enum|Klasse|Schnittstelle)\b.{0,8}|[^\x00-\x7f].{1,20}")
_GENERATED_LINK = regex(r"(?:^|/)(?:constant-values|serialized-form)\.html")


class Comment(Struct, frozen=True):
    passages: tuple[Passage, ...]
    deprecation: str | None
    is_copied: bool
    """It is that of the method which this one overrides."""
    overridden: str
    """What the page says that it overrides or implements, if anything."""
    default: str | None
    """The default value of an annotation's element."""


class _Tag(Struct, frozen=True):
    label: str
    entry: Element


def read_comment(signature: Element, name: str, exceptions: Collection[str]) -> Comment:
    """Read the comment that stands around a signature. `exceptions` are the simple names of those that it declares."""
    section = next(signature.iterancestors("section", "li"), signature)
    parts = list(_parts(section))
    earlier = set(parts[: parts.index(signature)]) if signature in parts else set()
    deprecation, copied = _first_opening_with(parts, _DEPRECATED), _first_opening_with(parts, _COPIED)
    lists = [each for each in parts if each.tag == "dl"]
    tags = _own_tags(lists, earlier)
    overridden = [tag for tag in tags if _names_overridden(tag.entry, name)]
    default = next((tag for tag in tags if tag.label.rstrip(":\uff1a ") in _DEFAULT_LABELS), None)
    left_out = {tag.entry for tag in (*overridden, *filter(None, [default]))}
    written = [tag for tag in tags if tag.entry not in left_out and not _is_bare(tag.entry, exceptions)]
    generated = {signature, *earlier, *lists, *(each for each in (deprecation, copied) if each is not None)}
    return Comment(
        (*JavadocProse(generated).passages(section), *_passages_of(written)),
        None if deprecation is None else _reason(deprecation),
        copied is not None,
        f"{overridden[0].label} {without_packages(flat_text(overridden[0].entry))}" if overridden else "",
        flat_text(default.entry) if default else None,
    )


def _parts(section: Element) -> Iterator[Element]:
    for child in section:
        yield from child if "horizontalscroll" in styles(child) else [child]


def _opens_with(part: Element, labels: frozenset[str]) -> bool:
    return part.tag == "div" and len(part) > 0 and not styles(part[0]).isdisjoint(labels)


def _reason(deprecation: Element) -> str:
    return JavadocProse([deprecation[0]]).words(deprecation)


def _tags(listed: Element) -> Iterator[_Tag]:
    label = ""
    for child in listed:
        if child.tag == "dt":
            label = flat_text(child)
        else:
            is_wrapped = len(child) == 1 and child[0].tag == "span" and not (child.text or child[0].tail or "").strip()
            yield _Tag(label, child[0] if is_wrapped else child)


def _is_parameter(entry: Element) -> bool:
    is_named = len(entry) > 0 and entry[0].tag == "code" and not (entry.text or "").strip()
    return is_named and (entry[0].tail or "").lstrip().startswith("-")


def _names_overridden(entry: Element, name: str) -> bool:
    """Tell whether it reads `size in class List`. The words and their order depend on the site's language."""
    if len(entry) != 2 or any(each.tag != "code" for each in entry) or _is_parameter(entry):
        return False
    words = " ".join("".join(each or "" for each in (entry.text, entry[0].tail, entry[1].tail)).split())
    return name in map(flat_text, entry) and _OF_A_TYPE.fullmatch(words) is not None


def _is_bare(entry: Element, exceptions: Collection[str]) -> bool:
    """Tell whether an exception is only named. Javadoc lists each, also if the author says nothing about it."""
    return len(entry) == 1 and without_packages(flat_text(entry)).rstrip(" -") in exceptions


def _passages_of(tags: list[_Tag]) -> Iterator[Passage]:
    """Yield the tags by their labels in the order of the alphabet, since each version has an order of its own."""
    by_label: dict[str, list[str]] = {}
    for tag in tags:
        generated = [each for each in tag.entry.iter("a") if _GENERATED_LINK.search(each.get("href", ""))]
        prose = TagProse(generated)
        items = [
            item
            for each in tag.entry
            if any(name.endswith(("list", "listlong")) for name in styles(each))
            for item in each
        ]
        words = ", ".join(filter(None, map(prose.words, items))) if items else prose.words(tag.entry)
        if words := words.strip(", ") if generated else words:
            by_label.setdefault(tag.label, []).append(words)
    if lines := [line for label in sorted(by_label) for line in (label, *by_label[label])]:
        yield Passage("\n".join(lines))


def _first_opening_with(parts: Sequence[Element], marks: frozenset[str]) -> Element | None:
    return next((each for each in parts if _opens_with(each, marks)), None)


def _own_tags(lists: Sequence[Element], above_signature: Collection[Element]) -> list[_Tag]:
    """Return the author's tags. Above the signature, all but the parameters of a type names its relatives."""
    return [tag for each in lists for tag in _tags(each) if each not in above_signature or _is_parameter(tag.entry)]
