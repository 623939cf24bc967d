"""Splits the text of declarations, whatever their language."""

import re

from docdiff.model.patterns import regex

_TOKEN = regex(r"""->|<<|<=|>=|::|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.){1,4}'|[^\w]""")
_OPERATOR = regex(r"(?:^|::|\.)(operator\b.*|this\[.*)")
_IMPLEMENTATION_FILE = regex(r".*\.(?:c|cc|cpp|cxx|c\+\+|m|mm|cu)", re.IGNORECASE)


def split_list(text: str, separator: str = ",", angles: bool = True) -> list[str]:
    """Splits at the separators that stand in no brackets or quotes, and leaves out empty pieces."""
    pieces, start = [], 0
    open_brackets: list[str] = []
    for token in _TOKEN.finditer(text):
        sign = token[0]
        if sign in "([{" or (angles and sign == "<" and ">" in text[token.end() :]):
            open_brackets.append(sign)
        elif sign in ")]}":
            while open_brackets and open_brackets.pop() == "<":
                pass
        elif sign in (">", ">=") and open_brackets[-1:] == ["<"]:
            open_brackets.pop()
            if sign == ">=" and separator == "=" and not open_brackets:
                pieces.append(text[start : token.start() + 1])
                start = token.end()
        elif sign == separator and not open_brackets:
            pieces.append(text[start : token.start()])
            start = token.end()
    return [stripped for piece in (*pieces, text[start:]) if (stripped := piece.strip())]


def split_scope(name: str) -> tuple[str, str]:
    """`a::B< c::D >::run` gives `a::B< c::D >` and `run`. So does the dotted form."""
    if "::" not in name and "." not in name:
        return "", name
    if operator := _OPERATOR.search(name):
        return name[: operator.start()], operator[1]
    last = [*split_list(name, "::" if "::" in name else "."), ""][-2:][0] if name.strip(".: ") else name
    return name[: name.rfind(last)].rstrip(":. "), last


def first_word(name: str) -> str:
    """What to look for in code: `~Job` gives `Job`, and `operator==` gives `operator`."""
    return found[0] if (found := re.search(r"\w+", name)) else name


def without_arguments(name: str) -> str:
    """`a::B< T >::C` gives `a::B::C`."""
    while "<" in name and (shorter := re.sub(r"\s*<[^<>]*>", "", name)) != name:
        name = shorter
    return name


def is_implementation_file(name: str) -> bool:
    """A file of the C family that others do not include."""
    return _IMPLEMENTATION_FILE.fullmatch(name) is not None
