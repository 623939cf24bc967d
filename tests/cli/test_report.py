import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from support.cli import COMMAND, FIXTURES, docdiff
from support.samples import GRAPHS_PATCH, PATCHES, sample_repository

from docdiff.cli import COMMANDS

SCHEMA = Path(__file__).parents[2] / "docs" / "report.schema.json"
GRAPH = "polygon_8h__incl.svg"
OLD, NEW = (FIXTURES / "svg-interactive" / side for side in ("before", "after"))


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return sample_repository(tmp_path_factory.mktemp("samples")).path


def test_a_sample_tells_the_story_of_its_release(tmp_path):
    done = docdiff("report", GRAPHS_PATCH, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    for sentence in (
        "TALLY-117: Update the docs for 1.1 · 2026-03-11 · Change-Id: I",
        "+ Class tally::BufferedSink in tally/buffered_sink.h, derived from tally::Sink, is now documented:",
        "~ tally::FileSink now shows the base tally::BufferedSink instead of tally::Sink.",
        "+ include/tally/clock.h now shows the include thread.",
        "- include/tally/registry.h no longer shows the include iostream.",
    ):
        assert sentence in done.stdout


def test_a_patch_on_standard_input_gives_the_findings_of_its_commit(samples, tmp_path):
    def findings(done):
        found = json.loads(done.stdout)["findings"]
        # Only a whole page shows that it lacks a function.
        return {(f["kind"], f["change"], f["subject"]) for f in found if f["kind"] not in ("function", "calls")}

    piped = docdiff("report", "-", "-f", "json", stdin=PATCHES["1.2"].read_text(), cwd=tmp_path)
    assert findings(piped) == findings(docdiff("report", "v1.2", "-f", "json", cwd=samples))
    assert ("include_cycle", "added", "include/tally/metric.h") in findings(piped)


def test_a_saved_report_follows_the_schema_and_renders_the_same(samples, tmp_path):
    outputs = [f"-o{tmp_path / name}" for name in ("r.json", "r.md", "r.txt", "r.html")]
    done = docdiff("report", "v1.2", "--fail-on", "new-cycle", *outputs, cwd=samples)
    assert (done.returncode, done.stdout) == (1, (tmp_path / "r.txt").read_text())
    jsonschema.validate(json.loads((tmp_path / "r.json").read_text()), json.loads(SCHEMA.read_text()))
    for format, name in (("text", "r.txt"), ("markdown", "r.md"), ("json", "r.json")):
        assert docdiff("report", "r.json", "-f", format, cwd=tmp_path).stdout == (tmp_path / name).read_text()


def test_the_published_schema_is_current():
    assert json.loads(docdiff("schema").stdout) == json.loads(SCHEMA.read_text()), (
        "docdiff schema > docs/report.schema.json"
    )


def test_a_report_of_format_1_still_opens(tmp_path):
    done = docdiff("report", FIXTURES / "report-1.json", cwd=tmp_path)
    assert "include/tally/ring.h was renamed to include/tally/ring_buffer.h" in done.stdout


def test_a_range_with_no_change_exits_0(samples):
    done = docdiff("report", "v1.1..v1.1", cwd=samples)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Docs: no changes. The two sides are identical.")


def test_one_graph_file_as_copied_from_a_web_view(tmp_path):
    (tmp_path / "pasted.txt").write_text(f"latest/{GRAPH}\n\n1\n2\n|\n{(NEW / GRAPH).read_text()}\n|\n")
    [graph] = json.loads(docdiff("report", "pasted.txt", "-f", "json", cwd=tmp_path).stdout)["graphs"]
    assert (graph["status"], graph["kind"], graph["before"], graph["after"]) == (
        "added",
        "include",
        None,
        f"latest/{GRAPH}",
    )


def test_two_graph_files_under_any_names(tmp_path):
    for name, site in (("old.svg", OLD), ("new.svg", NEW)):
        (tmp_path / name).write_bytes((site / GRAPH).read_bytes())
    assert "edge + core/shape.h → cmath" in docdiff("report", "old.svg", "new.svg", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["notes.txt"], "notes.txt"),
        (["empty.patch"], "empty"),
        (["missing.patch"], "no file or folder missing.patch"),
        (["no-such-branch"], "git fetch origin"),
        (["origin/no-such-branch"], "git fetch origin"),
        (["v1.1:nowhere", "v1.2:nowhere"], "no folder nowhere"),
        (["HEAD", "--repo", "missing"], "not a folder"),
        (["folder"], "second folder"),
        (["folder", "logo.svg"], "folder with a file"),
        (["logo.svg"], "not a Graphviz graph"),
        (["logo.svg", "logo.svg"], "not a Graphviz graph"),
        (["cut.svg"], "not well-formed"),
        (["notes.txt", "logo.svg"], "neither an SVG nor an image map"),
        (["future.json"], "newer docdiff"),
        (["wrong.json"], "$.verdict"),
        (["HEAD", "-o", "missing/report.md"], "folder does not exist"),
    ],
)
def test_bad_input_gets_exit_2_and_one_message(samples, arguments, cause):
    files = {
        "notes.txt": "Dear all,\n",
        "empty.patch": "",
        "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
        "cut.svg": (NEW / GRAPH).read_text()[:6000],
        "future.json": '{"schema_version": 2}',
        "wrong.json": '{"schema_version": 1, "verdict": "fine"}',
    }
    for name, text in files.items():
        (samples / name).write_text(text)
    (samples / "folder").mkdir(exist_ok=True)
    done = docdiff("report", *arguments, cwd=samples)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert done.stderr.count("docdiff: ") == 1
    assert "Traceback" not in done.stderr


def test_an_output_is_kept_when_the_input_is_refused(tmp_path):
    (tmp_path / "report.md").write_text("earlier")
    assert docdiff("report", "missing.patch", "-o", "report.md", cwd=tmp_path).returncode == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(tmp_path, env, coloured):
    screen, terminal = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm"} | env
    with subprocess.Popen(
        [*COMMAND, "report", OLD / GRAPH, NEW / GRAPH], stdout=terminal, env=environment, cwd=tmp_path
    ):
        shown = os.read(screen, 4096)
    assert b"Docs: " in shown
    assert (b"\x1b[" in shown) == coloured


def test_a_label_cannot_steer_the_terminal(tmp_path):
    (tmp_path / GRAPH).write_text((NEW / GRAPH).read_text().replace(">cmath<", ">c\u009b2J&#10;\u202e<"))
    assert "c\\x9b2J\\n\\u202e" in docdiff("report", OLD / GRAPH, tmp_path / GRAPH).stdout


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
@pytest.mark.parametrize("source", ["v1.0..v1.2", str(PATCHES["1.2"])])
def test_workers_give_the_same_bytes_as_one_process(samples, start_method, source):
    script = (
        f"import multiprocessing, docdiff.cli; multiprocessing.set_start_method({start_method!r}); docdiff.cli.main()"
    )
    command = [sys.executable, "-c", script, "report", source, "-f", "json", "-j", "2"]
    shared = subprocess.run(command, cwd=samples, capture_output=True, encoding="utf-8", check=True)
    assert shared.stdout == docdiff("report", source, "-f", "json", "-j", "1", cwd=samples).stdout


@pytest.mark.parametrize("command", [(), *((name,) for name in COMMANDS)])
def test_every_help_has_an_example(command):
    assert "Example" in docdiff(*command, "--help").stdout


@pytest.mark.parametrize(
    ("words", "offer"),
    [
        ("docdiff rep", "report"),
        ("docdiff report v1.0..gh", "v1.0..gh-pages"),
        ("docdiff report --fail-on new", "new-cycle"),
    ],
)
def test_shell_completion(samples, words, offer):
    env = {"_DOCDIFF_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert docdiff(env=env, cwd=samples).stdout == f"plain,{offer}\n"
