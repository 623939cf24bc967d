"""Splits source code of the C family into statements. It is no parser: where in doubt, it leaves them joined."""

import re
from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from docdiff.model.patterns import regex
from docdiff.model.source_code import CodeStatement

_MARK = regex(
    r"""(?P<directive>^[ \t]*\#(?:.*\\\n)*+.*)|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.){1,4}'"""
    r"|(?P<label>\b(?:public|protected|private)(?: \w+)?\s*:(?!:))|(?P<sign>[;{]|\}(?P<goes_on>(?=\s*[;,)({]))?)",
    re.MULTILINE,
)
_SCOPE = regex(r"\b(?:namespace|class|struct|union|enum|interface|extern)\b[^()=]{0,500}$")
_BASES = regex(r"(?<!:):(?!:).*")
_NAMED_CLASS = regex(r"(?!.*\b(?:typedef|enum)\b).*\b(?:class|struct|union|interface) \w")
"""A struct that a typedef defines may be documented under the name that follows its body."""
_CONDITION = regex(r"#\s*(if|el|endif|define)")
_GUARD = regex(r"# ?(?:ifndef |if ! ?defined ?\(? ?)(\w+) ?\)?$")
_DEEPEST = 50


def statements(code: str) -> Iterator[CodeStatement]:
    """Given code without comments. Some are empty."""
    scopes, classes, conditions = [""], [""], [""]
    start = blocks = 0

    def in_context(text: str) -> CodeStatement:
        context = "|".join([*scopes[-_DEEPEST:], *filter(None, conditions[-_DEEPEST:])])
        return CodeStatement(crc32(context.encode()), classes[-1], " ".join(text.replace("\\\n", " ").split()))

    for mark in _MARK.finditer(code):
        sign = (mark["sign"] or "")[:1]
        if mark["directive"]:
            yield in_context(mark[0])
            _follow_condition(conditions, " ".join(mark[0].split()))
            if not blocks and not code[start : mark.start()][-200:].strip():
                start = mark.end()
            continue
        if sign == "{" and (blocks or not _SCOPE.search(code, max(start, mark.start() - 600), mark.start())):
            blocks += 1
            continue
        if blocks:
            blocks -= sign == "}"
            if blocks or mark["goes_on"] is not None:
                continue
            sign = ";"
        elif not sign and not mark["label"]:
            continue
        statement = in_context(code[start : mark.start()])
        start = mark.end()
        if mark["label"]:
            scopes[-1] = f"{scopes[-1].partition('/')[0]}/{mark[0].split()[0].rstrip(':')}"
        elif sign == "{":
            scopes.append(head := _BASES.sub("", statement.text[-200:]).strip())
            if _NAMED_CLASS.match(head):
                bases = "".join(_BASES.findall(statement.text)).replace(" ", "")
                statement = replace(statement, classes=f"{classes[-1][-600:]} {head}", bases=bases)
            classes.append(statement.classes)
        elif sign == "}" and len(scopes) > 1:
            del scopes[-1], classes[-1]
        yield statement
    yield in_context(code[start:])


def _follow_condition(conditions: list[str], directive: str) -> None:
    match (found := _CONDITION.match(directive)) and found[1]:
        case "if":
            conditions.append(directive[:200])
        case "el":
            conditions[-1] = f"{conditions[-1][:400]} {directive[:200]}"
        case "endif" if len(conditions) > 1:
            conditions.pop()
        case "define" if len(conditions) == 2 and (guard := _GUARD.match(conditions[1])):
            # An include guard decides nothing, and gets a new name with its file.
            if directive.partition("define")[2].split()[:1] == [guard[1]]:
                conditions[1] = ""
