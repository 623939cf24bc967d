"""The figures of a build's includes, on real output of Doxygen."""

import json

import pytest
from support.cli import docdiff
from support.deploys import Deploys


def header(*includes):
    return "/** @file */\n#pragma once\n" + "".join(f"#include {each}\n" for each in includes)


LIGHT = {
    "a.h": header('"b.h"', "<optional>", "<experimental/optional>"),
    "b.h": header("<map>"),
    "c.h": header('"a.h"'),
    "d.h": header('"a.h"', '"b.h"'),
    "README.md": "# Jobs\n",
}
FIGURES = {
    "files": 4,
    "includes": 7,
    "files_in_cycles": 0,
    "mean_reach": 3.75,
    "heaviest": [{"name": "a.h", "reach": 4, "includers": 2}, {"name": "b.h", "reach": 1, "includers": 2}],
    "partly_known": 0,
}


def figures_of(project):
    return json.loads(docdiff("check", project.site, "-f", "json").stdout)["checkup"]["sites"][0]["include_figures"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"SHORT_NAMES": True},
        {"VERBATIM_HEADERS": False},
        {"VERBATIM_HEADERS": False, "SHOW_INCLUDE_FILES": False, "HAVE_DOT": True},
    ],
    ids=["listings", "numbered", "pages", "graphs"],
)
def test_each_witness_gives_the_same_figures(tmp_path, options):
    project = Deploys(tmp_path, **options)
    project.deploy(LIGHT | {"a.h": header('"b.h"', "<optional>", "<set>")})
    assert figures_of(project) == FIGURES


def test_a_leftover_does_not_count_and_a_missing_page_gives_lower_bounds(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(LIGHT | {"old.h": header("<list>")})
    project.deploy({"old.h": None}, keep_files=True)
    assert figures_of(project) == FIGURES
    assert "4 files have 7 includes, and a file pulls in 3.8 headers" in docdiff("check", project.site).stdout
    for page in project.site.glob("b_8h*.html"):
        page.unlink()
    assert (figures_of(project)["includes"], figures_of(project)["partly_known"]) == (6, 1)
    assert "4 files have at least 6 includes" in docdiff("check", project.site).stdout


def test_a_week_tells_a_marked_move_and_its_weightiest_cause(tmp_path):
    project = Deploys(tmp_path)
    project.days_apart = 7
    project.deploy(LIGHT)
    project.deploy({"b.h": header("<map>", '"c.h"'), "d.h": header('"a.h"', '"b.h"', "<map>")})
    project.commit({"notes.txt": "Nothing"})
    project.publish()
    project.deploy({"d.h": header('"a.h"', '"b.h"')})
    last, quiet, jump, _ = (period["trends"][0] for period in project.json("changelog", "gh-pages")["periods"])
    assert jump["before"] == FIGURES
    assert (jump["after"]["files_in_cycles"], jump["after"]["mean_reach"]) == (3, 5.25)
    assert [(each["subject"], each["object"]) for each in jump["causes"]] == [("b.h", "c.h"), ("d.h", "map")]
    assert quiet["before"] == quiet["after"] == last["before"] == jump["after"]
    [sentence] = [line for line in project.text("changelog", "gh-pages").splitlines() if "weighs most" in line]
    assert "from 3.8 to 5.2, and that of files in include cycles went from 0 to 3" in sentence
    assert "the new include of `c.h` in `b.h` weighs most." in sentence


def test_a_setting_that_moves_the_figures_gets_no_sentence(tmp_path):
    project = Deploys(tmp_path)
    project.days_apart = 7
    project.deploy(LIGHT, without=["c.h", "d.h"])
    project.deploy({"notes.txt": "Nothing"})
    [trend] = project.json("changelog", "gh-pages")["periods"][0]["trends"]
    assert (trend["before"]["mean_reach"], trend["after"]["mean_reach"], trend["causes"]) == (2.5, 3.75, [])
    assert "The number of" not in project.text("changelog", "gh-pages")


def test_each_version_folder_is_measured_against_the_one_before(tmp_path):
    project = Deploys(tmp_path)
    project.deploy(LIGHT, folder="1.0")
    project.deploy({"b.h": header("<map>", "<list>")}, folder="1.1")
    changelog = "changelog", "gh-pages", "--by", "commit"
    [new], [old] = (period["trends"] for period in project.json(*changelog)["periods"])
    assert (old["site"], new["site"], new["before"]) == ("1.0", "1.1", old["after"])
    assert new["causes"] == [{"subject": "b.h", "object": "list", "change": "added"}]
    assert "from 3.8 to 4.8</title>" in project.text(*changelog, "-f", "html")
