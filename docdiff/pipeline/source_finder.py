"""Finds the two commits of the source that a site's builds were made from, so that they can witness its changes."""

import posixpath
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from docdiff.comparing.code.source import SourceChange
from docdiff.formats.table import is_page
from docdiff.generators.editions import edition_of, preview_of
from docdiff.model.errors import InputError
from docdiff.model.provenance import Provenance
from docdiff.model.sides import Sides
from docdiff.pipeline.baselines import is_inside
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.scopes import SiteFiles
from docdiff.sources.git_inputs import open_commits
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.snapshot import Snapshot, Source

SourceFinder = Callable[[SiteFiles], SourceChange | None]


def no_source(scope: SiteFiles) -> None:
    return None


def deployed_sources(source: Source, built_from: BuiltFrom, session: Session) -> SourceFinder:
    """Find each side's source by the deploy that last wrote its folder, since a branch may hold several sites."""
    compared = source.compared

    def commit_of(deploy: str | None, name: str | None, root: str, snapshot: Snapshot) -> str | None:
        # An input such as `gh-pages:2.0` is itself a folder of the branch.
        folder = posixpath.join((name or "").partition(":")[2].strip("./"), root).rstrip("/")
        others = [each for each in snapshot.folders(root) if edition_of(f"{each}/1")]
        is_link = any(root == link or is_inside(root, link) for link in source.special or ())
        return (
            built_from.source_of(deploy, folder, others, bool(edition_of(folder)), is_page)
            if deploy and not is_link
            else None
        )

    def find(scope: SiteFiles) -> SourceChange | None:
        if scope.generator.name is None or not (scope.before and scope.after):
            return None
        # The site that a preview or a new version is held against may itself be new in this change.
        is_recent = scope.before_root != scope.root and bool(
            preview_of(scope.root) or not source.before.existing([min(scope.before)])
        )
        earlier = compared.after_commit if is_recent else compared.before_commit
        new = commit_of(compared.after_commit, compared.after, scope.root, source.after)
        old = new and commit_of(earlier, compared.before, scope.before_root, source.after)
        # One deploy that wrote two folders cannot be the source of both.
        is_known = (
            old and new and (old != new or (scope.before_root == scope.root and earlier != compared.after_commit))
        )
        return source_change(built_from.clone.repo, Sides(old, new), session) if is_known and old and new else None

    return find


def built_sources(source: Source, session: Session) -> SourceFinder | None:
    """Return the finder for sites that docdiff built itself, or None for any others."""
    old, new = source.compared.before_commit, source.compared.after_commit
    if not (source.built and old and new):
        return None
    change = source_change(source.built.repo, Sides(old, new), session)
    return lambda scope: change


def source_change(repo: Path, commits: Sides[str], session: Session) -> SourceChange:
    code = _open_code(repo, commits)
    return SourceChange(code, SourceOutliner(code, session))


def look_ahead(built_from: BuiltFrom, before: str | None, after: str) -> Provenance | None:
    """Return the provenance of a deploy, and open the two source commits that a finder will most likely ask for."""
    provenance, clone = built_from.provenance(before, after), built_from.clone
    if provenance and provenance.since and clone.has(provenance.since) and clone.has(provenance.commit.id):
        with suppress(InputError):  # A finder that needs them raises it again.
            _open_code(clone.repo, Sides(provenance.since, provenance.commit.id)).after.files("")
    return provenance


@lru_cache(maxsize=1)
def _open_code(repo: Path, commits: Sides[str]) -> Source:
    return open_commits(repo, commits.before, commits.after, commits.before, commits.after)
