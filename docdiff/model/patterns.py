"""Compiles regular expressions when they are first used. A small run needs few, and compiling all would slow it."""

import re
from typing import AnyStr, cast


class _Uncompiled:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):  # Asked by pickle, of an object that it has yet to fill.
            raise AttributeError(name)
        found = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, found)
        return found


def regex(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a pattern that compiles on first use. Call its own methods, since the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Uncompiled(source, flags))
