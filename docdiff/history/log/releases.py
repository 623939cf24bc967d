"""Finds the first release that has an event."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from docdiff.generators.editions import edition_of
from docdiff.history.log.steps import Stepper
from docdiff.history.log.story import Told
from docdiff.model.log import Event
from docdiff.model.sides import Sides
from docdiff.sources.history.log import TagEntry, read_tags
from docdiff.sources.history.timeline import Tag


class FirstRelease(Struct, frozen=True):
    name: str | None
    at_latest: bool = False
    """An earlier tag may have the event too."""


class Releases:
    """Places an event among the tags by its deploy. Of a tag that was not deployed, it asks the source."""

    def __init__(self, stepper: Stepper) -> None:
        self._stepper, self._history = stepper, stepper.history
        self._tags = self._history.tags()
        self._contained: dict[int, str | None] = {}
        self._witnessed: dict[tuple[int, str, Sides[str]], Sequence[Event]] = {}

    def first_with(self, told: Told) -> FirstRelease:
        is_older = told.event.change == "present"
        if version := next(filter(None, map(self._named_by_folder, told.event.sites)), None):
            return FirstRelease(version, is_older)
        # Where the site lies on a branch of the source, a tag has it even if it was merged in from the side.
        if containing := self._containing(told.stop - 1):
            return FirstRelease(containing, is_older)
        deployed = next((tag.name for tag in self._tags if tag.index >= told.stop - 1), None)
        moment, is_open = self._history.timeline.commits[told.stop - 1].date, False
        if is_older:
            return FirstRelease(
                next((tag.name for tag in self._unplaced if moment and tag.date > moment), deployed), True
            )
        # The tags that follow the first one after the deploy are not asked, since each takes a comparison.
        candidates = self._undeployed(told)
        asked = 1 + sum(bool(moment and tag.date <= moment) for tag, _ in candidates)
        for tag, since in candidates[:asked]:
            if verdict := self._has(told, tag, since):
                return FirstRelease(tag.name, is_open)
            is_open = is_open or verdict is None
        return FirstRelease(deployed, is_open or len(candidates) > asked)

    def _containing(self, index: int) -> str | None:
        if index not in self._contained:
            commit, is_placed = self._history.timeline.commits[index].id, any(tag.stand_in for tag in self._tags)
            tags = [] if is_placed else read_tags(self._history.repo, f"--contains={commit}")
            self._contained[index] = min(reversed(tags), key=lambda tag: tag.date).name if tags else None
        return self._contained[index]

    def _named_by_folder(self, root: str) -> str | None:
        folder = edition_of(root).rpartition("/")[2]
        return next(
            (name for name in (folder, f"v{folder}", folder.removeprefix("v")) if name in self._entries), folder
        )

    def _undeployed(self, told: Told) -> list[tuple[TagEntry, str | None]]:
        """Return the tags that may lie between the two builds, each with a commit that is older than the event."""
        history, found = self._history, []
        earlier = history.timeline.commits[told.start - 1].date
        for place, tag in enumerate(self._unplaced):
            if earlier and tag.date > earlier:
                found.append((tag, self._unplaced[place - 1].commit if place else None))
        for each in self._tags:
            if (
                each.stand_in
                and each.stand_in.behind
                and each.index < told.stop - 1
                and self._is_last_build(each, told)
            ):
                found.append((self._entries[each.name], each.stand_in.built_from))
        return found

    def _is_last_build(self, tag: Tag, told: Told) -> bool:
        provenance = self._history.provenance(told.start, told.stop)
        return bool(provenance and tag.stand_in and provenance.since == tag.stand_in.built_from)

    def _has(self, told: Told, tag: TagEntry, since: str | None) -> bool | None:
        """Tell whether the source changed in this way between a commit and a tag. None if it does not show that."""
        if since is None or told.event.change == "deprecated" or "deprecated" in told.event.aspects:
            return None
        key = told.start, told.step.scope.root, Sides(since, tag.commit)
        if key not in self._witnessed:
            self._witnessed[key] = self._stepper.witnessed_between(told.step, key[2])
        same = [each for each in self._witnessed[key] if _says(each) == _says(told.event)]
        if any(each.evidence == "source" and each.confidence == "confirmed" for each in same):
            return True
        return False if told.event.is_witnessed and all(each.evidence == "source" for each in same) else None

    @cached_property
    def _entries(self) -> dict[str, TagEntry]:
        return {tag.name: tag for tag in read_tags(self._history.source_clone.repo)}

    @cached_property
    def _unplaced(self) -> list[TagEntry]:
        """Return the tags of the source from before the first deploy that names its source commit, oldest first."""
        if self._tags and not self._tags[0].stand_in:
            return []
        commits, placed = self._history.timeline.commits, {self._entries[tag.name].commit for tag in self._tags}
        named = (each.date for index, each in enumerate(commits) if self._history.provenance(index, index + 1))
        first = next(named, None)
        tags = {tag.commit: tag for tag in self._entries.values() if tag.commit not in placed}
        return sorted((tag for tag in tags.values() if not first or tag.date < first), key=lambda tag: tag.date)


def _says(event: Event) -> tuple[object, ...]:
    return event.name, event.change, event.aspects, event.before, event.after
