"""Reads the repository of the documented software, and finds the commit of it that a deploy's message names."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from docdiff.model.patterns import regex
from docdiff.model.provenance import Provenance, SourceCommit
from docdiff.settings import Settings
from docdiff.sources.git import find_objects
from docdiff.sources.git_program import as_text, git
from docdiff.sources.history.ancestry import Ancestry
from docdiff.sources.history.links import Links, origin_of
from docdiff.sources.history.log import LogEntry, read_commits, read_first_parents, read_tags

_DEPLOY_SUBJECT = regex(r"(?!revert|.*preview).*(?:deploy|doc|publish|pages)", re.IGNORECASE)
_USUAL_ID = regex(r"(?<!picked from commit )(?<!reverts commit )\b[0-9a-f]{7,64}\b")
_FULL_ID = regex(r"[0-9a-f]{40}|[0-9a-f]{64}")
_FORGE_MERGE = regex(r"Merge (?:pull request #\d+ from \S+|branch '[^']+' into '[^']+')\n\n(?!See merge )(.+)")
_FEW_COMMITS = 3
_COUNTED_BY_GIT = 20
"""Past this many ranges, reading the whole history once is quicker than asking git for each."""
_NEAR = 500
"""A deployed ancestor is nearly always within this many commits, which spares walking all of a long history."""


class SourceClone:
    def __init__(self, repo: Path, settings: Settings, known: Iterable[LogEntry] = ()) -> None:
        self.repo = repo
        self._settings = settings
        self._entries = {entry.id: entry for entry in known}
        self._counted = 0

    @cached_property
    def _links(self) -> Links:
        return Links(self._settings, origin_of(self.repo))

    def mentions(self, message: str) -> list[str]:
        """Return the words of a deploy's message that may name its source commit."""
        if pattern := self._settings.source_pattern:
            named = (found[1 if found.re.groups else 0] for found in re.finditer(pattern, message))
            # A revert quotes the subject of the deploy that it undoes.
            return [] if message.startswith('Revert "') else [name for name in named if name]
        return _USUAL_ID.findall(message) if _DEPLOY_SUBJECT.match(message) else []

    def resolve(self, mentions: Sequence[Sequence[str]], own: Container[str]) -> list[str | None]:
        """Return the id of the first commit that each deploy mentions, other than the docs branch's `own` commits."""
        names = {name for each in mentions for name in each}
        known = find_objects(self.repo, names, "commit")
        if self._settings.source_pattern:
            known |= {tag.name: tag.commit for tag in read_tags(self.repo) if tag.name in names}
        self._entries |= {entry.id: entry for entry in read_commits(self.repo, set(known.values()))}

        def first(each: Sequence[str]) -> str | None:
            # Of what the clone lacks, only a full id is surely a commit, and no date or build number.
            ids = [*(known[name] for name in each if name in known), *filter(_FULL_ID.fullmatch, each)]
            return next((commit for commit in ids if commit not in own), None)

        return list(map(first, mentions))

    def has(self, commit: str | None) -> bool:
        return commit in self._entries

    def provenance(self, commit: str, since: str | None) -> Provenance:
        """Describe the step between two commits, which are `known` or come from `resolve`."""
        described = self._describe(commit)
        if since == commit:
            return Provenance(described, since, 0)
        if not since or not self.has(since) or not self.has(commit):
            return Provenance(described, since)
        parents = self._entries[commit].parents
        commits = 1 if parents == (since,) else self._count(since, commit)
        url = self._links.range(since, commit) if commits else None
        alone = parents[:1] == (since,)
        steps = self._few(since, commit) if commits and not alone else ()
        return Provenance(described, since, commits, alone, url, steps)

    def _few(self, since: str, commit: str) -> tuple[SourceCommit, ...]:
        """Return the commits and merges that lead from one commit to another, or none if they are more than a few."""
        line = read_first_parents(self.repo, commit, f"^{since}", most=_FEW_COMMITS + 1)
        is_whole = len(line) <= _FEW_COMMITS and line[0].parents[:1] == (since,)
        return tuple(map(self.describe, line)) if is_whole else ()

    def nearest(self, commit: str, deployed: Container[str]) -> tuple[str, int] | None:
        """Return the newest deployed one of a commit and its ancestors, and how many commits it is behind."""
        if commit in deployed:
            return commit, 0
        for most in (_NEAR, -1):
            ancestors = as_text(git(self.repo, "rev-list", f"--max-count={most}", commit, "--")).split()
            if found := next((ancestor for ancestor in ancestors if ancestor in deployed), None):
                return found, 0 if self._is_only_merged(found, commit) else self._count(found, commit) or 0
        return None

    def _is_only_merged(self, since: str, commit: str) -> bool:
        """Tell whether nothing but merges that changed no file lead from one commit to another."""
        if git(self.repo, "rev-list", "--no-merges", "--max-count=1", f"{since}..{commit}", "--"):
            return False
        return len(set(git(self.repo, "rev-parse", f"{since}^{{tree}}", f"{commit}^{{tree}}").split())) == 1

    def _count(self, since: str, commit: str) -> int | None:
        self._counted += 1
        if self._counted > _COUNTED_BY_GIT and since in self._ancestry and commit in self._ancestry:
            return self._ancestry.count(since, commit)
        lost, gained = git(self.repo, "rev-list", "--left-right", "--count", f"{since}...{commit}", "--").split()
        return None if int(lost) else int(gained)

    @cached_property
    def _ancestry(self) -> Ancestry:
        return Ancestry(self.repo, self._entries)

    def _describe(self, commit: str) -> SourceCommit:
        if not (entry := self._entries.get(commit)):
            # It may belong to another repository than the origin, so only a given address is trusted.
            return SourceCommit(commit, url=self._links.commit(commit) if self._settings.repository_url else None)
        return self.describe(entry)

    def describe(self, entry: LogEntry) -> SourceCommit:
        title = _FORGE_MERGE.match(entry.message)
        links, message = self._links, entry.message
        subject = title[1] if title else entry.subject
        return SourceCommit(
            entry.id, subject, entry.date, links.commit(entry.id), links.pull_request(message), links.tickets(message)
        )
