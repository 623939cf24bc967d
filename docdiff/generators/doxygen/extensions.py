"""HTML_FILE_EXTENSION can be anything, so an unusual one is learned from the names of a site's files."""

from collections import Counter
from collections.abc import Iterable

from docdiff.formats.table import GRAPH_SUFFIXES, PAGE_SUFFIXES
from docdiff.model.patterns import regex

_CODE_PAGE = regex(
    r"(?:[^.]+_8(?:h|hh|hpp|hxx|c|cc|cpp|cxx|cs|java|py|php|m|f90)(?:_source)?"
    r"|(?:class|struct|union|interface|namespace)[^.]+_1_1[^.]+)(\..+)"
)
_ANY_PAGE = regex(r"(?:a\d{5}|index|annotated|files)(\..+)")
"""Such names are Doxygen's only in a folder that is known to be its site."""
_OTHER_OUTPUTS = frozenset(
    {*GRAPH_SUFFIXES, *(".js", ".json", ".dot", ".cmapx", ".xml", ".md", ".rst", ".tex", ".aux", ".pdf", ".eps", ".3")}
)
_KNOWN = _OTHER_OUTPUTS.union(PAGE_SUFFIXES)


def is_oddly_named_page(file_name: str) -> bool:
    """Tell whether Doxygen gives such a name to a page, and the extension is not that of its other outputs."""
    return _extension(file_name) is not None and _CODE_PAGE.fullmatch(file_name) is not None


def page_extension(file_names: Iterable[str]) -> str | None:
    """Return the extension that most pages have, if it is unusual.

    Copies such as `x.html.gz` never outnumber their originals.
    """
    names = list(file_names)
    if not any(_extension(name) for name in names if name[name.find(".") :] not in _KNOWN):
        return None
    counts = Counter(filter(None, map(_extension, names)))
    usual = max(counts[suffix] for suffix in PAGE_SUFFIXES)
    return next((extension for extension, count in counts.most_common(1) if count > usual), None)


def _extension(file_name: str) -> str | None:
    if file_name[file_name.rfind(".") :] in _OTHER_OUTPUTS:
        return None
    return page[1] if (page := _ANY_PAGE.fullmatch(file_name) or _CODE_PAGE.fullmatch(file_name)) else None
