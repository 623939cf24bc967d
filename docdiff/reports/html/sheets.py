"""Sheets: the cards of one class or of one page, which the list and the viewer treat as they treat a graph."""

from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from docdiff.model.finding import ENTITY_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.report import Report
from docdiff.reports.html.cards import (
    TAGS,
    Card,
    declaration_card,
    entity_card,
    link_to,
    member_card,
    passage_card,
    rename_card,
)
from docdiff.reports.wording.members import split_renames
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.members import states
from docdiff.reports.wording.view import Sign, by, count, printable

GROUPS = {
    "breaking": "With breaking changes",
    "members": "With other changes",
    "whole": "New or removed as a whole",
    "described": "Only descriptions changed",
    "private": "Only private members changed",
    "text": "Text changed",
}
"""The most important first."""

Part = MemberChange | PageChange | Finding


class Sheet(Struct, frozen=True):
    fragment: str
    title: str
    kind: str
    section: str
    group: str
    tags: list[str]
    sign: Sign
    summary: str
    path: str
    link: str
    caveats: list[str]
    cards: list[Card]


class Spot(Struct, frozen=True):
    """Where a part of the report is shown. Without a card it is the whole sheet."""

    fragment: str
    card: int | None = None


class _Telling(Struct, frozen=True):
    card: Card
    parts: Sequence[Part]
    scope: str = ""
    page: str | None = None
    """The path of the page that lists it, or listed it, in the newest build that has that page."""
    sites: tuple[str, ...] = ()


class Sheets:
    """All those of one report, and where each member and page is among them."""

    def __init__(self, report: Report, names: Names) -> None:
        self._names = names
        self._pages = {path: page for page in report.pages for path in (page.before, page.after) if path}
        self._has_sites = len(report.sites) > 1
        self._seen: Counter[str] = Counter()
        self._spots: dict[Part, Spot] = {}
        made = [
            *self._of_members(report.members, [f for f in report.findings if f.kind == "declaration"]),
            *(self._of_entity(f) for f in report.findings if f.members and f.kind in ENTITY_KINDS),
            *(self._of_text(page) for page in report.pages if page.edits),
        ]
        self.all = sorted(made, key=lambda sheet: (list(GROUPS).index(sheet.group), sheet.title.lower()))

    def spot_of(self, part: Part) -> Spot | None:
        return self._spots.get(part)

    def _of_members(self, members: Sequence[MemberChange], declarations: Sequence[Finding]) -> Iterator[Sheet]:
        """Yield a sheet for each scope. What has none goes by its page, and what moved stays with its old class."""
        pairs, singles = split_renames(members)
        told = [_Telling(declaration_card(f), [f], f.subject, f.subject_page, f.sites) for f in declarations]
        told += [self._telling(member_card(member), [member]) for member in singles]
        told += [self._telling(rename_card(pair), list(pair)) for pair in pairs]
        told.sort(key=lambda each: (list(TAGS).index(each.card.tag), each.card.unconfirmed))
        return map(self._of_scope, by(told, lambda each: (each.scope or each.page, each.sites)).values())

    def _of_scope(self, tellings: Sequence[_Telling]) -> Sheet:
        path = Counter(each.page for each in tellings if each.page).most_common(1)
        page = self._pages.get(path[0][0]) if path else None
        title = tellings[0].scope or (page and page.title) or "Global scope"
        tally = Counter(telling.card.tag for telling in tellings)
        first = tellings[0].card.tag
        fragment = self._fragment("members", title, tellings)
        if page:
            self._spots.setdefault(page, Spot(fragment))
        return Sheet(
            fragment,
            self._title(title, tellings[0].sites),
            "Members",
            "api",
            first if first in GROUPS else "members",
            list(tally),
            "warning" if first == "breaking" else "changed",
            ", ".join(_tallied(tag, number) for tag, number in tally.items()),
            printable(path[0][0]) if path else "",
            link_to(page.after if page else path[0][0] if path else None),
            [],
            [telling.card for telling in tellings],
        )

    def _of_entity(self, finding: Finding) -> Sheet:
        members = sorted(finding.members, key=lambda member: not member.public)
        own = _Telling(entity_card(finding), [finding])
        tellings = [own]
        for member in members:
            card = member_card(member)
            tellings.append(_Telling(replace(card, unconfirmed=card.unconfirmed or own.card.unconfirmed), [member]))
        return Sheet(
            self._fragment("members", finding.subject, tellings),
            self._title(finding.subject, finding.sites),
            "Members",
            "api",
            "breaking" if finding.breaking else "whole",
            list(dict.fromkeys(telling.card.tag for telling in tellings)),
            own.card.sign,
            f"{finding.kind} {finding.change}, with {count(len(members), 'member')}",
            printable(finding.subject_page or ""),
            own.card.link,
            [],
            [telling.card for telling in tellings],
        )

    def _of_text(self, page: PageChange) -> Sheet:
        fragment = self._fragment("page", page.path, [])
        self._spots[page] = Spot(fragment)
        left_out = (
            f"The saved report leaves out {count(page.edits_left_out, 'more edit')}. Run docdiff again to see all."
        )
        return Sheet(
            fragment,
            self._title(page.title or page.path, [page.site]),
            "Text",
            "pages",
            "text",
            ["text"],
            "changed",
            count(len(page.edits) + page.edits_left_out, "edit"),
            printable(page.path),
            link_to(page.after),
            [left_out] if page.edits_left_out else [],
            list(map(passage_card, page.edits)),
        )

    def _telling(self, card: Card, members: Sequence[MemberChange]) -> _Telling:
        old, new = states(first := members[0])
        path = new.page or old.page
        return _Telling(
            card, members, first.scope, self._pages[path].path if path in self._pages else path, first.sites
        )

    def _title(self, name: str, sites: Sequence[str]) -> str:
        where = f" in {', '.join(f'{site}/' for site in sites)}" if self._has_sites and any(sites) else ""
        return self._names.of(name).text + printable(where)

    def _fragment(self, prefix: str, name: str, tellings: Sequence[_Telling]) -> str:
        """Return a new address for a sheet, and note it as the place of what its cards tell."""
        wanted = f"{prefix}/{quote(name, safe='/:', errors='replace')}"
        self._seen[wanted] += 1
        fragment = wanted + f"@{self._seen[wanted]}" * (self._seen[wanted] > 1)
        self._spots |= {part: Spot(fragment, card) for card, each in enumerate(tellings) for part in each.parts}
        return fragment


def _tallied(tag: str, number: int) -> str:
    return count(number, "description") if tag == "described" else f"{number:,} {TAGS[tag].lower()}"
