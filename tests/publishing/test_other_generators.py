"""Pages of real Sphinx and MkDocs builds, and of m.css."""

import subprocess
import sys

import pytest
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import Settings
from docdiff.generators.other_pages import read_page

OLD = {
    "setup": "Needs version 3.",
    "use": "Run it.",
    "history": "Long ago.",
    "help": "Ask LINK(https://example.org/a).",
}
NEW = {"setup": "Needs version 4.", "use": "Run it.", "faq": "Why not?", "help": "Ask LINK(https://example.org/b)."}


def sphinx(folder, texts, theme, release):
    files = {
        f"{name}.rst": f"{name.title()}\n========\n\n{text.replace('LINK(', '`us <').replace(')', '>`_')}\n"
        for name, text in texts.items()
    }
    files["index.rst"] = "Tide\n====\n\n.. toctree::\n   :hidden:\n   :glob:\n\n   *\n"
    files["conf.py"] = f"project = 'Tide'; release = html_last_updated_fmt = '{release}'; html_theme = '{theme}'"
    write_files(folder / "source", files)
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-d", "cache", "source", "site"], cwd=folder, check=True)
    return folder / "site"


def mkdocs(folder, texts, theme, release):
    files = {f"docs/{name}.md": f"# {name.title()}\n\n{text.replace('LINK', '[us]')}\n" for name, text in texts.items()}
    settings = f"site_name: Tide {release}\ntheme: {theme}\nmarkdown_extensions: [toc: {{permalink: true}}]\n"
    write_files(folder, files | {"docs/index.md": "# Tide\n", "mkdocs.yml": settings})
    subprocess.run([sys.executable, "-m", "mkdocs", "-q", "build"], cwd=folder, check=True)
    return folder / "site"


@pytest.fixture(
    scope="module",
    params=[(sphinx, "alabaster"), (mkdocs, "mkdocs"), (mkdocs, "readthedocs")],
    ids=["sphinx", "mkdocs", "mkdocs-readthedocs"],
)
def sites(request, tmp_path_factory):
    build, theme = request.param
    return [build(tmp_path_factory.mktemp("site"), texts, theme, release) for texts, release in ((OLD, 1), (NEW, 2))]


def statuses(report):
    return {page.title: page.status for page in report.pages if page.status != "noise"}


EXPECTED = {"Setup": "content", "Help": "content", "History": "removed", "Faq": "added"}


def test_content_is_told_from_the_frame(sites):
    report = docdiff.compare(*sites)
    assert statuses(report) == EXPECTED
    assert {(edit.removed, edit.added) for page in report.pages for edit in page.edits} == {
        ("3.", "4."),
        ("<https://example.org/a>.", "<https://example.org/b>."),
    }
    assert facts(report, "page") == {("page", "added", "Faq"), ("page", "removed", "History")}
    assert facts(report) == facts(report, "unserved_files")  # Sphinx links the new page to its text in `_sources`.


def test_a_real_build_has_no_faults(sites, tmp_path):
    site = edited_copy(sites[0], tmp_path, {".nojekyll": "", "CNAME": "docs.example.org"})
    assert docdiff.check(site).verdict == "sound"


@pytest.mark.parametrize(("old", "new"), [("1.0", "1.1"), ("docs", "docs/pr-preview/pr-3")])
def test_a_new_version_or_a_preview_has_a_baseline(sites, tmp_path, old, new):
    repository = Repository(tmp_path)
    repository.commit({old: sites[0], ".nojekyll": ""})
    repository.commit({new: sites[1]})
    report = docdiff.compare("HEAD", repo=tmp_path)
    assert ([(site.root, site.baseline) for site in report.sites], statuses(report)) == ([(new, old)], EXPECTED)


def test_gates_about_code_pass_only_beside_a_doxygen_site(sites, builds, tmp_path):
    settings, repository = Settings(fail_on=("new-cycle", "breaking")), Repository(tmp_path)
    repository.commit({"api": builds.fresh, ".nojekyll": ""})
    for site in sites:
        repository.commit({"guide": site})
        assert {gate.outcome for gate in docdiff.compare("HEAD", repo=tmp_path, settings=settings).gates} == {"passed"}
    assert {gate.outcome for gate in docdiff.compare(*sites, settings=settings).gates} == {"undecided"}


def test_hunks_are_not_passed_off_as_no_change(tmp_path):
    repository = Repository(tmp_path / "site")
    for word in ("old", "new"):
        repository.commit({"index.html": page("\n<br>" * 9 + word + "\n<br>" * 9)})
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    report = docdiff.compare(tmp_path / "change.patch")
    assert (report.verdict, [page.status for page in report.pages]) == ("incomplete", ["unknown"])


def test_m_css_has_the_names_of_doxygen_and_markup_of_its_own(tmp_path):
    def build(name, declaration, version):
        body = (
            f'<header><nav>Tide {version}</nav></header><main><article><h1>Wave <span class="m-thin">class</span></h1>'
            f'<nav class="m-block">Contents</nav><dl><dt><a href="#a{version * 32}">{declaration}</a></dt></dl>'
            f'</article></main><footer>Created with <a href="https://doxygen.org/">Doxygen</a> 1.9.{version}</footer>'
        )
        link = f'<main><article><h1>File</h1><a href="classWave.html#a{version * 32}">x</a><p id="x"></article></main>'
        body = body.replace("<dt>", f'<dt id="a{version * 32}">')
        files = {"classWave.html": page(body), "wave_8h.html": page(link), "m-dark+documentation.compiled.css": ""}
        return write_files(tmp_path / name, files)

    report = docdiff.compare(
        build("a", "roll()", "1"), build("b", "roll(int)", "2"), settings=Settings(fail_on=("breaking",))
    )
    assert (statuses(report), report.findings) == ({"Wave class": "content"}, ())
    assert report.gates[0].outcome == "undecided"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<p>caf\xe9</p>", b"<p>caf\xe8</p>"),
        (b'<meta http-equiv="refresh" content="0; url=1.0/">', b'<meta http-equiv="refresh" content="0; url=1.1/">'),
        (b'<script>draw("a")</script>', b'<script>draw("b")</script>'),
        (b'<main><img src="a.png"></main>', b'<main><img src="b.png"></main>'),
        (b"<main><article>a</article></main><main>x</main>", b"<main><article>a</article></main><main>y</main>"),
        (b"<main><h1>T</h1>a<article>card</article></main>", b"<main><h1>T</h1>b<article>card</article></main>"),
        (b"<main><aside>Footnote a</aside></main>", b"<main><aside>Footnote b</aside></main>"),
    ],
)
def test_no_change_of_content_is_taken_for_the_frame(old, new):
    assert read_page(old).text != read_page(new).text


def test_markup_that_the_parser_gives_up_on_is_unreadable():
    assert read_page(b"<p>a</p><!-- never closed <p>b</p>").head.damage
