"""Keeps text from the input from being a command to a CI system that reads the log.

GitHub, Gitea and Forgejo obey `::name::` at the start of a line. GitHub, Azure and TeamCity obey `##name[` anywhere.
"""

from docdiff.model.patterns import regex

_LINE_COMMAND = regex(r"(?m)^([^\S\n]*+)(?=::.*::)")
_TAG_COMMAND = regex(r"(?<=#)#(?=\w{0,20}\[)")


def without_tag_commands(text: str, escape: str = r"\x23") -> str:
    """Write `escape` for the second sign of each `##name[`."""
    return _TAG_COMMAND.sub(lambda _: escape, text) if "##" in text else text


def without_commands(text: str) -> str:
    """Also put a backslash before each `::name::` that begins a line."""
    return without_tag_commands(_LINE_COMMAND.sub(r"\1\\", text))


def json_without_commands(document: bytes) -> str:
    """Return JSON with the same meaning. None of its lines can begin with a colon."""
    return without_tag_commands(document.decode(), r"\u0023")
