"""Disarms the commands by which a comment would copy a file from outside the commit into its page."""

import re

from docdiff.model.patterns import regex

_COPYING_COMMAND = regex(
    rb"[\\@](?=(?:(?:dont|verb|html|latex|rtf|man|xml|docbook)?include|snippet)(?:lineno|withlineno[a-z]*|withlines|doc)?"
    rb'(?![\w\\/.-])(?:\{[^}\n]{0,200}\}|\[block\])?(?:[ \t]++(?:"([^"\n]{1,999})"|(\S{1,999}+)(?!\S)))?)'
)
_DOWNWARD_PATH = regex(rb"((?:\.\./)*+)(?!.*\.\.)[\w.\x80-\xff][\w./+ \x80-\xff-]*(?:\*/)?")


def disarmed(content: bytes, depth: int) -> bytes:
    """Rename each such command, unless it plainly names a file in the commit. Doxygen then prints it as text.

    `depth` is how far below the top of the commit Doxygen runs.
    """

    def rename(command: re.Match[bytes]) -> bytes:
        path = _DOWNWARD_PATH.fullmatch(command[1] or command[2] or b"")
        return command[0] if path and path[1].count(b"/") <= depth else command[0] + b"_"

    return _COPYING_COMMAND.sub(rename, content)
