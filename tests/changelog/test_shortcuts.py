"""The quick ways through a long history give what the plain ones do."""

import random
from itertools import combinations, product

import docdiff
from docdiff.model.report import Compared
from docdiff.model.sides import Sides
from docdiff.sources.git import GitTree
from docdiff.sources.history.ancestry import Ancestry
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.history.docs_branch import DocsBranch, open_source_clone
from docdiff.sources.history.trees import Trees


def test_commits_are_counted_as_git_counts_them(project):
    chance, commits = random.Random(3), [project.tip]
    for number in range(14):
        parents = chance.sample(commits[-4:], min(len(commits), chance.choice([1, 1, 2])))
        commits.append(project.commit(f"Step {number}", parents=parents))
    reach = {commit: set(project.pages.git("rev-list", commit).split()) for commit in commits}
    ancestry = Ancestry(project.pages.path, commits)
    for since, commit in product(commits, repeat=2):
        assert ancestry.count(since, commit) == (len(reach[commit] - reach[since]) if since in reach[commit] else None)


def test_a_listing_that_follows_from_a_neighbour_is_that_of_git(pages):
    ids = [pages.compose({"1": "v1.0", "10": build}) for build in ("v1.0", "v1.2", "v1.1")]
    trees = Trees(pages.path)
    for pair in Sides(ids[0], ids[1]), Sides(ids[1], ids[2]), Sides(pages.tree("v1.0"), ids[2]):
        source = trees.open(pair, Compared("git", "a", "b"), None)
        for (snapshot, tree), folder in product(zip((source.before, source.after), pair, strict=True), ("", "1", "10")):
            assert list(snapshot.files(folder).items()) == list(GitTree(pages.path, tree).files(folder).items())


def test_two_deploys_have_the_provenance_that_their_whole_branch_gives(project):
    for number in range(1, 4):
        project.commit(f"Step {number}")
        project.deploy(f"v1.{number % 3}")
    repo = project.pages.path
    clone = open_source_clone(repo, docdiff.Settings())
    branch = DocsBranch("main", repo, project.pages.tip, clone)
    for (start, before), (stop, after) in combinations(enumerate(branch.commits, 1), 2):
        found = BuiltFrom(repo, clone).provenance(before.id, after.id)
        assert found.commits == stop - start
        assert found == branch.provenance(start, stop)


def test_workers_that_share_the_periods_write_the_same_changelog(project):
    for number in range(1, 9):
        project.commit(f"Step {number}")
        project.deploy(f"v1.{number // 3}")
    one, two = (docdiff.make_changelog("main", repo=project.pages.path, by="day", jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert len(one.periods) == 9
