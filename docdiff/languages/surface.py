"""Tells things about code from its words alone, where parsing is not possible or would not pay."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

from docdiff.languages.declaration import Declaration
from docdiff.languages.files import family_of
from docdiff.languages.names import first_word, split_list
from docdiff.languages.text import compact, tokens, words
from docdiff.model.patterns import regex

_SPECIFIERS = frozenset(
    {"static", "virtual", "inline", "explicit", "constexpr", "consteval", "constinit", "mutable", "extern", "friend"}
    | {"typedef", "using", "thread_local", "def", "abstract", "override", "sealed", "final", "readonly", "async"}
    | {"synchronized", "native", "transient", "new", "default"}
)
_CLASS_HEAD = regex(
    r"(?<!enum )\b(?:class|struct|interface) (?:\w+ ){0,3}?(\w+)(?: final)?(?:<[^<>{]*+>)?"
    r"((?::(?!:)|\(| extends | implements )[^{]*+)?(?:\{|$)"
)
_WRAPPED_HEAD = regex(r"\b(?:class|struct|interface)\s(?:[\w\s:,.<>*&]{1,2000}+\{|\w++\([^()]{1,2000}+\))")
_LONE_BASE = regex(r"[,:]?((?:(?:public|protected|private|virtual) )++(?![gs]et\b)\w++(?:::\w++)*+(?:<.*>)?)[,{]?")
_LIST_ITEM = regex(r"(,?)(\w++(?:(?:::|\.)\w++)*+(?:<.*>)?)(,?)")
_MACRO = regex(r"\b[A-Z_][A-Z\d_]+\b")
_TYPE_NAME = regex(
    r"\b(?:class|struct|union|enum|interface|record|concept|namespace|using|define)\s([\w\s:]{1,200})|typedef\b([^;]{1,400})|\}([\w\s,*]{1,200});"
)
_BUILT_IN = regex(
    r"(?:(?:const|volatile|unsigned|signed|short|long|int|bool|w?char(?:\d*_t)?|float|double|void|auto"
    r"|(?:std::)?(?:u?int\d+_t|size_t))\b[ *&]*)+"
)
_BEFORE_BASES = r"(?:<.*>)?(?: ?final)?(?::(?!:)|\(| ?(?:extends|implements)\b)"
_GUARD = regex(r"\w+_H(?:H|PP|XX)?(?:_INCLUDED)?_*")
_ACCESS_LABEL = regex(r"\s*(public|protected|private)\b[\w ]*:(?!:)")


@lru_cache(maxsize=2**14)
def spelling(declaration: str) -> tuple[frozenset[str], str]:
    """Return a key that is equal for declarations which differ only in spaces and in the order of their specifiers."""
    head, bracket, tail = declaration.partition("(")
    found = tokens(head)
    return _SPECIFIERS.intersection(found) - {"def"}, " ".join(
        [*(t for t in found if t not in _SPECIFIERS), *tokens(bracket + tail)]
    )


def may_use_macro(text: str) -> bool:
    """Tell whether a text has a word that is spelled as macros usually are."""
    return _MACRO.search(text) is not None


@lru_cache(maxsize=2**12)
def type_names_in(code: str) -> frozenset[str]:
    """Return at least the names of the types, namespaces and macros that a file declares."""
    return frozenset(words(" ".join(map("".join, _TYPE_NAME.findall(code)))))


def is_head_of(line: str, name: str) -> bool:
    """Tell whether a compact line of code begins the list of bases of a class with this name."""
    return re.search(rf"(?<!\w){re.escape(name)}{_BEFORE_BASES}", line) is not None


def may_be_in_head_of(line: str, name: str) -> bool:
    """Tell whether a compact line of code is the head of a class with this name, or may carry on any class's head."""
    head = _CLASS_HEAD.search(line)
    return is_head_of(line, name) or (head[1] == name if head else ";" not in line)


def bases_in_heads(lines: Iterable[str]) -> Iterator[tuple[str | None, str]]:
    """Yield each class that begins in these consecutive lines, with its list of bases as that is written.

    A base whose head is not among the lines in full is yielded without a class.
    """
    text = _WRAPPED_HEAD.sub(lambda head: head[0].replace("\n", " "), "\n".join(lines))
    for line in map(compact, text.split("\n")):
        if head := _CLASS_HEAD.search(line):
            yield head[1], head[2] or ""
        elif base := _LONE_BASE.fullmatch(line):
            yield None, base[1]


def names_in_lists(lines: Iterable[str]) -> Iterator[str]:
    """Yield each name that stands alone on a line beside a comma. It may be a base, an argument or an enum's value."""
    items = (_LIST_ITEM.fullmatch(compact(line)) for line in lines)
    return (item[2] for item in items if item and (item[1] or item[3]))


def with_access_labels(lines: Iterable[str]) -> Iterator[str]:
    """Yield each line of code after the access label that it stands under, as far as that is among the lines."""
    label = ""
    for line in lines:
        label = found[1] if (found := _ACCESS_LABEL.match(line)) else label
        yield f"{label} {compact(line)}"


def is_file_local(declaration: Declaration) -> bool:
    """Tell whether a name outside all classes would be known to no other file, if no header declared it."""
    has_linkage = declaration.kind in ("function", "variable") and declaration.type and declaration.name != "main"
    return not has_linkage or "static" in declaration.modifiers


def specializations_meant(arguments: str, declared: Set[str]) -> set[str]:
    """Return which of the specializations of one name a page means, whose class has these template arguments."""
    wanted, each_argument = _unscoped(arguments), split_list(arguments.strip()[1:-1])
    exact = {each for each in declared if wanted and wanted in _unscoped(each)} or declared & {f"`{len(each_argument)}"}
    is_primary = all(argument.rstrip(". ").isidentifier() for argument in each_argument)
    return set(exact or ({each for each in declared if not each or not arguments} if is_primary else ()))


def _unscoped(text: str) -> str:
    return re.sub(r"(?<!\w)(?:\w++::)+|\s+", "", text)


def is_declared_public(head: Declaration) -> bool:
    """Tell whether the head of a class says that it is public, as it can in Java and C#."""
    return head.access == "public" and "public" in head.text.split()


def may_reexport(path: str, only_packages: bool) -> bool:
    """Tell whether a file's imports can make public what another file defines, as those of a Python package do."""
    return family_of(path) == "python" and (not only_packages or "__init__." in path.rpartition("/")[2])


def is_whole_file(path: str, found: Declaration) -> bool:
    """Tell whether a scope is its file, as a Python module is. A namespace can be opened again elsewhere."""
    return found.kind == "namespace" and family_of(path) == "python"


def is_built_in(type_name: str) -> bool:
    return _BUILT_IN.fullmatch(type_name) is not None


def names_in_parameters(declaration: str) -> set[str]:
    return set(words(declaration.partition("(")[2]))


def offers_no_new_call(name: str, kind: str, declaration: str) -> bool:
    """Tell whether a new member is an override, a destructor, an include guard, or a friend other than an operator."""
    if kind == "macro":
        return declaration.endswith(name) and _GUARD.fullmatch(name) is not None
    if kind == "friend":
        return first_word(name) != "operator"
    return name.startswith("~") or "override" in tokens(declaration) or declaration.startswith("@Override")


def spelled_out(declaration: str, name: str, kind: str, separator: str) -> str:
    """Return a declaration with what a page leaves to the heading above it: an enumerator's enum, or `friend`."""
    if kind == "enumerator" and not declaration.startswith(name):
        return "".join(name.rpartition("::")[:2]).replace("::", separator) + declaration
    return f"friend {declaration}" if kind == "friend" and "friend" not in declaration.split() else declaration


def alias_respelling(before: str, after: str) -> tuple[str, str] | None:
    """Return the two keywords if `typedef A B` became `using B = A`, and otherwise None."""
    old, new = (re.sub(r"\btypename ", "", text) for text in (before, after))
    alias = re.fullmatch(r"using (\w+) = (.+)", new)
    is_respelled = alias is not None and [*tokens(old)] == ["typedef", *tokens(alias[2]), alias[1]]
    return ("typedef", "using") if is_respelled else None
