"""Tells of each changed page whether it says something else, or was only written anew."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from docdiff.comparing.matching.pages import PagePair
from docdiff.comparing.members.places import ParsedPages
from docdiff.comparing.text import changes_letters, diff_text
from docdiff.inventory.fragment import REPEATING, Extent, Fragment
from docdiff.model.page_change import PageChange
from docdiff.model.page_content import Passage
from docdiff.model.prose import bare_words
from docdiff.model.sides import Side, Sides, for_each_side
from docdiff.model.text_edit import TextEdit

OTHER_PAGE = "the patch sets it against another page"
PARTLY_SHOWN = "the patch shows too little of it"
UNKNOWN_FORM = "a declaration changed whose form docdiff does not read"


def page_changes(pages: ParsedPages, with_changes: Collection[str | None], is_upgrade: bool) -> Iterator[PageChange]:
    """Yield the status of each changed page.

    `with_changes` has the paths of the pages whose members or bases changed.
    """
    for pair in pages.site.pages if pages.site.reads_pages else ():
        old, new = pair.sides
        if pair.role in REPEATING and not (new and new.head.damage):
            continue
        change = PageChange(
            old.unit.path if old else None, new.unit.path if new else None, "noise", pair.name, pages.site.root
        )
        if len({page.head.unread_api if page else None for page in pair.sides}) > 1:
            change = replace(change, unread_api=True)
        if damage := pages.damage(pair):
            yield replace(change, status="unreadable", note=damage)
        elif not (old and new):
            yield replace(change, status="removed" if old else "added")
        elif pages.is_read(pair):
            fragments = Sides(pages.fragments[old], pages.fragments[new])
            yield _compared(change, pair, fragments, new.unit.path in with_changes, is_upgrade)
        elif pair.says_the_same:
            yield replace(change, status="content") if new.unit.path in with_changes else change
        else:
            yield replace(change, status="unknown", note=PARTLY_SHOWN if pair.is_comparable else OTHER_PAGE)


def _compared(
    change: PageChange, pair: PagePair, sides: Sides[Fragment], has_changes: bool, is_upgrade: bool
) -> PageChange:
    old, new = sides
    unknown = replace(change, status="unknown", note=PARTLY_SHOWN)
    if _unread(old) != _unread(new):
        return replace(unknown, note=UNKNOWN_FORM) if pair.is_whole else unknown
    if pair.is_whole:
        was, now = _whole_texts(pair, sides)
        edits = diff_text(was, now, is_indented=not any(page.head.is_respaced for page in pair.pages))
    else:
        edits = (*diff_text(_lines_only_in(old, new), _lines_only_in(new, old)), *_lost_briefs(old, new))
    if is_upgrade and not any(map(changes_letters, edits)):
        edits = ()
    if edits or has_changes or _relations_differ(old, new):
        return replace(change, status="content", edits=edits)
    return change if pair.is_whole else unknown


def _unread(page: Fragment) -> list[str]:
    return [each.cut_declarations for each in (page, *(inner for _, inner in page.inner)) if each.cut_declarations]


def _whole_texts(pair: PagePair, sides: Sides[Fragment]) -> Sides[Sequence[Passage]]:
    """Return the words of each side: its title if an author chose that, its text, and that of the entities on it."""
    old, new = sides
    # The generator titles a main page that nobody wrote, in its own language.
    is_titled = pair.role in ("text", "group") or (pair.role == "main" and old.text and new.text)
    titles = Sides(*(page.head.name or "" for page in pair.pages))
    shared = {subject.name for subject, _ in old.inner} & {subject.name for subject, _ in new.inner}

    def text(side: Side) -> list[Passage]:
        own = sides[side]
        title = (
            [Passage(titles[side])]
            if is_titled and titles.before != titles.after and not _opens_with(own, titles[side])
            else []
        )
        reason = [Passage(own.deprecation or "")] if None not in (old.deprecation, new.deprecation) else []
        inner = (
            replace(p, heading=p.heading or s.name) for s, each in own.inner if s.name in shared for p in each.text
        )
        return [*title, *own.text, *reason, *inner]

    return for_each_side(text)


def _opens_with(fragment: Fragment, title: str) -> bool:
    return any(passage.heading == title for passage in fragment.text)


def _lines_only_in(own: Fragment, other: Fragment) -> list[Passage]:
    """Return the loose lines that only one side's hunks have.

    Hunks may cut a member's section on one side only, which leaves its words among the loose lines there.
    """
    described = " ".join(bare_words(member.description.text) for member in other.members if member.description)
    # A section repeats the brief description, and the member's entry has the edit.
    briefs = {bare_words(member.brief or "") for member in own.members}
    lines = Counter(own.text) - Counter(other.text)
    return [line for line in lines if line.text not in briefs and line.text not in described]


def _lost_briefs(old: Fragment, new: Fragment) -> Iterator[TextEdit]:
    """Yield the loss of each brief description as an edit of the page.

    Hunks that hide a member's section do not tell whether it lost its description, only that the overview did.
    """
    bare = {
        each.identity for each in new.members if each.in_overview and each.brief is None and each.description is None
    }
    for brief in (each.brief for each in old.members if each.identity in bare):
        yield from diff_text([Passage(brief)], []) if brief else ()


def _relations_differ(old: Fragment, new: Fragment) -> bool:
    lists = [each for each in (old.relations, new.relations) if each and each.extent > Extent.SOME]
    names = {frozenset(reference.name for reference in each.shown) for each in lists}
    return len(names) > 1 or old.header != new.header
