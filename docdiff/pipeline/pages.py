"""The changed pages of one site, to what changed in their members and text."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct, field
from msgspec.structs import replace

from docdiff.diffing.members.changes import MemberDiff, Renames, diff_members, members_of_class
from docdiff.diffing.members.overloads import Overload, ReadPair, bare_name
from docdiff.explain.content.members import MemberEntries, first_sentence, is_in_implementation_file
from docdiff.explain.content.outcome import ClassContent, PageOutcome
from docdiff.explain.content.pages import parsed_change, unparsed_change
from docdiff.explain.content.proof import Circumstances, Standing, judge, needs_source
from docdiff.explain.content.source_code import InSource, Listing, look_up
from docdiff.identity.naming import class_word
from docdiff.identity.page_pairs import PagePair
from docdiff.model.declaration import first_word, split_scope
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.page_content import Member, Role
from docdiff.model.sides import AFTER, BEFORE, Sides
from docdiff.pipeline.changed_members import skim
from docdiff.pipeline.page_shelf import PageShelf

_REPEATING: tuple[Role, ...] = ("index", "member_list", "listing")
"""They say nothing that other pages do not."""
_SHARED: tuple[Role | None, ...] = ("namespace", "file", "group", "member", None)
"""They can show a member that another page shows too."""


def compare_pages(shelf: PageShelf, root: str, is_private: Callable[[str], bool]) -> PageOutcome:
    changes = {pair: unparsed_change(pair, root) for pair in shelf.pairs}
    listed = [pair for pair in shelf.pairs if pair.role not in _REPEATING or _is_newly_damaged(pair)]
    if not all(shelf.files):  # The whole site came or went.
        return PageOutcome(pages=tuple(changes[pair] for pair in listed))
    pairs = [pair for pair in listed if pair.role not in _REPEATING]
    wanted = [pair for pair in pairs if _needs_parsing(pair, changes[pair])]

    def compared(read: list[ReadPair]) -> PageOutcome:
        places, damaged = [], {}
        for place in read:
            if damage := next((each.summary.damage for each in place.contents if each and each.summary.damage), None):
                damaged[place.pair] = replace(changes[place.pair], status="unreadable", note=damage)
            else:
                places.append(place)
        known, parsed = changes | damaged, {place.pair for place in places}
        blind = [pair for pair in pairs if pair not in parsed and known[pair].status in ("unknown", "unreadable")]
        blind += [pair for pair in pairs if not pair.is_comparable and pair.is_one_sided]
        comparison = _MemberComparison(shelf, root, is_private, places, blind)
        outcome = comparison.run()
        for place in places:
            if not place.pair.is_one_sided:
                known[place.pair] = parsed_change(place, root, place in comparison.changed_places, shelf.is_upgrade)
        return replace(outcome, pages=tuple(known[pair] for pair in listed))

    if shelf.is_complete and not shelf.renamed and not shelf.is_upgrade:
        skimmed = skim(shelf, wanted)
        if _stands_without_the_rest(outcome := compared(skimmed.places), skimmed.names):
            return outcome
    return compared(shelf.read(wanted))


def _stands_without_the_rest(outcome: PageOutcome, names: Container[str]) -> bool:
    """The members that were left out could only dispel a doubt, or speak for a namesake."""
    return all(
        each.confidence == "confirmed" and first_word(split_scope(each.name)[1]) in names
        for each in (*outcome.members, *outcome.documentation)
    )


@cache
def privacy_test(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """Whether the setting `private-scopes` covers a full name."""
    if not globs:
        return lambda _: False
    from docdiff.gates.globs import NameGlob

    compiled = [NameGlob(glob) for glob in globs]
    # `*::detail::*` also means a `detail` at the top. To a glob, a slash would part folders.
    return cache(lambda name: any(g.fit(top + name.replace("/", "%")) for g in compiled for top in ("", "::")))


def _is_newly_damaged(pair: PagePair) -> bool:
    return pair.sides.after is not None and pair.sides.after.summary.damage is not None


def _needs_parsing(pair: PagePair, change: PageChange) -> bool:
    if change.status in ("added", "removed"):
        return pair.role == "class" or (pair.role in _SHARED and pair.is_whole)
    # Hunks need not show the title, and a long file name ends in a hash.
    is_identified = pair.name is not None or pair.role not in (None, "class", "namespace")
    return change.status == "unknown" and pair.is_comparable and pair.role is not None and is_identified


class _MemberComparison(Struct, dict=True):
    shelf: PageShelf
    root: str
    is_private: Callable[[str], bool]
    places: list[ReadPair]
    blind: list[PagePair]
    """The pages whose members are not known."""
    changed_places: set[ReadPair] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._lone_classes = [p for p in self.places if p.pair.role == "class" and p.pair.is_one_sided]

    def run(self) -> PageOutcome:
        places, diffs = self._diff()
        listings = self._listings({each.place for diff in diffs if needs_source(diff) for each in diff.sightings})
        in_source = {diff: _in_source(diff, listings) for diff in diffs if needs_source(diff)}
        # The listings of a patch do not always tell in which class a name changed.
        untold = InSource.UNKNOWN, InSource.NOT_SEEN
        unplaced = {d for d, found in in_source.items() if found in untold or not self.shelf.is_complete}
        inherited = self._inherited([diff for diff in diffs if diff.overloads.before or diff in unplaced])
        known = Circumstances(
            self.shelf.is_complete,
            any(pair.role in _SHARED for pair in self.blind),
            self.shelf.is_upgrade,
            Sides(frozenset(), frozenset()) if self.shelf.is_complete else self.shelf.globals_index(),
            in_source,
            _with_namesakes(self._inlined([diff for diff in inherited if diff in unplaced]), unplaced, in_source),
        )
        entries = MemberEntries(self.root, self.is_private, inherited)
        by_standing: dict[Standing, list[MemberChange]] = {standing: [] for standing in Standing}
        for diff, standing in judge(diffs, places, known):
            is_sure = standing in (Standing.CONFIRMED, Standing.DOCUMENTATION)
            found = entries.of(diff, "confirmed" if is_sure else "unconfirmed")
            is_harmless = standing is Standing.DOCUMENTATION
            by_standing[standing] += (replace(m, breaking=False, breakage=None) if is_harmless else m for m in found)
            self.changed_places |= _places_that_show(diff)
        members = by_standing[Standing.CONFIRMED] + by_standing[Standing.UNCONFIRMED]
        members.sort(key=lambda each: (each.scope, each.name, each.before or "", each.after or ""))
        documentation = tuple(by_standing[Standing.DOCUMENTATION] + by_standing[Standing.LIKELY_SETTING])
        return PageOutcome(tuple(members), classes=self._classes(entries), documentation=documentation)

    def _diff(self) -> tuple[list[ReadPair], list[MemberDiff]]:
        """Where only a file's or group's page shows a difference, pages that did not change may overrule it."""
        places = [place for place in self.places if not (place.pair.role == "class" and place.pair.is_one_sided)]
        unseen = (pair for pair in self.blind if pair.role in ("class", "namespace"))
        folded = {pair.name for pair in (*(place.pair for place in self._lone_classes), *unseen) if pair.name}
        renames = Renames(self.shelf.renamed)
        diffs = diff_members(places, renames, folded)
        doubts = [each for diff in diffs for each in diff.present if not each.sightings[0].is_at_home]
        if doubts and self.shelf.is_complete:
            words = {first_word(bare_name(each.member)) for each in doubts}
            if more := self.shelf.read(self.shelf.quiet_pages_showing(words, (each.scope for each in doubts))):
                places += more
                diffs = diff_members(places, renames, folded)
        if more := self.shelf.read(self.shelf.twin_member_pages(_undescribed(diffs))):
            places += more
            diffs = diff_members(places, renames, folded)
        return places, diffs

    def _listings(self, places: set[ReadPair]) -> dict[ReadPair, list[Listing]]:
        if self.shelf.is_complete or not places:
            return self.shelf.listings_of(places)
        # A hunk does not tell which file declares a member.
        whole = Listing.of_all(self.shelf.changed_listings())
        return {place: [whole] for place in places}

    def _inherited(self, diffs: Sequence[MemberDiff]) -> dict[MemberDiff, list[Member]]:
        """For a member that a class has in one build only: those of that name which it inherits in the other."""
        wanted, listed_as_own, by_name = {}, {}, cache(ReadPair.inlined)
        for diff in diffs:
            own, other = diff.sightings[0], AFTER if diff.overloads.before else BEFORE
            if diff.difference is None and own.place.pair.role == "class" and (page := own.place.pair.sides[other]):
                name = bare_name(diff.present[0].member)
                wanted[diff] = page.blob, name
                listed_as_own[diff] = by_name(own.place, other).get(name, [])
        inherited = self.shelf.inherited(wanted.values())
        return {diff: found for diff, key in wanted.items() if (found := inherited.get(key) or listed_as_own[diff])}

    def _inlined(self, diffs: Sequence[MemberDiff]) -> set[MemberDiff]:
        """Those whose page lists nothing as inherited."""
        blobs = [diff.sightings[0].page.blob for diff in diffs]
        inherited = self.shelf.reader.read(self.shelf.format.read_inherited, blobs)
        return {diff for diff, members in zip(diffs, inherited, strict=True) if not members}

    def _classes(self, entries: MemberEntries) -> Sides[dict[str, ClassContent]]:
        classes: Sides[dict[str, ClassContent]] = Sides({}, {})
        for place in self._lone_classes:
            side = BEFORE if place.pair.sides.before else AFTER
            content, name = place.contents[side], place.pair.name or ""
            assert content
            text = content.brief or (content.text[0].text if content.text else "")
            classes[side][name] = ClassContent(
                first_sentence(text) if place.pair.is_whole else None,
                content.header,
                tuple(entry for diff in members_of_class(place, side) for entry in entries.of(diff, "confirmed")),
                is_public=not self.is_private(name) and not is_in_implementation_file(content),
            )
        return classes


def _with_namesakes(
    inlined: set[MemberDiff], others: Iterable[MemberDiff], in_source: Mapping[MemberDiff, InSource]
) -> set[MemberDiff]:
    """Doxygen does not list a member as inherited by every class into whose page it would inline it."""
    names = {(diff.present[0].member.name, diff.only_side) for diff in inlined}
    alike = (diff for diff in others if (diff.present[0].member.name, diff.only_side) in names)
    return inlined.union(diff for diff in alike if in_source[diff] is not InSource.CHANGED)


def _undescribed(diffs: Sequence[MemberDiff]) -> set[tuple[str, str]]:
    """The page's base name and the anchor, for each changed member whose section was on no page that was read."""
    unseen = (each for diff in diffs for each in diff.present if each.description is None)
    return {(seen.member.owner or seen.page.stem, seen.member.anchor) for each in unseen for seen in each.sightings}


def _in_source(diff: MemberDiff, listings: dict[ReadPair, list[Listing]]) -> InSource:
    found = [listing for each in diff.sightings for listing in listings[each.place]]
    answers = {look_up(bare_name(each.member), _class_of(each), found) for each in diff.present}
    first = InSource.CHANGED, InSource.UNKNOWN, InSource.NOT_SEEN
    return next(answer for answer in (*first, *InSource) if answer in answers)


def _class_of(overload: Overload) -> str | None:
    """By the name that it has in the member's build. None for a friend, which another class may declare."""
    first = overload.sightings[0]
    is_own = first.place.pair.role == "class" and overload.member.kind != "friend"
    return class_word(first.page.summary.name or overload.scope) if is_own else None


def _places_that_show(diff: MemberDiff) -> set[ReadPair]:
    """A page that only repeats a member's declaration does not change with its details."""
    sightings = (each.sightings if each else [] for each in diff.overloads)
    # The owner is the name of a file, which may be a new number.
    old, new = ({(each.place, replace(each.member, owner=None)) for each in own} for own in sightings)
    return {place for place, _ in old ^ new}
