"""Turns bytes into text."""

import webencodings


def decode(data: bytes) -> str:
    """Decode bytes as UTF-8, unless a byte order mark says otherwise.

    A stray byte is spelled as in a path, so that links match files.
    """
    text: str = webencodings.decode(data, webencodings.UTF8, errors="backslashreplace")[0]
    return text
