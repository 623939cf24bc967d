"""Identity, hunks and pages on the stored output of an old and a new Doxygen. fixtures/README.md lists the edits."""

import shutil

import pytest
from support.cli import FIXTURES
from support.repository import Repository
from support.sites import facts, only

import docdiff

INCLUDES = {("includes", "added", "post/parcel.h", "map"), ("includes", "removed", "post/letter.h", "vector")}
RENAME = ("file", "renamed", "post/stamp.h", "post/postage.h")
BASE = ("inherits", "added", "post::Letter", "post::Parcel")


@pytest.fixture(scope="module", params=["1.9.1", "1.18.0"])
def version(request):
    return request.param


@pytest.fixture(scope="module")
def builds(version):
    return [FIXTURES / f"pages-{version}" / side for side in ("before", "after")]


@pytest.fixture(scope="module")
def whole(builds):
    return docdiff.compare(*builds)


@pytest.fixture(scope="module")
def repository(builds, tmp_path_factory):
    repository = Repository(tmp_path_factory.mktemp("gh-pages"))
    for build in builds:
        repository.commit({"docs": build})
    return repository


@pytest.fixture
def from_patch(repository, tmp_path):
    def compare(*options):
        (tmp_path / "change.patch").write_bytes(repository.git("diff", "HEAD~", *options))
        return docdiff.compare(tmp_path / "change.patch", repo=tmp_path)

    return compare


def statements(report):
    """Whatever their confidence."""
    return {fact[:4] for fact in facts(report, "file", "class", "includes", "inherits", "uses")}


def edge_changes(report):
    return {(g.kind, g.subject): (g.status, set(g.edges_added), set(g.edges_removed)) for g in report.graphs}


def test_each_edit_is_found_once(whole):
    assert statements(whole) == INCLUDES | {RENAME, BASE}
    assert facts(whole) >= INCLUDES | {RENAME}


def test_a_commit_says_what_its_folders_say(whole, repository):
    in_commit = facts(docdiff.compare("HEAD", repo=repository.path))
    assert {tuple(part.removeprefix("docs/") for part in fact) for fact in in_commit} == facts(whole)


def test_the_graphs_of_a_renamed_file_are_paired(whole):
    assert {(graph.before, graph.after, graph.status) for graph in whole.graphs if "postage" in graph.path} == {
        ("stamp_8h__incl.svg", "postage_8h__incl.svg", "details"),
        ("stamp_8h__dep__incl.svg", "postage_8h__dep__incl.svg", "details"),
    }


def test_pages_give_the_version_and_the_links(whole, version):
    [site] = whole.sites
    assert (site.doxygen, site.links_checked) == ((version, version), True)
    base = only(whole, "inherits")
    assert (base.subject_page, base.object_page) == ("classpost_1_1Letter.html", "classpost_1_1Parcel.html")
    assert [f.subject for f in whole.findings if (f.kind, f.change) == ("page", "moved")] == ["post/stamp.h"]


def test_a_graph_that_its_page_does_not_embed_proves_nothing(builds, tmp_path):
    after = shutil.copytree(builds[1], tmp_path / "after")
    for leftover in builds[0].glob("stamp_8h__incl.*"):
        shutil.copy(leftover, after)
    assert statements(docdiff.compare(builds[0], after)) == INCLUDES | {RENAME, BASE}


@pytest.mark.parametrize("options", [["-U3"], ["-U3", "--no-renames"], ["-U99999"]], ids=" ".join)
def test_hunks_prove_what_whole_files_do(whole, from_patch, options):
    report = from_patch(*options)
    assert statements(report) == statements(whole)
    assert facts(report) >= INCLUDES | {RENAME}
    assert all(graph.exact for graph in report.graphs)
    assert edge_changes(report)["include", "post/letter.h"] == edge_changes(whole)["include", "post/letter.h"]


def test_hunks_without_context_leave_edited_graphs_unknown(from_patch):
    statuses = {graph.path: graph.status for graph in from_patch("-U0").graphs}
    assert statuses["docs/letter_8h__incl.svg"] == statuses["docs/parcel_8h__incl.svg"] == "unknown"


def test_the_hunks_of_a_map_show_a_new_node_and_claim_no_more(from_patch):
    [graph] = from_patch("--", "docs/parcel_8h__incl.map").graphs
    assert (graph.status, len(graph.nodes_added), graph.nodes_removed, graph.exact) == ("structural", 1, (), False)
