"""Each way of being cut short ends with no traceback, no stray process and no half-written file."""

import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from support.cli import COMMAND, FIXTURES
from support.graphs import write_folder
from support.samples import GRAPHS_PATCH

PATIENCE = 60
DAMAGED = "The installation is damaged, or memory is short."
OUT_OF_MEMORY = "There is not enough memory. Try --jobs 1, or compare a part of the site with --include."


@pytest.fixture(scope="module")
def large_change(tmp_path_factory):
    top = tmp_path_factory.mktemp("large")
    graph = (FIXTURES / "svg-interactive" / "after" / "polygon_8h__incl_org.svg").read_text()
    padded = graph.replace("</svg>", "<g/>" * 20_000 + "</svg>")
    return [
        write_folder(top / side, {f"f{n}_8h__incl.svg": f"{padded}<!-- {side} {n} -->" for n in range(400)})
        for side in ("old", "new")
    ]


@pytest.fixture
def running(large_change, tmp_path):
    command = [*COMMAND, "report", *large_change, "-j", "2", "-o", "report.json"]
    # A shell's background job inherits an ignored Ctrl-C.
    as_in_a_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **as_in_a_terminal) as process:
        while len(workers := process.children(recursive=True)) < 2:
            assert process.poll() is None
            time.sleep(0.005)
        yield process, workers


def ending(process, workers, tmp_path):
    errors = process.communicate(timeout=PATIENCE)[1]
    while any(worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE for worker in workers):
        time.sleep(0.01)
    assert list(tmp_path.iterdir()) == []
    return process.returncode, errors


def test_ctrl_c(running, tmp_path):
    os.killpg(running[0].pid, signal.SIGINT)
    assert ending(*running, tmp_path) == (130, "")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_a_cancelled_job(running, tmp_path, number, status):
    running[0].send_signal(number)
    assert ending(*running, tmp_path) == (status, "")


def test_a_killed_worker(running, tmp_path):
    running[1][-1].kill()
    status, errors = ending(*running, tmp_path)
    assert (status, errors.count("\n")) == (2, 1)
    assert "worker process was killed" in errors


def test_a_closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "report", GRAPHS_PATCH], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("arguments", [["-o", "report.json"], ["-f", "json"]])
def test_a_full_disk(tmp_path, arguments):
    (tmp_path / "report.json").write_text("earlier")
    with (tmp_path / "stdout").open("wb") as stdout:
        done = subprocess.run(
            [*COMMAND, "report", GRAPHS_PATCH, "-j", "1", *arguments],
            cwd=tmp_path,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "Cannot write" in done.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report.json", "stdout"]
    assert (tmp_path / "report.json").read_text() == "earlier"


def in_a_shell(arguments, redirection):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stderr


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="There is no /dev/full")
@pytest.mark.parametrize(
    ("arguments", "redirection", "outcome"),
    [
        (["report", GRAPHS_PATCH], ">&-", (2, "docdiff: Cannot write to standard output: it is closed.\n")),
        (["report", GRAPHS_PATCH], "2>&-", (0, "")),
        (["report", "-"], "<&-", (2, "docdiff: Cannot read standard input: Bad file descriptor.\n")),
        (["report", "missing.patch"], "2>/dev/full", (2, "")),
        (["report", "--no-such-option"], "2>/dev/full", (2, "")),
        (["--help"], ">/dev/full", (2, "docdiff: No space left on device.\n")),
        (["report", "--help"], ">/dev/full", (2, "docdiff: No space left on device.\n")),
    ],
)
def test_closed_and_full_streams(arguments, redirection, outcome):
    assert in_a_shell(arguments, redirection) == outcome


def test_a_terminal_that_lacks_some_characters():
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "report", FIXTURES / "png" / "before", FIXTURES / "png" / "after"],
        stdout=terminal,
        env=os.environ | {"PYTHONIOENCODING": "latin-1"},
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert process.returncode == 0
    assert rb"before \u2192 " in shown


@pytest.mark.parametrize(
    ("error", "module", "outcome"),
    [
        ("KeyboardInterrupt", "msgspec", (130, "docdiff: Interrupted while starting.\n")),
        ("MemoryError", "msgspec", (2, "docdiff: There is not enough memory to start.\n")),
        ("SyntaxError('x')", "msgspec", (2, f"docdiff: Cannot start: x. {DAMAGED}\n")),
        ("MemoryError", "docdiff.cli.options", (2, f"docdiff: {OUT_OF_MEMORY}\n")),
    ],
)
def test_being_stopped_while_a_library_loads(error, module, outcome):
    program = f"""
import runpy, sys
def stop(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        raise {error}
sys.addaudithook(stop)
runpy.run_module("docdiff", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", program, "report", GRAPHS_PATCH], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == outcome
