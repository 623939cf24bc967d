"""What the path of one of Javadoc's pages says: `[module/]package/Outer.Inner.html`."""

import posixpath
from functools import lru_cache
from typing import Literal

from docdiff.inventory.units import Subject
from docdiff.model.patterns import regex

PageSort = Literal["type", "package", "module", "overview", "constants", "index", "listing", "written"]

PACKAGE_PAGE = "package-summary.html"
MODULE_PAGE = "module-summary.html"
CONSTANTS_PAGE = "constant-values.html"
FRONT_PAGE = "index.html"
PACKAGE_LISTS = ("element-list", "package-list")
ROOT_MARKERS = (
    *PACKAGE_LISTS,
    "member-search-index.js",
    "index-all.html",
    "overview-tree.html",
    "deprecated-list.html",
    CONSTANTS_PAGE,
)

_TYPE = regex(r"(?:[\w$]++/)*+[\w$.]+\.html")
_INDEX = regex(
    r"(?:.*/)?(?:class-use/[^/]+|package-(?:frame|tree|use)|module-frame)\.html"
    r"|(?:index-files/[^/]+|index-all|allclasses[\w-]*|allpackages-index|overview-(?:frame|tree)|help-doc|search"
    r"|search-tags|(?:deprecated|new|preview|restricted)-list|serialized-form|external-specs|system-properties)\.html"
)


def sort_of(link: str) -> PageSort:
    """Return what a page is. Its link is its path from the root, without a module's folder."""
    name = posixpath.basename(link)
    if link.startswith("src-html/"):
        return "listing"
    if _INDEX.fullmatch(link):
        return "index"
    if link in (FRONT_PAGE, "overview-summary.html"):
        return "overview"
    if name in (PACKAGE_PAGE, MODULE_PAGE) or link == CONSTANTS_PAGE:
        return "package" if name == PACKAGE_PAGE else "module" if name == MODULE_PAGE else "constants"
    return "type" if _TYPE.fullmatch(link) and name != FRONT_PAGE else "written"


def without_module(path: str, modules: frozenset[str]) -> str:
    """Return a page's link. A package keeps it when it moves into a module."""
    first, _, rest = path.partition("/")
    is_in_module = rest and (first in modules or "." in first)
    return rest if is_in_module and sort_of(rest) in ("type", "package") else path


@lru_cache(maxsize=2**16)
def subject_at(link: str) -> Subject:
    sort, package = sort_of(link), posixpath.dirname(link).replace("/", ".")
    if sort == "type":
        return Subject(link, "class", link.removesuffix(".html").replace("/", "."), is_titled=True)
    if sort == "package" and package:
        return Subject(link, "namespace", package, is_titled=True)
    return Subject(link, "text" if sort in ("module", "written") else "index")


def type_name(link: str) -> str:
    """Return `Outer.Inner` for `a/b/Outer.Inner.html`."""
    return posixpath.basename(link).removesuffix(".html")


def source_file(link: str) -> str:
    """Return the path, from the top of its source tree, of the file that declares a type."""
    return posixpath.join(posixpath.dirname(link), type_name(link).partition(".")[0] + ".java")


def page_of_type(name: str) -> list[str]:
    """Return the links that the page of a type may have. Its full name does not tell where its package ends."""
    steps = name.split(".")
    return ["/".join([*steps[:depth], ".".join(steps[depth:]) + ".html"]) for depth in range(min(len(steps), 50))]
