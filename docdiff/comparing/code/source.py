"""The two commits of the source that two builds were made from, as a witness of their code."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.code.codebase import Codebase
from docdiff.comparing.code.witness import Witness
from docdiff.comparing.comparison import SiteComparison
from docdiff.inventory.generator import Generator
from docdiff.inventory.inventory import Inventory
from docdiff.inventory.names import leaf, parts
from docdiff.inventory.traits import SettingChange
from docdiff.languages.declaration import CodeFile
from docdiff.languages.files import is_implementation_file
from docdiff.languages.names import first_word
from docdiff.languages.registry import importable_path, language_of
from docdiff.languages.surface import type_names_in
from docdiff.model.limits import MAX_SOURCE_BYTES
from docdiff.model.patterns import regex
from docdiff.model.sides import Side, Sides, for_each_side
from docdiff.sources.snapshot import Blob, FileContent, FileReader, Snapshot, Source
from docdiff.sources.text import decode

_FEW_WORDS = 20
"""Past so many names, it is quicker to split each file into words than to search it for each."""
_WORD = regex(r"\w+")
_PROSE = regex(
    r"(?i)(?!.*CMakeLists\.txt$|.*requirements).*(?:\.(?:md|markdown|rst|adoc|txt|dox)|(?:^|/)(?:README|LICEN[CS]E|AUTHORS|NEWS|CHANGELOG))"
)


class SourceChange(Struct, frozen=True):
    """Two commits of the source, and a way to read their files."""

    source: Source
    reader: FileReader


class _Parse(Struct, frozen=True, gc=False):
    path: str

    def __call__(self, content: FileContent) -> CodeFile | None:
        language = language_of(self.path)
        return language.read(text, self.path) if language and (text := _text(content)) is not None else None


def _text(content: FileContent) -> str | None:
    return decode(content) if isinstance(content, bytes) and len(content) <= MAX_SOURCE_BYTES else None


class _Commit(Codebase):
    """The source files of one commit, by their paths. Its whole tree is listed only when that is needed."""

    def __init__(self, change: SourceChange, side: Side) -> None:
        self._snapshot, self._reader = Sides(change.source.before, change.source.after)[side], change.reader
        self._searched: set[tuple[str, bool]] = set()
        blobs = ((path, Sides(*sides)[side]) for path, sides in change.source.changed.items())
        super().__init__([path for path, blob in blobs if blob and language_of(path)])

    @cached_property
    def _blobs(self) -> Mapping[str, Blob]:
        return self._snapshot.files("")

    @cached_property
    def _by_leaf(self) -> Mapping[str, list[str]]:
        folders = {path[: end + 1] for path in self._blobs for end, sign in enumerate(path) if sign == "/"}
        found = defaultdict(list)
        for path in (*self._blobs, *folders):
            found[leaf("file", path)].append(path)
        return found

    @cached_property
    def _texts(self) -> Mapping[str, str]:
        paths = [path for path in self._blobs if language_of(path)]
        texts = self._reader.read(_text, [self._blobs[path] for path in paths])
        return {path: text or "" for path, text in zip(paths, texts, strict=True)}

    def files_named(self, name: str) -> list[str]:
        """A folder's name ends in a slash. The site may have been built in another folder, so the longest fit wins."""
        steps = parts("file", name.replace("\\", "/"))
        fitting = {path: parts("file", path) for path in self._by_leaf.get(steps[-1], ())}
        found = [path for path, own in fitting.items() if own[-len(steps) :] == steps or steps[-len(own) :] == own]
        whole = [path for path in found if len(fitting[path]) <= len(steps) and len(steps) > 1]
        return [max(whole, key=len)] if whole else found

    def search(self, words: Collection[str], types_only: bool = False) -> None:
        fresh = {first_word(word) for word in words if (word, types_only) not in self._searched}
        self._searched.update((word, types_only) for word in words)

        def may_declare(path: str, text: str) -> bool:
            if not fresh.isdisjoint(_WORD.findall(path)):
                return True
            is_named = any(word in text for word in fresh) if len(fresh) < _FEW_WORDS else True
            return is_named and not fresh.isdisjoint(type_names_in(text) if types_only else _WORD.findall(text))

        unread = ((path, text) for path, text in self._texts.items() if path not in self.files) if fresh else ()
        self.read(
            [
                path
                for path, text in unread
                if not (types_only and is_implementation_file(path)) and may_declare(path, text)
            ]
        )

    def _parse(self, paths: Sequence[str]) -> list[CodeFile | None]:
        return self._reader.read_each(
            [(_Parse(importable_path(path, self._blobs)), self._blobs[path]) for path in paths]
        )


class SourceWitness(Struct, frozen=True):
    witness: Witness
    settings: Mapping[str, Sequence[SettingChange]]
    """What changed in each file of the generator's settings."""


def source_witness(change: SourceChange, site: SiteComparison, settings_differ: bool) -> SourceWitness | None:
    """Return None if the commits do not hold the code that the site documents, as when a build fetches that."""
    code = for_each_side(lambda side: _Commit(change, side))
    if not _holds_code(code.after, change.source.after, site.builds.before):
        return None
    settings = _recorded_settings(change, site.generator)
    others = [path for path, (old, new) in change.source.changed.items() if old != new and path not in settings]
    is_same = not change.source.special and all(
        _PROSE.fullmatch(p) or _differs_only_in_comments(p, code)
        for p in sorted(others, key=lambda path: language_of(path) is not None)
    )
    settings_changed = settings_differ or any(each.explains for own in settings.values() for each in own)
    return SourceWitness(Witness("source", code, is_same, settings_changed), settings)


def _holds_code(code: Codebase, snapshot: Snapshot, build: Inventory) -> bool:
    subjects = (build.generator.subject_at(page.link) for page in build.catalog.pages.values())
    names = [each.name for each in subjects if each.role == "file" and each.name and language_of(each.name)]
    return any(map(code.files_named, names)) if names else any(map(language_of, snapshot.files("")))


def _differs_only_in_comments(path: str, code: Sides[Codebase]) -> bool:
    if not all(path in side.changed for side in code):
        return False
    for side in code:
        side.read([path])
    old, new = (side.files[path] for side in code)
    return old is not None and new is not None and old.digest == new.digest


def _recorded_settings(change: SourceChange, generator: Generator) -> dict[str, list[SettingChange]]:
    found = {}
    for path, blobs in change.source.changed.items():
        if generator.is_settings_file(path):
            old, new = ((change.reader.read(_text, [blob])[0] or "") if blob else "" for blob in blobs)
            if (settings := generator.recorded_settings(old, new)) is not None:
                found[path] = list(settings)
    return found
