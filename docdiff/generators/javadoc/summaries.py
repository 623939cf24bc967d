"""Reads the pages of packages and modules, and the overview. Their tables only repeat other pages."""

from lxml.etree import _Element as Element

from docdiff.generators.javadoc import paths
from docdiff.generators.javadoc.markup import JavadocProse, styles
from docdiff.generators.javadoc.type_page import head_of
from docdiff.generators.page_tree import CUT_OFF, BrokenPage, PageTree, flat_text
from docdiff.inventory.fragment import Fragment
from docdiff.model.patterns import regex

_REPEATING = frozenset({"summarytable", "detailstable", "docsummary", "header", "block", "deprecationblock"})
_PACKAGE_IN_META = regex(r"package: ([\w$.]+)")
_NAME_AT_END = regex(r"(?a)(?<![\w$.])[a-z_][\w$.]*+$")


def read_summary(tree: PageTree) -> Fragment:
    """Read the description, with the tags after it."""
    if tree.is_cut_off:
        raise BrokenPage(CUT_OFF)
    parts = (each for each in tree.root.iter("div", "dl") if _is_description(each))
    return Fragment(text=tuple(passage for part in parts for passage in JavadocProse().passages(part)))


def _is_description(element: Element) -> bool:
    if element.tag == "div" and styles(element).isdisjoint(("block", "deprecationblock")):
        return False
    around = element.iterancestors()
    return not any(each.tag in ("table", "nav", "dl", "footer") or styles(each) & _REPEATING for each in around)


def name_in_markup(tree: PageTree) -> str:
    """Return the link that a page has in its site, as far as its own markup tells."""
    titles = [each for each in tree.root.iter("div", "h1") if styles(each) & {"subtitle", "title"}]
    metas = (_PACKAGE_IN_META.search(each.get("content", "")) for each in tree.root.iter("meta"))
    in_titles = (_NAME_AT_END.search(flat_text(each)) for each in reversed(titles))
    package = next((found[found.lastindex or 0] for found in (*metas, *in_titles) if found), "")
    head = head_of(tree)
    name = f"{head.name}.html" if head else paths.PACKAGE_PAGE if package else "index-all.html"
    return "/".join([*filter(None, package.split(".")), name])
