"""Reads the macros and includes of a C or C++ file."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from docdiff.languages.braces.directives import Directive
from docdiff.languages.declaration import Declaration, Include, Parameter
from docdiff.languages.names import split_list
from docdiff.languages.text import one_line
from docdiff.model.patterns import regex

_MACRO = regex(r"(\w+)(?:\(([^()]*)\))?\s*(.*)", re.DOTALL)
_INCLUDE = regex(r'"([^"]+)"|<([^>]+)>')


def macro(definition: str) -> Declaration | None:
    """Parse what follows `#define`."""
    if not (found := _MACRO.match(definition)):
        return None
    parameters = None if found[2] is None else tuple(map(_macro_parameter, split_list(found[2])))
    text, value = f"#define {one_line(definition)}", one_line(found[3]) or None
    return Declaration((), found[1], "macro", text, "public", parameters=parameters, value=value)


def _macro_parameter(text: str) -> Parameter:
    return Parameter(text.rstrip(". "), kind="variadic" if text.endswith("...") else "positional")


def macros_in(directives: Iterable[Directive]) -> list[Declaration]:
    """Return the macros of a file. Its include guard is private, and so is a macro that it undefines again."""
    found: list[Declaration] = []
    last: dict[str, int] = {}
    for directive in directives:
        if directive.word == "define" and (defined := macro(directive.argument)):
            last[defined.name] = len(found)
            is_guard = directive.is_guard and (
                defined.value is None or defined.name.rstrip("_").endswith(("_H", "_HPP"))
            )
            if is_guard or directive.condition:
                defined = replace(defined, condition=directive.condition, access="private" if is_guard else "public")
            found.append(defined)
        elif directive.word == "undef" and directive.argument in last:
            place = last[directive.argument]
            is_gone = directive.condition in ("", found[place].condition)
            found[place] = replace(found[place], access="private") if is_gone else found[place]
    return found


def includes_in(directives: Iterable[Directive]) -> Iterator[Include]:
    for each in directives:
        if each.word in ("include", "include_next", "import") and (found := _INCLUDE.match(each.argument)):
            yield Include(found[1] or found[2], found[1] is not None, each.condition)
