"""Takes the preprocessor's lines out of C, C++ and C#, and keeps the code of every `#if` branch."""

import re
from bisect import bisect_right

from msgspec import Struct

from docdiff.languages.braces.piece import Piece
from docdiff.languages.text import Span, compact, words
from docdiff.model.patterns import regex

_DIRECTIVE = regex(r"\n[ \t]*+#[ \t]*+(\w*)[ \t]*(.*)")
_DEFINED = regex(r"\bdefined (\w+)")
_GUARD = regex(r"!defined\((\w+)\)")
_DEAD = frozenset({"0", "false"})
_MOST_SHOWN = 16
"""A condition shows at most this many nested tests, and this many earlier branches that an `#elif` excludes."""


class Directive(Struct, frozen=True, gc=False):
    word: str
    argument: str
    condition: str
    is_guard: bool = False
    """It defines the macro that guards its file against a second inclusion."""


class _Conditional(Struct):
    """Represents an `#if` that is open."""

    tests: list[str]
    """Holds the tests of its branches so far. That of an `#else` or an include guard is empty."""
    start: int
    """Says where its present branch starts."""
    balance: int
    """Says how many brackets were open at the `#if`."""
    opened: int = 0
    """Says how many brackets an earlier branch left open. Keeping a further branch would open them twice."""

    @property
    def terms(self) -> list[str]:
        earlier = [f"!({test})" for test in self.tests[-_MOST_SHOWN:-1] if test and test not in _DEAD]
        return [*earlier, *filter(None, self.tests[-1:])]


class Preprocessed:
    """Holds code in which directives, dead branches, and branches that would unbalance its brackets are blank."""

    def __init__(self, code: Piece, has_directives: bool = True) -> None:
        self.directives: list[Directive] = []
        self.skipped_words: set[str] = set()
        self._starts, self._conditions = [0], [""]
        self._open: list[_Conditional] = []
        self._blanks: list[Span] = []
        self._skipped: list[Span] = []
        self._balance = 0
        if has_directives and "#" in code.shape:
            code = Piece("\n", "\n") + code
            self._scan(code)
            for start, end in self._skipped:
                self.skipped_words.update(words(code.text[start:end]))
        self.code = code.without(self._blanks)

    def condition_at(self, offset: int) -> str:
        return self._conditions[bisect_right(self._starts, offset) - 1]

    def _scan(self, code: Piece) -> None:
        lines, done = list(_DIRECTIVE.finditer(code.shape)), 0
        arguments = [code.text[line.start(2) : line.end()].strip() for line in lines]
        for number, line in enumerate(lines):
            word, between, done = line[1], code.shape[done : line.start()], line.end()
            if self._open:
                self._balance += between.count("{") + between.count("(") - between.count("}") - between.count(")")
            if word in ("if", "ifdef", "ifndef"):
                test = _test(word, arguments[number])
                test = "" if _is_include_guard(test, lines[number + 1 : number + 2]) else test
                self._open.append(_Conditional([test], done, self._balance))
            elif word.startswith("el") and self._open:
                self._end_branch(line.start())
                self._open[-1].tests.append("" if word == "else" else _test(word[2:], arguments[number]))
                self._open[-1].start = done
            elif word == "endif" and self._open:
                self._end_branch(line.start())
                self._open.pop()
            elif not any(each.tests[-1] in _DEAD for each in self._open[-_MOST_SHOWN:]):
                is_guard = number == 1 and [each.tests for each in self._open] == [[""]]
                self.directives.append(Directive(word, arguments[number], self._conditions[-1], is_guard))
            self._blanks.append((line.start() + 1, done))
            if word.startswith(("if", "el", "endif")):
                self._starts.append(done)
                self._conditions.append(" && ".join(t for each in self._open[-_MOST_SHOWN:] for t in each.terms))

    def _end_branch(self, end: int) -> None:
        branch = self._open[-1]
        opened = self._balance - branch.balance - branch.opened
        is_dead = branch.tests[-1] in _DEAD
        if is_dead or (opened and opened == branch.opened):
            _cover(self._blanks, (branch.start, end))
            if not is_dead:
                _cover(self._skipped, (branch.start, end))
            self._balance -= opened
        else:
            branch.opened += opened


def _test(word: str, argument: str) -> str:
    """Spell the test of a branch alike for `#ifdef A`, `#if defined A` and `#if defined(A)`."""
    test = {"ifdef": f"defined {argument}", "ifndef": f"!defined {argument}"}.get(word, argument)
    test = _DEFINED.sub(r"defined(\1)", compact(test))
    return f"({test})" if "||" in test else test


def _is_include_guard(test: str, following: list[re.Match[str]]) -> bool:
    """Tell whether a test is that a macro is undefined, and the following directive, if any, defines that macro."""
    guard = _GUARD.fullmatch(test)
    return guard is not None and any(each[1] == "define" and words(each[2])[:1] == [guard[1]] for each in following)


def _cover(spans: list[Span], span: Span) -> None:
    """Add a span in place of those that it holds."""
    while spans and spans[-1][0] >= span[0]:
        spans.pop()
    spans.append(span)
