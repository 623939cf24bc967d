"""Links that are dead in a sound build, and that no author can mend."""

import re

from docdiff.formats.addresses import Target

_LETTER_INDEX = re.compile(r"(?:functions|globals|namespacemembers|modulemembers)(?:_.*)?\.\w+")
_SUMMARY_ANCHOR = re.compile(
    r"details|nested-classes|(?:pub|pro|pri|pac)-[a-z-]+|[a-z]+-members|friends|related|signals|properties|events"
    r"|namespaces|concepts|files|groups|subdirs|interfaces|structs|exceptions"
)
_LINE_ANCHOR = re.compile(r"l\d{5,}")


def is_for_crawlers(page: str) -> bool:
    """No visitor sees this page, and it links to what is not documented too."""
    return page.rpartition("/")[2].startswith("doxygen_crawl.")


def is_dead_in_any_build(page: str, target: Target) -> bool:
    """Whether Doxygen writes this link of a page without making sure that its target exists."""
    if target.anchor.startswith("index_"):
        # The letters above an index of members are escaped in one way, and their anchors and pages in another.
        return _LETTER_INDEX.fullmatch(target.path.rpartition("/")[2]) is not None
    # The summary names sections that turn out empty, and a listing has no anchor for a line that was a comment.
    return bool(
        _LINE_ANCHOR.fullmatch(target.anchor) or (target.path == page and _SUMMARY_ANCHOR.fullmatch(target.anchor))
    )
