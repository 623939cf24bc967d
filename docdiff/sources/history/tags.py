"""Finds where the releases lie in the history of a docs branch."""

from collections.abc import Iterable, Sequence

from docdiff.model.provenance import StandIn
from docdiff.sources.history.docs_branch import DocsBranch
from docdiff.sources.history.log import TagEntry, read_tags
from docdiff.sources.history.timeline import Tag
from docdiff.sources.revisions import resolve_commit


def own_tags(branch: DocsBranch) -> list[Tag]:
    """Return the tags on the docs branch itself, or none if all precede the first deploy.

    In that case the branch grew out of the source, and the tags are the source's.
    """
    named = _one_for_each_commit(read_tags(branch.repo))
    tags = [Tag(named[commit.id].name, index) for index, commit in enumerate(branch.commits) if commit.id in named]
    first_deploy = min((branch.places[deploy] for deploy in branch.deploys.values()), default=0)
    return tags if tags and tags[-1].index >= first_deploy else []


def source_tags(branch: DocsBranch, ends: Sequence[StandIn]) -> list[Tag]:
    """Return the tags of the source, each placed at the deploy that stands in for it.

    `ends` are the two ends of a range of the source, or its one tip.
    """
    if not branch.deploys:
        return []
    repo = branch.clone.repo
    commits = [resolve_commit(repo, end.revision) for end in ends]
    before_range = read_tags(repo, f"--merged={commits[0]}") if len(ends) > 1 else []
    if ends:
        named = [tag for tag in read_tags(repo) if tag.name in (end.revision for end in ends)]
        entries = [*read_tags(repo, f"--merged={commits[-1]}"), *named]
    else:
        # A patch release on a branch of its own would cut the next release of the deployed line in two.
        newest = next(reversed(branch.deploys))
        deployed = [tag for tag in read_tags(repo) if tag.commit in branch.deploys]
        on_line = [*read_tags(repo, f"--merged={newest}"), *read_tags(repo, f"--contains={newest}"), *deployed]
        entries = on_line or read_tags(repo)
    found = ((entry, branch.stand_in(entry.name, entry.commit)) for entry in _one_for_each_commit(entries).values())
    tags = [
        Tag(entry.name, branch.places[stand_in.deploy], entry.date, stand_in, bool(ends) and entry not in before_range)
        for entry, stand_in in found
        if stand_in
    ]
    return sorted(tags, key=lambda tag: (tag.index, tag.stand_in.behind if tag.stand_in else 0))


def _one_for_each_commit(tags: Iterable[TagEntry]) -> dict[str, TagEntry]:
    """Map each tagged commit to the last of its tags."""
    return {tag.commit: tag for tag in tags}
