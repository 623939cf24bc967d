"""Tells a file that moved from two files of one name."""

from collections.abc import Iterator, Set

from docdiff.comparing.matching.entities import Matching
from docdiff.comparing.matching.suspects import ambiguous_names
from docdiff.inventory.entities import Entity
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import leaf, spells
from docdiff.inventory.units import PageUnit
from docdiff.languages.declaration import Scope
from docdiff.model.sides import Sides

_UNSEEN = "the patch does not show whether it is the same file or a namesake"


def without_unlike_namesakes(matching: Matching) -> Matching:
    """Part the matched files that lie in different folders and look different. One of them went, and the other came."""
    before, after = matching.builds
    ambiguous = ambiguous_names(matching.builds)
    moves = [(old, new) for old, new in matching.matches if _may_be_two(old, new, matching, ambiguous)]
    unlike = [(old, new) for old, new in moves if not _are_alike(Sides(_shown(old, before), _shown(new, after)))]
    unseen = [(old, new) for old, new in moves if (old, new) not in unlike and _may_differ_unseen(old, new, matching)]
    return matching.without_matches(unlike).with_doubt(unseen, _UNSEEN)


def _may_be_two(old: Entity, new: Entity, matching: Matching, ambiguous: Set[str]) -> bool:
    if not (old.role == new.role == "file" and leaf("file", old.name) == leaf("file", new.name)):
        return False
    if old.name == new.name:
        return old.name in ambiguous
    if spells("file", old.name, new.name) or spells("file", new.name, old.name):
        # The shorter name fits a namesake just as well.
        return any(len(b.entities.with_leaf("file", old.name)) > 1 for b in matching.builds)
    return matching.prefix_rules.apply("file", old.name) != new.name


def _pages(file: Entity, build: Inventory) -> Iterator[PageUnit]:
    return filter(None, (build.own_page(file.id), build.listing_of(file.id)))


def _shown(file: Entity, build: Inventory) -> list[Fragment]:
    return build.contents.read_fragments(_pages(file, build))


def _may_differ_unseen(old: Entity, new: Entity, matching: Matching) -> bool:
    """Tell whether a patch shows a file only against some third one, and nothing that both declare."""
    files = list(zip((old, new), matching.builds, strict=True))
    was, now = ({head.edit for head in build.contents.read_heads(_pages(file, build))} for file, build in files)
    declared = [_declared(_shown(*each)) for each in files]
    return bool(was and now) and was.isdisjoint(now) and declared[0].isdisjoint(declared[1])


def _are_alike(pages: Sides[list[Fragment]]) -> bool:
    """Tell whether two files declare a name in common or, where none is in sight, include the same headers."""
    old, new = pages.map(_declared)
    is_listed = all(any(page.code for page in own) for own in pages)
    if (old and new) or (is_listed and (old or new)):
        return not old.isdisjoint(new)
    return _included(pages.before) == _included(pages.after)


def _declared(pages: list[Fragment]) -> set[Scope]:
    """Return each name with the scope right around it, as the same field may be in any class."""
    in_code = (each for page in pages if page.code for each in page.code.declarations if each.kind != "namespace")
    on_pages = {(member.name,) for page in pages for member in page.members}
    return on_pages | {each.full_name[-2:] for each in in_code}


def _included(pages: list[Fragment]) -> set[str]:
    lists = (page.relations for page in pages if page.relations)
    return {leaf("file", each.name) for own in lists for each in (*own.shown, *own.possible)}
