"""Finds the source commit that made an event, where its deploy was built from several."""

from functools import cache

from msgspec.structs import replace

from docdiff.history.origins import Origins
from docdiff.history.traces import Fact
from docdiff.model.log import Event
from docdiff.model.member import MemberChange
from docdiff.model.provenance import Provenance, SourceCommit
from docdiff.model.sides import Sides
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.source_finder import source_change
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.history.source_range import SourceRange


class Causes:
    def __init__(self, clone: SourceClone, session: Session) -> None:
        self._clone, self._session = clone, session
        self._range = cache(self._open_range)

    def made_in(self, event: Event, fact: Fact | None, provenance: Provenance | None) -> SourceCommit | None:
        """Return the commit or pull request that made an event, or None if that is not certain."""
        if fact is None or provenance is None:
            return None
        if provenance.alone:
            return provenance.commit
        is_in_comment = event.change == "deprecated" or "deprecated" in event.aspects
        if is_in_comment or not (provenance.commits and provenance.since):
            return None
        if isinstance(fact, MemberChange):
            fact = replace(fact, aspects=tuple(each for each in fact.aspects if each in event.aspects))
        commits, origins = self._range(Sides(provenance.since, provenance.commit.id))
        origin = origins.of(fact)
        return commits.credited(origin.commit) if origin and origin.commit else None

    def _open_range(self, ends: Sides[str]) -> tuple[SourceRange, Origins]:
        commits = SourceRange(self._clone, ends)
        return commits, Origins(source_change(self._clone.repo, ends, self._session), commits)
