"""Pages whose content changed, and pages that could not be judged."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence

from docdiff.model.page_change import PageChange
from docdiff.reports.wording.edits import edit_line, edit_lines, same_edits
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.view import Item, Name, by, count, listed, rest

_LISTED_PAGES = 8


def text_items(pages: Sequence[PageChange], names: Names) -> Iterator[Item]:
    """Give an item for each page whose own words changed. Pages with the same edits share one."""
    edited = [page for page in pages if page.status == "content" and page.edits]
    title_of = dict(zip(map(id, edited), _titles(edited, names), strict=True))
    for same in by(edited, lambda page: (same_edits(page.edits), page.edits_left_out)).values():
        titles, edits = [title_of[id(page)] for page in same], same[0].edits
        others = len(edits) - 1 + same[0].edits_left_out
        further = f" and {count(others, 'more edit')}." if others else ""
        noun = "Pages " if len(same) > 1 else "Main page " if _is_main(same[0]) else "Page "
        line = (noun, *listed(titles), ": ", *edit_line(edits[0]), further)
        yield Item("changed", line, [*edit_lines(edits[1:]), *rest(titles)], pages=same)


def changed_page_items(pages: Sequence[PageChange], names: Names) -> Iterator[Item]:
    """Name the pages on which only members or relations changed, for a reviewer to open."""
    if changed := [page for page in pages if page.status == "content" and not page.edits]:
        titles = _titles(changed, names)
        other = "other " * any(page.status == "content" and page.edits for page in pages)
        line = (f"{count(len(changed), f'{other}page')} changed: ", *listed(titles, _LISTED_PAGES), ".")
        yield Item("note", line, rest(titles, _LISTED_PAGES), pages=changed)


def _is_main(page: PageChange) -> bool:
    return page.path.rpartition(".")[0] == posixpath.join(page.site, "index")


def _titles(pages: Sequence[PageChange], names: Names) -> list[Name]:
    """Return the titles of pages. Those that share a title go by their paths."""
    uses = Counter(page.title for page in pages)
    return [names.of(page.title if page.title and uses[page.title] == 1 else page.path, page.after) for page in pages]
