"""A branch against a folder of fresh output, and the folder that the site's address serves."""

import pytest
from support.folders import edited_copy, page
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import Settings

URL = "https://example.org/lib/"
WEBSITE = {"index.html": page('<a href="docs/">API</a>'), "blog/first.html": page(""), ".nojekyll": ""}


@pytest.fixture
def branch(builds, tmp_path):
    repository = Repository(tmp_path / "branch")
    repository.commit({"docs": builds.fresh, "pr-preview/pr-1": builds.first, **WEBSITE})
    return repository


@pytest.mark.parametrize("kind", ["revision", "checkout", "copy"])
def test_the_site_in_docs_is_compared_with_the_fresh_one(builds, branch, tmp_path, kind):
    name = {"revision": "HEAD", "checkout": branch.path, "copy": tmp_path / "copy"}[kind]
    if kind == "copy":
        edited_copy(builds.fresh, name / "docs", {"../blog/first.html": page("")})
    assert docdiff.compare(name, builds.fresh, repo=branch.path).verdict == "identical"
    report = docdiff.compare(name, builds.first, repo=branch.path)
    assert report.findings == docdiff.compare(builds.fresh, builds.first).findings
    assert report.compared.before.endswith("docs")


def test_among_versions_the_highest_is_taken_unless_another_is_named(builds, tmp_path):
    Repository(tmp_path).commit({"1.9/html": builds.first, "1.10/html": builds.fresh})
    assert docdiff.compare("HEAD", builds.fresh, repo=tmp_path).compared.before == "HEAD:1.10/html"
    named = docdiff.compare("HEAD", builds.fresh, repo=tmp_path, settings=Settings(baseline="1.9"))
    assert named.compared.before == "HEAD:1.9/html"


def test_what_a_deploy_adds_is_not_missed_in_fresh_output(builds, tmp_path):
    files = {path.name: path.read_bytes() for path in builds.fresh.iterdir() if path.is_file()} | {"_a.html": page("")}
    Repository(tmp_path / "branch").commit(
        files | {".nojekyll": "", "CNAME": "example.org", "search": builds.fresh / "search"}
    )
    assert (
        docdiff.compare(tmp_path / "branch", edited_copy(builds.fresh, tmp_path / "new", files)).verdict == "identical"
    )


def test_other_sites_within_the_published_one_are_not_missed_in_fresh_output(builds, tmp_path):
    repository = Repository(edited_copy(builds.fresh, tmp_path))
    repository.commit({"1.0": builds.first, "guide/index.html": page(""), "guide/objects.inv": ""})
    assert docdiff.compare("HEAD", builds.fresh, repo=tmp_path).verdict == "identical"


def test_between_two_revisions_a_site_that_lies_elsewhere_has_moved(builds, branch):
    branch.git("rm", "-rq", "docs")
    branch.commit({"api": builds.fresh})
    assert ("site", "moved", "docs", "api") in facts(docdiff.compare("HEAD~1", "HEAD", repo=branch.path))


@pytest.mark.parametrize(
    ("inputs", "site_folder", "address"),
    [
        (["HEAD"], None, "docs/api/classOld0.html"),
        (["HEAD"], "docs", "api/classOld0.html"),
        (["HEAD"], "./docs/api/", "classOld0.html"),
        (["HEAD~1:docs/api", "HEAD:docs/api"], "docs", "api/classOld0.html"),
    ],
)
def test_links_start_at_the_folder_that_is_served(builds, tmp_path, inputs, site_folder, address):
    repository = Repository(tmp_path)
    repository.commit({"docs/api": builds.fresh})
    repository.commit({"docs/api": builds.first})
    report = docdiff.compare(*inputs, repo=tmp_path, settings=Settings(site_url=URL, site_folder=site_folder))
    assert f"({URL}{address})" in docdiff.render(report, "markdown")
