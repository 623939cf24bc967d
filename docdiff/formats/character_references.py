"""Turns character references, such as `&lt;` and `&#60;`, into their characters."""

import html

from docdiff.model.patterns import regex

_LONG_NUMBER = regex(r"&#0*(\d{1,8})\d*+")
"""Eight digits are past the last character, and so mean the same as more."""


def unescape(text: str) -> str:
    try:
        return html.unescape(text)
    except ValueError:  # Python converts no number of thousands of digits.
        return html.unescape(_LONG_NUMBER.sub(r"&#\1", text))
