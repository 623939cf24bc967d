"""Finds the root of a site from the hunks of one page, since a patch need not hold any file of the root itself."""

import posixpath
from urllib.parse import unquote

from docdiff.generators.javadoc.markup import linked_type
from docdiff.generators.page_tree import BrokenPage, hunks_of, parse_hunks, parse_page, text_of
from docdiff.sources.snapshot import FileContent


def own_link(content: FileContent) -> tuple[str, str] | None:
    """Return the address of a type that a page links to in its own site, and the link of that type."""
    try:
        if 'title="' not in (page := text_of(content)):
            return None
        trees = parse_hunks(hunks) if (hunks := hunks_of(content)) else [parse_page(page)]
        types = ((anchor, linked_type(anchor)) for tree in trees for anchor in tree.root.iter("a"))
        found = ((anchor.get("href", ""), each.link) for anchor, each in types if each and each.link)
        return next(((unquote(address.partition("#")[0]), link) for address, link in found if "/" in link), None)
    except BrokenPage:
        return None


def root_above(page: str, address: str, link: str) -> str | None:
    """Return the folder from which a type's link leads to where its address does."""
    target = "/" + posixpath.normpath(posixpath.join(posixpath.dirname(page), address))
    return target.removesuffix(link).strip("/") if target.endswith(f"/{link}") and "/../" not in target else None
