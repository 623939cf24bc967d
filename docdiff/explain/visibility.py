"""Tells what only entered or left the documentation from what came or went in the code."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import islice
from typing import cast

from msgspec import Struct

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.content.members import is_in_implementation_file
from docdiff.explain.declarations import Declarations
from docdiff.explain.listed.subjects import listing
from docdiff.explain.settings import ChangedSettings
from docdiff.identity.build import Entity
from docdiff.identity.ids import EntityId, linked
from docdiff.identity.naming import leaf, parts
from docdiff.model.declaration import first_word
from docdiff.model.finding import ENTITY_KINDS, EntityKind
from docdiff.model.page_content import PageContent
from docdiff.model.sides import SIDES, Side
from docdiff.model.statements.site import DocumentedChanged

OneSided = tuple[EntityId, Side]
"""An entity's shared id, and the only side that documents it."""

_PLURALS = {"class": "classes", "file": "files", "namespace": "namespaces"}
_HIDEABLE: tuple[Callable[[PageContent], bool], ...] = (
    lambda content: not content.brief and not content.text,
    is_in_implementation_file,
)
"""The sorts of classes that a setting shows or hides as a whole."""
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
    kept: set[OneSided] = set()
    proved: set[OneSided] = set()
    hideable: set[OneSided] = set()
    for side in SIDES if code else ():
        own = {shared: entity for (shared, at), entity in lone.items() if at is side and (shared, at) not in nameless}
        verdicts = _Examination(site, cast(Declarations, code), settings, side).run(own)
        for found, ids in ((kept, verdicts.kept), (proved, verdicts.proved), (hideable, verdicts.hideable)):
            found.update((shared, side) for shared in ids)
    explained = {key for key, entity in lone.items() if settings.explain(cast(EntityKind, entity.role))}
    return Visibility(
        {key: lone[key] for key in sorted(kept, key=lambda key: key[0])},
        (explained | hideable) - proved - kept,
        nameless,
        not settings.explain("function"),
    )


class _Verdicts(Struct, frozen=True):
    kept: Set[EntityId]
    """The other build's code has them too."""
    proved: Set[EntityId]
    """A listing shows that they came or went."""
    hideable: Set[EntityId]
    """They are of a sort of which the other build shows none."""


class _Examination(Struct, frozen=True):
    site: SiteComparison
    code: Declarations
    settings: ChangedSettings
    side: Side

    def run(self, lone: Mapping[EntityId, Entity]) -> _Verdicts:
        def of_role(role: str) -> dict[EntityId, Entity]:
            return dict(islice(((key, each) for key, each in lone.items() if each.role == role), _MOST_EXAMINED))

        classes, namespaces, files = of_role("class"), of_role("namespace"), of_role("file")
        kept = self.code.in_both_builds({key: leaf("class", each.name) for key, each in classes.items()}, self.side)
        named = {key for key, each in (classes | namespaces).items() if key not in kept and self._is_edited(each)}
        kept |= self._kept_namespaces(namespaces, [lone[key].name for key in kept])
        kept |= self._kept_files(files)
        listed = {key for key in files if listing(self.site, key, self.side) and self.code.lists_alike}
        unproved = classes.keys() - kept - named
        hideable = self._hideable(unproved) if unproved else set()
        return _Verdicts(kept, named | listed, hideable)

    def _is_edited(self, entity: Entity) -> bool:
        """Whether a statement that names it came or went."""
        return first_word(leaf(entity.role, entity.name)) in self.code.changed_words

    def _kept_namespaces(self, namespaces: Mapping[EntityId, Entity], kept_classes: Iterable[str]) -> set[EntityId]:
        if not namespaces or not (self.site.complete or self.code.lists_alike):
            return set()
        other = self.site.builds[self.side.other]
        classes = [*kept_classes, *(entity.name for entity in other.entities.values() if entity.role == "class")]
        scopes = {
            _plain("".join(parts("class", name)[:end]))
            for name in classes
            for end in range(1, len(parts("class", name)))
        }
        opened = self.code.namespaces(self.side.other)
        return {
            key
            for key, entity in namespaces.items()
            if _plain(entity.name) in scopes
            or (leaf("namespace", entity.name) in opened and not self._is_edited(entity))
        }

    def _kept_files(self, files: Mapping[EntityId, Entity]) -> set[EntityId]:
        """A class's page names its files, also those that have no page."""
        if not files or not self.settings.explain("file") or not self.site.complete:
            return set()
        contents = self._other_classes()
        unlinked = [source.name for each in contents for source in each.sources if source.name and not source.link]
        return {key for key, entity in files.items() if entity.name in unlinked}

    def _hideable(self, classes: Set[EntityId]) -> set[EntityId]:
        own = self.code.contents(classes, self.side)
        # The patch would show the edit of a header that declares them.
        listed = {
            key
            for key in classes
            if self.code.covers_patch and not (key in own and is_in_implementation_file(own[key]))
        }
        suspects = [(sort, [key for key, content in own.items() if sort(content)]) for sort in _HIDEABLE]
        return listed | {
            key for sort, keys in suspects if keys and not any(map(sort, self._other_classes())) for key in keys
        }

    def _other_classes(self) -> list[PageContent]:
        side = self.side.other
        build = self.site.builds[side]
        subject = build.generator.page_subject
        stems = (
            stem for stem in build.catalog.pages if subject(stem, build.pages.get(stem)).role in ("class", "numbered")
        )
        ids = [self.site.entities.shared_id(linked(stem), side) for stem in islice(stems, _SAMPLED_CLASSES)]
        return [each for each in self.code.contents(ids, side).values() if each.summary.role == "class"]


def _plain(scope: str) -> str:
    return scope.rstrip(":.").replace(".", "::")
