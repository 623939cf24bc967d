"""The titles and sentences that Doxygen writes, in each of its languages.

scripts/doxygen_phrases.py makes the table from real output. In it, `%` stands for a name or a list of names.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import json

from docdiff.inventory.fragment import Role
from docdiff.model.patterns import regex

Sentence = Literal["inherits", "inherited_by", "overrides", "overridden_in"]

_ENGLISH = "en-US"
_TITLED: tuple[Role, ...] = ("class", "namespace", "concept", "file", "listing", "directory", "member_list")
_BRACKETED = regex(r"[<({\[].*[>)}\]]")


class Title(NamedTuple):
    role: Role
    name: str
    language: str


class _Template(NamedTuple):
    prefix: str
    suffix: str
    role: Role
    language: str


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    table: dict[str, dict[str, list[str]]] = json.decode(Path(__file__).with_name("phrases.json").read_bytes())
    return table


@cache
def _title_templates(language: str | None) -> list[_Template]:
    """Those of one language and of English, or of all. Of two that fit, the longer one is meant."""
    templates = [
        _Template(prefix, suffix, role, tag)
        for tag, meanings in _table().items()
        if language in (None, tag) or tag == _ENGLISH
        for role in _TITLED
        for prefix, mark, suffix in (phrase.partition("%") for phrase in meanings.get(role, ()))
        if mark and prefix + suffix
    ]
    return sorted(templates, key=lambda each: (each.language != _ENGLISH, -len(each.prefix + each.suffix)))


@lru_cache(maxsize=4096)
def _templates_between(first: str, last: str, language: str | None) -> list[_Template]:
    """Those that fit a title's first and last character. Without this, a page that names no language tries all."""
    return [t for t in _title_templates(language) if t.prefix[:1] in ("", first) and t.suffix[-1:] in ("", last)]


def read_title(title: str, language: str | None) -> Title | None:
    """`Référence de la classe ui::Button` gives a class and its name."""
    templates = _templates_between(title[:1], title[-1:], language if language in _table() else None)
    for prefix, suffix, role, tag in templates:
        if title.endswith(suffix) and title.startswith(prefix):
            name = title[len(prefix) : len(title) - len(suffix)].strip()
            if name and (role in ("file", "listing", "directory") or is_name(name)):
                return Title(role, name, tag)
    return None


def is_name(text: str) -> bool:
    """Whether it is one word, apart from template arguments and the like."""
    return " " not in _BRACKETED.sub("", text)


@cache
def _sentences(meaning: Sentence) -> list[tuple[str, str]]:
    phrases = {phrase for meanings in _table().values() for phrase in meanings.get(meaning, ())}
    ends = {(prefix.strip(), suffix.strip(" .")) for prefix, _, suffix in (each.partition("%") for each in phrases)}
    return sorted(filter(any, ends), key=lambda each: (-len("".join(each)), each))


@cache
def _sentences_from(meaning: Sentence, initial: str) -> list[tuple[str, str]]:
    """Those that can begin with this character."""
    return [(prefix, suffix) for prefix, suffix in _sentences(meaning) if prefix[:1] in ("", initial)]


def _readings(text: str, meaning: Sentence) -> Iterator[str]:
    text = text.strip(" .")
    for prefix, suffix in _sentences_from(meaning, text[:1]):
        if text.startswith(prefix) and text.endswith(suffix):
            yield text[len(prefix) : len(text) - len(suffix)].strip()


def read_sentence(text: str, *meanings: Sentence) -> tuple[Sentence, str] | None:
    """Which of these sentences a text is, and the names in it."""
    readings = [(meaning, names) for meaning in meanings for names in _readings(text, meaning)]
    return min(readings, key=lambda reading: len(reading[1]), default=None)
