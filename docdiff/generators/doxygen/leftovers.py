"""Finds the files of earlier builds, which a deploy that deletes nothing leaves behind.

A page is a leftover if Doxygen wrote it and neither the entry pages nor the search box lead to it. Its graphs and
scripts go with it. Paths are from the site's root.
"""

from collections.abc import Callable, Iterable, Mapping

from docdiff.formats.links import scan_links
from docdiff.formats.table import stem_of
from docdiff.generators.doxygen.names import graph_name, is_short, page_name
from docdiff.generators.doxygen.reach import Reach, Stamp, read_stamp
from docdiff.inventory.units import SubjectRole
from docdiff.model.patterns import regex
from docdiff.model.sides import Sides
from docdiff.sources.snapshot import Blob, FileContent, FileReader

_LISTED_IN: dict[SubjectRole, tuple[str, ...]] = {
    "class": ("annotated",),
    "file": ("files",),
    "directory": ("files",),
    "namespace": ("namespaces",),
    "group": ("topics", "modules"),
    "concept": ("concepts",),
}
_PART_OF_PAGE = regex(r"(.+)(?:-members|_g?a[0-9a-f]{32})")
_RELATION = regex(r"dir_\d+_\d+")
_NEVER_LISTED = regex(rf"graph_legend|doxygen_crawl|search|search_\w+|{_RELATION.pattern}")
_PICTURES = (".svg", ".png", ".gif", ".jpg")
_BY_PRODUCTS = (*_PICTURES, ".map", ".md5", ".dot", ".js")


def find_leftovers(files: Sides[Mapping[str, Blob]], reader: FileReader) -> Sides[frozenset[str]]:
    """Return the leftovers of both builds, as far as their comparison needs.

    The main lists settle most changes. Only a page that is left in doubt makes it read the whole site.

    A page that is the same on both sides, and that neither side lists, is judged by its name.
    """
    sides = files.map(lambda each: Reach(each, reader))
    if not any(side.reliable for side in sides):
        return Sides(frozenset(), frozenset())
    changed = {path for path, _ in files.before.items() ^ files.after.items()}
    touched = _touched_pages(changed, sides.after)

    unsettled = {side: set(side.pages) for side in sides}

    def in_doubt(side: Reach) -> set[str]:
        elsewhere = sides.after if side is sides.before else sides.before
        unsettled[side] -= side.reached
        unreached = {
            path
            for path in unsettled[side]
            if path in elsewhere.reached or not touched.isdisjoint(_family(side.pages[path]))
        }
        unsettled[side] -= _member_lists(side, unreached & elsewhere.pages.keys())
        return _strays(side, unreached & unsettled[side])

    if any(map(in_doubt, sides)):
        for side in sides:
            side.follow_scripts()
    # A page that no list has most often links back to one that leads to it.
    for _ in sides:
        doubts = sides.map(in_doubt)
        if not any(doubts):
            break
        neighbours = set().union(*(side.targets(own) for side, own in zip(sides, doubts, strict=True)))
        for side in sides:
            side.spread(neighbours)
    if any(doubts) and any(map(in_doubt, sides)):
        pages = sides.map(_all_unreached)
        found = Sides(
            *(_with_by_products(side, own, side.targets(own)) for side, own in zip(sides, pages, strict=True))
        )
    else:
        presumed = set.intersection(*map(_unlisted_by_name, sides))
        found = sides.map(lambda side: _with_by_products(side, presumed, ()))
    if all(side.reliable for side in sides):
        # A blank page is unlinked in any build, so one that only goes may have been left over.
        gone, new = _lone_blanks(sides.before, sides.after), _lone_blanks(sides.after, sides.before)
        return found if new else Sides(found.before | gone, found.after)
    # A file that stayed as it was, and that one side cannot judge, neither came nor went.
    same = (found.before | found.after) - changed
    return found.map(same.union)


def _touched_pages(changed: Iterable[str], site: Reach) -> set[str]:
    """Return the stems of the pages that changed, or whose graphs did."""
    touched = {graph_name(name).page or name for name in set(map(stem_of, changed))}
    # A number says nothing of its page. Where most of them change, little is saved by not reading the rest.
    numbered = [name for name in site.pages.values() if is_short(name)]
    return touched.union(numbered) if len(touched.intersection(numbered)) * 2 > len(numbered) else touched


def all_leftovers(site: Reach) -> frozenset[str]:
    """Return the leftovers of one build, reading every page. They include graphs that no page shows any more."""
    pages = _all_unreached(site)
    graphs = (
        path
        for path in site.files
        if site.reliable and graph_name(stem_of(path)).generated and stem_of(path) != "graph_legend"
    )
    return _with_by_products(site, pages, site.targets(pages).union(graphs))


def _member_lists(site: Reach, pages: set[str]) -> set[str]:
    """Return the pages that list the members of a class. They prove nothing, and are as many as the classes."""
    numbered = site.stamps(path for path in pages if is_short(site.pages[path]))
    named = {path for path in pages if site.pages[path].endswith("-members")}
    listed = {site.pages[path] for path in site.reached & site.pages.keys()} if named else ()
    return {path for path in named if site.pages[path].removesuffix("-members") in listed}.union(
        path for path, stamp in numbered.items() if stamp.member_list
    )


def _lone_blanks(site: Reach, other: Reach) -> set[str]:
    lone = (path for path in site.pages.keys() - other.pages.keys() - site.reached if not is_short(site.pages[path]))
    return {path for path, stamp in site.stamps(lone).items() if stamp.blank and stamp.doxygen}


def first_readings(path: str) -> tuple[Callable[[FileContent], object], ...]:
    """Return what `find_leftovers` will read of a changed page, for a caller that wants to fetch it early."""
    return (read_stamp, scan_links) if is_short(stem_of(path)) else ()


def _family(name: str) -> set[str]:
    """Return a page's own stem, and that of the page whose part it is."""
    part = _PART_OF_PAGE.fullmatch(name)
    return {name, part[1]} if part else {name}


def _all_unreached(site: Reach) -> set[str]:
    site.follow_scripts()
    site.spread(site.pages)
    strays = _strays(site, site.pages.keys() - site.reached) | _unlinked_relations(site)
    # Doxygen writes some pages that nothing links to. Such a page of this build links to no stray.
    unlinked = site.stamps(site.pages.keys() - site.reached - strays) if site.reliable else {}
    listed = frozenset(strays)
    for path in (path for path, stamp in unlinked.items() if stamp.doxygen):
        targets = site.targets([path])
        if targets.isdisjoint(listed):
            site.reached |= targets - site.pages.keys()
        else:
            strays.add(path)
    return strays if site.reliable else set()


def _unlinked_relations(site: Reach) -> set[str]:
    """Return the pages on what one directory includes of another that no edge of a directory graph leads to."""
    graphs = {path for path in site.reached if path.endswith("_dep.svg")}
    if not graphs <= site.files.keys():
        return set()
    unreached = site.pages.keys() - site.reached - site.targets(graphs)
    return {path for path in unreached if _RELATION.fullmatch(site.pages[path])}


def _strays(site: Reach, unreached: Iterable[str]) -> set[str]:
    """Return those of the pages that would be reached if they belonged to this build."""
    stamps = site.stamps(unreached) if site.reliable else {}
    return {path for path, stamp in stamps.items() if _should_be_reached(site, site.pages[path], stamp)}


def _should_be_reached(site: Reach, name: str, stamp: Stamp) -> bool:
    if stamp.doxygen is None or stamp.doxygen != site.doxygen:
        return stamp.doxygen is not None
    role = page_name(name)[0]
    if _NEVER_LISTED.fullmatch(name) or (stamp.blank and role in ("file", "directory")) or stamp.blank_file:
        return False  # A Markdown file, for one, gets a blank page beside its text.
    if role == "index" and len(_family(name)) == 1:
        # The layout may hide an index. One that is shown links to its parts, such as those for each letter.
        whole = name.partition("_")[0]
        return site.has_menu and whole != name and whole in site.reached_indexes
    # With SHOW_FILES=NO there is no list of files, and yet there are listings and pages of directories.
    return role not in ("file", "directory", "numbered") or site.has_file_list


def _unlisted_by_name(site: Reach) -> set[str]:
    unreached = {path: name for path, name in site.pages.items() if site.reliable and path not in site.reached}
    owners = {name for name in unreached.values() if len(_family(name)) == 1 and not name.endswith("_8md")}
    unlisted = {name for name in owners if site.lists.intersection(_LISTED_IN.get(page_name(name)[0], ()))}
    return {path for path, name in unreached.items() if _family(name) & unlisted}


def _with_by_products(site: Reach, pages: set[str], shown: Iterable[str]) -> frozenset[str]:
    """Return the pages with their graphs and scripts.

    The files in `shown` go too, if they are pictures of graphs that no page of this build shows.
    """
    names = {site.pages[path] for path in pages} - {name for path, name in site.pages.items() if path not in pages}
    pictures = {path.rpartition(".")[0] for path in shown if path.endswith(_PICTURES) and path in site.files}
    if not names and not pictures:
        return frozenset(pages)
    found = set(pages)
    for path in site.files.keys() - site.reached:
        if path.endswith(_BY_PRODUCTS):
            graph = _without_ending(path)
            name = graph.rpartition("/")[2]
            meaning = graph_name(name)
            drawn = meaning.generated or name.startswith("dot_inline_dotgraph_")
            unshown = drawn and graph in pictures and not path.endswith(".js")
            if (unshown or (meaning.page or name) in names) and site.reached.isdisjoint(graph + s for s in _PICTURES):
                found.add(path)
    return frozenset(found)


def _without_ending(path: str) -> str:
    """Return the part of a path that all files of one graph share."""
    return path.removesuffix("_org.svg") if path.endswith("_org.svg") else path.rpartition(".")[0]
