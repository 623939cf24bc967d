"""Sentences about a site, its pages and the tools that built it."""

from collections.abc import Iterator, Sequence

from docdiff.generators.sites import draws_graphs
from docdiff.model.statements.site import (
    GraphsAppeared,
    IndexPagesCameOrWent,
    LinkMoved,
    PageAdded,
    PageMoved,
    PageRemoved,
    SettingChanged,
    SiteCameOrWent,
    SiteMoved,
    ToolChanged,
)
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence, sign_of
from docdiff.reports.wording.view import Line, Name, Sign, by, count, joined, listed, prose, rest, version

_OfPage = PageAdded | PageRemoved | PageMoved | IndexPagesCameOrWent
_CURE: Line = (" Run ", Name("docdiff redirects"), ".")


def sites(statements: Sequence[SiteCameOrWent | SiteMoved], names: Names) -> Iterator[Sentence]:
    for each in statements:
        if isinstance(each, SiteMoved):
            place = Name(f"{each.new_root}/") if each.new_root else "the top"
            fate = (". Its old URLs lead there.",) if each.redirected else (". Its old URLs stop working.", *_CURE)
            line = (*_the_site(each.old_root), " moved to ", place, *fate)
        else:
            size = f"{count(len(each.graphs), 'graph')} and " * bool(each.graphs) + count(each.page_count, "page")
            if each.change == "added":
                line = (*_the_site(each.root), f" is new, with {size}. Nothing was found to compare it with.")
            else:
                line = (*_the_site(each.root), f" was removed, with {size}. Its URLs stop working.")
        yield Sentence(sign_of([each]), line, [each], sweeping=True)


def links(statements: Sequence[LinkMoved], names: Names) -> Iterator[Sentence]:
    for each in statements:
        old, new = (Name(f"{folder}/") for folder in each.folders)
        yield Sentence("changed", (Name(each.link), " now leads to ", new, " instead of ", old, "."), [each])


def _the_site(root: str) -> Line:
    return "The site ", Name(f"{root}/") if root else "at the top"


def pages(statements: Sequence[_OfPage], names: Names) -> Iterator[Sentence]:
    """Tell of removed and moved pages first, since those are URLs that stop working."""
    for equally_sure in by(statements, lambda page: page.confidence).values():
        yield from _pages(equally_sure, names)


def _pages(statements: Sequence[_OfPage], names: Names) -> Iterator[Sentence]:
    if removed := [page for page in statements if isinstance(page, PageRemoved)]:
        yield _pages_removed(removed, names)
    for moved in by(
        (page for page in statements if isinstance(page, PageMoved)), lambda page: page.redirected
    ).values():
        yield _pages_moved(moved, names)
    if added := [page for page in statements if isinstance(page, PageAdded)]:
        titles = [names.of(names.title(page.name, page.path), page.path) for page in added]
        yield Sentence("added", (f"{count(len(added), 'page')} added: ", *listed(titles), "."), added, rest(titles))
    for change in ("removed", "added"):
        if indexes := [s for s in statements if isinstance(s, IndexPagesCameOrWent) and s.change == change]:
            total = sum(each.page_count for each in indexes)
            yield Sentence("note", (f"{count(total, 'index or listing page')} {change}.",), indexes)


def _pages_removed(removed: list[PageRemoved], names: Names) -> Sentence:
    titles, first = [names.of(names.title(page.name, page.path)) for page in removed], removed[0]
    if not names.is_published:
        line: Line = (f"{count(len(removed), 'page')} removed: ", *listed(titles), ".")
    elif all(page.still_served for page in removed):
        whose = "its old URL still answers" if len(removed) == 1 else "their old URLs still answer"
        line = (f"{count(len(removed), 'page')} removed, though {whose}: ", *listed(titles), ".")
    elif len(removed) == 1 and first.heir_path:
        fate = " now shows " if first.heir_path == first.path else " stops working; see "
        heir = names.of(first.heir, first.heir_path)
        line = ("The page of ", titles[0], " is gone. ", Name(first.path), fate, heir, ".")
    else:
        whose = "its URL stops" if len(removed) == 1 else "their URLs stop"
        line = (f"{count(len(removed), 'page')} removed; {whose} working: ", *listed(titles), ".")
    more = [(title, " was at ", Name(page.path)) for title, page in zip(titles, removed, strict=True)]
    return Sentence("warning", line, removed, more)


def _pages_moved(moved: list[PageMoved], names: Names) -> Sentence:
    def move(page: PageMoved) -> Line:
        return Name(page.old_path), " is now ", Name(page.new_path, names.url(page.new_path))

    is_one, is_redirected = len(moved) == 1, moved[0].redirected
    cure: Line = ()
    if is_redirected:
        fate = "redirects" if is_one else "redirect"
    elif all(page.still_served for page in moved):
        fate = "shows the old page" if is_one else "show the old pages"
        if all(page.old_path.startswith(tuple(f"{site}/" if site else "" for site in page.sites)) for page in moved):
            cure = (" Once leftovers are deleted, ", Name("docdiff redirects"), " can take their place.")
    else:
        fate, cure = "no longer shows it" if is_one else "no longer show them", _CURE
    sign: Sign = "note" if is_redirected else "warning"
    fate = f"; {'its old URL' if is_one else 'their old URLs'} {fate}"
    if not names.is_published:
        fate, cure = "", ()
    if is_one:
        return Sentence(sign, (f"1 page moved{fate}: ", *move(moved[0]), ".", *cure), moved)
    opening = f"{count(len(moved), 'page')} moved{fate}. For one, "
    more = [(names.of(page.new_name, page.new_path), ": ", *move(page)) for page in moved]
    return Sentence(sign, (opening, *move(moved[0]), ".", *cure), moved, more)


def tools(statements: Sequence[ToolChanged], names: Names) -> Iterator[Sentence]:
    steps = (
        (prose(each.tool), " changed from ", version(each.versions.old), " to ", version(each.versions.new))
        for each in statements
    )
    draws = any(draws_graphs(each.tool) for each in statements)
    effect = ", which can redraw any graph." if draws else ", which can rewrite any page."
    yield Sentence("note", (*joined(steps, " and "), effect), statements)


def settings(statements: Sequence[SettingChanged], names: Names) -> Iterator[Sentence]:
    def step(each: SettingChanged) -> Line:
        old, new = (Name(value) if value else "nothing" for value in each.values)
        return Name(each.setting), " from ", old, " to ", new

    for file, same in by(statements, lambda each: each.file).items():
        if file:
            settings = [Name(each.setting) for each in same]
            shown = joined(((name,) for name in settings), ", ") if not rest(settings) else listed(settings)
            line: Line = (*["The "] * ("/" not in file), Name(file), " changed: ", *shown, ".")
            yield Sentence("note", line, same, list(map(step, same)))
        else:
            steps = joined(map(step, same), ", ")
            yield Sentence(
                "note", ("The build’s settings changed: ", *steps, ". What they explain is not confirmed."), same
            )


def graphs_appeared(statements: Sequence[GraphsAppeared], names: Names) -> Iterator[Sentence]:
    for each in statements:
        opening = f"{count(each.graph_count, 'graph')} appeared for entities that had none ("
        kinds = listed(list(map(prose, each.graph_kinds)))
        yield Sentence("note", (opening, *kinds, "). What they show is not counted as new."), [each])
