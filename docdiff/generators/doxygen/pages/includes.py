"""A file's includes, from its page or its listing. It parses nothing, so a proof can ask many pages."""

from docdiff.generators.doxygen.pages import frame, listing
from docdiff.generators.doxygen.pages.relations import file_includes
from docdiff.generators.doxygen.pages.summary import summarize, visible_content
from docdiff.model.graph import Unread
from docdiff.model.include_list import IncludeList
from docdiff.sources.snapshot import FileContent
from docdiff.sources.text import decode


def read_includes(content: FileContent) -> IncludeList | None:
    """None for any other page, a damaged one, and one that is seen to leave its includes out."""
    summary = summarize(content, with_digest=False)
    if summary.damage or isinstance(content, Unread):
        return None
    if isinstance(content, bytes) or content.excerpt.whole:
        markup = frame.content_of(decode(content) if isinstance(content, bytes) else content.text)
        if summary.role == "listing":
            return listing.include_list(markup, None) if listing.LINE in markup else None
        includes = file_includes(markup, whole=True) if summary.role in ("file", "group") else None
    else:
        markup = "".join(visible_content(content))
        if '<span class="lineno">' in markup and 'class="mem' not in markup:
            return listing.include_list(markup, summary.edit)
        includes = file_includes(markup, whole=False)
    return None if includes is None else IncludeList(includes, summary.edit)
