"""Leads from a range of the source to the site that was published for it, and from a deploy back to its source."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from docdiff.model.errors import InputError
from docdiff.model.provenance import StandIn
from docdiff.model.report import Report
from docdiff.model.sides import Sides
from docdiff.pipeline.fresh_output import site_against_site
from docdiff.pipeline.inputs import open_input
from docdiff.pipeline.presence import has_doxygen_files, holds_site
from docdiff.settings import Settings
from docdiff.sources.git import GitStore, GitTree
from docdiff.sources.git_inputs import open_commits
from docdiff.sources.history.docs_branch import DocsBranch, docs_branches, open_source_clone
from docdiff.sources.history.inputs import are_patches, is_file, required_repository
from docdiff.sources.history.timeline import History
from docdiff.sources.revisions import Range, find_commit, merge_base, parse_range, resolve_commit
from docdiff.sources.snapshot import Source

if TYPE_CHECKING:
    from docdiff.sources.history.branch_history import BranchHistory

NO_SITE = (
    "{} holds no site and no graphs, and no branch has deploys that name its commits. "
    "Fetch the branch that the site is published on, and give it as the input or as --docs-branch. "
    "Or add --build, to document the commits with Doxygen."
)


class _Followed(Struct, frozen=True):
    branch: DocsBranch
    ends: Sequence[StandIn]


def open_published(
    first: str, second: str | None, repo: Path | None, settings: Settings, stack: ExitStack, build: bool = False
) -> Source | Report:
    """Open an input. A range without a site is read from its deploys, or with `build` is documented."""
    if build:
        from docdiff.pipeline.builder import open_built

        return open_built(first, second, repo, settings, stack)
    ends = parse_range(first) if second is None and not is_file(first) else None
    try:
        source = open_input(first, second, repo, stack)
    except InputError:
        # The revisions may be those of a source in another clone.
        if not (ends and settings.source_repo and (followed := _follow(ends, required_repository(repo), settings))):
            raise
        return _between(followed)
    if isinstance(source, Source) and second is not None:
        source = site_against_site(source, Sides(first, second), settings)
    if not isinstance(source, Source) or source.compared.source != "git":
        return source
    git_folder = source.store.repo if isinstance(source.store, GitStore) else required_repository(repo)
    if ends and not has_doxygen_files(source.changed):
        if followed := _follow(ends, git_folder, settings):
            return _between(followed)
        _insist_on_site(ends, first, git_folder)
    return source


def open_history(names: Sequence[str], repo: Path | None, settings: Settings, stack: ExitStack) -> History:
    """Open one revision or range, of the docs or of the source, or else patch files."""
    if are_patches(names):
        from docdiff.sources.history.patches import PatchHistory

        return PatchHistory(names, repo, stack)
    return open_branch(names[0] if names else "HEAD", repo, settings)


def open_branch(spec: str, repo: Path | None, settings: Settings) -> "BranchHistory":
    """Return the history of one revision or range, of the docs or of the source."""
    from docdiff.sources.history.branch_history import BranchHistory

    git_folder, ends = required_repository(repo), parse_range(spec)
    if followed := _follow(ends or spec, git_folder, settings):
        *old, new = (end.deploy for end in followed.ends)
        return BranchHistory(spec, followed.branch, old[0] if old else None, new, followed.ends)
    tip = resolve_commit(git_folder, ends.new if ends else spec)
    branch = DocsBranch(spec, git_folder, tip, open_source_clone(git_folder, settings))
    return BranchHistory(spec, branch, resolve_commit(git_folder, ends.old) if ends else None, tip)


def _follow(named: Range | str, repo: Path, settings: Settings) -> _Followed | None:
    """Follow a range of the source to its deploys, or return None if what was named is to be read itself."""
    revisions = [named.old, named.new] if isinstance(named, Range) else [named]
    own = [commit for revision in reversed(revisions) if (commit := find_commit(repo, revision))]
    if any(has_doxygen_files(GitTree(repo, commit).files("")) for commit in own):
        return None
    clone = open_source_clone(repo, settings)
    commits = [commit for revision in revisions if (commit := find_commit(clone.repo, revision))]
    if len(commits) < len(revisions) or not (branch := next(docs_branches(repo, clone, settings), None)):
        return None
    # A diagram among the sources does not outweigh a whole Doxygen site, but it is no less than any other.
    is_doxygen = has_doxygen_files(GitTree(repo, branch.commits[-1].id).files(""))
    if any(commit in branch.places for commit in own) or (not is_doxygen and _holds_site(repo, own)):
        return None
    if isinstance(named, Range) and named.from_merge_base:
        revisions[0] = commits[0] = merge_base(clone.repo, commits[0], commits[1], named.old, named.new)
    followed = _Followed(branch, list(map(branch.required_stand_in, revisions, commits)))
    if len({end.deploy for end in followed.ends}) < len(set(commits)):
        raise InputError(
            f"Nothing was deployed to {branch.name} between {revisions[0]} and {revisions[1]}, so what changed is not "
            f"known. The last deploy before both is of {followed.ends[0].built_from[:10]}. Fetch that branch again, "
            "or add --build."
        )
    return followed


def _between(followed: _Followed) -> Source:
    old, new = followed.ends
    source = open_commits(followed.branch.repo, old.deploy, new.deploy, old.revision, new.revision)
    return replace(source, compared=replace(source.compared, stand_ins=(old, new)))


def _holds_site(repo: Path, commits: Sequence[str]) -> bool:
    return any(holds_site(open_commits(repo, None, commit, None, commit)) for commit in commits)


def _insist_on_site(ends: Range, spec: str, repo: Path) -> None:
    commits = [commit for revision in (ends.new, ends.old) if (commit := find_commit(repo, revision))]
    # A website of any make has a start page, and its files are at least counted.
    if len(commits) < 2 or any(GitTree(repo, commit).existing(["index.html"]) for commit in commits):
        return
    if not _holds_site(repo, commits):
        raise InputError(NO_SITE.format(spec))
