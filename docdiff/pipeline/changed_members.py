"""Reads edited pages without the members that stayed as they were, which are nearly all."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from docdiff.diffing.members.overloads import ReadPair
from docdiff.identity.page_pairs import PagePair
from docdiff.model.page_content import MemberMarkup, PageContent, Span
from docdiff.model.sides import Sides
from docdiff.pipeline.page_shelf import PageShelf
from docdiff.sources.snapshot import Blob, FileContent


class Skimmed(Struct, frozen=True):
    places: list[ReadPair]
    names: frozenset[str]
    """The first words of the names of which no member was left out."""


class _Without(Struct, frozen=True):
    read: Callable[[FileContent, Sequence[Span]], PageContent]
    spans: tuple[Span, ...]

    def __call__(self, content: FileContent) -> PageContent:
        return self.read(content, self.spans)


def skim(shelf: PageShelf, pairs: Sequence[PagePair]) -> Skimmed:
    """A member is left out if both sides of its page write it alike, and no page changes a namesake."""
    compared = [pair for pair in pairs if not (pair.is_one_sided and pair.role == "class")]
    found = shelf.read_sides(shelf.format.find_members, compared)
    members = {pair: sides.map(lambda own: own or []) for pair, sides in zip(compared, found, strict=True)}
    alike = {pair: _alike(pair, sides) for pair, sides in members.items()}
    names = frozenset(
        name
        for pair, sides in members.items()
        for member in (*sides.before, *sides.after)
        if member.digest not in alike[pair]
        for name in member.names
    )

    def reading(pair: PagePair, own: Sequence[MemberMarkup]) -> Callable[[FileContent], PageContent]:
        left_out = (each for each in own if each.digest in alike[pair] and names.isdisjoint(each.names))
        spans = tuple(sorted(span for each in left_out for span in each.spans))
        return _Without(shelf.format.read_without, spans) if spans else shelf.format.read

    requests: list[tuple[Callable[[FileContent], PageContent], Blob]] = [
        (reading(pair, members[pair][side] if pair in members else ()), page.blob)
        for pair in pairs
        for side, page in pair.sides.items()
        if page
    ]
    contents = iter(shelf.reader.read_each(requests))
    return Skimmed(
        [ReadPair(pair, pair.sides.map(lambda page: next(contents) if page else None)) for pair in pairs], names
    )


def _alike(pair: PagePair, members: Sides[list[MemberMarkup]]) -> set[bytes]:
    """Under another file name, the same link can mean another owner."""
    if len({page.stem for page in pair.pages}) > 1:
        return set()
    return {each.digest for each in members.before} & {each.digest for each in members.after}
