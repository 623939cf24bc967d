"""Turns the objects that a page shows into its fragment of the inventory."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal
from urllib.parse import unquote

from lxml.etree import _Element as Element
from msgspec import Struct
from msgspec.structs import replace

from docdiff.inventory.fragment import Extent, Fragment, Member, Reference, RelationList
from docdiff.inventory.units import Subject
from docdiff.languages.names import split_list
from docdiff.languages.python.printed import base_name, function_text, is_call_of_enum
from docdiff.model.page_content import Description, Passage

Kind = Literal["class", "function", "property", "variable"]

_CLASS_LINK = "class:"
_LINKED = "\0"


class Located(Struct, frozen=True):
    """Where an object is in its page. Finding that is far quicker than reading it."""

    name: str
    """In full. It is also the object's anchor."""
    kind: Kind
    element: Element


class Outline(Struct, frozen=True):
    objects: Sequence[Located]
    unread: Sequence[Element] = ()
    """The declarations that are not read as members, such as those of other languages."""


class Shown(Struct, frozen=True):
    """What a page says of one object."""

    name: str
    kind: Kind
    calls: tuple[str, ...] = ()
    """What follows its name, for each overload. That of a class is its constructor's."""
    marks: tuple[str, ...] = ()
    hint: str = ""
    value: str | None = None
    bases: RelationList | None = None
    text: tuple[Passage, ...] | None = None
    """None in a hunk, which need not show all of it."""
    deprecation: str | None = None
    code: bytes | None = None


def class_subject(name: str) -> Subject:
    """Return a class's subject. It is known by its name alone, so that it stays the same on any page."""
    return Subject(_CLASS_LINK + name, "class", name, is_titled=True)


def class_at(address: str) -> str | None:
    """Return the name of the class that a link of a subject, a page or a diagram leads to."""
    name = address.removeprefix(_CLASS_LINK) if address.startswith(_CLASS_LINK) else unquote(address.partition("#")[2])
    return name if is_full_name(name) and "//" not in address else None


def is_full_name(name: str) -> bool:
    return all(map(str.isidentifier, name.split(".")))


def read_bases(paragraph: Element) -> RelationList:
    """Read a line such as `Bases: A, B[int]`. A base that has a link into the site is named by that."""

    def pieces(element: Element) -> Iterator[str]:
        for child in element:
            if child.tag == "a" and (name := class_at(child.get("href", ""))):
                yield _LINKED + name
            else:
                yield from (child.text or "", *pieces(child))
            yield child.tail or ""

    names = filter(None, map(base_name, split_list("".join(pieces(paragraph)), angles=False)))
    found = (
        Reference(name.removeprefix(_LINKED), class_subject(name[1:]).link if name[0] == _LINKED else None)
        for name in names
    )
    return RelationList("inherits", Extent.ALL, tuple(found))


def fragment_of(objects: Iterable[Shown], text: tuple[Passage, ...]) -> Fragment:
    """Gather a page's objects. A member belongs to its class if that is on the page too, and else names its scope."""
    by_name = {each.name: each for each in objects}
    members: dict[str, list[Member]] = defaultdict(list)
    for each in by_name.values():
        if each.kind != "class":
            members[each.name.rpartition(".")[0]] += _members(each)
        elif each.calls and f"{each.name}.__init__" not in by_name:
            members[each.name] += _constructors(each)
    inner = tuple(
        (class_subject(each.name), _class_fragment(each, members.pop(each.name, [])))
        for each in by_name.values()
        if each.kind == "class"
    )
    others = (replace(member, scope=scope) for scope, own in members.items() for member in own)
    return Fragment(text=text, members=tuple(others), inner=inner)


def _class_fragment(shown: Shown, members: list[Member]) -> Fragment:
    return Fragment(
        declaration=f"class {shown.name.rpartition('.')[2]}",
        deprecation=shown.deprecation,
        text=shown.text or (),
        members=tuple(members),
        relations=shown.bases or RelationList("inherits", Extent.SOME),
        anchor=shown.name,
    )


def _members(shown: Shown) -> list[Member]:
    name = shown.name.rpartition(".")[2]
    words = None if shown.text is None else "\n".join(passage.text for passage in shown.text)
    is_abstract = not {"abstract", "abstractmethod"}.isdisjoint(shown.marks)
    common = Member(
        name,
        "function",
        access="public",
        anchor=shown.name,
        identity=name,
        description=None if words is None else Description(words, shown.deprecation),
        # A page does not show the metaclass, without which the decorator would bind nobody.
        marks=("abstract",) * is_abstract,
        code=shown.code,
    )
    if shown.kind == "function":
        return [replace(common, declaration=function_text(name, call, shown.marks)) for call in shown.calls or [""]]
    if shown.kind == "variable":
        value = "" if shown.value is None else f" = {shown.value}"
        return [replace(common, kind="variable", declaration=name + shown.hint + value, marks=())]
    accessors = tuple(each for each in shown.marks if each in ("get", "set"))
    declaration = f"{'abstract ' * is_abstract}property {name}{shown.hint}"
    return [replace(common, kind="property", declaration=declaration, marks=accessors)]


def _constructors(owner: Shown) -> list[Member]:
    """Take the signature of a class as that of its constructor, which the first words about the class describe."""
    calls = tuple("(value)" if is_call_of_enum(call) else call for call in owner.calls)
    words = owner.text and (Passage(owner.text[0].text.partition("\n")[0]),)
    shown = Shown(f"{owner.name}.__init__", "function", calls, text=words, code=owner.code)
    return [replace(each, anchor=owner.name, shares_description=True) for each in _members(shown)]
