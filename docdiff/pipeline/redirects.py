"""An input to the pages that moved in it, deploy by deploy."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from msgspec.structs import replace

from docdiff.formats.table import is_page
from docdiff.generators.sites import LONE_FILES
from docdiff.model.report import Report
from docdiff.pipeline.comparison import compare_source
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.publishing.hosting import Hosting
from docdiff.publishing.moves import Move, Step
from docdiff.settings import Settings
from docdiff.sources.git import GitStore
from docdiff.sources.git_inputs import open_commits
from docdiff.sources.history.log import read_first_parents
from docdiff.sources.snapshot import Source


def find_moves(source: Source | Report, settings: Settings, session: Session) -> tuple[dict[str, Move], Step]:
    """Return each move by its old path, and the change as a whole.

    The ends of a range do not show a page that came and moved within it, so its deploys are followed too.
    """
    if isinstance(source, Report):
        return Step(source).follow({}), Step(source)
    settings = replace(settings, pages=True)
    moves: dict[str, Move] = {}
    for deploy in _deploys(source):
        if _may_matter(deploy, moves):
            moves = _step(deploy, settings, session).follow(moves)
            session.trim()
    whole = _step(source, settings, session)
    moves = {old: move for old, move in moves.items() if move.target in whole.files.after}
    return moves | whole.follow({}) | {old: move for old, move in moves.items() if move.is_sure}, whole


def _step(source: Source, settings: Settings, session: Session) -> Step:
    report = compare_source(source, settings, session).report
    return Step(report, Hosting(source, settings), SourceOutliner(source, session))


def _deploys(source: Source) -> Iterator[Source]:
    """Yield each change of a range of several commits, oldest first."""
    compared, store = source.compared, source.store
    first, last = compared.before_commit, compared.after_commit
    if first and last and isinstance(store, GitStore) and ":" not in f"{compared.before}{compared.after}":
        commits = [first, *(entry.id for entry in read_first_parents(store.repo, last, f"^{first}"))]
        for old, new in pairwise(commits if len(commits) > 2 else ()):
            yield open_commits(store.repo, old, new, old, new)


def _may_matter(deploy: Source, moves: Mapping[str, Move]) -> bool:
    """Say whether a page can have moved in a deploy, or a member on a page that moved before."""
    targets = {move.target for move in moves.values()}
    return any(
        not all(blobs) or path in targets or LONE_FILES.subject_at(path).is_numbered
        for path, blobs in deploy.changed.items()
        if is_page(path)
    )
