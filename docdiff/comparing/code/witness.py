"""A witness of the code, and how its answers to a question about a change are put together."""

import re
from collections.abc import Collection, Mapping, Sequence, Set
from enum import Enum
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.code.codebase import Codebase
from docdiff.comparing.focus import EVERYTHING, Focus
from docdiff.languages.files import is_implementation_file
from docdiff.languages.surface import is_head_of, may_be_in_head_of
from docdiff.languages.text import words
from docdiff.model.confidence import Evidence
from docdiff.model.sides import Side, Sides

LinesByWord = Mapping[str, Sequence[str]]


class Answer(Enum):
    AGREES = "the code changed in this way"
    REFUTES = "the code is the same in this respect"
    DOUBTS = "the code did not change in this way, or not plainly"
    SILENT = "the witness does not show it"


class Question(Struct, frozen=True, kw_only=True):
    """What a claim asks of the code. This class itself asks only whether any code changed at all."""

    files: tuple[str, ...] = ()
    """The names of the files in which the site says that the answer lies."""
    words: frozenset[str] = frozenset()
    """An edit that brings the change about has to touch one of these."""
    lines: Sides[tuple[str, ...]] = Sides((), ())
    """For each side that shows the thing, the pieces that its line of code has to hold, without needless spaces."""
    head_of: str | None = None
    """The class whose head that line has to be. Another class may have both it and its base as bases."""
    is_in_class: bool = False
    """The answer lies in the body or the head of a class."""

    def missing_names(self, witness: "Witness") -> Collection[str]:
        """Return the names to search all files for, since those that were read do not settle it."""
        return ()

    def ask(self, witness: "Witness") -> Answer:
        return Answer.SILENT


class EditedWords(Struct, frozen=True):
    """What the hunks of a patch show of source listings."""

    changed: LinesByWord
    """The lines that differ, also where git sets one listing against another."""
    visible: Set[str]
    lines: Sides[LinesByWord]
    """The lines that only one side of an edited listing has."""
    kept: LinesByWord
    """The lines that both sides of one show."""
    with_other_bases: Set[str | None]
    """The last names of the classes whose lists of bases were edited, with None for a name out of sight."""

    def may_edit_head(self, name: str, with_words: Collection[str]) -> bool:
        """Tell whether a changed line with one of some words may belong to the head of a class."""
        return any(may_be_in_head_of(line, name) for word in with_words for line in self.changed.get(word, ()))

    def has_on(self, side: Side, pieces: Sequence[str], head_of: str | None) -> bool:
        """Tell whether such a line is seen on this side."""
        patterns = [re.compile(rf"(?<!\w){re.escape(piece)}(?!\w)") for piece in pieces]

        def is_among(lines: LinesByWord) -> bool:
            rarest = min((lines.get(word, ()) for word in words(" ".join(pieces))), key=len, default=())
            fitting = (line for line in rarest if all(pattern.search(line) for pattern in patterns))
            return any(head_of is None or is_head_of(line, head_of) for line in fitting)

        return is_among(self.lines[side]) or is_among(self.kept)


class Witness(Struct, frozen=True, eq=False, dict=True):
    """The code of both sides, as the source commits or the source listings show it."""

    evidence: Evidence
    code: Sides[Codebase]
    is_same: bool = False
    """All the code is known to be the same, so that every change of it is refuted."""
    searches_widely: bool = False
    """What the files that were read lack may be in others, as after a setting took more files in."""
    hunks: EditedWords | None = None
    focus: Focus = EVERYTHING

    @cached_property
    def changed_files(self) -> Sides[list[str]]:
        """Read the changed files that others can use, and return them. The rest are read when they are named."""
        for side, code in self.code.items():
            code.read(self._headers[side])
        return self._headers

    @cached_property
    def _headers(self) -> Sides[list[str]]:
        return self.code.map(lambda code: [path for path in code.changed if not is_implementation_file(path)])

    @cached_property
    def files_in_focus(self) -> Sides[Sequence[str]]:
        """Read those of the changed files that may declare a name in focus on either side, and return them."""
        if (words := self.focus.words) is None:
            return self.changed_files
        wanted = {path for side, code in self.code.items() for path in code.mentioning(self._headers[side], words)}
        paths = self._headers.map(lambda own: [path for path in own if path in wanted])
        for side, code in self.code.items():
            code.read(paths[side])
        return paths

    @cached_property
    def changes_macros(self) -> bool:
        """Tell whether a macro changed, which can alter declarations whose own lines stay as they were."""

        def macros(side: Side, paths: Sequence[str]) -> set[tuple[str, str, str]]:
            self.code[side].read(paths)
            files = (self.code[side].files[path] for path in paths)
            found = (each for file in files if file for each in file.declarations if each.kind == "macro")
            return {(each.name, each.text, each.condition) for each in found}

        # One macro settles it, and the files may be many and unread.
        headers = self._headers
        for side, own in headers.items():
            others = set(headers[side.other])
            for path in own:
                if lone := macros(side, [path]) - macros(side.other, [path] * (path in others)):
                    elsewhere = self.code[side.other].mentioning(headers[side.other], {name for name, _, _ in lone})
                    if lone - macros(side.other, elsewhere):
                        return True
        return False

    def shows_an_edit(self) -> bool:
        """Tell whether any code is seen to differ."""
        if self.is_same or self.evidence == "source" or self.hunks:
            return not self.is_same and (self.hunks is None or bool(self.hunks.changed))
        return not all(self.leaves_unedited([path]) for path in self.changed_files.after)

    def shows_both(self, path: str, side: Side) -> bool:
        """Tell whether the other side of a file is in sight too: it can be read, or is known not to exist."""
        other = self.code[side.other].files
        return self.code[side].has_counterpart(path) and (path not in other or other[path] is not None)

    def leaves_unedited(self, names: Collection[str]) -> bool:
        """Tell whether both sides have these files, with the same code."""

        def digests(code: Codebase) -> list[bytes | None]:
            files = (code.files.get(path) for name in names for path in code.files_named(name) or [""])
            return [file.digest if file else None for file in files]

        old, new = self.code.map(digests)
        return bool(old) and None not in old and old == new

    def answer(self, questions: Sequence[Question]) -> list[Answer]:
        if self.is_same:
            return [Answer.REFUTES] * len(questions)
        names = {name for question in questions for name in question.files}
        for side, code in self.code.items():
            code.read(
                [*self.files_in_focus[side], *(path for name in sorted(names) for path in code.files_named(name))]
            )
        missing = {name for question in questions for name in question.missing_names(self)}
        for code in self.code if missing else ():
            code.search(missing)
        return [self._with_hunks(question, question.ask(self)) for question in questions]

    def _with_hunks(self, question: Question, answer: Answer) -> Answer:
        """Let the hunks of listings answer where the parsed files are silent.

        Hunks cannot be parsed. They agree only if they show the very line come or go, and can never refute.
        """
        if answer is not Answer.SILENT or not (self.hunks and question.words):
            return answer
        shown = [(side, pieces) for side, pieces in question.lines.items() if pieces]
        has_on, head = self.hunks.has_on, question.head_of
        # If the other side has such a line too, either may be the one in question.
        is_on_both = any(has_on(side.other, pieces, head) for side, pieces in shown)
        if shown and not is_on_both and all(has_on(side, pieces, head) for side, pieces in shown):
            return Answer.AGREES
        if shown and head:
            is_edited = not is_on_both and self.hunks.may_edit_head(head, question.words)
        else:
            is_edited = not question.words.isdisjoint(self.hunks.changed)
        is_in_header = not any(map(is_implementation_file, question.files))
        would_show = is_in_header and (question.is_in_class or question.words <= self.hunks.visible)
        return Answer.DOUBTS if would_show and not is_edited else answer


def best_answers(questions: Sequence[Question | None], witnesses: Sequence[Witness]) -> list[tuple[Answer, Evidence]]:
    """Return for each question the answer of the first witness that is not silent."""
    answers: list[tuple[Answer, Evidence]] = [(Answer.SILENT, "pages")] * len(questions)
    for witness in witnesses:
        asked = {at: each for at, each in enumerate(questions) if each and answers[at][0] is Answer.SILENT}
        for at, answer in zip(asked, witness.answer(list(asked.values())) if asked else (), strict=True):
            if answer is not Answer.SILENT:
                answers[at] = answer, witness.evidence
    return answers
