"""Sites whose deploys delete nothing."""

import pytest
from support.folders import edited_copy
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import Settings
from docdiff.generators.doxygen import reach

LAYOUTS = {
    "tree view": {"GENERATE_TREEVIEW": True, "DISABLE_INDEX": True},
    "no menu": {"DISABLE_INDEX": True, "GENERATE_TREEVIEW": False},
    "static menus": {"HTML_DYNAMIC_MENUS": False, "SEPARATE_MEMBER_PAGES": True},
    "subfolders": {"CREATE_SUBDIRS": True, "DOT_IMAGE_FORMAT": "png", "SOURCE_BROWSER": True},
    "short names": {"SHORT_NAMES": True},
}
in_each_layout = pytest.mark.parametrize("builds", [{}, *LAYOUTS.values()], ids=["plain", *LAYOUTS], indirect=True)


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@in_each_layout
def test_a_fresh_build_equals_the_branch_that_keeps_old_files(builds):
    report = docdiff.compare(builds.kept, builds.fresh, settings=Settings(fail_on=("broken-site", "removed-pages")))
    assert (report.verdict, report.findings) == ("no_graph_changes", ())
    assert {gate.outcome for gate in report.gates} == {"passed"}


@in_each_layout
def test_what_left_the_indexes_was_removed(builds):
    report = docdiff.compare(builds.first, builds.kept)
    assert facts(report, "class") == {("class", "removed", f"Old{n}") for n in range(5)}
    assert facts(report) - facts(report, "stale_graph") == facts(docdiff.compare(builds.first, builds.fresh))


@in_each_layout
def test_check_lists_the_old_pages_and_nothing_of_this_build(builds):
    assert docdiff.check(builds.fresh).checkup.leftovers == ()
    report = docdiff.check(builds.kept)
    old = files(builds.kept) - files(builds.fresh)
    assert {path for path in old if path.endswith(".html") and "search/" not in path} <= set(report.checkup.leftovers)
    assert set(report.checkup.leftovers) <= old
    assert report.verdict == "sound"


def test_a_class_that_returns_to_its_old_page_is_new(builds):
    assert facts(docdiff.compare(builds.kept, builds.first), "class") == {
        ("class", "added", f"Old{n}") for n in range(5)
    }


def test_the_blank_page_of_a_markdown_file_that_is_long_gone_is_no_change(builds, tmp_path):
    kept = edited_copy(builds.fresh, tmp_path, {"OLD_8md.html": (builds.fresh / "README_8md.html").read_text()})
    assert not docdiff.compare(kept, builds.fresh).findings


def test_the_report_does_not_say_that_the_url_of_a_leftover_stops_working(builds):
    assert "pages removed, though their old URLs still answer" in docdiff.render(
        docdiff.compare(builds.first, builds.kept)
    )


def test_an_index_whose_tab_is_hidden_is_no_leftover(builds, tmp_path):
    lines = (builds.fresh / "menudata.js").read_text().splitlines()
    menu = "\n".join(line for line in lines if "functions" not in line and "classes.html" not in line)
    assert docdiff.check(edited_copy(builds.fresh, tmp_path, {"menudata.js": menu})).checkup.leftovers == ()


def test_a_leftover_does_not_set_the_version(builds, tmp_path):
    version = docdiff.check(builds.fresh).sites[0].doxygen[1]
    old = {path.name: path.read_text().replace(version, "1.8.5") for path in builds.kept.glob("*[oO]ld*.html")}
    report = docdiff.compare(edited_copy(builds.kept, tmp_path, old), builds.fresh)
    assert not report.findings
    assert all("1.8.5" not in site.doxygen for site in report.sites)


def test_a_page_that_someone_added_by_hand_is_no_leftover(builds, tmp_path):
    site = edited_copy(builds.kept, tmp_path, {"imprint.html": "<html><body>Ours</body></html>"})
    assert "imprint.html" not in docdiff.check(site).checkup.leftovers


@pytest.mark.parametrize("damage", [{"annotated.html": None}, {"annotated.html": "<html><head>"}, {"index.html": None}])
def test_without_sound_indexes_nothing_is_a_leftover(builds, tmp_path, damage):
    assert docdiff.check(edited_copy(builds.kept, tmp_path, damage)).checkup.leftovers == ()


def test_a_small_commit_does_not_read_the_whole_site(builds, tmp_path, monkeypatch):
    repository = Repository(tmp_path)
    repository.commit({"html": builds.kept})
    repository.commit({"html/classBase.html": (builds.kept / "classBase.html").read_text().replace("Runs", "Walks")})
    read, fetch = set(), docdiff.sources.git.GitStore.fetch
    monkeypatch.setattr(
        docdiff.sources.git.GitStore, "fetch", lambda self, blobs: read.update(blobs) or fetch(self, blobs)
    )
    assert docdiff.compare("HEAD", repo=tmp_path).publishing_checked
    listing = (line.split() for line in repository.git("ls-tree", "HEAD:html").decode().splitlines())
    pages = {reach.stem_of(name) for _, _, blob, name in listing if blob in read and name.endswith(".html")}
    assert "classBase" in pages
    assert not any("old" in name.lower() or "Button" in name for name in pages)


@pytest.mark.parametrize("builds", [{"SHORT_NAMES": True}], ids=["short names"], indirect=True)
def test_the_dead_links_of_a_leftover_are_no_fault(builds, tmp_path):
    leftover = next(path for path in docdiff.check(builds.kept).checkup.leftovers if path.endswith(".html"))
    shown = (builds.kept / leftover).read_text().replace("</body>", '<img src="logo.png"></body>')
    before = edited_copy(builds.kept, tmp_path / "before", {leftover: shown, "logo.png": ""})
    assert not docdiff.compare(before, edited_copy(before, tmp_path / "after", {"logo.png": None})).findings
