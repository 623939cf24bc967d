"""Whether an edited page says something else, or was only written anew."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from docdiff.diffing.members.overloads import ReadPair
from docdiff.diffing.text import diff_text
from docdiff.explain.content.proof import changes_letters
from docdiff.identity.page_pairs import PagePair
from docdiff.model.page_change import PageChange
from docdiff.model.page_content import PageContent, Passage
from docdiff.model.prose import bare_words
from docdiff.model.sides import Sides
from docdiff.model.text_edit import TextEdit

OTHER_PAGE = "the patch sets it against another page"
PARTLY_SHOWN = "the patch shows too little of it"


def unparsed_change(pair: PagePair, root: str) -> PageChange:
    """What can be said of a page from its summaries."""
    old, new = pair.sides
    change = PageChange(old.path if old else None, new.path if new else None, "noise", pair.name, root)
    if damage := next((page.summary.damage for page in reversed(pair.pages) if page.summary.damage), None):
        return replace(change, status="unreadable", note=damage)
    if pair.is_one_sided:
        return replace(change, status="removed" if old else "added")
    if pair.are_twins:
        return change
    return replace(change, status="unknown", note=PARTLY_SHOWN if pair.is_comparable else OTHER_PAGE)


def parsed_change(place: ReadPair, root: str, members_changed: bool, is_upgrade: bool) -> PageChange:
    """For a page that both builds have."""
    pair, (old, new) = place.pair, place.contents
    assert old and new
    change = unparsed_change(pair, root)
    if pair.are_twins or old.cut_declarations != new.cut_declarations:
        return change
    if pair.is_whole:
        edits = diff_text(*_whole_texts(pair, Sides(old, new)))
    else:
        edits = (*diff_text(_lines_only_in(old, new), _lines_only_in(new, old)), *_lost_briefs(old, new))
    if is_upgrade and not any(map(changes_letters, edits)):
        edits = ()
    if edits or members_changed or _relations_differ(old, new):
        return replace(change, status="content", note=None, edits=edits)
    return replace(change, status="noise", note=None) if pair.is_whole else change


def _whole_texts(pair: PagePair, contents: Sides[PageContent]) -> Sides[Sequence[Passage]]:
    old, new = contents
    openings = Sides("", "")
    if old.template and new.template:
        openings = Sides(old.template, new.template)
    elif pair.role in ("text", "group") or (pair.role == "main" and old.text and new.text):
        # The generator titles a main page that nobody wrote, in its own language.
        openings = contents.map(lambda content: content.summary.name or "")
    if openings.before == openings.after:
        return Sides(old.text, new.text)
    return Sides([Passage(openings.before), *old.text], [Passage(openings.after), *new.text])


def _lines_only_in(own: PageContent, other: PageContent) -> list[Passage]:
    """Hunks may cut a member's section on one side only, which leaves its words among the loose lines there."""
    described = " ".join(bare_words(member.description.text) for member in other.members if member.description)
    # A section repeats the brief description, and the member's entry has the edit.
    briefs = {bare_words(member.brief or "") for member in own.members}
    lines = Counter(own.text) - Counter(other.text)
    return [line for line in lines if line.text not in briefs and line.text not in described]


def _lost_briefs(old: PageContent, new: PageContent) -> Iterator[TextEdit]:
    """Hunks that hide a member's section do not tell whether it lost its description, only that the overview did."""
    bare = {each.anchor for each in new.members if each.listed and each.brief is None and each.description is None}
    for brief in (each.brief for each in old.members if each.anchor in bare):
        yield from diff_text([Passage(brief)], []) if brief else ()


def _relations_differ(old: PageContent, new: PageContent) -> bool:
    old_includes, new_includes = ({each.name for each in content.includes or ()} for content in (old, new))
    old_bases, new_bases = ({each.name for each in content.bases.direct} for content in (old, new))
    bases_known = "elsewhere" not in (old.bases.coverage, new.bases.coverage)
    return old_includes != new_includes or (bases_known and old_bases != new_bases) or old.header != new.header
