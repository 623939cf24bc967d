"""Tells what Doxygen's file names and links mean."""

import re
from contextlib import suppress
from functools import lru_cache
from hashlib import md5

from docdiff.inventory.units import GraphName, PageUnit, Subject, SubjectRole
from docdiff.model.graph import GraphKind
from docdiff.model.patterns import regex

SITE_MARKERS = ("doxygen.css", "doxygen.svg", "doxygen.png", "dynsections.js", "graph_legend.md5")
LISTING = "_source"
"""Ends the stem of the page that shows a file's source."""
NAMELESS = "a00000"
"""Stands for the name of a page where that is not known. A number tells nothing."""
KEPT_OF_LONG_NAME = 96

CLASS_KEYWORDS = (
    *("class", "struct", "union", "interface", "enum"),
    *("protocol", "category", "exception", "service", "singleton"),
)
"""The name of a class's page starts with one of these."""

_LONG_NAME = 128
_ESCAPES = dict(zip("_123456789", "_:/<>*&|.!", strict=True)) | {
    f"0{code}": character for code, character in zip("0123456789abcdefghijkl", ", {}?^%()+=$\\@][#\"~';`", strict=True)
}
_CODES = {character: f"_{code}" for code, character in _ESCAPES.items()}
_ESCAPE = regex(r"((?:_x[89a-fA-F][0-9a-fA-F]){2,})|_(0[0-9a-lA-D]|[_1-9]|[a-z])")
_SUBDIRECTORIES = regex(r"(?:^|/)d[0-9a-f]/d[0-9a-f]{2}$")
_SHORT_NAME = regex(r"a\d{5,}(?![^_#-])")
_CALL_GRAPH = regex(r"(.+)_(g?a[0-9a-f]{32})_(i?)cgraph", re.DOTALL)
_HASHED = regex(r".{96}[0-9a-f]{32}")
_CLASS_PREFIX = regex("|".join(CLASS_KEYWORDS))
CLASS_ANCHOR = regex(rf"(?!(?:struct|interface|exception|service)s\b)(?:{'|'.join(CLASS_KEYWORDS)})\w++|a\d{{5,9}}")
"""Matches the anchor of a class that is described on another entity's page. Its own page would have that name."""
_FILE_PAGE = regex(r"(?:[^_]|_[^8])*+_8(?:[a-zA-Z0-9+-]|_[a-z8_]|_09)+")
_INDEX_PAGE = regex(
    r"(?:index|annotated|classes|files|dirs|hierarchy|inherits|namespaces|modules|topics|pages|examples|concepts"
    r"|graph_legend|doxygen_crawl|search|dir_\d+_\d+|.*-members|.+_g?a[0-9a-f]{32}"
    r"|(?:all|classes|files|functions|namespaces|groups|pages|concepts|modules|defines|related|properties|events"
    r"|enums|enumvalues|typedefs|variables|interfaces|structs|exceptions)_[0-9a-f]{1,4}"
    r"|(?:functions|globals|namespacemembers|modulemembers)(?:_[a-z]+)?(?:_(?:.|0x[0-9a-f]+))?)"
)
SUFFIXES: tuple[tuple[str, GraphKind], ...] = (
    ("__dep__incl", "included-by"),
    ("__incl", "include"),
    ("__inherit__graph", "inheritance"),
    ("__coll__graph", "collaboration"),
)
_OWN_GRAPHS = ("__incl", "__dep__incl", "__inherit__graph", "__coll__graph", "_dep", "_cgraph", "_icgraph", "")
_ANONYMOUS = regex(r"@|__unnamed|^anonymous:|\[(?:struct|union|class|enum)\]")
_COUNTER = regex(r"(@|__unnamed)\d+")
_ICON = regex(r"doxygen|close|(?:doc|folderclosed|folderopen|minus|plus|mag|mag_|mag_sel)d?")
_SCRIPT_OR_STYLE = regex(
    r"(?:menu|menudata|navtree|navtreedata|navtreeindex\d+|dynsections|jquery|resize|cookie|clipboard|svgpan"
    r"|darkmode_toggle|codefolding|\w+_dup|dir_[0-9a-f]{32})\.js|(?:doxygen|tabs|navtree)\.css"
)
_CHECKSUM = regex(r"[0-9a-f]{16}")
_SOURCE_FILE = regex(
    r"[^<:]*(?::[/\\][^<:]*)?\.(?:h|hh|hpp|hxx|h\+\+|c|cc|cpp|cxx|c\+\+|cppm|ixx|inl|inc|ipp|tpp|tcc|txx"
    r"|m|mm|cu|cuh|idl|ino|php|def)"
)


def unescape(name: str) -> str:
    """Undo the escapes of a file name, so that `_cl_lstm_8hpp` gives `ClLstm.hpp`."""
    return _ESCAPE.sub(_unescape_one, name)


def escape(name: str, keeps_case: bool) -> str:
    def code(character: str) -> str:
        if not character.isascii():
            return "".join(f"_x{byte:02X}" for byte in character.encode(errors="replace"))
        if character.isupper() and not keeps_case:
            return f"_{character.lower()}"
        return _CODES.get(character, character)

    return "".join(map(code, name))


def _unescape_one(match: re.Match[str]) -> str:
    run, code = match.groups()
    if run:
        with suppress(UnicodeDecodeError):
            return bytes.fromhex(run.replace("_x", "")).decode()
        return run.replace("_x", "X")
    return _ESCAPES.get(code.lower()) or code.upper()


@lru_cache(maxsize=8192)
def site_folder(folder: str) -> str:
    """Return the root of the site that a folder's files belong to. Sites are flat but for CREATE_SUBDIRS."""
    return _SUBDIRECTORIES.sub("", folder)


@lru_cache(maxsize=2**17)
def page_of_member(owner: str, anchor: str) -> str:
    """Return the stem of the page that a member has under SEPARATE_MEMBER_PAGES."""
    return f"{owner}_{anchor}"


@lru_cache(maxsize=2**17)
def is_short(name: str) -> bool:
    """Tell whether SHORT_NAMES made this name, which then means something else in each build."""
    return _SHORT_NAME.match(name) is not None


def is_hashed(name: str) -> bool:
    """Tell whether the name was too long, and lost its end to a hash."""
    return len(name) >= _LONG_NAME and _HASHED.match(name) is not None


def shortened(name: str) -> str:
    """Return a name as it is on disk, where a long one ends in a hash."""
    if len(name) < _LONG_NAME:
        return name
    return name[:KEPT_OF_LONG_NAME] + md5(name.encode(), usedforsecurity=False).hexdigest()


def keyword_of(stem: str) -> str | None:
    """Return the sort of class that the name of a page gives, such as `union`."""
    return found[0] if (found := _CLASS_PREFIX.match(stem)) else None


def names_class(stem: str) -> bool:
    """Tell whether a name is plainly Doxygen's for a class, and not just a word such as `classic`."""
    prefix = _CLASS_PREFIX.match(stem)
    return prefix is not None and ("_1_1" in stem or re.match("[A-Z]", stem[prefix.end() :]) is not None)


def is_anonymous(name: str) -> bool:
    return _ANONYMOUS.search(name) is not None


def without_counters(text: str) -> str:
    """Drop the numbers of anonymous types. They count places, so an edit above a type changes its number."""
    return _COUNTER.sub(r"\1", text) if "@" in text or "__unnamed" in text else text


def is_search_page(stem: str) -> bool:
    return re.fullmatch(r"[a-z]+_[0-9a-f]{1,4}|nomatches", stem) is not None


def is_icon(stem: str) -> bool:
    return _ICON.fullmatch(stem) is not None


def looks_like_source_file(label: str) -> bool:
    return _SOURCE_FILE.fullmatch(label) is not None


@lru_cache(maxsize=2**17)
def graph_name(stem: str) -> GraphName:
    kind, subject = _kind_and_subject(stem)
    numbered = is_short(stem)
    return GraphName(
        kind,
        subject,
        page="inherits" if kind == "hierarchy" else subject and subject.partition("#")[0],
        generated=kind is not None or numbered or is_hashed(stem),
        numbered=numbered,
        only_number=numbered and "_" not in stem,
        shifts=numbered or stem.startswith(("inherit_graph_", "dot_inline_dotgraph_")),
        cut_short=kind is None and is_hashed(stem),
        unzoomed_copy=stem.endswith("_org") and graph_name(stem.removesuffix("_org")).generated,
    )


def own_graphs(link: str) -> list[str]:
    names = [link.replace("#", "_") + ending for ending in _OWN_GRAPHS]
    return [*names, *(shortened(name) for name in names if len(name) >= _LONG_NAME)]


def _kind_and_subject(stem: str) -> tuple[GraphKind | None, str | None]:
    for suffix, kind in SUFFIXES:
        if stem.endswith(suffix):
            return kind, stem.removesuffix(suffix)
    if stem.endswith("cgraph") and (call := _CALL_GRAPH.fullmatch(stem)):
        return "caller" if call[3] else "call", f"{call[1]}#{call[2]}"
    if stem.startswith("dir_") and stem.endswith("_dep"):
        return "directory", stem.removesuffix("_dep")
    if stem.startswith("inherit_graph_"):
        return "hierarchy", None
    if stem.startswith("group__"):
        return "group", stem
    return "legend" if stem == "graph_legend" else None, None


@lru_cache(maxsize=2**17)
def link_of(href: str) -> str:
    """Return an href without what differs between a map, an SVG and a page: `../x_8h_source.html` gives `x_8h`.

    A class has the same link whether or not it has a page of its own.
    """
    address, separator, anchor = href.partition("#")
    name = address.rpartition("/")[2].rpartition("$")[2]
    first = name.partition(".")[0]
    # An extension may have two parts, as `.html.en` has. Only the names of written pages can hold a dot.
    stem = first if name.count(".") > 1 and names_entity(first) else name.rpartition(".")[0]
    if anchor and CLASS_ANCHOR.fullmatch(anchor) and (not name or page_name(stem)[0] not in ("text", "index")):
        return anchor
    return documented_page(stem or name) + separator + anchor


def names_entity(stem: str) -> bool:
    """Tell whether a name is plainly Doxygen's for the page of something in the code."""
    role = page_name(stem)[0]
    return role in ("file", "numbered", "directory", "group") or (role != "index" and names_class(stem))


@lru_cache(maxsize=2**17)
def documented_page(stem: str) -> str:
    """Return the stem of a file's own page for that of its listing, and any other stem as it is."""
    plain = stem.removesuffix(LISTING)
    return plain if "_8" in plain or is_short(plain) or is_hashed(plain) else stem


@lru_cache(maxsize=2**16)
def page_name(stem: str) -> tuple[SubjectRole, str | None]:
    """Return what a page documents, and its name as far as the file's stem tells."""
    if _INDEX_PAGE.fullmatch(stem):
        return "index", None
    stem = documented_page(stem)
    if is_short(stem):
        return "numbered", None
    if stem.startswith("md_") or stem.endswith("-example"):
        return "text", None
    if re.fullmatch(r"dir_[0-9a-f]{32}", stem):
        return "directory", None
    role, name = _role_and_name(stem)
    return role, None if is_hashed(stem) else name


def _role_and_name(stem: str) -> tuple[SubjectRole, str | None]:
    if "_1_1" not in stem and "_3" not in stem and "_02" not in stem and _FILE_PAGE.fullmatch(stem):
        return "file", unescape(stem)
    if stem.startswith("group__"):
        return "group", unescape(stem.removeprefix("group__"))
    if stem.startswith("module__"):
        return "module", unescape(stem.removeprefix("module__"))
    if stem.startswith("namespace"):
        return "namespace", unescape(stem.removeprefix("namespace"))
    if stem.startswith("concept"):
        return "concept", unescape(stem.removeprefix("concept"))
    if (prefix := _CLASS_PREFIX.match(stem)) and prefix.end() < len(stem):
        return "class", unescape(stem[prefix.end() :])
    return "text", None


def name_from_link(link: str) -> str | None:
    """Return a name for a node that shows no label. A member's anchor is a hash, so a function gets none."""
    if "#" in link:
        return None
    role, name = page_name(link)
    return unescape(link) if role == "text" and not is_hashed(link) else name


@lru_cache(maxsize=2**17)
def subject_at(address: str) -> Subject:
    """Return what an href or a link leads to, as far as its name tells."""
    link = link_of(address)
    stem = link.partition("#")[0]
    return Subject(link, page_name(stem)[0], name_from_link(link), is_numbered=is_short(stem))


def stem_of_page(page: PageUnit) -> str:
    """Return the name of a page's file, without its folder and its extension."""
    return page.link + LISTING if page.is_listing else page.link


def is_by_product(path: str) -> bool:
    """Tell whether a file is one of Doxygen's style sheets, or a script of its menus, tree view or search box."""
    folder, _, name = path.rpartition("/")
    stem, _, suffix = name.rpartition(".")
    if folder.rpartition("/")[2] == "search":
        return is_search_page(stem) or stem in ("searchdata", "nomatches")
    is_of_page = suffix == "js" and (names_entity(stem) or bool(_INDEX_PAGE.fullmatch(stem)))
    return is_of_page or bool(_SCRIPT_OR_STYLE.fullmatch(name))


def holds_checksum(name: str) -> bool:
    return _CHECKSUM.search(name) is not None
