"""Finds the branch on which a site is published, and the source commit that each of its deploys was built from."""

import shlex
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path

from docdiff.model.errors import InputError
from docdiff.model.provenance import Provenance, StandIn
from docdiff.settings import Settings
from docdiff.sources.git_program import as_text, git
from docdiff.sources.history.log import LogEntry, read_first_parents
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.revisions import find_commit, find_repository, resolve_commit

USUAL_NAMES = ("gh-pages", "pages", "gl-pages", "docs", "doc", "documentation")


class DocsBranch:
    """Holds the first parents of a docs branch, and relates them to the commits of the source."""

    def __init__(self, name: str, repo: Path, tip: str, clone: SourceClone) -> None:
        self.name, self.repo, self.clone = name, repo, clone
        self.commits = read_first_parents(repo, tip)
        """The oldest commit comes first."""
        self.places = {commit.id: index for index, commit in enumerate(self.commits)}

    @cached_property
    def sources(self) -> list[str | None]:
        """Return the source commit that each commit names, or None where it names none, as in an edit by hand."""
        return sources_named_by(self.repo, self.commits, self.clone)

    @cached_property
    def deploys(self) -> dict[str, str]:
        """Map each deployed source commit that the clone has to its deploy.

        Of several deploys of one commit in a row the last counts. A later rollback to that commit does not.
        """
        named = [(source, commit.id) for source, commit in zip(self.sources, self.commits, strict=True) if source]
        deploys: dict[str, str] = {}
        for source, run in groupby(named, lambda pair: pair[0]):
            if self.clone.has(source):
                deploys.setdefault(source, [*run][-1][1])
        return deploys

    def last_source(self, start: int = 0, stop: int | None = None) -> str | None:
        """Return the source commit of the last deploy among `commits[start:stop]`."""
        return next(filter(None, reversed(self.sources[start:stop])), None)

    def provenance(self, start: int, stop: int) -> Provenance | None:
        """Describe the source commits behind the change that `commits[start:stop]` make."""
        commit = self.last_source(start, stop)
        return self.clone.provenance(commit, self.last_source(0, start)) if commit else None

    def stand_in(self, revision: str, commit: str) -> StandIn | None:
        """Return the deploy of a source commit or, failing that, of its nearest deployed ancestor."""
        if not (nearest := self.clone.nearest(commit, self.deploys)):
            return None
        source, behind = nearest
        return StandIn(revision, self.deploys[source], source, behind)

    def required_stand_in(self, revision: str, commit: str) -> StandIn:
        if found := self.stand_in(revision, commit):
            return found
        raise InputError(
            f"No deploy on {self.name} was built from {shlex.quote(revision)} or an ancestor of it. "
            f"The first that names a commit of this clone was built from {next(iter(self.deploys))[:10]}. "
            "If the clone is shallow, run git fetch --unshallow. With --build, docdiff needs no deploy."
        )


def sources_named_by(repo: Path, commits: Sequence[LogEntry], clone: SourceClone) -> list[str | None]:
    """Return the source commit that each of some commits of a docs branch names. They are given oldest first."""
    mentions = [clone.mentions(commit.message) for commit in commits]
    if not any(mentions):
        return [None] * len(mentions)
    return clone.resolve(mentions, own=_ancestors(repo, commits[-1].id))


@lru_cache(maxsize=1)
def _ancestors(repo: Path, commit: str) -> set[str]:
    """Return a commit and all before it. A report asks for its provenance and again for its witness."""
    return set(as_text(git(repo, "rev-list", commit, "--")).split())


def open_source_clone(repo: Path, settings: Settings) -> SourceClone:
    if settings.source_repo is None:
        return SourceClone(repo, settings)
    folder = Path(settings.source_repo)
    if not (found := folder.is_dir() and find_repository(folder)):
        raise InputError(f"The source repository {folder} is not a git repository.")
    return SourceClone(found, settings)


def docs_branches(repo: Path, clone: SourceClone, settings: Settings) -> Iterator[DocsBranch]:
    """Yield the branches whose deploys name commits of the clone, the likeliest first."""
    if name := settings.docs_branch:
        # A clone made for CI has the branch only as the remote's.
        tip = find_commit(repo, name) or find_commit(repo, f"origin/{name}") or resolve_commit(repo, name)
        if not (branch := DocsBranch(name, repo, tip, clone)).deploys:
            raise InputError(
                f"No commit of {name} names a commit of the source. Give --source-pattern if its messages name them "
                "in another way, or --source-repo if the source is in another clone."
            )
        yield branch
        return
    layout = "--format=%(objectname) %(refname:short) %(subject)"
    listing = as_text(git(repo, "for-each-ref", "--sort=-committerdate", layout, "refs/heads", "refs/remotes"))
    rows = [row.split(" ", 2) for row in listing.split("\n") if row]
    usual = [row for each in USUAL_NAMES for row in rows if row[1].rpartition("/")[2] == each]
    for tip, name, _ in (*usual, *(row for row in rows if row not in usual and clone.mentions(row[2]))):
        if (branch := DocsBranch(name, repo, tip, clone)).deploys:
            yield branch
