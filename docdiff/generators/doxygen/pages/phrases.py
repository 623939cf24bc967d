"""Recognises the titles and sentences that Doxygen writes, in each of its languages."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import json

from docdiff.generators.doxygen.names import CLASS_KEYWORDS
from docdiff.inventory.fragment import Role
from docdiff.model.member import Access
from docdiff.model.patterns import regex

Sentence = Literal["inherits", "inherited_by", "overrides", "overridden_in"]

_ENGLISH = "en-US"
_ROLES: dict[str, Role] = {
    **dict.fromkeys(CLASS_KEYWORDS, "class"),
    # The modules of Fortran and IDL are namespaces, and have the same title as those of C++.
    **dict.fromkeys(("module", "namespace"), "namespace"),
    **{role: role for role in ("concept", "file", "listing", "directory", "member_list")},
}
"""Gives the role of a page for each kind of title. Where two kinds have the same words, the earlier is meant."""
_HIDDEN: tuple[Access, ...] = ("protected", "private", "package")
_OPENING = regex(r"[<({\[]")


class Title(NamedTuple):
    kind: str
    """Gives the sort of thing that it names, such as `struct` or `file`."""
    name: str
    language: str

    @property
    def role(self) -> Role:
        return _ROLES[self.kind]


class _Template(NamedTuple):
    prefix: str
    suffix: str
    kind: str
    language: str


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    table: dict[str, dict[str, list[str]]] = json.decode(Path(__file__).with_name("phrases.json").read_bytes())
    return table


@lru_cache(maxsize=64)
def usual_spelling(tag: str) -> str:
    """Return the tag of a language as Doxygen writes it, such as `pt-BR`."""
    return next((known for known in _table() if known.lower() == tag.lower()), tag)


@cache
def _title_templates(language: str | None) -> list[_Template]:
    """Return the titles of one language and of English, or of all languages. English and long ones come first."""
    templates = [
        _Template(prefix, suffix, kind, tag)
        for tag, meanings in _table().items()
        if language in (None, tag) or tag == _ENGLISH
        for kind in _ROLES
        for prefix, mark, suffix in (phrase.partition("%") for phrase in meanings.get(kind, ()))
        if mark and prefix + suffix
    ]
    return sorted(templates, key=lambda each: (each.language != _ENGLISH, -len(each.prefix + each.suffix)))


@lru_cache(maxsize=4096)
def _templates_between(first: str, last: str, language: str | None) -> list[_Template]:
    """Return the titles that can begin and end with these characters, so that a page need not try all."""
    return [t for t in _title_templates(language) if t.prefix[:1] in ("", first) and t.suffix[-1:] in ("", last)]


def read_title(title: str, language: str | None) -> Title | None:
    """Return what a title names: `Référence de la classe ui::Button` gives a class and its name."""
    templates = _templates_between(title[:1], title[-1:], language if language in _table() else None)
    for prefix, suffix, kind, tag in templates:
        if title.endswith(suffix) and title.startswith(prefix):
            name = title[len(prefix) : len(title) - len(suffix)].strip()
            if name and (kind in ("file", "listing", "directory") or is_name(name)):
                return Title(kind, name, tag)
    return None


def is_name(text: str) -> bool:
    """Tell whether a text is one word, apart from what stands in brackets."""
    opening = _OPENING.search(text)
    start, end = opening.start() if opening else 0, max(map(text.rfind, ">)}]"))
    return " " not in (text[:start] + text[end:] if opening and end > start else text)


def access_under(heading: str) -> Access:
    """Return the access of the members under a heading such as `Protected Attributes`."""
    return _accesses().get(heading, "public")


@cache
def _accesses() -> dict[str, Access]:
    return {heading: access for own in _table().values() for access in _HIDDEN for heading in own.get(access, ())}


@cache
def _sentences(meaning: Sentence) -> list[tuple[str, str]]:
    phrases = {phrase for meanings in _table().values() for phrase in meanings.get(meaning, ())}
    ends = {(prefix.strip(), suffix.strip(" .")) for prefix, _, suffix in (each.partition("%") for each in phrases)}
    return sorted(filter(any, ends), key=lambda each: (-len("".join(each)), each))


@cache
def _sentences_from(meaning: Sentence, initial: str) -> list[tuple[str, str]]:
    """Return the start and end of each sentence that can begin with this character."""
    return [(prefix, suffix) for prefix, suffix in _sentences(meaning) if prefix[:1] in ("", initial)]


def _readings(text: str, meaning: Sentence) -> Iterator[str]:
    text = text.strip(" .")
    for prefix, suffix in _sentences_from(meaning, text[:1]):
        if text.startswith(prefix) and text.endswith(suffix):
            yield text[len(prefix) : len(text) - len(suffix)].strip()


def read_sentence(text: str, *meanings: Sentence) -> tuple[Sentence, str] | None:
    """Return which of these sentences a text is, and the names in it."""
    readings = [(meaning, names) for meaning in meanings for names in _readings(text, meaning)]
    return min(readings, key=lambda reading: len(reading[1]), default=None)
