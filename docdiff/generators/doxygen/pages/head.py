"""Takes from a Doxygen page the little that is needed to match it: its subject, title, graphs and functions."""

from typing import NamedTuple, cast

from msgspec.structs import replace

from docdiff.formats.character_references import unescape
from docdiff.generators.doxygen.names import is_hashed, is_short, page_name, stem_of_page, subject_at
from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.inlined import inlined_classes
from docdiff.generators.doxygen.pages.page_text import page_text
from docdiff.generators.doxygen.pages.phrases import Title, read_title
from docdiff.generators.doxygen.pages.summary import summarize, summarize_hunks, with_file_name
from docdiff.inventory.fragment import PageHead, Role
from docdiff.inventory.units import PageUnit, Subject, SubjectRole
from docdiff.model.graph import Graph, Unread
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import ExcerptSide, FileContent

_TITLE = regex(r"<title>([^<]{1,4000})</title>")
# A pattern that begins with a literal is ten times faster than one that begins with a choice.
_EMBEDS = [regex(rf'{attribute}="([^"]{{1,400}})\.(?:svg|png|gif|jpg)"') for attribute in ("src", "data")]
_FUNCTION = regex(r'class="permalink"><a href="#(g?a[0-9a-f]{32})">[^<]*</a></span>([^<]{1,400})\(\)')
_IMAGE_WITH_MAP = regex(r'<img src="([^"]{1,400})\.\w{3}"[^<>]{0,2000}usemap=[^<>]{0,2000}>(?:</div>|\s)*<map ')
_WORDS = regex(r"\w+")
_TITLE_ENDING = regex(r" [|–-] .*")
PRIVATE, PACKAGE, UNDESCRIBED = "private members", "package members", "members without a comment"
LINE_NUMBERS, HEADER_LINK, INCLUDES = "line numbers", "link to header", "includes"
_FEATURES = {
    PRIVATE: ' name="pri-',
    PACKAGE: ' name="pac-',
    UNDESCRIBED: '"bottom"><b>',
    LINE_NUMBERS: '<p class="definition">',
    HEADER_LINK: "<code>#include &lt;<a ",
    INCLUDES: "</code><br",
}
_HOSTS = ("file", "namespace", "class", "group")
_ROLES: dict[Role | None, SubjectRole] = {
    "listing": "file",
    **{role: role for role in ("file", "class", "namespace", "concept", "module", "group", "directory", "text")},
}
"""A page of any other role documents nothing of its own."""


def read_head(page: PageUnit, content: FileContent) -> PageHead:
    """Return what a page documents and embeds, without parsing it."""
    stem, whole_page = stem_of_page(page), page_text(content)
    if isinstance(content, Unread):
        return replace(with_file_name(stem, PageHead(damage=content.reason)), subjects=(subject_at(page.link),))
    whole = whole_page is not None
    if whole_page:
        text, parts = whole_page.markup, frame.parts_of(whole_page.markup)
        summary, showing = summarize(stem, whole_page, parts), "".join(parts)
    else:
        side = cast(ExcerptSide, content)
        text = showing = side.text
        summary = summarize_hunks(stem, side)
    if summary.role == "member_list":
        showing = ""
    title = _TITLE.search(text)
    summary = replace(summary, title=" ".join(unescape(title[1]).split()) if title else None)
    head = with_file_name(stem, summary)
    role, name, is_titled = _subject(stem, summary, head, whole and frame.CONTENTS in text)
    inlined = inlined_classes(showing, page.link, whole) if head.role in _HOSTS else ()
    possible = (feature for feature in _FEATURES if feature != INCLUDES or head.role in ("file", None))
    return replace(
        head,
        version=frame.version_in(text) or head.version,
        subjects=(Subject(page.link, role, name, is_titled, is_short(stem)), *inlined),
        embeds=embeds_in(showing) if whole else None,
        functions={anchor: unescape(name) for anchor, name in _FUNCTION.findall(showing)} if whole else {},
        maps=_inlined_maps(text, summary.name) if page.holds_maps else {},
        features=frozenset(feature for feature in possible if _FEATURES[feature] in showing),
    )


def embeds_in(markup: str) -> frozenset[str]:
    """Return the names of the pictures that a piece of a page shows."""
    return frozenset(source.rpartition("/")[2] for pattern in _EMBEDS for source in pattern.findall(markup))


class _Named(NamedTuple):
    role: SubjectRole
    name: str | None = None
    titled: bool = False


def _subject(stem: str, by_markup: PageHead, head: PageHead, is_framed: bool) -> _Named:
    """Return what a page documents: by its markup or, where too little of that is in sight, by its title or name."""
    if by_markup.damage and not by_markup.role:
        return _Named(*page_name(stem))
    if not (is_framed and by_markup.role):
        return _by_title(stem, head)
    role, name = _ROLES.get(head.role, "index"), head.name
    if by_markup.role == "group" and role in ("class", "namespace", "concept") and not _fits(stem, by_markup.name):
        return _Named("text", by_markup.name, titled=True)  # Older versions do not mark a written page.
    if role == "group" and is_short(stem):
        # Without a title that says what they are, other pages look the same. A graph that draws it tells.
        return _Named("text", name)
    if role in ("file", "directory") and "/" not in (name or ""):
        # The heading leaves out the folder.
        title = _read_title(head)
        return _Named(role, title.name, titled=True) if title else _Named(role, name)
    return _Named(role, name, titled=True)


def _by_title(stem: str, page: PageHead) -> _Named:
    hint, hinted_name = page_name(stem)
    if page.title is None and is_hashed(stem):
        return _Named("numbered")  # It may as well be a list of members.
    if page.title is None or hint == "index":
        return _Named(hint, hinted_name)
    if hint != "group" and (title := _read_title(page)):
        return _Named("module" if hint == "module" else _ROLES.get(title.role, "index"), title.name, titled=True)
    heading = page.title.partition(": ")[2] or page.title
    if hint == "numbered":
        return _Named("index") if heading == "Member List" else _Named("text", heading)
    if hint in ("text", "group"):
        return _Named(hint, heading, titled=True)
    return _Named(hint, hinted_name) if _fits(stem, heading) else _Named("text", heading, titled=True)


def _fits(stem: str, heading: str | None) -> bool:
    """Tell whether a heading has the name that a file's name suggests. `structure` need be no struct called `ure`."""
    role, name = page_name(stem)
    if name is None or role == "file" or "_1_1" in stem:
        return True
    return all(word in _WORDS.findall(heading or "") for word in _WORDS.findall(name)[:1])


def _read_title(page: PageHead) -> Title | None:
    """Return what a window's title names. A project's own header may put the project's name before or after that."""
    text, language = (page.title or "").rpartition(": ")[2], page.language
    return read_title(text, language) or read_title(_TITLE_ENDING.sub("", text), language)


def _inlined_maps(text: str, subject: str | None) -> dict[str, Graph]:
    maps = {}
    for image in _IMAGE_WITH_MAP.finditer(text):
        from docdiff.generators.doxygen.maps import outline_inlined_map

        stem, start = image[1].rpartition("/")[2], image.end() - len("<map ")
        end = text.find("</map>", start)
        if end < 0:
            break
        if graph := outline_inlined_map(text[start:end], stem, subject):
            maps[stem] = graph
    return maps
