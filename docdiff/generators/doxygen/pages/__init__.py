"""Reads Doxygen's pages."""

from docdiff.generators.doxygen.pages.content import read_content, read_inherited
from docdiff.generators.doxygen.pages.summary import settle, summarize
from docdiff.generators.page_format import PageFormat

DOXYGEN_PAGES = PageFormat(summarize, settle, read_content, read_inherited)
