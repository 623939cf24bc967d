"""Tells what only entered or left the documentation from what came or went in the code."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import cached_property
from itertools import accumulate, islice
from typing import cast

from msgspec import Struct

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.content.members import is_in_implementation_file
from docdiff.explain.declarations import Declarations
from docdiff.explain.listed.subjects import listing
from docdiff.explain.settings import ChangedSettings
from docdiff.identity.build import Entity
from docdiff.identity.ids import EntityId, linked
from docdiff.identity.naming import class_word, leaf, parts
from docdiff.model.declaration import first_word
from docdiff.model.finding import ENTITY_KINDS, EntityKind
from docdiff.model.page_content import PageContent
from docdiff.model.sides import BEFORE, SIDES, Side
from docdiff.model.statements.site import DocumentedChanged

OneSided = tuple[EntityId, Side]
"""An entity's shared id, and the only side that documents it."""

_PLURALS = {"class": "classes", "file": "files", "namespace": "namespaces", "directory": "directories"}
_SAMPLED_CLASSES = 60
_MOST_EXAMINED = 2000


class Visibility(Struct, frozen=True):
    in_both_sources: Mapping[OneSided, Entity]
    doubted: Set[OneSided]
    """A setting may have shown or hidden these, and no listing says otherwise."""
    nameless: Set[OneSided]
    """Anonymous types. Each build numbers them anew."""
    shows_functions: bool
    """Whether a function that only one build's call graphs draw says anything about the code."""

    def is_news(self, entity: OneSided) -> bool:
        return entity not in self.in_both_sources and entity not in self.nameless

    def statements(self) -> Iterator[DocumentedChanged]:
        names: dict[tuple[Side, str], list[str]] = defaultdict(list)
        for (_, side), entity in self.in_both_sources.items():
            names[side, entity.role].append(entity.name)
        for (side, role), own in names.items():
            yield DocumentedChanged(side.change, _PLURALS[role], len(own), names=tuple(sorted(own)))


def find_visibility(site: SiteComparison, settings: ChangedSettings, code: Declarations | None) -> Visibility:
    """`code` is None if pages are not to be read."""
    is_anonymous = site.builds.after.generator.is_anonymous
    lone = {(shared, side): e for shared, e, side in site.entities.one_sided() if e.role in ENTITY_KINDS}
    nameless = {key for key, entity in lone.items() if entity.role == "class" and is_anonymous(entity.name)}
    kept: dict[OneSided, Entity] = {}
    explained = {key for key, entity in lone.items() if settings.explain(cast(EntityKind, entity.role), key[1])}
    doubted = set(explained)
    for side in SIDES:
        own = {shared: entity for (shared, at), entity in lone.items() if at is side and (shared, at) not in nameless}
        if code and own:
            examination = _Examination(site, code, settings, side, own)
            kept |= {(shared, side): own[shared] for shared in sorted(examination.kept)}
            doubted |= {(shared, side) for shared in examination.suspects()}
            doubted -= {(shared, side) for shared in examination.kept | examination.proved}
    if not site.complete and not settings.list_alike:
        # The patch lost track of pages and listings, so a name in an edited line may be that of an old entity.
        doubted |= explained - kept.keys()
    if settings.of_paths:
        doubted |= _files_with_namesakes(site, lone)
    return Visibility(kept, doubted, nameless, not settings.explain("function"))


def _files_with_namesakes(site: SiteComparison, lone: Mapping[OneSided, Entity]) -> set[OneSided]:
    """Where one build leaves out the folders, each may be the other build's file of that name."""
    names = site.builds.map(lambda build: {leaf("file", e.name) for e in build.entities.values() if e.role == "file"})
    return {key for key, e in lone.items() if e.role == "file" and leaf("file", e.name) in names[key[1].other]}


class _Examination(Struct, frozen=True, dict=True):
    """Of the entities that only one side documents."""

    site: SiteComparison
    code: Declarations
    settings: ChangedSettings
    side: Side
    lone: Mapping[EntityId, Entity]

    @cached_property
    def kept(self) -> set[EntityId]:
        """Those that the other build's code has too."""
        names = {key: class_word(each.name) for key, each in self._of_role("class").items()}
        classes = self.code.in_both_builds(names, self.side)
        files = self._kept_files()
        folders = {folder for key in files for folder in accumulate(parts("file", self.lone[key].name)[:-1])}
        directories = {key for key, each in self._of_role("directory").items() if f"{each.name}/" in folders}
        return classes | self._kept_namespaces(self.lone[key].name for key in classes) | files | directories

    @cached_property
    def proved(self) -> set[EntityId]:
        """Those that are seen to come or go in the code: in a listing, with their listing, or with their file."""
        named = {key for role in ("class", "namespace") for key in self._of_role(role) if self._is_edited(key)}
        files = self._of_role("file").keys() - self._unlisted("file")
        listed = {key for key in files if listing(self.site, key, self.side) and self.code.lists_alike}
        real_files = listed if self.settings.explain("file", self.side) else files
        classes = self._of_role("class").keys() - named - self.kept
        declared = self.code.files_of(classes, self.side) if real_files else {}
        return named | listed | {key for key, where in declared.items() if where and real_files.issuperset(where)}

    def suspects(self) -> set[EntityId]:
        """Those that may be no news, whatever settings are seen to change."""
        classes = self._of_role("class").keys() - self.kept - self.proved
        contents = self.code.contents(classes, self.side)
        found = self._unlisted("file") | (self._unlisted("class") & contents.keys())
        if self.site.generator_changed:
            found |= contents.keys()  # Versions differ in which classes they document.
        if self.code.covers_patch:
            # The patch would show the edit of a header that declares them.
            found |= classes - {key for key, content in contents.items() if is_in_implementation_file(content)}
        # A setting shows or hides each of these sorts as a whole.
        for sort in (is_in_implementation_file, _is_undescribed):
            keys = [key for key, content in contents.items() if sort(content)]
            if keys and not self._other_build_shows(sort):
                found.update(keys)
        return found

    def _of_role(self, role: str) -> dict[EntityId, Entity]:
        return dict(islice(((key, each) for key, each in self.lone.items() if each.role == role), _MOST_EXAMINED))

    def _is_edited(self, key: EntityId) -> bool:
        """Whether a statement that names it came or went."""
        return first_word(leaf(self.lone[key].role, self.lone[key].name)) in self.code.changed_words.of_all

    def _unlisted(self, role: str) -> set[EntityId]:
        """Those whose page a patch deletes while their index stays as it is. They were left over from older builds."""
        build, entities = self.site.builds[self.side], self._of_role(role)
        if self.site.complete or self.side is not BEFORE or not entities:
            return set()
        links = build.generator.indexed_links(build.catalog, role, build.contents.outliner)
        return set() if links is None else {key for key, entity in entities.items() if entity.id.link not in links}

    def _kept_namespaces(self, kept_classes: Iterable[str]) -> set[EntityId]:
        namespaces = self._of_role("namespace")
        if not namespaces or not (self.site.complete or self.code.lists_alike):
            return set()
        other = self.site.builds[self.side.other]
        classes = [*kept_classes, *(entity.name for entity in other.entities.values() if entity.role == "class")]
        scopes = {_plain(scope) for name in classes for scope in accumulate(parts("class", name)[:-1])}
        opened = self.code.namespaces(self.side.other)
        return {
            key
            for key, entity in namespaces.items()
            if _plain(entity.name) in scopes or (leaf("namespace", entity.name) in opened and not self._is_edited(key))
        }

    def _kept_files(self) -> set[EntityId]:
        """A class's page names its files, also those that have no page."""
        files = self._of_role("file")
        if not files or not self.settings.explain("file") or not self.site.complete:
            return set()
        unlinked = {source.name for each in self._other_classes for source in each.sources if not source.link}
        return {key for key, entity in files.items() if entity.name in unlinked}

    def _other_build_shows(self, sort: Callable[[PageContent], bool]) -> bool:
        other = self.site.builds[self.side.other]
        if sort is _is_undescribed and other.generator.shows_undescribed(other.catalog, other.contents.outliner):
            return True
        return any(map(sort, self._other_classes))

    @cached_property
    def _other_classes(self) -> list[PageContent]:
        """A sample of the other build's."""
        side = self.side.other
        build = self.site.builds[side]
        roles = ((stem, build.generator.page_subject(stem, build.pages.get(stem)).role) for stem in build.catalog.pages)
        stems = islice((stem for stem, role in roles if role in ("class", "numbered")), _SAMPLED_CLASSES)
        contents = self.code.contents([self.site.entities.shared_id(linked(stem), side) for stem in stems], side)
        return [each for each in contents.values() if each.summary.role == "class"]


def _is_undescribed(content: PageContent) -> bool:
    return not content.brief and not content.text


def _plain(scope: str) -> str:
    return scope.rstrip(":.").replace(".", "::")
