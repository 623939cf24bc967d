"""Reads `objects.inv`, the index from which other sites link to the names of this one."""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from msgspec import Struct

from docdiff.model.limits import MAX_FILE_BYTES, MAX_INDEXED_NAMES
from docdiff.model.patterns import regex
from docdiff.sources.snapshot import FileContent

SYMBOLS_FILE = "objects.inv"

_HEADER = b"# Sphinx inventory version 2"
_ENTRY = regex(r"(?m)^([^\n]{1,1000}?) (\w++):([\w:-]++) -?\d++ (\S*+)")
_DOMAINS_OF_GUIDES = ("std", "rst", "math", "cite")


class Symbols(Struct, frozen=True):
    """Pages are given by their paths from the root."""

    pages: frozenset[str]
    """All that it names."""
    by_name: Mapping[str, str]
    """The page of each class, function and variable of Python, by its full name."""
    classes: Mapping[str, Sequence[str]]
    """The pages of the classes, by their last names in lower case."""
    has_other_code: bool
    """It names objects of another language."""


def read_symbols(content: FileContent) -> Symbols | None:
    """Return None for a file that is damaged or past the limits. The pages themselves are then searched."""
    if not isinstance(content, bytes) or not content.startswith(_HEADER):
        return None
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(content.split(b"\n", 4)[-1], MAX_FILE_BYTES).decode(errors="replace")
    except zlib.error:
        return None
    if not inflater.eof or text.count("\n") > MAX_INDEXED_NAMES:
        return None
    pages, by_name, has_other_code = set(), {}, False
    classes: dict[str, list[str]] = defaultdict(list)
    for name, domain, role, address in _ENTRY.findall(text):
        path, _, anchor = address.partition("#")
        page = unquote(f"{path}index.html" if path[-1:] in "/" else path).removeprefix("./")
        pages.add(page)
        has_other_code |= domain not in ("py", *_DOMAINS_OF_GUIDES)
        if domain == "py" and role not in ("module", "parameter") and anchor in ("$", name):
            by_name[name] = page
            classes[name.rpartition(".")[2].lower()] += [page] * (role in ("class", "exception"))
    return Symbols(frozenset(pages), by_name, {name: own for name, own in classes.items() if own}, has_other_code)
