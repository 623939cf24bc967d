"""Opens the inventories of two builds: reads what changed, and as little else as it can."""

from collections.abc import Mapping, Set

from msgspec import Struct

from docdiff.inventory.contents import Contents, UnitReader
from docdiff.inventory.generator import Generator
from docdiff.inventory.inventory import Inventory, left_by_its_page
from docdiff.inventory.names import parts
from docdiff.inventory.units import Catalog, PageUnit
from docdiff.model.graph import FAMILIES, Graph
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side


class Opened(Struct, frozen=True):
    inventories: Sides[Inventory]
    renumbered: bool
    """Some numbered link now stands for something else, so that no such link can be trusted."""


def list_changes(
    generator: Generator, catalogs: Sides[Catalog], paths: Set[str], reader: UnitReader
) -> Sides[Contents]:
    """Find the units that differ, given the paths that do. Nothing is read yet."""
    # A graph of which only one side has a changed file, such as a new map, has changed on both.
    graphs = dict.fromkeys(
        name for catalog in catalogs for name, files in catalog.graphs.items() if not paths.isdisjoint(files.paths)
    )

    def contents(catalog: Catalog) -> Contents:
        pages = [page for path, page in catalog.pages.items() if path in paths]
        return Contents(catalog, pages, [name for name in graphs if name in catalog.graphs], generator, reader)

    return catalogs.map(contents)


def first_pages(contents: Contents) -> list[PageUnit]:
    """Return the pages that every comparison needs: those that changed, and those of the changed graphs."""
    return list(dict.fromkeys([*contents.changed_pages, *contents.pages_for(contents.changed_graphs)]))


def open_inventories(generator: Generator, sides: Sides[Contents]) -> Opened:
    for contents in sides:
        contents.read_heads(first_pages(contents))
    for contents in sides:
        contents.read_graphs(contents.changed_graphs)
    renumbered = _numbered_titles(generator, sides.before) != _numbered_titles(generator, sides.after)
    if renumbered or any(map(_may_lack_scopes, sides)) or any(map(_may_lack_hosts, sides)):
        for contents in sides:
            contents.read_heads(contents.catalog.pages.values())
            contents.read_graphs(contents.catalog.graphs if renumbered else ())
    understood = _embeds_are_understood(sides.after, renumbered)
    checks = sides.map(lambda side: understood and side.catalog.complete and side.catalog.has_pages)
    hidden = _hidden_graphs(sides) if all(checks) else Sides[list[str]]([], [])

    def inventory(side: Side) -> Inventory:
        contents = sides[side]
        opened = Inventory(side, generator, contents, checks[side])
        stale = {*hidden[side], *(_unembedded(contents, renumbered) if checks[side] else ())}
        opened.take_in({*contents.changed_graphs, *hidden[side.other]}, stale)
        return opened

    return Opened(for_each_side(inventory), renumbered)


def _numbered_titles(generator: Generator, contents: Contents) -> tuple[Mapping[str, str | None], ...]:
    """Return the titles of the changed pages, and of the changed graphs, whose whole name is a number."""
    pages = (
        page for page in contents.changed_pages if not page.is_listing or page.link not in contents.catalog.main_pages
    )
    return (
        {page.link: contents.heads[page].title for page in pages if generator.subject_at(page.link).is_numbered},
        {
            name: outline.title if isinstance(outline, Graph) else None
            for name, outline in contents.outlines.items()
            if outline is not None and contents.catalog.graphs[name].meaning.only_number
        },
    )


def _may_lack_scopes(contents: Contents) -> bool:
    """Tell whether a numbered graph's title has no scope.

    A setting can leave the scope out of a graph's title. Where names are numbers, only its page then tells.
    """
    return any(
        isinstance(outline, Graph)
        and FAMILIES[outline.kind] == "class"
        and len(parts("class", outline.title or "")) == 1
        for name, outline in contents.outlines.items()
        if name not in contents.embedded_in and contents.catalog.graphs[name].meaning.only_number
    )


def _may_lack_hosts(contents: Contents) -> bool:
    """Tell whether a changed graph is drawn for a class without a page, which any unchanged page may describe."""
    catalog = contents.catalog
    meanings = (catalog.graphs[name].meaning for name in contents.changed_graphs if catalog.complete)
    owners = {each.page for each in meanings if each.kind in ("inheritance", "collaboration")}
    return catalog.has_pages and any(each not in catalog.main_pages and each not in contents.hosts for each in owners)


def _unembedded(contents: Contents, all_pages_read: bool) -> set[str]:
    """Return the graphs that were read and that no page embeds."""
    # Any page may embed a numbered graph, so it takes all of them to show that none does.
    numbers_too = all_pages_read and all(head.embeds is not None for head in contents.heads.values())
    return {
        name
        for name, outline in contents.outlines.items()
        if outline is not None
        and (
            left_by_its_page(contents, name)
            or (numbers_too and contents.catalog.graphs[name].meaning.numbered and name not in contents.embedded_in)
        )
    }


def _embeds_are_understood(after: Contents, all_pages_read: bool) -> bool:
    """Tell whether the pages show which graphs they embed.

    A generator writes only graphs that it embeds. If most new ones look stale, the pages were not understood.
    """
    if not (after.catalog.complete and after.catalog.has_pages):
        return True
    graphs = [name for name in after.changed_graphs if after.outlines[name] is not None]
    return len(_unembedded(after, all_pages_read).intersection(graphs)) <= max(2, len(graphs) / 2)


def _hidden_graphs(sides: Sides[Contents]) -> Sides[list[str]]:
    """Return the unchanged graphs that a side does not embed while the other does. For a reader, they came or went."""

    def hidden_on(side: Side) -> list[str]:
        own, other = sides[side], sides[side.other]
        shown = {name for page in other.changed_pages for name in other.heads[page].embeds or ()}
        suspects = sorted(shown.difference(other.changed_graphs, own.embedded_in))
        own.read_graphs(suspects)
        graphs = (name for name in suspects if own.outlines.get(name) is not None)
        return [name for name in graphs if left_by_its_page(own, name) or own.catalog.graphs[name].meaning.numbered]

    hidden = for_each_side(hidden_on)
    sides.before.read_graphs(hidden[AFTER])
    sides.after.read_graphs(hidden[BEFORE])
    return hidden
