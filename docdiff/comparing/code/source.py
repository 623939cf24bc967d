"""The two commits of the source that two builds were made from, as a witness of their code."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property

from msgspec import Struct

from docdiff.comparing.code.codebase import Codebase, Wanted
from docdiff.comparing.code.witness import Witness
from docdiff.comparing.comparison import SiteComparison
from docdiff.inventory.generator import Generator
from docdiff.inventory.names import parts
from docdiff.inventory.traits import SettingChange
from docdiff.languages.declaration import CodeFile, Scope
from docdiff.languages.files import is_implementation_file
from docdiff.languages.names import first_word
from docdiff.languages.registry import importable_path, language_of
from docdiff.languages.surface import type_names_in
from docdiff.model.limits import MAX_SOURCE_BYTES
from docdiff.model.patterns import regex
from docdiff.model.sides import Side, Sides, for_each_side
from docdiff.sources.snapshot import Blob, FileContent, FileReader, Source
from docdiff.sources.text import decode

_FEW_FILES = 100
"""Past so many changed files, those far from the documented ones are parsed only if they hold a wanted name."""
_FEW_WORDS = 50
"""Past so many names, it is quicker to split each file into words than to search it for each."""
_WORD = regex(r"\w+")
_PROSE = regex(
    r"(?i)(?!.*CMakeLists\.txt$|.*requirements).*(?:\.(?:md|markdown|rst|adoc|txt|dox)|(?:^|/)(?:README|LICEN[CS]E|AUTHORS|NEWS|CHANGELOG))"
)


class SourceChange(Struct, frozen=True):
    """Two commits of the source, and a way to read their files."""

    source: Source
    reader: FileReader


class ParseSource(Struct, frozen=True, gc=False):
    path: str

    def __call__(self, content: FileContent) -> CodeFile | None:
        language = language_of(self.path)
        return language.read(text, self.path) if language and (text := _text(content)) is not None else None


def _text(content: FileContent) -> str | None:
    return decode(content) if isinstance(content, bytes) and len(content) <= MAX_SOURCE_BYTES else None


class _Commit(Codebase):
    """The source files of one commit, by their paths. Its whole tree is listed only when that is needed."""

    def __init__(self, change: SourceChange, side: Side, documented: Collection[str]) -> None:
        """Open one side. `documented` are the names of the files that have pages, on a site that has such pages."""
        self._snapshot, self._reader = Sides(change.source.before, change.source.after)[side], change.reader
        self._documented = documented
        self._searched: set[tuple[str, Wanted]] = set()
        self._lookups = 0
        blobs = ((path, Sides(*sides)[side]) for path, sides in change.source.changed.items())
        self.all_changed = {path for path, blob in blobs if blob and language_of(path)}
        is_few = len(self.all_changed) <= _FEW_FILES
        super().__init__(sorted(path for path in self.all_changed if is_few or self._is_near_documented(path)))

    @cached_property
    def _blobs(self) -> Mapping[str, Blob]:
        return self._snapshot.files("")

    @cached_property
    def _by_leaf(self) -> Mapping[str, list[str]]:
        folders = {path[: end + 1] for path in self._blobs for end, sign in enumerate(path) if sign == "/"}
        found = defaultdict(list)
        for path in (*self._blobs, *folders):
            found[posixpath.basename(path.rstrip("/")) + "/" * path.endswith("/")].append(path)
        return found

    @cached_property
    def _documented_folders(self) -> Set[str]:
        return {posixpath.dirname(paths[0]) for paths in map(self.files_named, self._documented) if len(paths) == 1}

    def _is_near_documented(self, path: str) -> bool:
        """Tell whether a file lies in or below the folder of a documented one.

        A repository may hold far more code than its site documents, such as copies of other projects.
        """
        folders, folder = self._documented_folders, posixpath.dirname(path)
        while "/" in folder and folder not in folders:
            folder = posixpath.dirname(folder)
        return folder in folders or not folders

    @cached_property
    def _texts(self) -> Mapping[str, str]:
        """Return the files to search, each with its path, which names a module."""
        code = filter(language_of, self._blobs)
        paths = [path for path in code if path in self.all_changed or self._is_near_documented(path)]
        texts = self._reader.read(_text, [self._blobs[path] for path in paths])
        return {path: f"{path}\n{text or ''}" for path, text in zip(paths, texts, strict=True)}

    @cached_property
    def _by_word(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for path, text in self._texts.items():
            for word in set(_WORD.findall(text)):
                found[word].append(path)
        return found

    def files_named(self, name: str) -> list[str]:
        """Return the files that a site may mean by a name.

        A folder's name ends in a slash. The site may have been built in another folder, so the longest fit wins.
        """
        steps = parts("file", name.replace("\\", "/"))
        fitting = {path: parts("file", path) for path in self._by_leaf.get(steps[-1], ())}
        found = [path for path, own in fitting.items() if own[-len(steps) :] == steps or steps[-len(own) :] == own]
        whole = [path for path in found if len(fitting[path]) <= len(steps) and len(steps) > 1]
        return [max(whole, key=len)] if whole else found

    def search(self, words: Collection[str], wanted: Wanted = Wanted.MENTION) -> None:
        fresh = sorted({first_word(word) for word in words if (word, wanted) not in self._searched})
        self._searched.update((word, wanted) for word in words)
        found = ((word, path) for word in fresh for path in self._with_word(word) if path not in self.files)
        self.read([path for word, path in found if self._may_have(path, word, wanted)])

    def _with_word(self, word: str) -> Iterable[str]:
        self._lookups += 1
        if self._lookups > _FEW_WORDS:
            return self._by_word.get(word, ())
        pattern = re.compile(rf"{re.escape(word)}(?<!\w{re.escape(word)})(?!\w)")
        return (path for path, text in self._texts.items() if pattern.search(text))

    def _may_have(self, path: str, word: str, wanted: Wanted) -> bool:
        if wanted is not Wanted.MENTION and is_implementation_file(path):
            return False
        return wanted is not Wanted.TYPE or word in type_names_in(self._texts[path]) or word in _WORD.findall(path)

    def may_hold(self, word: str) -> bool:
        return any(self._with_word(word))

    def may_open(self, scope: Scope) -> bool:
        paths = [path for path in self._blobs if language_of(path) and path not in self.files]
        texts = self._reader.read(_text, [self._blobs[path] for path in paths])
        return any(text and scope[-1] in text and type_names_in(text).issuperset(scope) for text in texts)

    def mentioning(self, paths: Sequence[str], words: Collection[str]) -> Sequence[str]:
        texts = self._reader.read(_text, [self._blobs[path] for path in paths])
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)")
        return [path for path, text in zip(paths, texts, strict=True) if pattern.search(text or "")]

    def _parse(self, paths: Sequence[str]) -> list[CodeFile | None]:
        requests = [(ParseSource(importable_path(path, self._blobs)), self._blobs[path]) for path in paths]
        return self._reader.read_each(requests)


def code_of(change: SourceChange, side: Side) -> Codebase:
    """Return the code of one commit, for questions about the files that changed."""
    return _Commit(change, side, ())


class SourceWitness(Struct, frozen=True):
    witness: Witness
    settings: Mapping[str, Sequence[SettingChange]]
    """What changed in each file of the generator's settings."""


def source_witness(change: SourceChange, site: SiteComparison, settings_differ: bool) -> SourceWitness | None:
    """Return None if the commits do not hold the code that the site documents, as when a build fetches that."""
    documented = _documented_files(site)
    commits = for_each_side(lambda side: _Commit(change, side, documented))
    code = Sides[Codebase](*commits)
    if not (
        any(side.files_named(name) for side in (code.after, code.before) for name in documented)
        if documented
        else any(map(language_of, change.source.after.files("")))
    ):
        return None
    settings = _recorded_settings(change, site.generator)
    others = [path for path, (old, new) in change.source.changed.items() if old != new and path not in settings]
    # Files that are no code come first, since one of them settles it without any parsing.
    others.sort(key=lambda path: language_of(path) is not None)
    is_same = not change.source.special and all(
        _PROSE.fullmatch(p) or _differs_only_in_comments(p, code) for p in others
    )
    settings_changed = settings_differ or any(each.explains for own in settings.values() for each in own)
    has_unread = any(len(each.changed) < len(each.all_changed) for each in commits)
    return SourceWitness(Witness("source", code, is_same, settings_changed or has_unread, focus=site.focus), settings)


def _documented_files(site: SiteComparison) -> set[str]:
    subjects = (site.generator.subject_at(page.link) for build in site.builds for page in build.catalog.pages.values())
    return {each.name for each in subjects if each.role == "file" and each.name and language_of(each.name)}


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
