"""A period's findings, members and pages as items, each under the heading at which a user of the library looks."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from enum import Enum

from msgspec.structs import replace

from docdiff.history.bump import is_header
from docdiff.model.finding import Finding, FindingKind
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.patterns import regex
from docdiff.reports.wording.changelog.citations import commit_of
from docdiff.reports.wording.findings import build_items, could_break, finding_items, page_items, warning_items
from docdiff.reports.wording.members import member_items, split_renames
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.pages import text_items
from docdiff.reports.wording.view import Item, Name, Sign, by, count, listed, rest


class Heading(Enum):
    """In the order in which they stand."""

    BREAKING = "Breaking"
    ADDED = "Added"
    CHANGED = "Changed"
    DEPRECATED = "Deprecated"
    REMOVED = "Removed"
    TEXTS = "Descriptions and pages"
    INCLUDES = "Includes and source files"
    TYPES = "Member types"
    CALLS = "Calls, inferred by Doxygen from names"
    SITE = "Site warnings and tools"


OPEN = (Heading.BREAKING, Heading.ADDED, Heading.CHANGED, Heading.DEPRECATED, Heading.REMOVED)
"""The others are folded."""
Placed = tuple[Heading, Item]

_BY_SIGN: dict[Sign, Heading] = {"added": Heading.ADDED, "removed": Heading.REMOVED}
_BY_KIND: dict[FindingKind, Heading] = {
    "group": Heading.TEXTS,
    "includes": Heading.INCLUDES,
    "directory": Heading.INCLUDES,
    "depends": Heading.INCLUDES,
    "uses": Heading.TYPES,
    "calls": Heading.CALLS,
    "path_prefix": Heading.SITE,
}
_HASH = regex(r"[0-9a-f]{16}")


def placed_findings(findings: Sequence[Finding], entities: Container[str], names: Names) -> Iterator[Placed]:
    """`entities` are the names of the classes, files and the like that came or went, whether they are told or not."""
    for item in _told(finding_items, findings, names):
        yield from ((_heading(each), each) for each in _one_for_each_entity(item, names))
    pages = [finding for finding in findings if finding.kind == "page" and finding.subject_page]
    # The new page of a new class is no news, and index pages follow the alphabet.
    written = [page for page in pages if page.change != "moved" and page.subject not in entities]
    for item in _told(page_items, written, names):
        sign: Sign = "added" if item.findings[0].change == "added" else "removed"
        yield Heading.TEXTS, replace(item, sign=sign, more=rest([names.of(page.subject) for page in item.findings]))
    if lost := [
        p
        for p in pages
        if (p.change == "moved" and not p.redirected) or (p.change == "removed" and p.subject in entities)
    ]:
        yield Heading.SITE, _lost_addresses(lost, names)
    for item in warning_items([finding for finding in findings if finding.kind != "broken_build"], names):
        yield Heading.SITE, _without_hashes(item)
    yield from ((Heading.SITE, item) for item in build_items(findings, names))


def placed_members(members: Sequence[MemberChange], names: Names) -> Iterator[Placed]:
    """Each change of the API is an item of its own, to stand under the name of its scope."""
    public = [member for member in members if member.public]
    renames, singles = split_renames(public)
    for unit in (*map(list, renames), *([member] for member in singles if member.aspects != ("description",))):
        items = member_items(unit, names, with_scope=False)
        told = items.breaking, items.added, items.changed, items.deprecated, items.removed
        yield from (
            (heading, replace(item, more=())) for heading, same in zip(OPEN, told, strict=True) for item in same
        )
    described = [member for member in public if "description" in member.aspects]
    yield from ((Heading.TEXTS, item) for item in member_items(described, names).described)


def placed_pages(pages: Sequence[PageChange], names: Names) -> Iterator[Placed]:
    return ((Heading.TEXTS, item) for item in text_items(pages, names))


def _told(
    tell: Callable[[Sequence[Finding], Names], Iterable[Item]], findings: Sequence[Finding], names: Names
) -> Iterator[Item]:
    """A sentence that only lists findings is told commit by commit. A group is one event, and stays whole."""
    for item in tell(findings, names):
        if any(finding.group for finding in item.findings):
            yield item
        else:
            for same in by(item.findings, commit_of).values():
                yield from tell(same, names)


def _one_for_each_entity(item: Item, names: Names) -> Iterator[Item]:
    """The page of a class lists its members, so its entry does not."""
    first = item.findings[0]
    if first.kind not in ("class", "namespace", "file") or first.change not in ("added", "removed"):
        yield item
        return
    related = by((finding for finding in item.findings if finding.kind != first.kind), lambda finding: finding.group)
    for entity in (finding for finding in item.findings if finding.kind == first.kind):
        for each in finding_items([entity, *related.get(entity.group, ())], names):
            yield replace(each, more=()) if first.kind == "class" else each


def _heading(item: Item) -> Heading:
    first = item.findings[0]
    if first.confidence == "inferred":
        return Heading.CALLS
    if any(map(could_break, item.findings)):
        return Heading.BREAKING
    if first.kind == "file" and not any(map(is_header, item.findings)):
        return Heading.INCLUDES
    return _BY_KIND.get(first.kind) or _BY_SIGN.get(item.sign, Heading.CHANGED)


def _lost_addresses(pages: Sequence[Finding], names: Names) -> Item:
    titles = [names.of(page.subject) for page in pages]
    opening = count(len(pages), "page is no longer at its URL: ", "pages are no longer at their URLs: ")
    return Item("warning", (opening, *listed(titles), "."), rest(titles), pages)


def _without_hashes(item: Item) -> Item:
    """A name that Doxygen made up says nothing to a reader, so a list of such names gives way to its count."""

    def is_hashed(line: Iterable[str | Name]) -> bool:
        return any(isinstance(span, Name) and _HASH.search(span.raw) for span in line)

    opening = item.line[0]
    if is_hashed(item.line) and isinstance(opening, str) and opening.endswith(": "):
        return replace(item, line=(f"{opening[:-2]}.",), more=())
    return replace(item, more=()) if any(map(is_hashed, item.more)) else item
