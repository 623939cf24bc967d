"""Spells a declaration that any version of Javadoc printed as a person would write it."""

import re
from collections import Counter

from msgspec import Struct

from docdiff.languages.names import split_list
from docdiff.languages.text import blanked, top_level
from docdiff.model.member import Access
from docdiff.model.patterns import regex

_STRING = r'"(?:[^"\\]|\\.)*+"'
_QUALIFIED = regex(rf"{_STRING}|(?<![\w$.])((?:[a-z_][\w$]*+\.)++)([A-Z][\w$]*+)")
_MODIFIERS = "public|protected|private|static|final|abstract|default|synchronized|native|strictfp"
_NEEDLESS_SPACE = regex(
    rf"({_STRING}|\b(?:{_MODIFIERS}) (?=<))|(?<=[(<\[{{@=]) |(?<!\.\.\.)(?<=\.) | (?=[()<>\[\]}},.=])"
)
_COMMA = regex(rf"({_STRING})|, ?")
_DEPRECATED = regex(r"@Deprecated\b(?:\( *+\))? ?")
_ONLY_VALUE = regex(rf"\(value=(?=(?:{_STRING}|[^=()\"])*+\))")
_ANNOTATION = regex(r"@(?!interface\b)[\w$.]++(?:\( *+\))?")
_AROUND_ANNOTATION = regex(rf"({_STRING})|@(?:[a-z_][\w$]*+\.)*+(?:[A-Z][\w$]*+\.)++")
_HEAD = regex(r"(?<![\w$@])(class|@?interface|enum|record) ([\w$.]++)")
_CLAUSE = regex(r" (extends|implements|permits) ")
_NAME = regex(r"(?<![\w$])([\w$]++)(\(|$)")
_ACCESS = regex(r"\b(public|protected|private) ")
_ACCESS_OR_ABSTRACT = regex(r"\b(?:public|protected|private|abstract) ")
_SIGN_OR_BOUND = regex(r"(?<=[\w$]) extends |[<>,]| (?=[\w$]++$)|$")
_IDLE_BASES = frozenset({"Object", "Enum", "Record", "Annotation"})
_ACCESSES: dict[str, Access] = {"public": "public", "protected": "protected", "private": "private"}
_INTEGER = regex(r"(?:\(byte\))?(0x[0-9a-fA-F]{1,16}|-?[0-9]{1,20})L?")
_ESCAPE = regex(r"\\u([0-9a-fA-F]{4})|\\(.)")
_ESCAPED = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " "}


class PrintedHead(Struct, frozen=True):
    name: str
    """The name includes the classes around it, but not its package."""
    kind: str
    """Gives the keyword that declares it."""
    declaration: str
    """The declaration leaves out the bases."""
    bases: tuple[str, ...]
    """Lists the bases that are not implied, each with its package."""
    is_deprecated: bool


class PrintedMember(Struct, frozen=True):
    name: str
    declaration: str
    """The declaration leaves out the access. Its types have no packages, unless two of them need those to differ."""
    imports: tuple[str, ...]
    """Gives the full names of those types."""
    identity: str
    access: Access | None
    is_called: bool
    is_deprecated: bool


def without_packages(text: str) -> str:
    """Return `Map.Entry<String>` for `java.util.Map.Entry<java.lang.String>`."""
    return _QUALIFIED.sub(lambda found: found[2] or found[0], text) if "." in text else text


def printed_head(text: str) -> PrintedHead | None:
    text = _tidy(text)
    outline = top_level(text)
    if (found := _HEAD.search(outline)) is None:
        return None
    clauses = list(_CLAUSE.finditer(outline, found.end()))
    ends = [*(each.start() for each in clauses), len(text)]
    listed = (text[each.end() : end] for each, end in zip(clauses, ends[1:], strict=True) if each[1] != "permits")
    names = (_without_annotations(base).partition("<") for each in listed for base in split_list(each))
    bases = [name + bracket + without_packages(rest) for name, bracket, rest in names if not _is_idle(name)]
    head, is_deprecated = _without_deprecation(without_packages(text[: ends[0]]))
    # Only some versions show that a nested enum or record is static, and that an enum or record is final.
    implied = r"\b(?:static|final|sealed) (?=(?:\w++ ){0,3}(?:enum|record) )"
    return PrintedHead(found[2], found[1], re.sub(implied, "", head), tuple(bases), is_deprecated)


def printed_member(text: str, owner: PrintedHead | None) -> PrintedMember | None:
    """Take apart a member's declaration. `owner` is the head of its class, if that is known."""
    text, imports = _with_imports(_tidy(text))
    text, is_deprecated = _without_deprecation(text)
    outline = _blank_annotations(top_level(text, angles=False))
    if (found := _NAME.search(outline)) is None:
        return None
    is_in_interface = owner is not None and owner.kind.endswith("interface")
    is_element = owner is not None and owner.kind == "@interface" and not found[2] and "static " not in outline
    access = _access(outline[: found.start()], owner, is_field=not found[2])
    unsaid = (_ACCESS_OR_ABSTRACT if is_in_interface else _ACCESS).finditer(outline, 0, found.start())
    before = blanked(text[: found.start()], (each.span() for each in unsaid), "\0").replace("\0", "")
    after = text[found.start() :] + "()" * is_element
    is_called = bool(found[2]) or is_element
    identity, throws, exceptions = after.partition(" throws ")
    declaration = (
        before + identity + throws + _without_bounds(exceptions) if is_called else _without_bounds(before + after)
    )
    return PrintedMember(found[1], declaration, imports, identity, access, is_called, is_deprecated)


def _access(modifiers: str, owner: PrintedHead | None, is_field: bool) -> Access | None:
    """Return a member's access, or None if it cannot be told.

    A class shows the members of a hidden interface as its own, and without the `public` that they imply.
    """
    if written := _ACCESS.search(modifiers):
        return _ACCESSES[written[1]]
    if owner and owner.kind.endswith("interface"):
        return "public"
    may_be_of_interface = "static final " in modifiers if is_field else "default " in modifiers
    return None if owner is None or may_be_of_interface else "package"


def printed_value(value: str, declaration: str) -> str:
    """Return a constant's value. Versions differ in whether they write a character or a byte as a plain number."""
    if number := _INTEGER.fullmatch(value):
        own = int(number[1], 16 if number[1].startswith("0x") else 10)
        value = str(own - 256 if "byte " in declaration and own > 127 else own)
        return _quoted(chr(own), "'") if " char " in f" {declaration}" and 0 <= own < 2**16 else value
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        plain = _ESCAPE.sub(
            lambda found: chr(int(found[1], 16)) if found[1] else _ESCAPED.get(found[2], found[2]), value[1:-1]
        )
        return _quoted(plain, value[0])
    return value.lower().replace("f", "").replace("d", "") if value[:1] in "-0123456789" else value


def _quoted(text: str, quote: str) -> str:
    signs = (
        f"\\{each}" if each in ("\\", quote) else each if each.isprintable() else f"\\u{ord(each):04x}" for each in text
    )
    return f"{quote}{''.join(signs)}{quote}"


def _tidy(text: str) -> str:
    text = _NEEDLESS_SPACE.sub(lambda found: found[1] or "", " ".join(text.replace("\u200b", "").split()))
    # Only some versions name the type around a nested annotation.
    text = _AROUND_ANNOTATION.sub(lambda found: found[1] or "@", text) if "@" in text else text
    return _ONLY_VALUE.sub("(", _COMMA.sub(lambda found: found[1] or ", ", text))


def _with_imports(text: str) -> tuple[str, tuple[str, ...]]:
    names = {(package, name) for package, name in _QUALIFIED.findall(text) if name}
    uses = Counter(name for _, name in names)
    short = _QUALIFIED.sub(lambda found: found[2] if found[2] and uses[found[2]] == 1 else found[0], text)
    return short, tuple(sorted(package + name for package, name in names if uses[name] == 1))


def _without_deprecation(text: str) -> tuple[str, bool]:
    found = _DEPRECATED.search(top_level(text, angles=False)) if "@Deprecated" in text else None
    return (text[: found.start()] + text[found.end() :], True) if found else (text, False)


def _blank_annotations(outline: str) -> str:
    return blanked(outline, (each.span() for each in _ANNOTATION.finditer(outline))) if "@" in outline else outline


def _without_annotations(text: str) -> str:
    return text[len(text) - len(_blank_annotations(top_level(text, angles=False)).lstrip()) :]


def _is_idle(base: str) -> bool:
    package, _, name = base.rpartition(".")
    return name in _IDLE_BASES and package in ("", "java.lang", "java.lang.annotation")


def _without_bounds(text: str) -> str:
    """Drop the bounds that Javadoc repeats in a field's type and after `throws`, as in `T extends Buffer data`."""
    spans, start, depth = [], None, 0
    for found in _SIGN_OR_BOUND.finditer(text) if " extends " in text else ():
        if start is None:
            start, depth = found.start() if found[0] == " extends " else None, 0
        elif found[0] == "<" or depth:
            depth += (found[0] == "<") - (found[0] == ">")
        elif found[0] != " extends ":
            spans.append((start, found.start()))
            start = None
    return blanked(text, spans, "\0").replace("\0", "")
