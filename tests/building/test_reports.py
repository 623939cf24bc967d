"""Reports on two commits that docdiff documents itself."""

import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from support.builds import DOXYFILE, built, changes, job, program, trimmed
from support.cli import COMMAND
from support.cli import docdiff as run
from support.programs import need

import docdiff

HALT_REMOVED = [("halt", "removed")]


def only_on_path(monkeypatch, folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / name).symlink_to(need(name))
    monkeypatch.setenv("PATH", str(folder))


def test_a_removal_is_proven_by_the_source_and_the_checkout_stays_as_it_is(clone):
    report = trimmed(clone, {"Doxyfile": DOXYFILE})
    assert [(m.name, m.confidence, m.evidence, m.breaking) for m in report.members] == [
        ("halt", "confirmed", "source", True)
    ]
    clone.write(job("run", "uncommitted"))

    def state():
        return {path: path.stat().st_mtime_ns for path in clone.path.rglob("*")}

    before = state()
    done = run("report", "HEAD~", "HEAD", "--build", "--fail-on", "breaking", cwd=clone.path / "include")
    assert (done.returncode, "halt" in done.stdout, "uncommitted" in done.stdout) == (1, True, False)
    assert [line.split(" with ")[0] for line in done.stderr.splitlines()[:2]] == [
        "docdiff: Documenting HEAD~",
        "docdiff: Documenting HEAD",
    ]
    assert state() == before


@pytest.mark.parametrize(
    "files",
    [
        {"doc/Doxyfile": "INPUT = ../include\nEXTRACT_ALL = YES"},
        {"include/Doxyfile": DOXYFILE + "INPUT =", "README.md": ""},
        {"doc/Doxyfile": DOXYFILE + "INPUT =\nRECURSIVE = YES\nEXCLUDE = ../tests", "tests/a.h": "", "doc/a.md": ""},
        {"doc/Doxyfile": DOXYFILE, "extern/lib/Doxyfile": "INPUT = .", "doc/DoxygenLayout.xml": "INPUT = ."},
        {"doc/Doxyfile.in": DOXYFILE + "INPUT = @PROJECT_SOURCE_DIR@/include\nEXCLUDE = @PROJECT_BINARY_DIR@"},
        {"doc/Doxyfile.in": DOXYFILE + "INPUT = ${CMAKE_CURRENT_SOURCE_DIR}/../include", "doc/CMakeLists.txt": ""},
        {"doc/Doxyfile.in": DOXYFILE + "INPUT = @DOXYGEN_INPUT@ README.md\nFILE_PATTERNS = @GLOBS@", "README.md": ""},
        {"Doxyfile": DOXYFILE + "INPUT = $(SOURCES)/include\nEXCLUDE_PATTERNS = $(OUT)/* */tmp/* *temp*"},
        {"Doxyfile": "@INCLUDE_PATH = cfg\n@INCLUDE = base\nINPUT += README.md", "cfg/base": DOXYFILE, "README.md": ""},
        {"Doxyfile": DOXYFILE + "FILE_PATTERNS += *.ipp\nINPUT = missing,\\\n#  old \\\n  include ## ../.."},
        {"Doxyfile": (DOXYFILE + "GENERATE_HTML = NO\nHTML_HEADER = gone.html").replace("\n", "\r\n").encode("utf-16")},
        {"Doxyfile": DOXYFILE + "SHORT_NAMES = YES\nCREATE_SUBDIRS = YES\nHTML_FILE_EXTENSION = .xhtml"},
    ],
)
def test_doxyfiles_as_projects_keep_them(clone, files):
    assert changes(trimmed(clone, files)) == HALT_REMOVED


def test_input_may_lie_behind_a_link_within_the_commit(clone):
    (clone.path / "api").symlink_to("include")
    assert changes(trimmed(clone, {"Doxyfile": DOXYFILE + "INPUT = api/job.h"})) == HALT_REMOVED


@pytest.mark.parametrize(
    ("first", "second", "borrows"),
    [
        ({"extern/lib/Doxyfile": "INPUT = ."}, {"doc/Doxyfile": DOXYFILE}, True),
        ({"Doxyfile": DOXYFILE}, {"Doxyfile": None}, True),
        ({"Doxyfile": DOXYFILE}, {"Doxyfile": None, "doc/Doxyfile": DOXYFILE + "INPUT = ../include"}, False),
        ({"doc/Doxyfile": DOXYFILE}, {"Doxyfile": "INPUT = other.h\nEXTRACT_ALL = YES", "other.h": ""}, False),
    ],
    ids=["added", "deleted", "moved", "shadowed"],
)
def test_a_doxyfile_that_only_one_commit_has(clone, first, second, borrows):
    report = trimmed(clone, first, second)
    assert (changes(report), any("has no Doxyfile" in note for note in report.notes)) == (HALT_REMOVED, borrows)


def test_old_commits_take_the_doxyfile_of_head_or_the_one_that_is_named(clone):
    clone.commit(job("run", "halt"))
    clone.commit(job("run"))
    clone.commit({"Doxyfile": DOXYFILE, "api.cfg": "INPUT = other"})
    assert changes(built(clone, "HEAD~")) == HALT_REMOVED
    with pytest.raises(docdiff.InputError, match=r"INPUT of api\.cfg"):
        built(clone, "HEAD~", doxyfile="./api.cfg")
    clone.commit(job() | {"Doxyfile": "INPUT = /opt/lib"})
    assert changes(built(clone, doxyfile="HEAD~:Doxyfile")) == [("run", "removed")]


def test_an_edit_of_the_doxyfile_alone_breaks_nothing(clone):
    clone.commit(job("run") | {"Doxyfile": DOXYFILE, "include/b.h": "class B { public: void f(); };"})
    clone.commit({"Doxyfile": DOXYFILE + "EXCLUDE = include/b.h"})
    report = built(clone, fail_on=("breaking",))
    assert (report.gates[0].outcome, "EXCLUDE" in docdiff.render(report)) == ("passed", True)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "found none in these commits"),
        ({"Doxyfile": "INPUT = generated"}, "Cannot document .* names nothing that the commit holds"),
        ({"Doxyfile": DOXYFILE + "FILE_PATTERNS = *.py"}, "found nothing to document"),
        ({"Doxyfile": DOXYFILE + "INPUT = a.h\nEXTRACT_ALL = NO", "a.h": "void f();"}, "found nothing to document"),
        ({"Doxyfile": DOXYFILE + "INPUT_ENCODING = none"}, "Doxygen failed with exit status"),
        ({"Doxyfile": DOXYFILE + "@INCLUDE = Doxyfile"}, "includes itself"),
        ({"Doxyfile": DOXYFILE + "@INCLUDE = big\n" * 2, "big": "#" * 2**19}, "limit of 1 MB"),
    ],
)
def test_a_build_that_cannot_be_made_is_an_error(clone, files, cause):
    with pytest.raises(docdiff.InputError, match=cause):
        trimmed(clone, files)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["HEAD", "--build"], "is the first commit"),
        (["Doxyfile", "--build"], "documents commits"),
        (["HEAD:a", "HEAD:b", "--build"], "documents commits"),
        (["HEAD..HEAD", "--build", "--doxyfile", "doc/none"], "No Doxyfile doc/none"),
        (["HEAD..HEAD", "--doxyfile", "Doxyfile", "--build", "--doxyfile", "include/job.h"], "is no Doxyfile"),
        (["HEAD", "--doxyfile", "Doxyfile"], "no effect without --build"),
    ],
)
def test_what_cannot_be_built_is_refused(clone, arguments, cause):
    clone.commit(job("run") | {"Doxyfile": DOXYFILE})
    done = run("report", *arguments, cwd=clone.path)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr


def test_a_missing_doxygen_is_named(clone, tmp_path, monkeypatch):
    only_on_path(monkeypatch, tmp_path / "bin", "git")
    with pytest.raises(docdiff.InputError, match="doxygen is not on PATH"):
        trimmed(clone, {"Doxyfile": DOXYFILE})


def test_without_graphviz_the_pages_still_tell(clone, tmp_path, monkeypatch):
    only_on_path(monkeypatch, tmp_path / "bin", "git", "doxygen")
    later = {"include/b.h": '#include "job.h"\nclass B : public Job {};'}
    report = trimmed(clone, {"Doxyfile": DOXYFILE + "HAVE_DOT = YES", "include/b.h": "class B {};"}, later)
    assert changes(report) == HALT_REMOVED
    assert {"includes", "inherits"} <= {each.kind for each in report.findings if each.confidence == "confirmed"}
    assert (report.notes, report.graphs) == (("Graphviz is not installed, so no graphs were drawn.",), ())


def test_a_broken_graphviz_is_an_error(clone, tmp_path, monkeypatch):
    program(tmp_path / "bin", "dot", "echo no plugins; exit 3")
    only_on_path(monkeypatch, tmp_path / "bin", "git", "doxygen")
    with pytest.raises(docdiff.InputError, match=r"Graphviz failed with exit status 3\.\n  no plugins"):
        trimmed(clone, {"Doxyfile": DOXYFILE})


@pytest.mark.parametrize(("place", "verdict"), [("include/lib", "incomplete"), ("theme", "identical")])
def test_a_submodule_that_changes_in_the_input_is_not_taken_for_no_change(clone, place, verdict):
    clone.commit(job("run") | {"Doxyfile": DOXYFILE + "RECURSIVE = YES"})
    for digit in "12":
        clone.git("update-index", "--add", "--cacheinfo", f"160000,{digit * 40},{place}")
        clone.git("commit", "-qm", "Update")
    report = built(clone, fail_on=("breaking",))
    assert (report.verdict, report.gates[0].fails) == (verdict, verdict == "incomplete")


@pytest.mark.parametrize(("name", "verdict"), [("include/b.h", "incomplete"), ("include/data.bin", "identical")])
def test_a_file_that_git_cannot_read_matters_only_if_it_is_input(clone, name, verdict):
    clone.commit(job("run") | {"Doxyfile": DOXYFILE})
    clone.commit({name: "class B {};"})
    blob = clone.git("rev-parse", f"HEAD:{name}").decode().strip()
    (clone.path / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    assert built(clone).verdict == verdict


@pytest.mark.parametrize("more", ["", "STRIP_FROM_PATH = /home/me\nSTRIP_FROM_INC_PATH = .", "FULL_PATH_NAMES = NO"])
def test_a_report_is_the_same_each_time_and_names_no_temporary_folder_and_no_url(clone, more):
    need("dot")
    doxyfile = f"INPUT = ../include ../notes.md\nRECURSIVE = YES\nEXTRACT_ALL = YES\nHAVE_DOT = YES\n{more}\n"
    doxyfile += "EXTRACT_ANON_NSPACES = YES\nEXTRACT_STATIC = YES"
    clone.commit(job("run") | {"doc/Doxyfile": doxyfile, "notes.md": "# Notes", "include/old.h": "class Old {};"})
    added = '#include "../job.h"\nnamespace { class Hidden {}; }\nstatic int count;\nclass _New : public Job {};'
    comment = 'In $(HOME), <a href="gone.html">see</a>.'
    clone.commit(job("run", comment=comment) | {"include/old.h": None, "include/new/b.h": added, "notes.md": "# N\nA"})
    settings = docdiff.Settings(fail_on=("broken-site", "removed-pages"))
    (report, drawings), (again, _) = (
        docdiff.compare_and_draw("HEAD", repo=clone.path, settings=settings, build=True) for _ in range(2)
    )
    assert (report, bool(report.graphs)) == (again, True)
    for format in "text", "markdown", "json", "html":
        text = docdiff.render(report, format, full=True, drawings=drawings)
        assert ("my temp" in text, "my_temp" in text, "my_01temp" in text) == (False, False, False)
    assert "URL" not in docdiff.render(report, full=True)
    assert [gate.outcome for gate in report.gates] == ["undecided", "tripped"]
    assert not {"broken_link", "unserved_files", "absolute_paths"} & {each.kind for each in report.findings}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_build_leaves_no_process_and_no_file(clone, tmp_path, stop):
    program(tmp_path / "bin", "doxygen", f'[ "$1" = -v ] || {shutil.which("sleep")} 60')
    clone.commit(job("run") | {"Doxyfile": DOXYFILE})
    environ = os.environ | {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    with psutil.Popen(
        [*COMMAND, "report", "HEAD..HEAD", "--build"],
        cwd=clone.path,
        env=environ,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as command:
        while not (sleeping := sleepers(command)):
            assert command.poll() is None
            time.sleep(0.05)
        command.send_signal(stop)
        assert command.wait(30) == 128 + stop
    assert all(each.status() == "zombie" for each in psutil.wait_procs(sleeping, 5)[1])


def sleepers(command):
    family = {child.pid for child in command.children(recursive=True)}
    return [each for each in psutil.process_iter(["name"]) if each.pid in family and each.info["name"] == "sleep"]
