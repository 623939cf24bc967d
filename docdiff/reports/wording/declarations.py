"""Declarations and scopes, cut down to what a reader needs to see an edit."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from docdiff.model.patterns import regex
from docdiff.model.statements.base import OldAndNew

_TOKEN = regex(r"\w+|::|&&|\S")
_MOST_TOKENS = 200
"""Longer declarations are not compared piece by piece, which takes quadratic time."""
_LONGEST_BRIDGE = 3
"""In tokens. Edits this close within one parameter are one, as in `Mat3` to `const Mat3 &`."""
_LONGEST_WHOLE = 80
_SHORTEST_OMISSION = 20
_KEPT_WORDS = 4
_LONGEST_SCOPE = 60
_SEPARATOR = regex(r"(?<=::)\w|(?<=\w\.)\w")
_LONG_ARGUMENTS = regex(r"<( ?[^<>,]+), [^<>]{20,}?( ?)>")


def short_arguments(name: str) -> str:
    """Return a name with only the first of a long list of template parameters."""
    return _LONG_ARGUMENTS.sub(r"<\1, …\2>", name)


def short_scope(name: str) -> str:
    """Return a name without long lists of template parameters and, if it is still long, its outer namespaces."""
    name = short_arguments(name)
    outer = [found.start() for found in _SEPARATOR.finditer(name.partition("<")[0])]
    # A member keeps its class.
    starts = outer if "<" in name else outer[:-1]
    if len(name) <= _LONGEST_SCOPE or not starts:
        return name
    return "…" + name[next((start for start in starts if len(name) - start < _LONGEST_SCOPE), starts[-1]) :]


def replaced_pieces(before: str, after: str, name: str) -> tuple[OldAndNew, ...]:
    """Return the pieces of a declaration that were replaced, each once, or none if they are too many for one edit.

    No piece reaches across the member's `name`, so that other members can have the same edit.
    """
    old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
    if not old or not new or len(old) + len(new) > _MOST_TOKENS:
        return ()
    matcher = SequenceMatcher(None, [token[0] for token in old], [token[0] for token in new], autojunk=False)
    spans: list[tuple[slice, slice]] = []
    for tag, i, j, k, m in matcher.get_opcodes():
        if tag == "equal":
            continue
        if spans and _is_bridge(old[spans[-1][0].stop : i], name):
            earlier = spans.pop()
            spans.append((slice(earlier[0].start, j), slice(earlier[1].start, m)))
        else:
            # A sign such as `&` says little without the word before it.
            lead = int(i > 0 and all(token[0] in ("&", "&&", "*") for token in old[i:j] + new[k:m]))
            # Nor does a default value without its parameter.
            if min(i, k) > 1 and old[i - 1][0] == "=" and "(" in before[: old[i - 1].start()]:
                lead = 2
            spans.append((slice(i - lead, j), slice(k - lead, m)))
    edits = dict.fromkeys(OldAndNew(_text(old[was]), _text(new[now])) for was, now in spans)
    return tuple(edits) if len(edits) <= 2 else ()


def _is_bridge(tokens: Sequence[re.Match[str]], name: str) -> bool:
    return len(tokens) <= _LONGEST_BRIDGE and not any(token[0] in ("(", ")", ",", name) for token in tokens)


def _text(tokens: Sequence[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()].strip(", ") if tokens else ""


def abridged(before: str, after: str) -> OldAndNew:
    """Return two declarations and, if they are long, put `…` for the parameters that both have."""
    old, new = _cut_at_parameters(before), _cut_at_parameters(after)
    if max(len(before), len(after)) <= _LONGEST_WHOLE:
        return OldAndNew(before, after)
    if not (old and new) or len(old + new) > _MOST_TOKENS or (old[:-1] == new[:-1] and len(old[-1]) > _LONGEST_WHOLE):
        return _without_shared_words(before, after)
    was, now = old[1:-1], new[1:-1]
    for i, k, size in reversed(SequenceMatcher(None, was, now, autojunk=False).get_matching_blocks()):
        if sum(map(len, was[i : i + size])) >= _SHORTEST_OMISSION:
            was[i : i + size] = now[k : k + size] = ["…"]
    return OldAndNew(old[0] + _listed(was) + old[-1], new[0] + _listed(now) + new[-1])


def _without_shared_words(before: str, after: str) -> OldAndNew:
    """Keep the first words of two texts, which name them, and those around the place where they differ."""
    old, new = before.split(), after.split()
    head = shared_length(old, new)
    tail = shared_length(old[head:][::-1], new[head:][::-1])

    def cut(words: list[str]) -> str:
        end = [*words[: len(words) - tail + 1], "…"] if tail > _KEPT_WORDS else words
        return " ".join([*end[:_KEPT_WORDS], "…", *end[head - 1 :]] if head > 2 * _KEPT_WORDS else end)

    return OldAndNew(cut(old), cut(new))


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """Return the length of the start that two texts or lists of words share."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def replaced_parameters(before: str, after: str) -> OldAndNew | None:
    """Return the two lists of parameters, or None if something else changed too."""
    old, new = map(_cut_at_parameters, abridged(before, after))
    if not (old and new) or (old[0], old[-1]) != (new[0], new[-1]):
        return None
    return OldAndNew(f"({_listed(old[1:-1])})", f"({_listed(new[1:-1])})")


def _listed(parameters: Sequence[str]) -> str:
    return re.sub("…(, …)+", "…", ", ".join(parameters))


def _cut_at_parameters(declaration: str) -> list[str]:
    """Return what leads up to the parameters, each of them, and what follows, or nothing if there are none."""
    cuts: list[int] = []
    depth = 0
    for sign in re.finditer(r"->|[][(){}<>,]", declaration):
        if (sign[0], depth) == ("(", 0) or (cuts and (sign[0], depth) == (",", 1)):
            cuts.append(sign.end())
        depth += (sign[0] in "([{<") - (sign[0] in ")]}>")
        if cuts and depth == 0:
            ends = [*(cut - 1 for cut in cuts[1:]), sign.start()]
            parameters = [declaration[start:end].strip() for start, end in zip(cuts, ends, strict=True)]
            return [declaration[: cuts[0]], *parameters, declaration[sign.start() :]]
    return []
