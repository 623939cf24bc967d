"""Reads Doxygen's pages."""

from docdiff.generators.doxygen.names import is_short, page_of_member
from docdiff.generators.doxygen.pages import content, listing, member_markup, mentions, summary
from docdiff.generators.page_format import PageFormat

DOXYGEN_PAGES = PageFormat(
    summarize=summary.summarize,
    settle=summary.settle,
    guess=summary.guess,
    is_numbered=is_short,
    page_of_member=page_of_member,
    read=content.read_content,
    read_opening=content.read_opening,
    find_members=member_markup.find_members,
    read_without=content.read_content,
    read_inherited=content.read_inherited,
    read_statements=listing.read_statements,
    names_shown=mentions.names_shown,
    is_index_of_globals=mentions.is_index_of_globals,
    names_in_index=mentions.names_in_index,
)
