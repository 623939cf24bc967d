"""From the files of a site to its two builds. It reads what changed, and as little else as it can."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set

from msgspec import Struct
from msgspec.structs import replace

from docdiff.generators.catalog import Catalog, GraphFiles, PageFile
from docdiff.identity.build import Build, SiteGraph
from docdiff.identity.contents import Contents, Outliner, nothing_read
from docdiff.identity.entities import with_entities
from docdiff.identity.ids import linked
from docdiff.identity.naming import parts
from docdiff.model.graph import FAMILIES, Graph, GraphKind
from docdiff.model.sides import AFTER, BEFORE, Side, Sides, for_each_side

_CLASS_KINDS: tuple[GraphKind, ...] = ("collaboration", "class", "inheritance")


class Changed(Struct, frozen=True):
    """The graphs and pages of one side that differ from the other side's, none of them read yet."""

    contents: Contents
    graphs: tuple[str, ...]
    pages: tuple[str, ...]
    first_pages: tuple[str, ...]
    """What every comparison reads: the changed pages that tell something, and the pages of the changed graphs."""

    @property
    def graph_files(self) -> list[GraphFiles]:
        return [files for name in self.graphs if (files := self.contents.catalog.graphs[name]).readable]

    @property
    def page_files(self) -> list[PageFile]:
        """Those worth reading ahead. If any number has passed to another page, all pages will be wanted."""
        catalog = self.contents.catalog
        numbered = filter(catalog.generator.links.is_numbered, self.pages) if self.first_pages else ()
        return [catalog.pages[stem] for stem in dict.fromkeys([*self.first_pages, *numbered])]


class Settled(Struct, frozen=True):
    builds: Sides[Build]
    renumbered: bool
    """Some numbered link now stands for something else, so that no such link can be trusted."""


def list_changes(catalogs: Sides[Catalog], paths: Set[str], outliner: Outliner) -> Sides[Changed]:
    """`paths` are those that differ."""
    # A graph of which only one side has a changed file, such as a new map, has changed on both.
    graphs = dict.fromkeys(
        name for catalog in catalogs for name, files in catalog.graphs.items() if not paths.isdisjoint(files.paths)
    )

    def changed(catalog: Catalog) -> Changed:
        contents, own_graphs = nothing_read(catalog, outliner), tuple(name for name in graphs if name in catalog.graphs)
        pages = tuple(stem for stem, page in catalog.pages.items() if page.path in paths)
        first = [*(stem for stem in pages if _tells_something(catalog, stem)), *contents.pages_for(own_graphs)]
        return Changed(contents, own_graphs, pages, tuple(dict.fromkeys(first)) if contents.has_pages else ())

    return catalogs.map(changed)


def settle(changes: Sides[Changed]) -> Settled:
    read = changes.map(lambda side: side.contents.with_pages(side.first_pages).with_graphs(side.graphs))
    renumbered = _numbered_titles(read.before, changes.before) != _numbered_titles(read.after, changes.after)
    if renumbered:
        # Any file may now hold anything.
        read = read.map(lambda side: side.with_pages(side.catalog.pages).with_graphs(side.catalog.graphs))
    elif any(map(_may_lack_scopes, read)):
        read = read.map(lambda side: side.with_pages(side.catalog.pages))
    understood = _embeds_are_understood(read.after, changes.after, renumbered)
    checks = read.map(lambda side: understood and side.catalog.complete and side.has_pages)
    hidden: Sides[list[str]] = Sides([], [])
    if all(checks):
        read, hidden = _with_hidden_graphs(read, changes)

    def build(side: Side) -> Build:
        contents = read[side]
        stale = {*hidden[side], *(_unembedded(contents, renumbered) if checks[side] else ())}
        graphs = _site_graphs(contents, contents.outlines, side, {*changes[side].graphs, *hidden[side.other]}, stale)
        empty = Build(side, contents, changes[side].pages, checks[side], {}, {}, {})
        pages = dict.fromkeys([*contents.pages, *changes[side].pages]) if contents.has_pages else {}
        return with_entities(empty, pages, _with_class_graphs_told_apart(graphs))

    return Settled(for_each_side(build), renumbered)


def extended(build: Build, *, graphs: Iterable[str] = (), pages: Iterable[str] = ()) -> Build:
    """The same build with more of its unchanged files read."""
    old = build.contents
    new = old.with_pages(pages).with_graphs(graphs)
    if new is old:
        return build
    names = [name for name in new.outlines if name not in old.outlines]
    stale = {name for name in names if build.checks_embeds and _left_by_its_page(new, name)}
    stems = [stem for stem in new.pages if stem not in old.pages]
    unseen = dict.fromkeys(stems).keys() - build.changed_pages
    fresh = _site_graphs(new, names, build.side, (), stale)
    return with_entities(replace(build, contents=new), [stem for stem in stems if stem in unseen], fresh)


def _tells_something(catalog: Catalog, stem: str) -> bool:
    return catalog.generator.repeated_page(stem) not in catalog.pages


def _numbered_titles(contents: Contents, changed: Changed) -> tuple[Mapping[str, str | None], ...]:
    """The titles of the changed pages, and of the changed graphs, whose whole name is a number."""
    is_numbered, pages, stems = contents.catalog.generator.links.is_numbered, contents.pages, set(changed.pages)
    graphs = {name: outline for name, outline in contents.outlines.items() if outline is not None}
    meanings = contents.catalog.graphs
    return (
        {stem: page.title if page else None for stem, page in pages.items() if is_numbered(stem) and stem in stems},
        {
            name: outline.title if isinstance(outline, Graph) else None
            for name, outline in graphs.items()
            if meanings[name].meaning.only_number
        },
    )


def _may_lack_scopes(contents: Contents) -> bool:
    """A setting can leave the scope out of a graph's title. Where names are numbers, only its page then tells."""
    return any(
        isinstance(outline, Graph)
        and FAMILIES[outline.kind] == "class"
        and len(parts("class", outline.title or "")) == 1
        for name, outline in contents.outlines.items()
        if name not in contents.embedded_in and contents.catalog.graphs[name].meaning.only_number
    )


def _left_by_its_page(contents: Contents, name: str) -> bool:
    """Whether the page that a graph is named after is gone, or was read whole and does not embed it."""
    owner = contents.catalog.generator.graph_name(name).page
    if owner is None or name in contents.embedded_in:
        return False
    page = contents.pages.get(owner)
    return owner not in contents.catalog.pages or (page is not None and page.embeds is not None)


def _unembedded(contents: Contents, all_pages_read: bool) -> set[str]:
    # Any page may embed a numbered graph, so it takes all of them to show that none does.
    numbers_too = all_pages_read and None not in contents.pages.values()
    is_numbered = contents.catalog.generator.links.is_numbered
    return {
        name
        for name, outline in contents.outlines.items()
        if outline is not None
        and (
            _left_by_its_page(contents, name)
            or (numbers_too and is_numbered(name) and name not in contents.embedded_in)
        )
    }


def _embeds_are_understood(after: Contents, changed: Changed, all_pages_read: bool) -> bool:
    """A generator writes only graphs that it embeds. If most new ones look stale, the pages were not understood."""
    if not (after.catalog.complete and after.has_pages):
        return True
    graphs = [name for name in changed.graphs if after.outlines[name] is not None]
    return len(_unembedded(after, all_pages_read).intersection(graphs)) <= max(2, len(graphs) / 2)


def _with_hidden_graphs(read: Sides[Contents], changes: Sides[Changed]) -> tuple[Sides[Contents], Sides[list[str]]]:
    """The unchanged graphs that a side does not embed, while the other does. For a reader, they came or went."""

    def suspects(side: Side) -> list[str]:
        pages = (read[side.other].pages.get(stem) for stem in changes[side.other].pages)
        shown = {name for page in pages if page for name in page.embeds or ()}
        return sorted(shown.difference(changes[side.other].graphs, read[side].embedded_in))

    def hidden_on(side: Side) -> list[str]:
        contents = more[side]
        graphs = (name for name in names[side] if contents.outlines.get(name) is not None)
        return [n for n in graphs if _left_by_its_page(contents, n) or contents.catalog.graphs[n].meaning.numbered]

    names = for_each_side(suspects)
    more = for_each_side(lambda side: read[side].with_graphs(names[side]))
    hidden = for_each_side(hidden_on)
    return Sides(more.before.with_graphs(hidden[AFTER]), more.after.with_graphs(hidden[BEFORE])), hidden


def _site_graphs(
    contents: Contents, names: Iterable[str], side: Side, changed: Collection[str], stale: Collection[str]
) -> dict[str, SiteGraph]:
    graphs = {}
    for name in names:
        files, outline = contents.catalog.graphs[name], contents.outlines[name]
        if isinstance(outline, Graph) and _is_numbered_group(contents, name):
            outline = replace(outline, kind="group")
        if outline is not None:
            meaning = files.meaning
            kind = outline.kind if isinstance(outline, Graph) else meaning.kind or "plain"
            if meaning.cut_short and isinstance(outline, Graph):
                meaning = contents.catalog.generator.titled_graph_name(files.name, outline.title)
            subject = linked(meaning.subject) if meaning.subject else None
            if kind == "plain" and _is_diagram_of_class(contents, files):
                kind, subject = "class", linked(name)
            graph, unread = (outline, None) if isinstance(outline, Graph) else (None, outline)
            # An unzoomed copy is listed as a graph only if the graph that it repeats is missing.
            is_stale = name in stale or meaning.unzoomed_copy
            graphs[name] = SiteGraph(files, graph, unread, kind, subject, side, name in changed, is_stale)
    return graphs


def _is_diagram_of_class(contents: Contents, files: GraphFiles) -> bool:
    """A picture that is named after a class's page, and has no map because none of its other classes has a page."""
    subject = contents.catalog.generator.page_subject
    return not files.readable and subject(files.name, contents.pages.get(files.name)).role == "class"


def _is_numbered_group(contents: Contents, name: str) -> bool:
    """With numbered names a group's graph looks like a class's, but it alone shares the name of its page."""
    generator = contents.catalog.generator
    page = contents.pages.get(name) if generator.links.is_numbered(name) else None
    return page is not None and generator.page_subject(name, page).role == "text" and name in (page.embeds or (name,))


def _with_class_graphs_told_apart(graphs: dict[str, SiteGraph]) -> dict[str, SiteGraph]:
    """A class that has only bases gets two graphs that look alike. One of each kind is right either way."""
    by_title = defaultdict(list)
    for name, graph in graphs.items():
        if graph.kind in _CLASS_KINDS and graph.title and not graph.stale:
            by_title[graph.title].append(name)
    told = {}
    for names in (names for names in by_title.values() if len(names) == 2):
        names.sort(key=lambda name: (_CLASS_KINDS.index(graphs[name].kind), graphs[name].files.stem))
        for name, kind in zip(names, _CLASS_KINDS[::2], strict=True):
            if (outline := graphs[name].graph) and outline.kind == "class" and outline.labelled:
                told[name] = replace(graphs[name], kind=kind, graph=replace(outline, kind=kind))
    return graphs | told
