"""`docdiff check`"""

import json

import pytest
from support.cli import docdiff as run
from support.doxygen import document
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import facts

import docdiff
from docdiff import InputError, Settings


def test_a_sound_build_with_its_share_of_described_members(builds):
    report = docdiff.check(builds.fresh, settings=Settings(fail_on=("broken-site", "new-cycle")))
    assert [(gate.name, gate.outcome) for gate in report.gates] == [("broken-site", "passed")]
    text = docdiff.render(report)
    assert text.startswith("Docs: no faults found in the site.\n")
    # `make` is on the pages of its namespace and of its file, `run` is inherited, and `own` is private.
    assert "2 of 3 public members (66%) have a description." in text


def test_the_full_report_names_what_lacks_a_description_worst_first(tmp_path):
    header = (
        "/// Done.\nclass Done { public:\n/// Runs.\nvoid run(); private: int own; };\n"
        "/// Half.\nclass Half { public:\n/// Runs.\nvoid run();\nvoid run(int n); };\n"
        "class Bare : public Half { public: int size; void hush(); };\n"
        "namespace ui { void draw(); }\nnamespace detail { class Impl { public: int x; }; }\n"
    )
    report = docdiff.check(document({"a.h": header}, tmp_path), settings=Settings(private_scopes=("detail::*",)))
    listed = json.loads(docdiff.render(report, "json"))["checkup"]["undescribed"]
    assert [(each["name"], each["itself"], each["members"]) for each in listed] == [
        ("Bare", True, ["hush()", "size"]),
        ("Half", False, ["run(int n)"]),
        ("ui", False, ["draw()"]),
    ]
    assert "hush" not in docdiff.render(report) + docdiff.render(report, "markdown")
    assert all("hush()" in docdiff.render(report, each, full=True) for each in ("text", "markdown", "html"))


def test_private_scopes_do_not_count(builds):
    [site] = docdiff.check(builds.fresh, settings=Settings(private_scopes=("ui::*",))).checkup.sites
    assert (site.described_members, site.public_members) == (1, 2)


def test_old_faults_are_found_in_pages_and_graphs(builds, tmp_path):
    graph = (builds.fresh / "button_8h__incl.svg").read_text()
    damage = {
        "button_8h__incl.svg": graph.replace("base_8h.html", "gone_8h.html"),
        "base_8h__incl.svg": graph[:900],
        "classBase__inherit__graph.svg": '<svg>\n<a target="_top" target="_parent"/></svg>',
        "classBase-members.html": "",
        "doxygen.css": None,
    }
    report = docdiff.check(edited_copy(builds.fresh, tmp_path, damage), settings=Settings(fail_on=("broken-site",)))
    assert facts(report) == {
        ("broken_link", "added", "gone_8h.html"),
        ("damaged_file", "added", "base_8h__incl.svg", "the file is cut off"),
        ("damaged_file", "added", "classBase-members.html", "the page is empty"),
        ("damaged_file", "added", "classBase__inherit__graph.svg", "not well-formed XML, at line 2"),
        ("missing_asset", "added", "doxygen.css", "style sheet"),
    }
    assert (report.verdict, report.gates[0].outcome) == ("faults", "tripped")


def test_formats_and_exit_statuses(tmp_path):
    write_files(tmp_path / "site", {"index.html": page('<a href="gone.html">x</a>')})
    done = run("check", "site", "-o", "c.json", "-o", "c.md", "-o", "c.html", "--fail-on", "broken-site", cwd=tmp_path)
    assert done.returncode == 1
    assert json.loads((tmp_path / "c.json").read_text())["verdict"] == "faults"
    assert all("1 fault in the site" in (tmp_path / name).read_text() for name in ("c.md", "c.html"))
    saved = run("report", "c.json", cwd=tmp_path)
    assert saved.stdout == done.stdout
    assert run("check", "site", cwd=tmp_path).returncode == 0


def test_git_rm_takes_the_list_of_leftovers_whatever_their_names(builds, tmp_path):
    old = (builds.kept / "classOld0.html").read_text()
    repository = Repository(tmp_path)
    repository.commit({"docs": builds.kept, "docs/class*.html": old, 'docs/a"\n.html': old, "docs/é.html": old})
    done = run("check", "HEAD:docs", "--leftovers", cwd=tmp_path)
    assert repository.git("status", "--porcelain") == b""
    (tmp_path / ".git" / "list").write_text(done.stdout, encoding="utf-8")
    repository.git("rm", "-q", "--pathspec-from-file=.git/list")
    assert {p.name for p in (tmp_path / "docs").glob("*.html")} == {p.name for p in builds.fresh.glob("*.html")}
    assert docdiff.check(tmp_path).verdict == "sound"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "holds no pages"),
        ("HEAD~1..HEAD", "not one whole build"),
        ("notes.txt", "not one whole build"),
        ("./nowhere", "no folder"),
    ],
)
def test_what_is_no_build_is_refused(tmp_path, monkeypatch, name, message):
    Repository(tmp_path).commit({"notes.txt": ""})
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        docdiff.check(name)
