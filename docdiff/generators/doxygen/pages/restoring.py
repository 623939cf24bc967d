"""Writes a page that a minifier or a formatter has rewritten as Doxygen would have, since the readers rely on that.

The HTML parser settles what the markup means: quotes, entities and the end tags that were left out. What the tool
dropped as needless is put back where it can be told: default attributes, anchors, and the mark of the content's end.
"""

from collections.abc import Mapping
from functools import lru_cache

from lxml import etree

from docdiff.generators.doxygen.pages import frame
from docdiff.generators.doxygen.pages.parsing import END, TOO_DEEP, UnreadablePage
from docdiff.model.patterns import regex

_VOID = frozenset({"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"})
_BLOCKS = frozenset(
    {"html", "head", "title", "meta", "link", "body", "div", "p", "br", "hr", "address", "blockquote", "center", "pre"}
    | {"table", "caption", "thead", "tbody", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "map", "area"}
    | {"h1", "h2", "h3", "h4", "h5", "h6"}
)
"""A browser shows no white space at their bounds."""
_ENDS_A_LINE = frozenset({"div", "p", "tr", "table", "h2", "li", "ul", "dl"})
_ATTRIBUTES = ("class", "id", "name", "href", "src", "data", "border", "usemap", "title", "alt", "shape", "coords")
_ORDER = {name: place for place, name in enumerate((*_ATTRIBUTES, "align", "valign"))}
_LEADING_CLASS = regex(r"mem|separator:|inherit_header|mlabel|section|code")
_CODE_CLASS = regex(r"fragment|mem(?:Item|Templ|proto)|compoundTemplParams|fieldtype")
_PADDED_LINK = regex(r'class="(?:el|code)\b[^<>]{0,400}>\r?\n')
"""Some formatters give each tag a line of its own, and so put white space where there was none."""
_ENDS_A_CLAUSE = tuple(",;:.!?")
_SPACES = regex(r"[ \t\n\r\f]+")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\xa0": "&#160;"})


class _Tag:
    """Holds a start tag in Doxygen's spelling."""

    def __init__(self, name: str, attributes: Mapping[str, str]) -> None:
        given = dict(attributes)
        classes = sorted(given.get("class", "").split(), key=_class_order)
        if name == "div" and "contents" in classes:
            given = {"class": "contents"}
        elif classes:
            given["class"] = " ".join(classes)
        if name == "a" and "id" in given and "href" not in given:
            given.setdefault("name", given["id"])
        elif name == "area":
            given.setdefault("shape", "rect")
        ordered = sorted(given.items(), key=lambda each: _ORDER.get(each[0], len(_ORDER)))
        spelled = "".join(f' {key}="{value.translate(_ESCAPES)}"' for key, value in ordered)
        self.name, self.role = name, given.get("class", "").partition(" ")[0]
        self.anchor, self.address = given.get("id") or given.get("name", ""), given.get("href", "")
        self.markup = f"<{name}{spelled}{'/' * (name in _VOID)}>"
        self.holds_code = _CODE_CLASS.match(self.role) is not None
        self.is_unread = name in ("script", "style") or self.role == "ttc"
        self.starts_footer = self.role == "footer" or self.anchor in ("nav-path", "page-nav")


@lru_cache(maxsize=2**12)
def _tag(name: str, attributes: tuple[tuple[str, str], ...]) -> _Tag:
    return _Tag(name, dict(attributes))


def _class_order(name: str) -> tuple[bool, bool]:
    """Put first the class that says what an element is, and last the one that names an inherited row's heading."""
    return _LEADING_CLASS.match(name) is None, name not in ("inherit", "template")


def restored(page: str, keeps_spaces: bool) -> str:
    """Return the page in Doxygen's own markup. Unless it `keeps_spaces`, white space is reduced as in a browser."""
    writer = _Writer(keeps_spaces, is_padded=_PADDED_LINK.search(page) is not None)
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, target=writer)  # type: ignore[arg-type]
    etree.fromstring(f'{page}<hr id="{END}">'.encode(errors="replace"), parser)
    if not writer.is_finished:
        raise UnreadablePage(TOO_DEEP)
    return writer.take_page()


class _Writer:
    """Receives the parser's events, and so needs no tree."""

    def __init__(self, keeps_spaces: bool, is_padded: bool) -> None:
        self.is_finished = False
        self._keeps_spaces, self._is_padded = keeps_spaces, is_padded
        self._pieces: list[str] = []
        self._open: list[_Tag] = []
        self._texts: list[str] = []
        self._unread = self._code = self._verbatim = 0
        """These count the open elements that are left out, hold code, or keep their white space."""
        self._last = ""
        """Holds the last character of the line as a browser shows it. It is empty at the line's start."""
        self._owes_space = False
        self._content = _Content()
        self._anchors = _Anchors()

    def start(self, name: str, attributes: Mapping[str, str]) -> None:
        self._write_text()
        tag = _tag(name, tuple(attributes.items()))
        self._count(tag, 1)
        self._open.append(tag)
        self.is_finished |= tag.anchor == END
        if self._unread or tag.anchor == END:
            return
        if name in _BLOCKS:
            self._last, self._owes_space = "", False
        elif self._owes_space or name == "img":
            self._write_words("")
            self._last = self._last if name != "img" else "]"
        self._content.note_start(tag, len(self._pieces))
        self._pieces.append(tag.markup)
        self._anchors.note_start(tag, self._pieces)

    def end(self, name: str) -> None:
        self._write_text()
        tag, is_unread = self._open.pop(), self._unread
        self._count(tag, -1)
        if is_unread or name in _VOID:
            return
        self._anchors.note_end(tag, self._pieces)
        if name in _BLOCKS:
            self._last, self._owes_space = "", False
        breaks_line = name in _ENDS_A_LINE and not (self._keeps_spaces or self._verbatim)
        self._pieces.append(f"</{name}>\n" if breaks_line else f"</{name}>")
        self._content.note_end(tag, len(self._pieces))

    def data(self, text: str) -> None:
        if not self._unread:
            self._texts.append(text)

    def close(self) -> None:
        self._write_text()

    def take_page(self) -> str:
        """Return the page, and let go of its pieces. The parser keeps this writer alive in a cycle of references."""
        pieces, content, self._pieces = self._pieces, self._content, []
        pieces.insert(content.end or len(pieces), f"{frame.CONTENTS_END}\n")
        if content.missing_at:
            pieces.insert(content.missing_at, frame.CONTENTS)
        return "".join(pieces)

    def _count(self, tag: _Tag, step: int) -> None:
        self._unread += step * tag.is_unread
        self._code += step * tag.holds_code
        self._verbatim += step * (tag.name == "pre")

    def _write_text(self) -> None:
        if not self._texts:
            return
        text, self._texts = "".join(self._texts), []
        if self._keeps_spaces or self._verbatim:
            self._pieces.append(text.translate(_ESCAPES))
            return
        text = _SPACES.sub(" ", text)
        text = text.strip(" ") if self._is_padded else text
        self._owes_space |= text.startswith(" ")
        if words := text.strip(" "):
            self._owes_space |= self._lost_space_before(words[0])
            self._write_words(words)
            self._owes_space = text.endswith(" ")

    def _lost_space_before(self, letter: str) -> bool:
        """Tell whether a space was dropped beside a tag. In code no tag stands within a word, and in prose few do."""
        if not (self._code or self._is_padded) or not (letter.isalnum() or letter == "_"):
            return False
        return self._last.isalnum() or self._last == "_" or (not self._code and self._last in _ENDS_A_CLAUSE)

    def _write_words(self, words: str) -> None:
        if self._owes_space and self._last.strip(" "):
            words = f" {words}"
        self._pieces.append(words.translate(_ESCAPES))
        self._last, self._owes_space = words[-1:] or self._last, False


class _Content:
    """Finds where the content ends. An author's own markup may close its element too early, or not at all."""

    def __init__(self) -> None:
        self.end = 0
        self.missing_at = 0
        """Gives where the heading ends, unless an element for the content follows. Minifiers drop empty ones."""
        self._is_over = False
        self._divs: int | None = None
        """Counts the `div` elements that are open within the content. It is None before that starts."""

    def note_start(self, tag: _Tag, place: int) -> None:
        if self._divs is None and tag.markup == frame.CONTENTS:
            self._divs, self.missing_at, self.end, self._is_over = 1, 0, 0, False
        elif tag.starts_footer and (self.missing_at or self._divs is not None):
            self.end, self._is_over = self.end or place, True
        elif tag.name == "div" and self._divs is not None:
            self._divs += 1

    def note_end(self, tag: _Tag, place: int) -> None:
        if self._divs is None:
            self.missing_at = place if tag.markup == frame.HEADER else self.missing_at
            return
        self._divs -= tag.name == "div"
        has_more_members = self.end and not self._is_over and tag.role in ("memitem", "memberdecls")
        if (self._divs == 0 and not self.end) or has_more_members:
            self.end = place


class _Anchors:
    """Puts back the anchors of headings and sections, which a minifier may remove as empty elements."""

    def __init__(self) -> None:
        self._latest = ""
        self._link: tuple[str, int] | None = None
        """Holds the anchor that the open link leads to, and where its words start."""
        self._by_words: dict[str, str] = {}
        """Holds the anchors that the summary above the content links to."""
        self._heading: tuple[_Tag, int] | None = None
        """Holds the open heading that has shown no anchor yet, and where its content starts."""

    def note_start(self, tag: _Tag, pieces: list[str]) -> None:
        if tag.name == "h2":
            self._heading = tag, len(pieces)
        elif tag.name == "a" and not tag.address:
            self._latest, self._heading = tag.anchor, None
        elif tag.name == "a" and tag.address.startswith("#") and not tag.role:
            self._link = tag.address[1:], len(pieces)
            if self._heading and self._heading[0].role == "memtitle" and self._latest != tag.address[1:]:
                heading, start = self._heading
                pieces[start - 1] = _anchor(tag.address[1:]) + heading.markup

    def note_end(self, tag: _Tag, pieces: list[str]) -> None:
        if tag.name == "a" and self._link:
            self._by_words.setdefault("".join(pieces[self._link[1] :]).strip(), self._link[0])
            self._link = None
        elif tag.name == "h2" and self._heading:
            start, self._heading, self._latest = self._heading[1], None, ""
            anchor = tag.anchor.removeprefix("header-") or self._by_words.get("".join(pieces[start:]).strip())
            if anchor and tag.role == "groupheader":
                pieces[start - 1] += _anchor(anchor)


def _anchor(name: str) -> str:
    return _tag("a", (("id", name),)).markup + "</a>"
