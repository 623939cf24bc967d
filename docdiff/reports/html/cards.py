"""Cards: one changed member, class or passage each, as the viewer shows it."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Struct

from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.prose import CELL_BOUND
from docdiff.model.sides import Sides
from docdiff.model.statements import read
from docdiff.model.statements.software import DeclarationChanged
from docdiff.model.text_edit import TextEdit
from docdiff.reports.html.declarations import Mark, Piece, marked_declarations, piece
from docdiff.reports.wording.edits import edit_spans, unfolded
from docdiff.reports.wording.findings import could_break
from docdiff.reports.wording.members import member_phrase, why_it_breaks
from docdiff.reports.wording.sentences.members import declaration, is_deprecated, qualified_name, states
from docdiff.reports.wording.view import CELL_SIGN, Line, Sign, Words, printable

TAGS = {
    "breaking": "Breaking",
    "member-added": "Added",
    "member-removed": "Removed",
    "member-changed": "Changed",
    "deprecated": "Deprecated",
    "described": "Description",
    "private": "Private",
}
"""What a member's card is counted and filtered by, with the label of each. Cards stand in this order."""


class Row(Struct, frozen=True, omit_defaults=True):
    """A declaration."""

    pieces: list[Piece]
    side: Mark = ""


class ProseRow(Struct, frozen=True, omit_defaults=True):
    """A paragraph, a heading, an item, a table's row or a line of code."""

    cells: list[list[Piece]]
    kind: str = "paragraph"
    marker: str = ""


class Card(Struct, frozen=True, omit_defaults=True):
    sign: Sign
    tag: str
    title: str = ""
    remark: str = ""
    """What happened, in docdiff's own words."""
    breakage: str = ""
    unconfirmed: bool = False
    doubt: str = ""
    """Why it is unconfirmed."""
    declarations: tuple[Row, ...] = ()
    passages: tuple[list[ProseRow], ...] = ()
    advice: list[ProseRow] = []
    """What the author says of a deprecation."""
    link: str = ""


def link_to(page: str | None, anchor: str | None = None) -> str:
    """Return a link from the top of what was compared. Quoting leaves no way to name a scheme or a host."""
    if not page or ".." in page.split("/"):
        return ""
    return quote(page.lstrip("/"), errors="replace") + (f"#{quote(anchor, errors='replace')}" if anchor else "")


def member_card(member: MemberChange) -> Card:
    now = states(member).after
    if member.change == "changed" and member.before and member.after and "signature" in member.aspects:
        declarations = _both(member.before, member.after)
    else:
        declarations = (Row([piece(declaration(member))], "" if member.change == "changed" else member.change),)
    return Card(
        member.change,
        _tag(member),
        printable(member.name),
        f"{_kind(member)}, {member_phrase(member)}",
        _breakage(member),
        member.confidence != "confirmed",
        _doubt(member),
        declarations,
        tuple(_description(member)),
        _advice(member),
        link_to(now.page, now.anchor),
    )


def rename_card(pair: Sides[MemberChange]) -> Card:
    old, new = pair
    now = states(new).after
    breakage = _breakage(old) or _breakage(new)
    return Card(
        "changed",
        "breaking" if breakage else "member-changed" if old.public or new.public else "private",
        printable(f"{old.name} → {new.name if old.scope == new.scope else qualified_name(new)}"),
        f"{_kind(old)}, {'moved' if old.name == new.name else 'renamed'}",
        breakage,
        any(member.confidence != "confirmed" for member in pair),
        _doubt(old) or _doubt(new),
        _both(declaration(old), declaration(new)),
        tuple(_description(new)),
        _advice(new),
        link_to(now.page, now.anchor),
    )


def entity_card(finding: Finding) -> Card:
    """Return the card of a class or file that came or went with all its members."""
    added = finding.change == "added"
    return Card(
        "added" if added else "removed",
        "breaking" if finding.breaking else f"member-{finding.change}",
        printable(finding.subject),
        f"{finding.kind}, {finding.change}",
        _breakage(finding),
        finding.confidence != "confirmed",
        _doubt(finding),
        passages=(_rows((Words(finding.brief),)),) if finding.brief else (),
        link=link_to(finding.subject_page) if added else "",
    )


def declaration_card(finding: Finding) -> Card:
    """Return the card of a class whose own declaration changed, or a member of it that no page shows."""
    statement = read(finding)
    change: Mark = "added" if finding.change == "added" else "removed" if finding.change == "removed" else ""
    is_head = isinstance(statement, DeclarationChanged)
    return Card(
        change or "changed",
        "breaking" if finding.breaking else "member-changed",
        printable(finding.subject),
        "its own declaration changed" if is_head else f"a member that no page shows, {finding.change}",
        _breakage(finding),
        finding.confidence != "confirmed",
        _doubt(finding),
        _both(*finding.names) if is_head else (Row([piece(finding.object or "")], change),),
        link=link_to(finding.subject_page),
    )


def passage_card(edit: TextEdit) -> Card:
    sign: Sign = "changed" if edit.added and edit.removed else "added" if edit.added else "removed"
    return Card(sign, "text", printable(edit.heading or ""), passages=(_passage(edit),))


def _both(before: str, after: str) -> tuple[Row, ...]:
    old, new = marked_declarations(before, after)
    return Row(old, "removed"), Row(new, "added")


def _kind(member: MemberChange) -> str:
    access = (member.old and member.old.access) or (member.new and member.new.access)
    return f"{access} {member.kind}" if access and access != "public" else member.kind


def _breakage(change: MemberChange | Finding) -> str:
    """Return the verdict of the language's rule, with its reason."""
    if not could_break(change):
        return ""
    reason = why_it_breaks(change) if isinstance(change, MemberChange) else change.reason
    verdict = "Breaking" if change.breaking else "May be breaking"
    return printable(f"{verdict}: {reason}." if reason else f"{verdict}.")


def _doubt(change: MemberChange | Finding) -> str:
    return printable(f"Unconfirmed, because {change.doubt}.") if change.doubt else ""


def _tag(member: MemberChange) -> str:
    if member.breaking:
        return "breaking"
    if not member.public:
        return "private"
    if member.aspects == ("description",):
        return "described"
    return "deprecated" if "deprecated" in member.aspects and is_deprecated(member) else f"member-{member.change}"


def _description(member: MemberChange) -> Iterator[list[ProseRow]]:
    old, new = states(member).map(lambda state: state.brief or "")
    if member.edits:
        yield from map(_passage, member.edits)
    elif "description" in member.aspects and old != new:
        yield _passage(TextEdit("", old, new, ""))
    elif new or old:
        yield _rows((Words(new or old),))


def _advice(member: MemberChange) -> list[ProseRow]:
    advice = states(member).after.deprecation
    return _rows((Words(advice),)) if advice and (member.change == "added" or "deprecated" in member.aspects) else []


def _passage(edit: TextEdit) -> list[ProseRow]:
    return _rows(edit_spans(edit))


def _rows(quotation: Line) -> list[ProseRow]:
    rows = []
    for line in unfolded(quotation):
        cells: list[list[Piece]] = [[]]
        for span in line.spans:
            text = span.replace(CELL_SIGN, CELL_BOUND) if isinstance(span, str) else span.raw
            mark: Mark = span.mark or "" if isinstance(span, Words) else ""
            first, *others = (piece(cell, mark) for cell in text.split(CELL_BOUND))
            cells[-1].append(first)
            cells += [[each] for each in others]
        rows.append(ProseRow(cells, line.start.kind, printable(line.start.marker.replace("\xa0", " "))))
    return rows
