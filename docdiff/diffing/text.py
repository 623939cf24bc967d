"""What changed in a text, word by word. Time and size are bounded, whatever the texts."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, islice
from typing import NamedTuple

from docdiff.model.page_content import Passage
from docdiff.model.patterns import regex
from docdiff.model.text_edit import TextEdit

MOST_EDITS = 8
_CONTEXT_WORDS = 4
_LONGEST_CONTEXT = 60
_LONGEST_EDIT = 300
_BRIDGED_WORDS = 2
"""Two edits with no more than this between them read better as one."""
_MOST_COMPARISONS = 1_000_000
_SENTENCE_END = regex(r"[.:;!?}]$")


class TextDiff(NamedTuple):
    edits: tuple[TextEdit, ...] = ()
    left_out: int = 0


class _Span(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int


def same_words(old: str, new: str) -> bool:
    """Generators move spaces about from version to version, so those do not count."""
    return old == new or old.replace(" ", "") == new.replace(" ", "")


def diff_text(old: Sequence[Passage], new: Sequence[Passage], most: int = MOST_EDITS) -> TextDiff:
    """No edits means that the words are the same."""
    old_words, new_words = ([word for passage in side for word in passage.text.split()] for side in (old, new))
    if "".join(old_words) == "".join(new_words):
        return TextDiff()
    spans = [
        span
        for span in _bridged(_changed_spans(old_words, new_words))
        if "".join(old_words[span.old_start : span.old_end]) != "".join(new_words[span.new_start : span.new_end])
    ]
    edits = []
    for span in spans[:most]:
        removed, added = _clipped(old_words[span.old_start : span.old_end], new_words[span.new_start : span.new_end])
        lead = " ".join(new_words[max(span.new_start - _CONTEXT_WORDS, 0) : span.new_start])
        trail = " ".join(new_words[span.new_end : span.new_end + _CONTEXT_WORDS])
        heading = _heading_at(new, span.new_start) if added else _heading_at(old, span.old_start)
        edits.append(TextEdit(_end_of(lead), removed, added, clip(trail, _LONGEST_CONTEXT), heading))
    return TextDiff(tuple(edits), len(spans) - len(edits))


def clip(text: str, length: int) -> str:
    """At a word's end, where there is one."""
    return text if len(text) <= length else f"{text[:length].rpartition(' ')[0] or text[:length]}…"


def _end_of(text: str) -> str:
    return clip(text[::-1], _LONGEST_CONTEXT)[::-1]


def _clipped(old_words: list[str], new_words: list[str]) -> tuple[str, str]:
    old, new = " ".join(old_words), " ".join(new_words)
    # Some languages have no spaces, and then the difference may lie deep inside one long word.
    if (skipped := _common_start(old, new) - _LONGEST_CONTEXT) > 0:
        old, new = f"…{old[skipped:]}", f"…{new[skipped:]}"
    return clip(old, _LONGEST_EDIT), clip(new, _LONGEST_EDIT)


def _heading_at(passages: Sequence[Passage], word: int) -> str | None:
    ends = accumulate(len(passage.text.split()) for passage in passages)
    heading = next((passage.heading for passage, end in zip(passages, ends, strict=True) if word < end), None)
    return heading and clip(heading, _LONGEST_CONTEXT * 2)


def _changed_spans(old: list[str], new: list[str]) -> Iterator[_Span]:
    """Sentences first, which is fast and keeps common words from matching by chance. Then the words in them."""
    old_starts, new_starts = _sentence_starts(old), _sentence_starts(new)
    for sentences in _differences(_sentences(old, old_starts), _sentences(new, new_starts), _MOST_COMPARISONS * 25):
        old_start, new_start = old_starts[sentences.old_start], new_starts[sentences.new_start]
        olds, news = old[old_start : old_starts[sentences.old_end]], new[new_start : new_starts[sentences.new_end]]
        for span in _differences(olds, news, _MOST_COMPARISONS):
            yield _Span(
                old_start + span.old_start,
                old_start + span.old_end,
                new_start + span.new_start,
                new_start + span.new_end,
            )


def _sentence_starts(words: list[str]) -> list[int]:
    return sorted({0, len(words), *(end for end, word in enumerate(words, 1) if _SENTENCE_END.search(word))})


def _sentences(words: list[str], starts: list[int]) -> list[str]:
    return ["".join(words[start:end]) for start, end in zip(starts, islice(starts, 1, None), strict=False)]


def _differences(old: Sequence[Hashable], new: Sequence[Hashable], most_comparisons: int) -> Iterator[_Span]:
    """Where the matching would take too long, all that lies between the equal start and end is one difference."""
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


def _bridged(spans: Iterator[_Span]) -> list[_Span]:
    joined: list[_Span] = []
    for span in spans:
        if joined and span.old_start - joined[-1].old_end <= _BRIDGED_WORDS:
            joined[-1] = joined[-1]._replace(old_end=span.old_end, new_end=span.new_end)
        else:
            joined.append(span)
    return joined
