"""The committed patches apply, show what samples/README.md says, and are what samples/build.py makes."""

import re
import subprocess
import sys

import pytest
from lxml import etree
from support.api_sites import members
from support.programs import need
from support.samples import GRAPHS_PATCH, MEMBERS_PATCH, PATCHES, SAMPLES, sample_repository
from unidiff import PatchSet

import docdiff


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return sample_repository(tmp_path_factory.mktemp("gh-pages"))


def graph_files(repository, version):
    names = repository.git("ls-tree", "--name-only", f"v{version}").decode().splitlines()
    return {name for name in names if name.endswith((".svg", ".map", ".md5"))}


def labels(repository, version, name):
    svg = etree.fromstring(repository.git("show", f"v{version}:{name}"))
    return {"".join(text.text for text in node.iter("{*}text")) for node in svg.iterfind(".//{*}g[@class='node']")}


def doxygen_version(repository):
    return re.search(rb'content="Doxygen ([\d.]+)', repository.git("show", "HEAD:index.html"))[1]


def test_the_patches_rebuild_the_commits_that_they_came_from(site):
    named = [patch.read_bytes().split(maxsplit=2)[1] for patch in PATCHES.values()]
    assert site.git("rev-list", "--reverse", "gh-pages").split() == named


def test_each_commit_has_its_own_week_ticket_and_change_id(site):
    log = site.git("log", "--date=format:%G-W%V", "--format=%ad %s %(trailers:key=Change-Id)").decode()
    commits = re.findall(r"^(\d+-W\d+) (TALLY-\d+): .* Change-Id: (I[0-9a-f]{40})$", log, re.MULTILINE)
    assert [len(set(column)) for column in zip(*commits, strict=True)] == [3, 3, 3]


def test_the_second_patch_holds_its_graphs_whole(site):
    graphs = [file for file in PatchSet.from_filename(GRAPHS_PATCH, encoding="utf-8") if file.path.endswith(".svg")]
    assert len(graphs) > 20
    for file in graphs:
        (hunk,) = file
        after = "".join(line.value for line in hunk.target_lines())
        assert after == site.git("show", f"v1.1:{file.path}").decode()


def test_the_umbrella_header_shows_the_story_of_the_second_release(site):
    before, after = (labels(site, version, "tally_8h__incl.svg") for version in ("1.0", "1.1"))
    assert after - before == {"thread", "tally/buffered_sink.h"}
    assert before - after == {"iostream"}
    assert 15 <= len(after) <= 25


def test_the_last_release_draws_awkward_names(site):
    before, after = (
        {label for name in graph_files(site, version) if name.endswith(".svg") for label in labels(site, version, name)}
        for version in ("1.1", "1.2")
    )
    assert {"tally::operator<<", "tally::operator|", "tally::__init__", "std::vector< int >"} <= after - before
    assert {"tally::Gauge", "tally/ring.h"} <= before - after


def test_the_release_of_the_demo_changes_members(site):
    site.git("apply", "--check", "--whitespace=nowarn", MEMBERS_PATCH)
    report = docdiff.compare(MEMBERS_PATCH)
    assert [(member.name, member.change, *member.aspects, member.breaking) for member in report.members] == [
        ("now", "changed", "description", False),
        ("drain", "removed", True),
        ("add", "added", False),
        ("increment", "changed", "deprecated", False),
        ("enrol", "changed", "signature", True),
    ]


def test_the_samples_stay_small():
    assert sum(path.stat().st_size for path in SAMPLES.rglob("*") if path.is_file()) < 2_000_000


def test_the_script_makes_the_committed_graphs(site, tmp_path):
    need("doxygen")
    need("dot")
    subprocess.run([sys.executable, SAMPLES / "build.py", "-o", tmp_path], check=True)
    rebuilt = sample_repository(tmp_path / "gh-pages", folder=tmp_path)
    # Versions of Doxygen differ in the calls that they guess, and in the standard classes that the hierarchy shows.
    exempt = () if doxygen_version(rebuilt) == doxygen_version(site) else ("cgraph.", "inherit_graph_")
    for version in PATCHES:
        differing = graph_files(rebuilt, version) ^ graph_files(site, version)
        assert {name for name in differing if not any(part in name for part in exempt)} == set()


def test_the_javadoc_sample_tells_its_story():
    report = docdiff.compare(GRAPHS_PATCH.with_name("ledger-1.1.patch"))
    assert members(report) == {
        "ledger.Account.balance signature breaking",
        "ledger.Account.book description",
        "ledger.Account.print deprecated",
        "ledger.Account.reset removed breaking",
        "ledger.Currency.GBP added",
    }
    assert [each.subject for each in report.findings if each.kind == "class"] == ["ledger.Statement"]
