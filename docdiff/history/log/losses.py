"""Asks the source of a single deploy whether a name is gone, for when the one before it is not at hand."""

from functools import cache, partial

from docdiff.comparing.code.codebase import Codebase
from docdiff.comparing.code.source import code_of
from docdiff.history.log.query import PATH_KINDS, steps_of
from docdiff.languages.names import first_word
from docdiff.model.log import ARROW, Event
from docdiff.model.sides import AFTER, Sides
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.source_finder import source_change
from docdiff.sources.history.branch_history import BranchHistory
from docdiff.sources.history.log import ever_had_file, ever_had_word


class Losses:
    def __init__(self, history: BranchHistory, session: Session) -> None:
        self._history, self._session = history, session
        self._code = cache(self._open_code)
        repo, tips = history.source_clone.repo, history.deployed_sources
        self._had_word, self._had_file = (cache(partial(ask, repo, tips)) for ask in (ever_had_word, ever_had_file))

    def is_gone(self, event: Event, deploy: int) -> bool:
        """Tell whether a file or a word of a name is nowhere in the source of a deploy.

        The source has to have had it at another time, as a build may fetch or generate its code.
        """
        if (code := self._code(deploy)) is None:
            return False
        ends = [steps_of(event.kind, end) for end in event.name.split(ARROW)]
        if event.kind in PATH_KINDS:
            return any(not code.files_named(end[-1]) and self._had_file(end[-1]) for end in ends)
        words = (first_word(step) for end in ends for step in end[-2:])
        return any(not code.may_hold(word) and self._had_word(word) for word in words)

    def _open_code(self, deploy: int) -> Codebase | None:
        provenance, clone = self._history.provenance(deploy, deploy + 1), self._history.source_clone
        if not provenance or not clone.has(commit := provenance.commit.id):
            return None
        return code_of(source_change(clone.repo, Sides(commit, commit), self._session), AFTER)
