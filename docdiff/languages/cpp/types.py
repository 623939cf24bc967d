"""Gives a C or C++ type one standard spelling. In it `const` follows what it qualifies, so aliases can be pasted in."""

from functools import lru_cache
from itertools import groupby

from docdiff.languages.text import compact, tokens, top_level
from docdiff.model.patterns import regex

SPECIFIERS = frozenset(
    {"static", "virtual", "inline", "explicit", "constexpr", "consteval", "constinit", "mutable", "extern", "friend"}
    | {"typedef", "thread_local", "register", "export", "_Noreturn", "_Thread_local", "noreturn"}
)
ELABORATIONS = frozenset({"struct", "class", "union", "enum", "typename"})
QUALIFIERS = frozenset({"const", "volatile"})
OF_OBJECT = QUALIFIERS | {"&", "&&"}
"""These modifiers of a member function say on which objects it can be called."""
BUILT_IN = frozenset(
    {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto", "wchar_t"}
)

_IGNORED = SPECIFIERS | ELABORATIONS | {"template"}
_ENDS_NAME = frozenset({"*", "&", "&&", ",", ">", ")", "[", "(", "..."})
_C_NAME = regex(r"\bstd::(?=(?:size|ptrdiff|nullptr|time|u?int\w*)_t\b|FILE\b)")
_SYNONYMS = {
    "_Bool": "bool",
    "int8_t": "signed char",
    "uint8_t": "unsigned char",
    "int16_t": "short",
    "uint16_t": "unsigned short",
    "int32_t": "int",
    "uint32_t": "unsigned",
}
"""These types are the same on every common platform, which those of 64 bits are not."""
_TOP_QUALIFIERS = regex(r"(?: ?\b(?:const|volatile))+$")
_DIMENSION = regex(r"\[ *\]|\( *\)")


@lru_cache(maxsize=2**14)
def standard(text: str) -> str:
    """Return `char const*` for `static const char *`, and `unsigned long` for `long unsigned int`."""
    text = _C_NAME.sub("", compact(text))
    found = " ".join(_SYNONYMS.get(token, token) for token in tokens(text) if token not in _IGNORED)
    spelled: list[str] = []
    waiting: list[set[str]] = [set()]
    for is_keyword, group in groupby(tokens(found), lambda token: token in BUILT_IN or token in QUALIFIERS):
        if is_keyword:
            run = list(group)
            spelled += _built_in([word for word in run if word in BUILT_IN])
            waiting[-1] |= QUALIFIERS.intersection(run)
            continue
        for token in group:
            if token == "::" and spelled[-1:] in ([], ["<"], [","], ["("]):
                continue
            if token in _ENDS_NAME and spelled[-1:] != ["decltype"]:
                spelled += sorted(waiting[-1])
                waiting[-1] = set()
            if token in ("<", "("):
                waiting.append(set())
            elif token in (">", ")") and len(waiting) > 1:
                waiting.pop()
            spelled.append(token)
    text = compact(" ".join([*spelled, *sorted(waiting[-1])]))
    return text.replace("(void)", "()").replace("basic_string<char>", "string")


def _built_in(words: list[str]) -> list[str]:
    sign = "unsigned" if "unsigned" in words else "signed" if "signed" in words and "char" in words else None
    sizes = sorted(
        (word for word in words if word not in ("signed", "unsigned", "int")), key=lambda word: word != "long"
    )
    return [*filter(None, [sign]), *(sizes or ["int"])] if words else []


@lru_cache(maxsize=2**14)
def as_parameter(type_: str) -> str:
    """Return the type that a parameter really has: an array or a function is a pointer, and a copy is not const."""
    if type_.endswith(("]", ")")) and "decltype" not in type_:
        first = _DIMENSION.search(top_level(type_))
        if first and not type_[first.start() :].startswith(("(*", "(&")) and "::*" not in type_:
            before, rest = type_[: first.start()], type_[first.end() if first[0][0] == "[" else first.start() :]
            return f"{before}(*){rest}" if rest else f"{before}*"
    return unqualified(type_)


def unqualified(type_: str) -> str:
    """Return a type without its outermost `const` and `volatile`."""
    return type_ if type_.endswith((")const", ")volatile")) else _TOP_QUALIFIERS.sub("", type_)


def without_const(type_: str) -> str:
    return compact(" ".join(each for each in tokens(type_) if each not in QUALIFIERS))
