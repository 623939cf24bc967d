"""Splits text in Graphviz's dot language into tokens, as Graphviz's own scanner does."""

import re
from collections.abc import Iterator

from docdiff.formats.markup import BrokenGraph
from docdiff.model.limits import MAX_DOT_TOKENS
from docdiff.model.patterns import regex

NAME, STRING, END = "name", "string", "end"
"""These are kinds of token. That of a keyword or a sign is its own text, in lower case."""

_KEYWORDS = frozenset({"strict", "graph", "digraph", "subgraph", "node", "edge"})
_GAP = r"(?:[ \t\r\n\ufeff]++|//[^\n]*+|#[^\n]*+|/\*.*?(?:\*/|\Z))*+"
_INSIDE_QUOTES = r'(?:[^"\\]++|\\.)*+'
# Every character past ASCII is a letter. A number ends where a letter begins, so `2a` is two names.
_WORD = r"[^\x00-@\[-^`{-\x7f][^\x00-/:-@\[-^`{-\x7f]*+"
_NUMBER = r"-?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)"
_TOKEN = regex(rf'{_GAP}(?:(?P<word>{_WORD}|{_NUMBER})|"(?P<quoted>{_INSIDE_QUOTES})"|(?P<sign>->|--|.|\Z))', re.DOTALL)
_OPENING = regex(
    rf'{_GAP}(?:strict\b{_GAP})?(?:di)?graph\b(?:{_GAP}(?:"{_INSIDE_QUOTES}"|[^{{}};"])){{0,2000}}+{_GAP}\{{',
    re.IGNORECASE | re.DOTALL,
)
_ESCAPE = regex(r"\\.", re.DOTALL)
_ESCAPES = {'\\"': '"', "\\\n": ""}
"""Only these escapes belong to the scanner. All others are left for labels to interpret."""
_ANGLE_BRACKET = regex(r"[<>]")


class Markup(str):
    """Represents a string that was written in angle brackets, which makes a label HTML-like."""

    __slots__ = ()


def starts_like_dot(text: str) -> bool:
    return _OPENING.match(text) is not None


class Tokens:
    """Walks through the tokens of a text. `kind` and `value` are those of the current one."""

    def __init__(self, text: str) -> None:
        self._text = text.replace("\r\n", "\n")
        self._matches: Iterator[re.Match[str]] = _TOKEN.finditer(self._text)
        self._room = MAX_DOT_TOKENS
        self.kind = self.value = ""
        self.advance()

    def advance(self) -> str:
        """Move to the next token, and return the value of the one that was current."""
        passed = self.value
        self._room -= 1
        if self._room < 0:
            self.count(0)
        self._match = match = next(self._matches)
        group = match.lastgroup or ""
        self.value = value = match[group]
        if group == "sign":
            self.kind = value or END
            if value == "<":
                self.kind, self.value = STRING, self._markup(match.end())
        elif group == "quoted":
            self.kind = STRING
            if "\\" in value:
                self.count(value.count("\\"))
                self.value = _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[0], escape[0]), value)
        else:
            self.kind = keyword if (keyword := value.lower()) in _KEYWORDS else NAME
        return passed

    def accept(self, kind: str) -> bool:
        """Pass over the current token if it is of this kind."""
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> None:
        if self.kind != kind:
            raise self.error()
        self.advance()

    def name(self) -> str:
        return str(self.attribute_value())

    def attribute_value(self) -> str:
        """Read a name, a number, `Markup`, or strings that `+` joins."""
        if self.kind == NAME:
            return self.advance()
        if self.kind != STRING:
            raise self.error()
        parts = [self.advance()]
        while self.accept("+"):
            if self.kind != STRING:
                raise self.error()
            parts.append(self.advance())
        return parts[0] if len(parts) == 1 else "".join(parts)

    def count(self, tokens: int) -> None:
        """Count work that no token of its own stands for against the limit."""
        self._room -= tokens
        if self._room < 0:
            raise BrokenGraph(f"over the limit of {MAX_DOT_TOKENS:,} names and signs for one dot file")

    def error(self) -> BrokenGraph:
        line = self._text.count("\n", 0, self._match.start(self._match.lastgroup or 0)) + 1
        return BrokenGraph(f"not valid dot, at line {line}")

    def _markup(self, start: int) -> Markup:
        """Read up to the bracket that closes the one before `start`, which a regular expression cannot find."""
        depth = 1
        for bracket in _ANGLE_BRACKET.finditer(self._text, start):
            self.count(1)
            depth += 1 if bracket[0] == "<" else -1
            if not depth:
                self._matches = _TOKEN.finditer(self._text, bracket.end())
                return Markup(self._text[start : bracket.start()])
        raise self.error()
