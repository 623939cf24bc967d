"""What will not work once a site is published."""

import pytest
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import facts, only

import docdiff
from docdiff import Settings
from docdiff.publishing.tree import Tree

SITE = {
    ".nojekyll": "",
    "index.html": page('<a href="guide/">g</a> <a href="guide/use.html#run">u</a> <a href="old.html">dead</a>'),
    "guide/index.html": page('<img src="../logo.png">', '<link rel="stylesheet" href="../_static/site.css">'),
    "guide/use.html": page('<h2 id="run">Run</h2>'),
    "logo.png": "png",
    "_static/site.css": "",
    **{f"more/{n}.html": page("") for n in range(4)},
}
KINDS = "broken_link", "missing_asset", "unserved_files", "case_collision", "unrendered_graphs", "broken_build"
GATE = ("broken-site",)


def compare(tmp_path, edits, site=SITE, **settings):
    before = write_files(tmp_path / "before", site)
    after = edited_copy(before, tmp_path / "after", edits)
    return docdiff.compare(before, after, settings=Settings(fail_on=GATE, **settings))


def faults(report):
    return {(kind, *rest) for kind, _, *rest in facts(report, *KINDS)}


def adding(markup):
    return {"more/0.html": page(markup)}


@pytest.mark.parametrize(
    ("edits", "fault"),
    [
        (adding('<a href="../gone.html">x</a>'), ("broken_link", "gone.html")),
        (adding("<A HREF=../Guide/use.html>x</A>"), ("broken_link", "Guide/use.html")),
        (adding('<a href="../guide/use.html#walk">x</a>'), ("broken_link", "guide/use.html", "walk")),
        (adding('<a href="#events">x</a>'), ("broken_link", "more/0.html", "events")),
        (adding('<a href="#walk">x</a>'), ("broken_link", "more/0.html", "walk")),
        (adding('<script src="app.js?v=2"></script>'), ("missing_asset", "more/app.js", "script")),
        ({"guide/use.html": None}, ("broken_link", "guide/use.html")),
        ({"guide/index.html": None}, ("broken_link", "guide/")),
        ({"guide/use.html": page("")}, ("broken_link", "guide/use.html", "run")),
        ({"logo.png": None}, ("missing_asset", "logo.png", "picture")),
        ({"_static/site.css": None}, ("missing_asset", "_static/site.css", "style sheet")),
        ({".nojekyll": None}, ("unserved_files", ".nojekyll")),
    ],
)
def test_a_new_fault_trips_the_gate(tmp_path, edits, fault):
    report = compare(tmp_path, edits)
    assert (faults(report), report.gates[0].outcome) == ({fault}, "tripped")


@pytest.mark.parametrize(
    "markup",
    [
        '<a href="https://example.invalid/x">x</a> <a href="//example.invalid">y</a> <a href="mailto:a@b">z</a>',
        '<a href="../../elsewhere.html">x</a>',
        '<a href="../guide/use">x</a> <a href="../guide">y</a> <a href="../guide/us%65.html?q=1#run">z</a>',
        '<a href="#">x</a> <a href="#top">y</a> <a href="#!/route">z</a>',
        '<!-- <a href="gone.html">x</a> --> <pre>&lt;img src="gone.png"&gt;</pre>',
        "<script>show('<a href=\"gone.html\">')</script>",
    ],
)
def test_what_works_passes(tmp_path, markup):
    report = compare(tmp_path, adding(markup))
    assert (faults(report), report.gates[0].outcome) == (set(), "passed")


def test_an_old_fault_is_not_new_in_a_page_that_changes_or_shares_the_frame(tmp_path):
    assert not faults(compare(tmp_path, {"index.html": SITE["index.html"] + " ", "new.html": SITE["index.html"]}))


def test_a_link_from_the_root_of_the_host_is_checked_once_the_address_is_known(tmp_path):
    edits = adding('<a href="/tide/gone.html">x</a> <a href="/tide/logo.png">y</a> <a href="/ebb/">z</a>')
    assert faults(compare(tmp_path, edits, site_url="https://example.org/tide/")) == {("broken_link", "gone.html")}


def test_a_page_that_jekyll_makes_is_not_missing(tmp_path):
    edits = adding('<a href="notes.html">x</a>') | {"more/notes.md": "# Notes"}
    assert not faults(compare(tmp_path / "on", edits, {"index.html": page("")}))
    assert faults(compare(tmp_path / "off", edits)) == {("broken_link", "more/notes.html")}


def test_paths_that_differ_only_by_case(tmp_path):
    repository = Repository(tmp_path)
    repository.commit(SITE)
    blob = repository.git("rev-parse", "HEAD:logo.png").decode().strip()
    repository.git("-c", "core.ignoreCase=false", "update-index", "--add", "--cacheinfo", f"100644,{blob},Logo.png")
    repository.git("commit", "-qm", "Add")
    assert "Logo.png and logo.png differ only by case" in docdiff.render(docdiff.compare("HEAD", repo=tmp_path))


def test_a_new_version_repeats_no_fault_of_its_baseline(tmp_path):
    old, new = ({f"{version}/{path}": text for path, text in SITE.items()} for version in ("1.0", "1.1"))
    report = compare(tmp_path, new | {"1.1/more/0.html": page('<img src="new.png">')}, old | {".nojekyll": ""})
    assert faults(report) == {("missing_asset", "1.1/more/new.png", "picture")}


def test_a_patch_cannot_decide_the_gate(tmp_path):
    repository = Repository(tmp_path / "site")
    repository.commit(SITE)
    repository.commit({"logo.png": None})
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    assert docdiff.compare(tmp_path / "change.patch", settings=Settings(fail_on=GATE)).gates[0].outcome == "undecided"


def test_pictures_that_are_lost_while_their_maps_stay_are_a_broken_build(builds, tmp_path):
    lost = {f"{path.stem}.svg": None for path in builds.first.glob("*.md5")}
    settings = Settings(fail_on=("broken-build",))
    report = docdiff.compare(builds.first, edited_copy(builds.first, tmp_path, lost), settings=settings)
    assert (only(report, "broken_build").subject, report.gates[0].outcome) == ("pictures", "tripped")


def test_one_lost_picture_is_a_missing_graph(builds, tmp_path):
    report = docdiff.compare(builds.first, edited_copy(builds.first, tmp_path, {"base_8h__incl.svg": None}))
    assert faults(report) == {("missing_asset", "base_8h__incl.svg", "graph")}


def test_a_link_with_thousands_of_steps_is_followed_only_as_far_as_folders_exist(tmp_path, monkeypatch):
    asked, around = [], Tree._around
    monkeypatch.setattr(Tree, "_around", lambda tree, path: asked.append(path) or around(tree, path))
    target = "guide/" + "deep/" * 3000 + "page.html"
    assert faults(compare(tmp_path, adding(f'<a href="../{target}">x</a>'))) == {("broken_link", target)}
    assert len(asked) < 3000
