"""Tells when an entity of both builds may really be two. All that is said of it then rests on a guess."""

from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.inventory.entities import NameSource
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.ids import EntityId
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import leaf
from docdiff.languages.text import compact, words
from docdiff.model.sides import BEFORE, SIDES

_SAME_NAME = "the site does not tell the files of this name apart"
_UNLIKE = "the two files have little in common"


def doubt_about_match(entities: EntityMap, shared: EntityId) -> str | None:
    """Return why the two builds may mean different things by an entity, if they may."""
    if doubt := entities.matching.guessed.get(shared.template):
        return doubt
    file = entities.best_known(shared)
    if not (file and file.role == "file"):
        return None
    sides = [side for side in SIDES if entities.entity(shared, side)]
    is_unmatched = len(sides) == 1 and entities.matching.may_be_namesake(file, sides[0])
    if is_unmatched or any(repeats_title(file.name, build) for build in entities.builds):
        return _SAME_NAME
    # A patch hides the title of a namesake that takes the number of another.
    is_renumbered = entities.builds.after.is_numbered(shared) and entities.own_id(shared, BEFORE) not in (None, shared)
    if is_renumbered and "/" not in file.name and not entities.builds.after.complete:
        return _SAME_NAME
    return doubt_about_contents(entities, shared)


def doubt_about_contents(entities: EntityMap, file: EntityId) -> str | None:
    """Return why two unlike listings may be of two files, unless both builds give the file the same full path."""
    shown = [(entities.entity(file, side), entities.listing(file, side)) for side in SIDES]
    names = [entity.name for entity, listing in shown if entity and listing]
    if len(names) < len(SIDES):
        return None
    is_renamed = leaf("file", names[0]) != leaf("file", names[1])
    if not is_renamed and (any("/" in name for name in names) or entities.shows_paths):
        return None
    pages = [(build.contents, page) for build, (_, page) in zip(entities.builds, shown, strict=True) if page]
    was, now = (contents.heads.get(page) for contents, page in pages)
    if was and now and was.says_same_as(now):
        return None
    old, new = (_contents(*contents.read_fragments([page])) for contents, page in pages)
    if len(old & new) * 2 >= min(len(old), len(new)):
        return None
    return _UNLIKE if is_renamed else _SAME_NAME if any(map(_has_folders, entities.builds)) else None


def _contents(listing: Fragment) -> set[str]:
    """Return the names that a listing declares or, of hunks, the lines that have more than a keyword."""
    if listing.code:
        return {each.name for each in listing.code.declarations if each.kind != "namespace"}
    return {compact(line) for line in listing.code_lines if len(words(line)) > 2}


def repeats_title(name: str, build: Inventory) -> bool:
    """Tell whether two pages of files with this last name have the same title."""
    titles = [each.name for each in build.entities.with_leaf("file", name) if each.source is NameSource.TITLE]
    return len(set(titles)) < len(titles)


def _has_folders(build: Inventory) -> bool:
    return any(build.generator.subject_at(link).role == "directory" for link in build.catalog.main_pages)
