"""A page of an earlier build stays while a visitor can get to it."""

import re

import pytest
from support.doxygen import document
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import Settings

OLD = "classOld0.html"


def branch(builds, tmp_path, files):
    """Nothing links to `classLone.html` and its like, not even the other old pages."""
    lone = (builds.kept / "classBase.html").read_text()
    edited_copy(builds.kept, tmp_path / "api", {f"classLone{ending}.html": lone for ending in ("", "ly", "some")})
    return write_files(tmp_path, {"index.html": page(""), ".nojekyll": ""} | files)


def linking(address):
    return {"guide/start.html": page(f'<a href="{address}">x</a>')}


@pytest.mark.parametrize(
    "files",
    [
        linking(f"../api/{OLD}#details"),
        linking("../api/classOld0"),
        linking(f"/api/{OLD}"),
        linking(f"/project/api/{OLD}"),
        linking(f"https://example.org/project/api/{OLD}"),
        linking(f"//www.example.org/api/{OLD}?from=guide") | {"CNAME": "example.org"},
        linking(f"https://owner.github.io/project/api/{OLD}") | {"CNAME": "example.org"},
        linking(f"{{{{ site.baseurl }}}}/api/{OLD}"),
        {"guide/start.html": page(f'<a href="{OLD}">x</a>', '<base href="https://example.org/api/">')},
        {"guide/start.html": page(f"<button onclick=\"location.assign('../api/{OLD}')\">")},
        {"guide/start.html": page('<script src="../js/menu.js"></script>'), "js/menu.js": f'go("../api/{OLD}")'},
        {"guide/start.html": page('<object data="map.svg"></object>'), "guide/map.svg": f'<a href="../api/{OLD}"/>'},
        {"README.md": f"See [the old class](api/{OLD})."},
        {"2.0/index.html": page("", f'<meta http-equiv="refresh" content="0; url=../api/{OLD}">')},
    ],
)
def test_a_page_that_is_linked_stays_with_all_that_it_needs(builds, tmp_path, files):
    leftovers = docdiff.check(branch(builds, tmp_path, files)).checkup.leftovers
    assert "api/classLone.html" in leftovers
    assert not [path for path in leftovers if "old0" in path.lower() and "dep__incl" not in path]


def test_a_link_to_another_host_keeps_nothing(builds, tmp_path):
    site = branch(builds, tmp_path, linking(f"https://other.example/api/{OLD}") | {"CNAME": "example.org"})
    assert f"api/{OLD}" in docdiff.check(site).checkup.leftovers


def test_a_symbolic_link_keeps_its_target(builds, tmp_path):
    site = branch(builds, tmp_path, linking("../latest/classLonely.html"))
    (site / "old.html").symlink_to("api/classLonesome.html")
    (site / "latest").symlink_to("api")
    leftovers = docdiff.check(site).checkup.leftovers
    assert [path for path in leftovers if "Lone" in path] == ["api/classLone.html"]


def test_pages_outside_the_input_keep_theirs_too(builds, tmp_path):
    site = branch(builds, tmp_path, linking(f"../api/{OLD}"))
    Repository(site).commit()
    for report in (
        docdiff.check("HEAD:api", repo=site),
        docdiff.check(site / "api"),
        docdiff.check(site, settings=Settings(include=("api/**",))),
        docdiff.check(site, settings=Settings(site_folder="api")),
    ):
        names = {path.removeprefix("api/") for path in report.checkup.leftovers}
        assert {OLD, "classLone.html"} & names == {"classLone.html"}


def test_a_class_is_removed_although_its_old_page_is_linked(builds, tmp_path):
    after = branch(builds, tmp_path / "after", linking(f"../api/{OLD}"))
    before = edited_copy(after, tmp_path / "before")
    edited_copy(builds.first, before / "api")
    assert ("class", "removed", "Old0") in facts(docdiff.compare(before, after))


def test_a_linked_page_of_an_earlier_build_can_have_faults(builds, tmp_path):
    before = branch(builds, tmp_path / "before", linking(f"../api/{OLD}"))
    after = edited_copy(before, tmp_path / "after", {"api/classOld0-members.html": None})
    fault = ("broken_link", "added", "api/classOld0-members.html")
    assert fault in facts(docdiff.check(after)) & facts(docdiff.compare(before, after))


def test_a_fault_in_a_page_that_only_leftovers_link_to_is_no_fault(builds, tmp_path):
    leftover = (builds.kept / OLD).read_text().replace("</body>", '<a href="../extra/a.html">x</a></body>')
    extra = {"extra/a.html": page('<a href="b.html">x</a>'), "extra/b.html": page('<img src="c.png">')}
    before = branch(builds, tmp_path / "before", {f"api/{OLD}": leftover, "extra/c.png": ""} | extra)
    after = edited_copy(before, tmp_path / "after", {"extra/c.png": None})
    report = docdiff.check(after)
    assert (report.verdict, facts(docdiff.compare(before, after))) == ("sound", set())
    assert not any(path.startswith("extra/") for path in report.checkup.leftovers)
    assert docdiff.check(write_files(after, linking("../extra/a.html"))).verdict == "faults"


def test_a_page_that_only_the_search_box_finds_is_part_of_the_build(tmp_path):
    def build(name, words):
        site = document(
            {"job.h": "class Job {};", "install.md": f"# Install\n\n{words}\n"}, tmp_path / name, SEARCHENGINE=True
        )
        menu = re.sub(r'(?m)^.*"pages\.html".*\n', "", (site / "menudata.js").read_text())
        return write_files(site, {"pages.html": None, "menudata.js": menu, "doxygen_crawl.html": page("")})

    before, after = build("before", "Ten."), build("after", "Twenty.")
    assert docdiff.check(after).checkup.leftovers == ()
    assert [each.title for each in docdiff.compare(before, after).pages if each.edits] == ["Install"]


def test_the_pages_in_a_branch_of_the_tree_view_are_part_of_the_build(tmp_path):
    members = "".join(f"void {letter}{n}();\n" for letter in "abcdefghij" for n in range(30))
    sources = {"job.h": f"class Job {{ public:\n{members}}};"}
    site = document(sources, tmp_path, GENERATE_TREEVIEW=True, DISABLE_INDEX=True)
    assert (site / "functions_j.html").exists()
    assert docdiff.check(site).checkup.leftovers == ()
