"""Recognises the links that are dead in a sound build, and that no author can mend."""

from docdiff.formats.addresses import Target
from docdiff.generators.doxygen.names import page_name
from docdiff.model.patterns import regex

_LETTER_INDEX = regex(r"(?:functions|globals|namespacemembers|modulemembers)(?:_.*)?\.\w+")
_SUMMARY_ANCHOR = regex(
    r"nested-classes|(?:pub|pro|pri|pac)-[a-z-]+|[a-z]+-members|friends|related|signals|properties|events"
    r"|namespaces|concepts|files|groups|subdirs|interfaces|structs|exceptions"
)
_LINE_ANCHOR = regex(r"l\d{5,}")


def is_for_crawlers(page: str) -> bool:
    """Tell whether it is the page for crawlers. No visitor sees that, and it links to undocumented things too."""
    return page.rpartition("/")[2].startswith("doxygen_crawl.")


def is_dead_in_any_build(page: str, target: Target) -> bool:
    """Tell whether Doxygen writes this link of a page without making sure that its target exists."""
    if target.anchor.startswith("index_"):
        # The letters above an index of members are escaped in one way, and their anchors and pages in another.
        return _LETTER_INDEX.fullmatch(target.path.rpartition("/")[2]) is not None
    if target.anchor.startswith("r_") and page.rpartition("/")[2].startswith("modulemembers"):
        return True  # The index gives each enumerator a row on its module's page, where only its enum has one.
    if page_name(target.path.rpartition("/")[2].rpartition(".")[0])[0] in ("text", "index"):
        return False
    # "More..." and the summary name sections that turn out empty. A listing has no anchor for a stripped comment.
    in_summary = target.path == page and _SUMMARY_ANCHOR.fullmatch(target.anchor)
    return bool(target.anchor == "details" or in_summary or _LINE_ANCHOR.fullmatch(target.anchor))
