"""Splits source code of the C family into statements. It is no parser: where in doubt, it leaves them joined."""

import re
from collections.abc import Iterator

from docdiff.model.patterns import regex

_MARK = regex(
    r"""(?P<directive>^[ \t]*\#(?:.*\\\n)*+.*)|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.){1,4}'"""
    r"|(?P<label>\b(?:public|protected|private)(?: \w+)?\s*:(?!:))|(?P<sign>[;{]|\}(?P<goes_on>(?=\s*[;,)({]))?)",
    re.MULTILINE,
)
_SCOPE = regex(r"\b(?:namespace|class|struct|union|enum|interface|extern)\b[^()=]{0,500}$")
_BASES = regex(r"(?<!:):(?!:).*")
_CONDITION = regex(r"#\s*(if|el|endif)")
_DEEPEST = 50


def statements(code: str) -> Iterator[tuple[str, str]]:
    """The context and the text of each, given code without comments.

    The context is all else that decides what it declares: its scopes, its access and the `#if` lines around it.
    """
    scopes, conditions = [""], [""]
    start = blocks = 0

    def in_context(text: str) -> tuple[str, str]:
        return "|".join([*scopes[-_DEEPEST:], *conditions[-_DEEPEST:]]), " ".join(text.replace("\\\n", " ").split())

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
        context, text = in_context(code[start : mark.start()])
        yield context, text
        start = mark.end()
        if mark["label"]:
            scopes[-1] = f"{scopes[-1].partition('/')[0]}/{mark[0].split()[0].rstrip(':')}"
        elif sign == "{":
            scopes.append(_BASES.sub("", text[-200:]).strip())
        elif sign == "}" and len(scopes) > 1:
            scopes.pop()
    yield in_context(code[start:])


def _follow_condition(conditions: list[str], directive: str) -> None:
    match (found := _CONDITION.match(directive)) and found[1]:
        case "if":
            conditions.append(directive[:200])
        case "el":
            conditions[-1] = f"{conditions[-1][:400]} {directive[:200]}"
        case "endif" if len(conditions) > 1:
            conditions.pop()
