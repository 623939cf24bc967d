"""Takes names and lists apart, whatever their language."""

from collections.abc import Mapping
from functools import lru_cache

from docdiff.languages.declaration import Scope
from docdiff.languages.text import compact, spans_between, top_level
from docdiff.model.patterns import regex

_OPERATOR = regex(r"(?:^|::|\.)(operator\b.*|this ?\[.*)")
_SEPARATOR = regex(r"::|[.\\]")
_ARGUMENTS = regex(r"(?<!\s)\s*+< *+>")
_UNQUALIFIED = regex(r"(?<![\w:$])(?<!\w\.)\w++")
_WORD = regex(r"\w+")


def split_list(text: str, separator: str = ",", angles: bool = True) -> list[str]:
    """Split a text at the separators that stand in no brackets or quotes, and leave out empty pieces."""
    spans = spans_between(top_level(text, angles, filler="_") if separator in text else text, separator)
    return [piece for start, end in spans if (piece := text[start:end].strip())]


def split_scope(name: str) -> tuple[str, str]:
    """Return `a::B< c::D >` and `run` for `a::B< c::D >::run`, and likewise for the dotted form."""
    if "::" not in name and "." not in name:
        return "", name
    if operator := _OPERATOR.search(name):
        return name[: operator.start()], operator[1]
    outline = top_level(name).rstrip(":. ")
    separator = "::" if "::" in outline else "."
    scope, found, _ = outline.rpartition(separator)
    if not found:
        return "", name
    return name[: len(scope)].rstrip(), name[len(scope) + len(separator) : len(outline)].strip()


def first_word(name: str) -> str:
    """Return the word to look for in code: `Job` for `~Job`, and `operator` for `operator==`."""
    return found[0] if (found := _WORD.search(name)) else name


def without_arguments(name: str) -> str:
    """Return `a::B::C` for `a::B< T >::C`."""
    if "<" not in name:
        return name
    pieces, done = [], 0
    for found in _ARGUMENTS.finditer(top_level(name)):
        pieces.append(name[done : found.start()])
        done = found.end()
    return "".join([*pieces, name[done:]])


def arguments_of(name: str) -> list[str]:
    """Return `["K", "V"]` for `a::Map<K, V>`."""
    outline = top_level(name).rstrip()
    return split_list(name[outline.rfind("<") + 1 : len(outline) - 1]) if outline.endswith(">") else []


def substituted(text: str, replacements: Mapping[str, str]) -> str:
    """Replace whole unqualified words."""
    return _UNQUALIFIED.sub(lambda word: replacements.get(word[0], word[0]), text) if replacements else text


def plain_name(name: str) -> str:
    """Return an unqualified name as a `Declaration` has it: `Get` for `Get< T >`, and `this[]` for an indexer."""
    if name.isidentifier():
        return name
    name = compact(name)
    if name.startswith("this["):
        return "this[]"
    return name if first_word(name) == "operator" else without_arguments(name)


@lru_cache(maxsize=2**14)
def scope_of(qualified_name: str) -> Scope:
    """Return `("a", "B", "C")` for `a::B< T >::C` and for `a.B< T >.C`."""
    if operator := _OPERATOR.search(qualified_name):
        return *scope_of(qualified_name[: operator.start()]), plain_name(operator[1])
    name = without_arguments(qualified_name)
    outline = _SEPARATOR.sub(lambda found: "\0" * len(found[0]), top_level(name, angles=False))
    return tuple(part for start, end in spans_between(outline, "\0") if (part := name[start:end].strip()))


def ends_alike(name: Scope, other: Scope) -> bool:
    """Tell whether one name is the other with some outer scopes left out."""
    shared = min(len(name), len(other))
    return shared > 0 and name[-shared:] == other[-shared:]


def join_name(scope: str, name: str, separator: str) -> str:
    """Join a member's name to its scope. An enumerator's name holds that of its enum, with `::` in any language."""
    own = name if first_word(name) == "operator" else name.replace("::", separator)
    return f"{scope}{separator}{own}" if scope else own


def with_dots(name: str) -> str:
    """Return a name with dots between its scopes, so that it is equal however a graph or a page spells it."""
    return name.replace("::", ".")
