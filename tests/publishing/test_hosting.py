"""What GitHub Pages serves, and at which address."""

import pytest
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import facts, only

import docdiff
from docdiff import Settings

GATE = Settings(fail_on=("broken-site",))
PAGES = {f"more/{n}.html": page("") for n in range(4)}


def links(*addresses):
    return page(" ".join(f'<a href="{address}">x</a>' for address in addresses))


def dead(report):
    return {finding.subject for finding in report.findings if finding.kind == "broken_link"}


def published(tmp_path, files, remote="git@github.com:Tide/ebb.git"):
    repository = Repository(tmp_path / "clone")
    repository.git("checkout", "-qb", "gh-pages")
    repository.git("remote", "add", "origin", remote)
    repository.commit(files)
    return repository


def test_links_from_the_root_do_not_pass_without_an_address(tmp_path):
    markup = '<a href="/lib/gone/">x</a> <img src="/lib/a.png"> <a href="//host/">y</a> <!-- <a href="/no"> -->'
    site = write_files(tmp_path, {"index.html": page(markup)})
    report = docdiff.check(site, settings=Settings(fail_on=("broken-site", "broken-build")))
    assert (report.unchecked_links, [gate.outcome for gate in report.gates]) == (2, ["undecided", "passed"])
    assert "No fault was found, but 2 links were not checked" in docdiff.render(report)


def test_a_base_from_the_root_leaves_every_link_unchecked(tmp_path):
    site = write_files(tmp_path, {"index.html": page('<a href="gone.html">x</a>', '<base href="/lib/">')})
    assert docdiff.check(site, settings=GATE).gates[0].outcome == "undecided"


def test_a_change_that_may_break_an_old_link_from_the_root_does_not_pass(tmp_path):
    before = write_files(tmp_path / "before", PAGES | {"index.html": links("/lib/a.pdf"), "a.pdf": ""})
    report = docdiff.compare(before, edited_copy(before, tmp_path / "after", {"a.pdf": None}), settings=GATE)
    assert (report.unchecked_links, report.gates[0].outcome) == (1, "undecided")


@pytest.mark.parametrize("cname", ["docs.example.org", "\ufeffdocs.example.org\r\n"])
def test_the_address_comes_from_cname(tmp_path, cname):
    site = write_files(tmp_path, PAGES | {"CNAME": cname, "index.html": links("/more/1.html", "/gone/a.html")})
    assert dead(docdiff.check(site)) == {"gone/a.html"}


@pytest.mark.parametrize("top", ["", "docs/"])
def test_the_address_comes_from_the_remote(tmp_path, top):
    files = {f"{top}index.html": links("/ebb/index.html", "/ebb/gone.html", "/flow/")}
    clone = published(tmp_path, files).path
    for report in (docdiff.check("gh-pages", repo=clone), docdiff.check(clone)):
        assert (dead(report), report.unchecked_links) == ({f"{top}gone.html"}, 0)


def test_a_folder_of_the_branch_lies_below_its_address(tmp_path):
    files = {"CNAME": "example.org", "api/index.html": links("/api/index.html", "/api/gone.html", "/about.html")}
    clone = published(tmp_path, files).path
    assert dead(docdiff.check("gh-pages:api", repo=clone)) == dead(docdiff.check(clone / "api")) == {"gone.html"}


def test_a_build_that_git_does_not_track_has_no_known_address(tmp_path):
    clone = published(tmp_path, {"index.html": page("")}).path
    assert docdiff.check(write_files(clone / "build", {"index.html": links("/ebb/2.0/")})).unchecked_links == 1


def test_other_projects_lie_beside_an_owners_site(tmp_path):
    repository = published(tmp_path, PAGES | {"index.html": page("")}, "https://github.com/tide/tide.github.io")
    repository.commit(dict.fromkeys(PAGES) | {"index.html": links("/ebb/", "/more/1.html", "/gone.html")})
    assert dead(docdiff.compare("HEAD", repo=repository.path)) == {"more/1.html", "gone.html"}


@pytest.mark.parametrize(
    ("path", "settings", "is_served"),
    [
        ("node_modules/a/b.js", None, False),
        ("lib/node_modules/b.js", None, True),
        ("vendor/bundle/b.js", None, False),
        ("vendor/b.js", None, True),
        (".github/logo.svg", None, False),
        ("a/_downloads/b.pdf", None, False),
        ("b.txt~", None, False),
        ("_logo.svg", "include: [.well-known]", False),
        (".well-known/b.txt", "include: [.well-known]", True),
        ("a/_static/b.css", "include:\n  - _static", True),
        ("_static/_b.css", "include:\n  - _static", False),
        ("_job_8h.html", 'include: ["_*"]', True),
        ("_logo.svg", "# include: [_logo.svg]", False),
        ("node_modules/b.js", "exclude: [notes]", True),
        ("notes/b.pdf", "exclude: [notes]", False),
        ("a/b.pdf", 'exclude: ["*.pdf"]', False),
    ],
)
def test_a_file_that_a_page_needs_and_jekyll_leaves_out(tmp_path, path, settings, is_served):
    files = {"index.html": links(path), path: page("")} | ({"_config.yml": settings} if settings else {})
    report = docdiff.check(write_files(tmp_path, files))
    assert facts(report) == (set() if is_served else {("unserved_files", "added", ".nojekyll")})
    assert docdiff.check(write_files(tmp_path, {".nojekyll": ""})).verdict == "sound"


def test_what_jekyll_leaves_out_and_no_page_needs_is_no_fault(tmp_path):
    unneeded = {".github/a.svg": "", "node_modules/a/_b.js": "", "_layouts/a.html": links("gone"), "_a.txt": ""}
    assert docdiff.check(write_files(tmp_path, {"index.html": page("")} | unneeded)).verdict == "sound"


@pytest.mark.parametrize("edit", [{"_config.yml": "title: A"}, {"_config.yml": None}])
def test_a_change_of_jekylls_settings_can_break_an_old_page(tmp_path, edit):
    files = PAGES | {"index.html": links(".data/a.pdf"), ".data/a.pdf": "", "_config.yml": "include: [.data]"}
    before = write_files(tmp_path / "before", files)
    report = docdiff.compare(before, edited_copy(before, tmp_path / "after", edit))
    assert only(report, "unserved_files").names == (".data/a.pdf",)


def test_settings_that_cannot_be_read_do_not_pass(tmp_path):
    site = write_files(tmp_path, {"index.html": page(""), "_config.yml": "include: [_static"})
    assert docdiff.check(site, settings=GATE).gates[0].outcome == "undecided"


def test_pages_that_jekyll_puts_elsewhere_are_not_missing(tmp_path):
    files = {
        "index.html": links("team/", "2026/03/04/hello.html", "assets/css/style.css", "gone/"),
        "about.md": "---\npermalink: /team/\n---\n",
        "_posts/2026-03-04-hello.md": "",
    }
    assert dead(docdiff.check(write_files(tmp_path, files))) == {"gone/"}


def test_the_marker_at_the_root_of_the_branch_counts_for_its_folders(tmp_path):
    repository = published(tmp_path, {"index.html": page(""), "1.0/index.html": page(""), "1.0/_a.css": ""})
    assert docdiff.check("HEAD:1.0", repo=repository.path).verdict == "faults"
    repository.commit({".nojekyll": ""})
    assert docdiff.check("HEAD:1.0", repo=repository.path).verdict == "sound"
    assert docdiff.check(repository.path / "1.0").verdict == "sound"


@pytest.mark.parametrize(
    ("target", "works"),
    [
        ("more", True),
        ("more/1.html", True),
        (".", True),
        ("9.9", False),
        ("latest", False),
        ("/no/such", False),
        ("..", False),
    ],
)
def test_a_symbolic_link_that_leads_nowhere(tmp_path, target, works):
    repository = published(tmp_path, PAGES | {"index.html": page("")})
    (repository.path / "latest").symlink_to(target)
    repository.commit()
    for report in (docdiff.check(repository.path), docdiff.compare("HEAD", repo=repository.path)):
        assert {fact[2] for fact in facts(report, "dangling_symlink")} == (set() if works else {"latest"})
    repository.commit({"more/0.html": page("Edited.")})
    assert not facts(docdiff.compare("HEAD", repo=repository.path))


def test_deleting_a_folder_leaves_the_link_to_it_dangling(tmp_path):
    repository = published(tmp_path, {"index.html": page(""), "1.0/index.html": page("")})
    (repository.path / "latest").symlink_to("1.0")
    repository.commit()
    repository.commit({"1.0/index.html": None})
    assert only(docdiff.compare("HEAD", repo=repository.path), "dangling_symlink").subject == "latest"
