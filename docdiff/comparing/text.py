"""What changed in a text: word by word, and in code line by line. The time is bounded, whatever the texts."""

import re
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from typing import NamedTuple

from msgspec import Struct

from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex
from docdiff.model.prose import CELL_BOUND, bare_words, clip, lines_of
from docdiff.model.text_edit import TextEdit

_CONTEXT_WORDS = 4
_LONGEST_CONTEXT = 60
_BRIDGED_WORDS = 2
"""Two edits with no more than this between them read better as one."""
_MOST_COMPARISONS = 1_000_000
_SENTENCE_ENDS = tuple(".:;!?}")
_WORD = regex(r"(\s*)(\S+)")


class _Word(Struct, frozen=True, gc=False):
    """A word, or a whole line of code."""

    text: str
    key: str
    """What is compared. That of a line of code holds its indentation."""
    gap: str
    """The white space before it. It holds a line break if the word starts a line."""
    marker: str
    """That of its line, if it is the first word there."""
    is_code: bool
    heading: str | None

    @property
    def starts_line(self) -> bool:
        return "\n" in self.gap


class _Span(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int


class _Stretch(NamedTuple):
    """What an edit covers of one side."""

    side: list[_Word]
    start: int
    end: int

    @property
    def words(self) -> list[_Word]:
        return self.side[self.start : self.end]

    @property
    def ends_line(self) -> bool:
        return self.end == len(self.side) or self.side[self.end].starts_line


def same_words(old: str, new: str) -> bool:
    """Tell whether two texts differ only in spaces, which generators move about from version to version."""
    return old == new or old.replace(" ", "") == new.replace(" ", "")


def diff_text(before: Sequence[Passage], after: Sequence[Passage], is_indented: bool = True) -> tuple[TextEdit, ...]:
    """Return every edit, uncut. Layout is no edit, except for the lines of code and, if known, their indentation."""
    if before == after:
        return ()
    old, new = list(_words(before, is_indented)), list(_words(after, is_indented))
    if _say_the_same(old, new):
        return ()
    stretches = (
        (_Stretch(old, span.old_start, span.old_end), _Stretch(new, span.new_start, span.new_end))
        for span in _bridged(_changed_spans(old, new), old)
    )
    return tuple(_edit(went, came) for went, came in stretches if not _say_the_same(went.words, came.words))


def _words(passages: Sequence[Passage], is_indented: bool) -> Iterator[_Word]:
    gap = ""
    for passage in passages:
        for line in lines_of(passage.text):
            gap += "\n"
            if not line.text.strip():
                gap += line.marker
            elif line.kind == "code":
                indentation = line.text.removesuffix(line.text.lstrip()) if is_indented else ""
                key = f"\n{indentation}{''.join(line.text.split())}"
                yield _Word(line.text, key, gap, line.marker, True, passage.heading)
                gap = ""
            else:
                for space, word in _WORD.findall(line.text):
                    yield _Word(word, word, gap or space, line.marker if gap else "", False, passage.heading)
                    gap = ""


def _say_the_same(old: Sequence[_Word], new: Sequence[_Word]) -> bool:
    """Tell whether two runs of words differ in no more than markup.

    Words that were only set as code, or are no longer, say the same.
    """
    keys = ["".join(word.key for word in side) for side in (old, new)]
    if not all(any(word.is_code for word in side) for side in (old, new)):
        keys = ["".join(key.split()) for key in keys]
    return keys[0] == keys[1]


def _edit(went: _Stretch, came: _Stretch) -> TextEdit:
    """Make an edit with some words around it.

    The context stays within the edit's own lines, unless the edit fills those.
    """
    filled = [each for each in (came, went) if each.words]
    shown = filled[0]
    starts_line = any(each.words[0].starts_line for each in filled)
    ends_line = any(each.ends_line for each in filled)
    stands_apart = (starts_line and ends_line) or any(word.is_code for each in filled for word in each.words)
    lead, trail = _before(shown), _after(shown)
    if starts_line:
        lead = (lead and f"{lead}\n") if stands_apart else shown.words[0].marker
    elif CELL_BOUND in shown.words[0].gap:
        lead += CELL_BOUND
    if ends_line:
        trail = (trail and f"\n{trail}") if stands_apart else ""
    elif CELL_BOUND in shown.side[shown.end].gap:
        trail = CELL_BOUND + trail
    removed, added = (_joined(each.words, with_marker=stands_apart) for each in (went, came))
    heading = shown.words[0].heading
    return TextEdit(lead, removed, added, trail, heading and clip(heading, _LONGEST_CONTEXT * 2))


def _joined(words: Sequence[_Word], with_marker: bool = True) -> str:
    if not words:
        return ""
    rest = "".join(word.gap + word.marker + word.text for word in words[1:])
    return f"{words[0].marker * with_marker}{words[0].text}{rest}"


def _before(stretch: _Stretch) -> str:
    """Return a few words of the one line that precedes the stretch."""
    words = stretch.side[max(stretch.start - _CONTEXT_WORDS, 0) : stretch.start]
    words = words[max((place for place, word in enumerate(words) if word.starts_line), default=0) :]
    if words and words[0].is_code:
        return clip(_joined(words), _LONGEST_CONTEXT * 2)
    return clip(_joined(words)[::-1], _LONGEST_CONTEXT)[::-1]


def _after(stretch: _Stretch) -> str:
    """Return a few words of the one line that follows the stretch."""
    words = stretch.side[stretch.end : stretch.end + _CONTEXT_WORDS]
    words[1:] = takewhile(lambda word: not word.starts_line, words[1:])
    return clip(_joined(words), _LONGEST_CONTEXT * (2 if words and words[0].is_code else 1))


def _changed_spans(old: list[_Word], new: list[_Word]) -> Iterator[_Span]:
    """Compare sentences first, which is fast and keeps common words from matching by chance, and then their words."""
    old_starts, new_starts = _sentence_starts(old), _sentence_starts(new)
    old_keys, new_keys = [word.key for word in old], [word.key for word in new]
    old_sentences, new_sentences = _sentences(old_keys, old_starts), _sentences(new_keys, new_starts)
    for sentences in _differences(old_sentences, new_sentences, _MOST_COMPARISONS * 25):
        old_start, new_start = old_starts[sentences.old_start], new_starts[sentences.new_start]
        olds = old_keys[old_start : old_starts[sentences.old_end]]
        news = new_keys[new_start : new_starts[sentences.new_end]]
        for span in _differences(olds, news, _MOST_COMPARISONS):
            yield _Span(
                old_start + span.old_start,
                old_start + span.old_end,
                new_start + span.new_start,
                new_start + span.new_end,
            )


def _sentence_starts(words: list[_Word]) -> list[int]:
    line_starts = (place for place, word in enumerate(words) if word.starts_line)
    sentence_ends = (place for place, word in enumerate(words, 1) if word.text.endswith(_SENTENCE_ENDS))
    return sorted({0, len(words), *line_starts, *sentence_ends})


def _sentences(keys: list[str], starts: list[int]) -> list[str]:
    return ["".join(keys[start:end]) for start, end in pairwise(starts)]


def _differences(old: Sequence[Hashable], new: Sequence[Hashable], most_comparisons: int) -> Iterator[_Span]:
    """Yield the stretches in which two lists of words differ.

    Where the matching would take too long, all that lies between the equal start and end is one difference.
    """
    start = _common_start(old, new)
    end = _common_start(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if len(old) * len(new) > most_comparisons:
        yield _Span(start, start + len(old), start, start + len(new))
        return
    for tag, *places in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield _Span(*(start + place for place in places))


def _common_start(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    unequal = (place for place, (left, right) in enumerate(zip(old, new, strict=False)) if left != right)
    return next(unequal, min(len(old), len(new)))


def _bridged(spans: Iterator[_Span], old: list[_Word]) -> list[_Span]:
    joined: list[_Span] = []
    for span in spans:
        between = old[joined[-1].old_end : span.old_start] if joined else []
        if joined and len(between) <= _BRIDGED_WORDS and not any(word.is_code for word in between):
            joined[-1] = joined[-1]._replace(old_end=span.old_end, new_end=span.new_end)
        else:
            joined.append(span)
    return joined


def changes_letters(edit: TextEdit) -> bool:
    """Tell whether an edit is more than one of quotes, dashes or brackets."""
    return re.sub(r"[\W_]", "", bare_words(edit.removed)) != re.sub(r"[\W_]", "", bare_words(edit.added))
