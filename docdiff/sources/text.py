"""Bytes to text."""

import webencodings


def decode(data: bytes) -> str:
    """UTF-8, unless a byte order mark says otherwise."""
    text: str = webencodings.decode(data, webencodings.UTF8)[0]
    return text
