"""Sentences about what will not work once a site is published."""

from collections.abc import Iterator, Sequence

from docdiff.model.statements.publishing import (
    BrokenLink,
    CaseCollision,
    DamagedFile,
    DanglingSymlink,
    MissingAsset,
    PicturesLost,
    PublishingFault,
    UnrenderedGraphs,
    UnservedFiles,
)
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import Sentence
from docdiff.reports.wording.view import Line, Name, by, count, joined, listed, prose

_MOST_TOLD_SINGLY = 3
_PATHS_NAMED = 2


def broken_links(statements: Sequence[BrokenLink], names: Names) -> Iterator[Sentence]:
    files = [link for link in statements if link.anchor is None]
    lines = [(Name(link.target or "/"), " does not exist, but ", *_linked_from(link, names)) for link in files]
    targets = [Name(link.target or "/") for link in files]
    yield from _told(
        files, lines, (f"Links lead to {count(len(files), 'page')} that do not exist: ", *listed(targets), ".")
    )

    anchors = [link for link in statements if link.anchor is not None]
    lines = [
        (
            names.of(link.target, link.target),
            " has no anchor ",
            Name(f"#{link.anchor}"),
            ", but ",
            *_linked_from(link, names),
        )
        for link in anchors
    ]
    pages = [names.of(page, page) for page in dict.fromkeys(link.target for link in anchors)]
    opening = f"Links lead to {count(len(anchors), 'anchor')} that do not exist, in "
    yield from _told(anchors, lines, (opening, *listed(pages), "."))


def missing_assets(statements: Sequence[MissingAsset], names: Names) -> Iterator[Sentence]:
    for asset, same in by(statements, lambda each: each.asset).items():
        lines = [
            (f"The {asset} ", Name(each.target), " is missing from ", *_some(each.pages, each.page_count, names), ".")
            for each in same
        ]
        targets = [Name(each.target) for each in same]
        yield from _told(same, lines, (f"{count(len(same), asset)} are missing: ", *listed(targets), "."))


def damaged_files(statements: Sequence[DamagedFile], names: Names) -> Iterator[Sentence]:
    lines = [(names.of(each.path, each.path), " is damaged: ", prose(each.reason), ".") for each in statements]
    paths = [Name(each.path) for each in statements]
    return _told(statements, lines, (f"{count(len(paths), 'file')} are damaged: ", *listed(paths), "."))


def pictures_lost(statement: PicturesLost) -> Sentence:
    opening = f"The build looks broken: the pictures of {count(statement.graph_count, 'graph')} are missing"
    shown = (", although pages show them: ", *_some(statement.paths, statement.graph_count))
    return Sentence(
        "warning", (opening, *(shown if statement.paths else (", and only dot files remain",)), "."), [statement]
    )


def unrendered_graphs(statements: Sequence[UnrenderedGraphs], names: Names) -> Iterator[Sentence]:
    for each in statements:
        opening = f"{count(each.graph_count, 'graph has', 'graphs have')} a dot file and no picture: "
        yield Sentence("warning", (opening, *_some(each.paths, each.graph_count), ". Did Graphviz run?"), [each])


def unserved_files(statements: Sequence[UnservedFiles], names: Names) -> Iterator[Sentence]:
    for each in statements:
        line = (
            "Without ",
            Name(each.marker),
            f", GitHub Pages runs Jekyll, which leaves out {count(each.file_count, 'file')}: ",
            *_some(each.paths, each.file_count),
            ".",
        )
        yield Sentence("warning", line, [each])


def dangling_symlinks(statements: Sequence[DanglingSymlink], names: Names) -> Iterator[Sentence]:
    effect = "That stops the build of GitHub Pages."
    lines = [
        (
            "The symbolic link ",
            Name(each.link),
            " leads to ",
            Name(each.target),
            f", which is not in the site. {effect}",
        )
        for each in statements
    ]
    links = [Name(each.link) for each in statements]
    return _told(statements, lines, (f"{len(links):,} symbolic links lead nowhere: ", *listed(links), f". {effect}"))


def case_collisions(statements: Sequence[CaseCollision], names: Names) -> Iterator[Sentence]:
    sets = [joined(((Name(path),) for path in (each.first, *each.others)), ", ", " and ") for each in statements]
    ending = " differ only by case, and collide on macOS and Windows"
    if len(sets) == 1:
        yield Sentence("warning", (*sets[0], f"{ending}."), statements)
    else:
        yield Sentence("warning", (f"{len(sets):,} sets of paths{ending}, such as ", *sets[0], "."), statements, sets)


def _told(statements: Sequence[PublishingFault], lines: Sequence[Line], total: Line) -> Iterator[Sentence]:
    if len(statements) > _MOST_TOLD_SINGLY:
        yield Sentence("warning", total, statements, lines)
    else:
        yield from (Sentence("warning", line, [each]) for each, line in zip(statements, lines, strict=True))


def _linked_from(link: BrokenLink, names: Names) -> Line:
    return *_some(link.pages, link.page_count, names), " links to it." if link.page_count == 1 else " link to it."


def _some(paths: Sequence[str], total: int, names: Names | None = None) -> Line:
    """With `names`, they link to their pages."""
    shown = [Name(path, names.url(path) if names else None) for path in paths[:_PATHS_NAMED]]
    return listed([*shown, f"{total - len(shown):,} more"] if total > len(shown) else shown)
