"""Places a period's findings, members and pages under the headings at which a user of the library looks."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from enum import Enum

from msgspec.structs import replace

from docdiff.generators.sites import has_made_up_name
from docdiff.history.audience import goes_unnoticed, is_about_api
from docdiff.model.finding import Finding, FindingKind
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.reports.wording.changelog.citations import commit_of
from docdiff.reports.wording.findings import build_items, could_break, finding_items, page_items, warning_items
from docdiff.reports.wording.members import member_items, split_renames
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.pages import text_items
from docdiff.reports.wording.settings import recorded_settings, settings_items
from docdiff.reports.wording.view import Item, Name, Sign, by, count, listed, rest


class Heading(Enum):
    """The headings of the full list, in the order in which they stand."""

    BREAKING = "Breaking"
    ADDED = "Added"
    CHANGED = "Changed"
    DEPRECATED = "Deprecated"
    REMOVED = "Removed"
    UNNOTICED = "Changes that callers do not notice"
    TEXTS = "Descriptions and pages"
    INCLUDES = "Includes and source files"
    TYPES = "Member types"
    CALLS = "Calls, inferred from names"
    SITE = "Site warnings and tools"


OPEN = (Heading.BREAKING, Heading.ADDED, Heading.CHANGED, Heading.DEPRECATED, Heading.REMOVED)
"""Those of the changes to the API that callers notice."""
Placed = tuple[Heading, Item]

_BY_SIGN: dict[Sign, Heading] = {"added": Heading.ADDED, "removed": Heading.REMOVED}
_BY_KIND: dict[FindingKind, Heading] = {
    "group": Heading.TEXTS,
    "includes": Heading.INCLUDES,
    "directory": Heading.INCLUDES,
    "depends": Heading.INCLUDES,
    "uses": Heading.TYPES,
    "calls": Heading.CALLS,
    "file": Heading.INCLUDES,
    "description": Heading.TEXTS,
}


def placed_findings(findings: Sequence[Finding], entities: Container[str], names: Names) -> Iterator[Placed]:
    """Place the findings. `entities` names the classes, files and the like that came or went, told or not."""
    for same in by(findings, _is_unnoticed).values():
        for item in _told(finding_items, same, names):
            yield from ((_heading(each), each) for each in _one_for_each_entity(item, names))
    yield from _placed_pages([each for each in findings if each.kind == "page" and each.subject_page], entities, names)
    for item in warning_items([finding for finding in findings if finding.kind != "broken_build"], names):
        yield Heading.SITE, _without_hashes(item)
    recorded = recorded_settings(findings)
    others = (finding for finding in findings if finding not in recorded)
    yield from ((Heading.SITE, item) for item in (*settings_items(recorded, (), names), *build_items(others, names)))


def _placed_pages(pages: Sequence[Finding], entities: Container[str], names: Names) -> Iterator[Placed]:
    # The new page of a new class is no news, and index pages follow the alphabet.
    written = [page for page in pages if page.change != "moved" and page.subject not in entities]
    for item in _told(page_items, written, names):
        sign: Sign = "added" if item.findings[0].change == "added" else "removed"
        yield Heading.TEXTS, replace(item, sign=sign, more=rest([names.of(page.subject) for page in item.findings]))
    if lost := [
        page
        for page in pages
        if (page.change == "moved" and not page.redirected) or (page.change == "removed" and page.subject in entities)
    ]:
        yield Heading.SITE, _lost_addresses(lost, names)


def placed_members(members: Sequence[MemberChange], names: Names) -> Iterator[Placed]:
    """Place each change of the API as an item of its own, to stand under the name of its scope."""
    public = [member for member in members if member.public or could_break(member)]
    renames, singles = split_renames(public)
    for unit in (*map(list, renames), *([member] for member in singles if member.aspects != ("description",))):
        items = member_items(unit, names, with_scope=False)
        told = items.breaking, items.added, items.changed, items.deprecated, items.removed
        headings = [Heading.UNNOTICED] * len(OPEN) if all(map(goes_unnoticed, unit)) else OPEN
        for heading, same in zip(headings, told, strict=True):
            yield from ((heading, item if len(unit) > 1 else replace(item, more=())) for item in same)
    described = [member for member in public if "description" in member.aspects]
    yield from ((Heading.TEXTS, item) for item in member_items(described, names).described)


def placed_pages(pages: Sequence[PageChange], names: Names) -> Iterator[Placed]:
    return ((Heading.TEXTS, item) for item in text_items(pages, names))


def _told(
    tell: Callable[[Sequence[Finding], Names], Iterable[Item]], findings: Sequence[Finding], names: Names
) -> Iterator[Item]:
    """Split a sentence that only lists findings by their commits. A group is one event, and stays whole."""
    for item in tell(findings, names):
        if any(finding.group for finding in item.findings):
            yield item
        else:
            for same in by(item.findings, commit_of).values():
                yield from tell(same, names)


def _one_for_each_entity(item: Item, names: Names) -> Iterator[Item]:
    """Give each class, namespace and file an item of its own. That of a class only names its members."""
    first = item.findings[0]
    if first.kind not in ("class", "namespace", "file") or first.change not in ("added", "removed"):
        yield item
        return
    related = by((finding for finding in item.findings if finding.kind != first.kind), lambda finding: finding.group)
    for entity in (finding for finding in item.findings if finding.kind == first.kind):
        for each in finding_items([entity, *related.get(entity.group, ())], names):
            own = list(dict.fromkeys(Name(member.name) for member in entity.members if member.public))
            members = [("Members: ", *listed(own, len(own)))] if own else []
            yield replace(each, more=members) if first.kind == "class" else each


def _is_unnoticed(finding: Finding) -> bool:
    return is_about_api(finding) and goes_unnoticed(finding)


def _heading(item: Item) -> Heading:
    first = item.findings[0]
    of_api = list(filter(is_about_api, item.findings))
    if not of_api:
        return Heading.CALLS if first.confidence == "inferred" else _BY_KIND.get(first.kind, Heading.SITE)
    if all(map(goes_unnoticed, of_api)):
        return Heading.UNNOTICED
    if any(map(could_break, of_api)):
        return Heading.BREAKING
    is_deprecation = (first.kind, first.change) == ("deprecation", "added")
    return Heading.DEPRECATED if is_deprecation else _BY_SIGN.get(item.sign, Heading.CHANGED)


def _lost_addresses(pages: Sequence[Finding], names: Names) -> Item:
    titles = [names.of(page.subject) for page in pages]
    opening = count(len(pages), "page is no longer at its URL: ", "pages are no longer at their URLs: ")
    return Item("warning", (opening, *listed(titles), "."), rest(titles), pages)


def _without_hashes(item: Item) -> Item:
    """Cut a list of names that a generator made up down to its count, since they say nothing to a reader."""

    def is_hashed(line: Iterable[str | Name]) -> bool:
        return any(isinstance(span, Name) and has_made_up_name(span.raw) for span in line)

    opening = item.line[0]
    if is_hashed(item.line) and isinstance(opening, str) and opening.endswith(": "):
        return replace(item, line=(f"{opening[:-2]}.",), more=())
    return replace(item, more=()) if any(map(is_hashed, item.more)) else item
