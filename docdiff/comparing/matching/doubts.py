"""Tells when an entity of both builds may really be two. All that is said of it then rests on a guess."""

from docdiff.comparing.matching.entity_map import EntityMap
from docdiff.inventory.entities import Entity, NameSource
from docdiff.inventory.fragment import Fragment
from docdiff.inventory.ids import EntityId
from docdiff.inventory.inventory import Inventory
from docdiff.languages.text import words
from docdiff.model.sides import SIDES

FEW_NEIGHBOURS = "a few shared neighbours are all that links the two names"
_SAME_NAME = "the site does not tell the files of this name apart"


def doubt_about_match(entities: EntityMap, shared: EntityId) -> str | None:
    """Return why the two builds may mean different things by an entity, if they may."""
    if shared.template in entities.matching.guessed:
        return FEW_NEIGHBOURS
    old, new = (entities.entity(shared, side) for side in SIDES)
    if not (old and new and new.role == "file"):
        return None
    before, after = entities.builds
    is_shared = _shares_title(old, before) or _shares_title(new, after)
    return _SAME_NAME if is_shared or may_be_replaced(entities, shared) else None


def may_be_replaced(entities: EntityMap, file: EntityId) -> bool:
    """Tell whether a namesake from another folder may have taken the place of a file that is shown without its own."""
    shown = []
    for side, build in entities.builds.items():
        entity, listing = entities.entity(file, side), entities.listing(file, side)
        if not (entity and listing and "/" not in entity.name):
            return False
        shown.append(_contents(*build.contents.read_fragments([listing])))
    old, new = shown
    return len(old & new) * 2 < min(len(old), len(new)) and any(map(_has_folders, entities.builds))


def _contents(listing: Fragment) -> set[str]:
    """Return the names that a listing declares or, of hunks, the lines that have more than a keyword."""
    if listing.code:
        return {each.name for each in listing.code.declarations if each.kind != "namespace"}
    return {line for line in listing.code_lines if len(words(line)) > 2}


def _shares_title(file: Entity, build: Inventory) -> bool:
    namesakes = build.entities.with_leaf("file", file.name)
    return sum(each.source is NameSource.TITLE and each.name == file.name for each in namesakes) > 1


def _has_folders(build: Inventory) -> bool:
    return any(build.generator.subject_at(link).role == "directory" for link in build.catalog.main_pages)
