"""Finds the pages that Doxygen's menus, tree view and search box lead to. Addresses are from the site's root."""

import re

from msgspec import Struct

from docdiff.formats.links import ScannedLinks
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent

TREE_VIEW = "navtreedata.js"
SEARCH_CONTENTS = "search/searchdata.js"
SEARCH_SCRIPT = "search/search.js"
"""It holds the contents too, in versions that write no file for them."""

_SEARCH_DATA = regex(r"(?:^|/)search/(?:search|searchdata|all_[0-9a-f]{1,4})\.js$")
_MENU_ADDRESS = regex(r'(?:url:|", )"([^"#\n]+\.\w+)["#]')
_TREE_INDEX = regex(r"""NAVTREEINDEX\s*=\s*\[((?:\s*(?:"[^"]*"|'[^']*')\s*,?)*+)""")
_QUOTED = regex(r"""(["']).*?\1""")
_IN_TREE = regex(r"""[{,]\s*+["']([^"'#\n]++)""")
_SECTION_NAMES = regex(r"indexSectionNames\s*=[^}]*")
_INITIALS = regex(r'indexSectionsWithContent\s*=\s*\{\s*0:\s*"((?:[^"\\]|\\.)*)"')
_RESULT = regex(r"""\[['"]\.\./([^'"#\n]+)""")
_ALL_CHARACTERS = regex(r"[01]{128,}")


class SearchBox(Struct, frozen=True):
    sections: frozenset[str]
    """Names the kinds of thing that it finds, such as `classes`."""
    files: tuple[str, ...]
    """These files hold all its results. Any others of such a name are from earlier builds."""


def is_search_data(path: str) -> bool:
    return path.endswith(".js") and _SEARCH_DATA.search(path) is not None


def read_search_box(content: FileContent) -> SearchBox | None:
    text = _text(content)
    sections, initials = _SECTION_NAMES.search(text), _INITIALS.search(text)
    if not sections:
        return None
    # There is a file for each initial. The oldest versions number it by its character, and flag each that is in use.
    letters = re.sub(r"\\(.)", r"\1", initials[1]) if initials else ""
    is_flags = _ALL_CHARACTERS.fullmatch(letters)
    numbers = [f"{n:02x}" if is_flags else f"{n:x}" for n, each in enumerate(letters) if each == "1" or not is_flags]
    names = frozenset(re.findall(r'"(\w+)"', sections[0]))
    return SearchBox(names, tuple(f"search/all_{number}.js" for number in numbers))


def read_search_results(content: FileContent) -> ScannedLinks | None:
    return ScannedLinks("\n".join(set(_RESULT.findall(_text(content))))) if isinstance(content, bytes) else None


def read_menu(content: FileContent) -> ScannedLinks | None:
    return ScannedLinks("\n".join(_MENU_ADDRESS.findall(_text(content)))) if isinstance(content, bytes) else None


def read_tree_index(content: FileContent) -> tuple[str, ...]:
    """Return the scripts that list all entries of the tree view. Any others of such a name are from earlier builds."""
    index = _TREE_INDEX.search(_text(content))
    return tuple(f"navtreeindex{number}.js" for number in range(len(_QUOTED.findall(index[1])) if index else 0))


def read_tree_entries(content: FileContent) -> ScannedLinks | None:
    return ScannedLinks("\n".join(set(_IN_TREE.findall(_text(content))))) if isinstance(content, bytes) else None


def _text(content: FileContent) -> str:
    return content.decode(errors="backslashreplace") if isinstance(content, bytes) else ""
