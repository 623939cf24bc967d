"""Takes the members out of a page, and joins the row of each with its section."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lxml.etree import _Element as Element
from msgspec.structs import replace

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.pages.parsing import UNKNOWN_MARKUP, UnreadablePage, parse
from docdiff.generators.doxygen.pages.prose import all_text, drop, words
from docdiff.generators.doxygen.pages.rows import ANCHOR, read_fields, take_rows
from docdiff.generators.doxygen.pages.sections import read_section
from docdiff.inventory.fragment import Fragment, Member
from docdiff.languages.names import first_word
from docdiff.model.page_content import Description, after_brief
from docdiff.model.prose import bare_words


class Listed(NamedTuple):
    members: tuple[Member, ...]
    unread: str
    """Holds the words of the rows that could not be read."""


def take_members(body: Element, whole: bool = True) -> Listed:
    """Remove the tables and sections of members from a tree, and return what they say."""
    rows: list[Member] = []
    sections: list[Member] = []
    unread: list[str] = []
    tables = 0
    for element in list(body.iter("table", "div")):
        names = classes(element)
        if "memberdecls" in names:
            tables += 1
            _close(element)
            rows += take_rows(element) if whole else (replace(row, hunk=tables) for row in take_rows(element))
            unread += _empty_table(element)
        elif "fieldtable" in names and element.getparent() is body and (fields := list(read_fields(element))):
            rows += fields
            drop(element)
        elif "memitem" in names and (members := read_section(element)):
            # A minifier may remove the element of an empty description.
            sections += (replace(m, description=Description()) if whole and not m.description else m for m in members)
            drop(element)
    if whole and not _anchors_in(body) <= {each.anchor for each in (*rows, *sections)}:
        raise UnreadablePage(UNKNOWN_MARKUP)
    named = (each for each in _merged(rows, sections, whole) if each.name and not each.name.startswith("@"))
    return Listed(tuple(map(_with_aliased_type, named)), " ".join(filter(None, unread)))


def _close(table: Element) -> None:
    """End a table where the next one starts. Doxygen leaves that of a module's exported modules open."""
    inner = next((each for each in table.iterdescendants("table") if "memberdecls" in classes(each)), None)
    for each in reversed([inner, *inner.itersiblings()]) if inner is not None else ():
        table.addnext(each)


def _anchors_in(body: Element) -> set[str]:
    """Return the anchors of members that a tree has."""
    return {anchor for each in body.iter("a") if ANCHOR.fullmatch(anchor := each.get("id") or each.get("name") or "")}


def _empty_table(table: Element) -> list[str]:
    """Leave only the author's notes on groups of members in a table. Return the words of the other rows."""
    notes = [each for each in table.iter("div") if {"groupHeader", "groupText"} & set(classes(each))]
    note = " ".join(bare_words(words(each)) for each in notes)
    for each in notes:
        drop(each)
    unread = [all_text(row) for row in table.iterchildren("tr") if len(row)]
    drop(table)
    table.text = note
    return unread


def inherited_members(rows: Iterable[str], names: frozenset[str]) -> tuple[Member, ...]:
    """Return the inherited members of these names. Only rows that may hold one are parsed, since there are many."""
    wanted = [each for each in rows if names and any(first_word(name) in each for name in names)]
    tables = parse("".join(f"<table>{each}</table>" for each in wanted)).iterchildren("table") if wanted else ()
    return tuple(member for table in tables for member in take_rows(table, inherited=True) if member.bare_name in names)


def with_own_members(fragment: Fragment, link: str, is_class: bool) -> Fragment:
    """Give each member its identity, and set apart the members of bases that a class's page lists among its own."""
    own: list[Member] = []
    inherited = list(fragment.inherited)
    for member in fragment.members:
        elsewhere = member.described_elsewhere
        is_foreign = is_class and elsewhere not in (None, link) and member.kind != "friend"
        identity, anchor = member.anchor.lstrip("g"), member.anchor if member.anchor.strip("a0") else ""
        kept = replace(member, anchor=anchor, identity=identity)
        if not is_class and member.marks:
            # A derived class writes over the page of each member that it inherits, and labels it so.
            kept = replace(kept, marks=tuple(each for each in member.marks if each != "inherited"))
        (inherited if is_foreign or "inherited" in (kept.marks or ()) else own).append(kept)
    return replace(fragment, members=tuple(own), inherited=tuple(inherited))


def _with_aliased_type(member: Member) -> Member:
    """Move the type of a `using` into its declaration. One that takes several lines has it shown as a value."""
    if member.kind != "typedef" or member.value is None:
        return member
    lacks_type = member.declaration.endswith(member.name)
    return replace(member, declaration=member.full_declaration if lacks_type else member.declaration, value=None)


def _merged(rows: Sequence[Member], sections: Iterable[Member], whole: bool) -> Iterator[Member]:
    """Yield each member once, whether it has a row, a section or both.

    Like members of different scopes have equal anchors. Their rows and sections are then paired in order.
    """
    waiting: dict[str, deque[Member]] = defaultdict(deque)
    for each in sections:
        waiting[_key(each)].append(each)
    taken: dict[str, Member] = {}
    counts = Counter(map(_key, rows))
    for row in rows:
        key, brief = _key(row), row.brief or ("" if whole else None)
        is_bare_namesake = counts[key] > 1 and row.description is not None
        if not is_bare_namesake and waiting.get(key):
            taken[key] = waiting[key].popleft()
        if not is_bare_namesake and (section := taken.get(key)):
            yield _with_section(replace(row, brief=brief), section)
        else:
            yield replace(row, brief=brief, description=row.description and Description(brief or ""))
    for unlisted in waiting.values():
        yield from unlisted


def _with_section(row: Member, section: Member) -> Member:
    description = section.description
    return replace(
        row,
        value=row.value or section.value,
        scope=row.scope or section.scope,
        access=row.access or section.access,
        described_elsewhere=None,
        description=description and replace(description, text=after_brief(row.brief or "", description.text)),
        marks=section.marks,
        prototype=section.prototype,
        overrides=section.overrides,
    )


def _key(member: Member) -> str:
    return member.name if member.kind == "enumerator" else member.anchor
