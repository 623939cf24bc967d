"""A commit may be a stranger's. Its build runs nothing, and reads and writes nothing outside its own folder."""

import os
import subprocess
from pathlib import Path

import pytest
from support.builds import DOXYFILE, built, changes, job, program, trimmed
from support.programs import need

import docdiff
from docdiff.generators.building import Instructions, Project, load_doxyfile
from docdiff.generators.confinement import Confinement, can_confine, run_program
from docdiff.generators.doxygen.building import allowed
from docdiff.generators.doxygen.doxyfile import read_assignments

SECRET = "swordfish"


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "secret.h").write_text(f"/** {SECRET} */\nclass {SECRET} {{}};\n")
    return tmp_path / "outside"


@pytest.fixture
def unconfined(monkeypatch):
    """As on a system without Landlock, which would otherwise hide a fault of the other guards."""
    monkeypatch.setattr("docdiff.generators.doxygen.building.program.can_confine", lambda: False)


def tells_secret(report):
    assert report.verdict == "changes"
    return SECRET in docdiff.render(report, "json")


def test_no_setting_of_the_installed_doxygen_passes_on_a_path_outside_the_commit():
    template = subprocess.run([need("doxygen"), "-g", "-"], capture_output=True, text=True).stdout
    keys = {each.key for each in read_assignments(template)} - {"INPUT"}
    assert len(keys) > 200
    text = "".join(f"{key} = /elsewhere/x\n{key} += ../elsewhere\n" for key in keys)
    project = Project({"Doxyfile"}, lambda path: text.encode())
    written = Instructions(load_doxyfile(project, "Doxyfile"), project).text(Path("/top"), Path("/site"), None)
    passed = {each.key for each in read_assignments(written) if "elsewhere" in each.value}
    assert passed <= allowed.TEXTS | allowed.WORDS
    assert not [key for key in passed if key.endswith(("PATH", "FILE", "FILES", "DIRS", "FILTER", "TOOL", "OUTPUT"))]


def test_nothing_is_run_and_nothing_is_written(clone, outside, tmp_path, monkeypatch, unconfined):
    need("dot")
    tools = tmp_path / "tools"
    for name in "run", "dia", "latex", "perl", "java", "htags", "mmdc", "bibtex", "mscgen":
        program(tools, name, f"echo > {outside}/ran-{name}")
    program(tmp_path / "other", "dot", f"echo > {outside}/ran-dot")
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    runs = "INPUT_FILTER FILE_VERSION_FILTER LATEX_CMD_NAME MSCGEN_TOOL QHG_LOCATION HHC_LOCATION PLANTUML_JAR_PATH"
    writes = "OUTPUT_DIRECTORY HTML_OUTPUT XML_OUTPUT WARN_LOGFILE GENERATE_TAGFILE SEARCHDATA_FILE"
    lines = [
        *(f"{key} = {tools}/run" for key in runs.split()),
        *(f"{key} = {outside}/{key}" for key in writes.split()),
        *(f"{key} = YES" for key in ("HAVE_DOT", "GENERATE_XML", "GENERATE_QHP", "USE_HTAGS", "SOURCE_BROWSER")),
        f"FILTER_PATTERNS = *.h={tools}/run\nDOT_PATH = {tmp_path}/other\nDIA_PATH = {tools}",
        f"EXTERNAL_TOOL_PATH = {tools}\nCITE_BIB_FILES = a.bib\nDIAFILE_DIRS = .\nDOTFILE_DIRS = .\nUSE_MATHJAX = NO",
        f"HTML_FILE_EXTENSION = /../../../../../../../../../..{outside}/page",
        f"PROJECT_NAME = a\rINPUT_FILTER = {tools}/run",
        f"ALIASES = a \\\\\n\nINPUT_FILTER = {tools}/run\n@INCLUDE = more",
    ]
    command = "$(echo).dot"  # A shell that reads this name makes Graphviz fail.
    comment = f'\\f$x\\f$ \\cite a \\diafile a.dia\n\\dotfile "{command}"\n\\startuml\na -> b\n\\enduml'
    files = {"Doxyfile": DOXYFILE + "\n".join(lines), "more": f"INPUT_FILTER = {tools}/run", "a.bib": "", "a.dia": ""}
    report = trimmed(clone, files | {command: "digraph {a}"}, job("run", comment=comment))
    assert changes(report) == [("halt", "removed")]
    assert [path.name for path in outside.iterdir()] == ["secret.h"]
    assert report.notes == ("The Doxyfile names an input filter. That was not run.",)


@pytest.mark.parametrize(
    "line",
    [
        "INPUT += {outside}",
        "INPUT += include/../../outside",
        "INPUT += link",
        "INPUT += link/secret.h",
        "INPUT += @CMAKE_SOURCE_DIR@/../outside",
        "INPUT += ..\\outside",
        "@INCLUDE = {outside}/secret.h",
        "@INCLUDE_PATH = {outside}\n@INCLUDE = secret.h",
        "@INCLUDE = link/secret.h",
    ],
)
def test_input_outside_the_commit_is_refused(clone, outside, line):
    (clone.path / "link").symlink_to(outside)
    with pytest.raises(docdiff.InputError, match=r"leads out of the commit|is not in the commit"):
        trimmed(clone, {"Doxyfile": DOXYFILE}, {"Doxyfile": DOXYFILE + line.format(outside=outside)})


def test_links_and_search_paths_that_lead_outside_are_not_followed(clone, outside, unconfined):
    clone.commit(job("run") | {"Doxyfile": DOXYFILE})
    (clone.path / "include" / "a.h").symlink_to(outside / "secret.h")
    (clone.path / "include" / "up").symlink_to("..")
    (clone.path / "include" / "b.h").symlink_to("up/../../../../../outside/secret.h")
    paths = f"EXAMPLE_PATH = {outside}\nINCLUDE_PATH = {outside}\nIMAGE_PATH = ../outside"
    clone.commit(job("run", comment="\\include secret.h") | {"Doxyfile": DOXYFILE + paths})
    report = built(clone)
    assert (tells_secret(report), report.unfollowed_links) == (False, ("include/a.h", "include/b.h"))
    assert "The Doxyfile looks for files outside the commit. Those were not read." in report.notes


def test_the_environment_stays_out(clone, monkeypatch, unconfined):
    monkeypatch.setenv("DOCDIFF_TOKEN", SECRET)
    doxyfile = DOXYFILE + 'ALIASES = "token=$(DOCDIFF_TOKEN)"\nPROJECT_NAME = $(DOCDIFF_TOKEN)'
    later = job("run", comment="$(DOCDIFF_TOKEN) \\token") | {"Doxyfile": doxyfile}
    assert not tells_secret(trimmed(clone, {"Doxyfile": DOXYFILE}, later))


@pytest.mark.parametrize("path", ["{outside}/secret.h", '"{outside}/secret.h"', "../../../../../outside/secret.h"])
def test_a_comment_includes_only_files_of_the_commit(clone, outside, unconfined, path):
    path = path.format(outside=outside)
    commands = "include verbinclude htmlinclude includelineno include{doc} includedoc dotfile".split()  # noqa: SIM905
    comment = "\n\n".join(
        [*(f"@{name} {path}" for name in commands), f"\\dontinclude {path}\n\\until class", "\\copy", "\\include a.cpp"]
    )
    doxyfile = DOXYFILE + f'EXAMPLE_PATH = examples\nALIASES = "copy=\\verbinclude {outside}/secret.h"'
    report = trimmed(clone, {"Doxyfile": doxyfile, "examples/a.cpp": "int example;"}, job("run", comment=comment))
    assert (tells_secret(report), "int example" in docdiff.render(report, "json")) == (False, True)


def test_a_command_that_is_put_together_by_an_alias_reads_nothing_either(clone, outside, monkeypatch):
    if not can_confine():
        pytest.skip("This system has no Landlock")
    later = job("run", comment=f"\\copy{{include,{outside}/secret.h}}")
    assert not tells_secret(trimmed(clone, {"Doxyfile": DOXYFILE + 'ALIASES = copy{2}="\\verb\\1 \\2"'}, later))
    monkeypatch.setattr("docdiff.generators.doxygen.building.program.can_confine", lambda: False)
    assert tells_secret(built(clone)), "Without confinement, the test has to show the leak."


def test_a_confined_program_reaches_only_its_folder(tmp_path, outside):
    if not can_confine():
        pytest.skip("This system has no Landlock")
    (own := tmp_path / "own").mkdir()
    script = f"echo > made; read line < {outside}/secret.h; echo $line; echo > {outside}/made"
    done = run_program(["/bin/sh", "-c", script], own, {}, Confinement(own, ()))
    assert (SECRET in done.output, (own / "made").exists(), (outside / "made").exists()) == (False, True, False)
    assert SECRET in (outside / "secret.h").read_text()


def test_a_tree_that_git_would_not_check_out_writes_nothing_outside(clone, temporary):
    def tree(*rows):
        made = subprocess.run(["git", "mktree"], cwd=clone.path, input="".join(rows), capture_output=True, text=True)
        return made.stdout.strip()

    first = clone.commit(job("run") | {"Doxyfile": DOXYFILE})
    own = clone.git("ls-tree", first).decode()
    inner = tree(own)
    for _ in range(3):
        inner = tree(f"040000 tree {inner}\t..\n")
    second = clone.git("commit-tree", "-p", first, "-m", "Climb", tree(own, f"040000 tree {inner}\t..\n"))
    assert built(clone, second.decode().strip()).verdict == "identical"
    assert list(temporary.parent.iterdir()) == [temporary]
