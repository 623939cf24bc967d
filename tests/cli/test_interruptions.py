"""Each way of being cut short ends with no traceback, no stray process and no half-written file."""

import os
import resource
import signal
import subprocess
import time

import psutil
import pytest
from support.cli import COMMAND, FIXTURES
from support.graphs import write_folder
from support.samples import DEMO_PATCH

PATIENCE = 60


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
    done = subprocess.run([*COMMAND, "report", DEMO_PATCH], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("arguments", [["-o", "report.json"], ["-f", "json"]])
def test_a_full_disk(tmp_path, arguments):
    (tmp_path / "report.json").write_text("earlier")
    with (tmp_path / "stdout").open("wb") as stdout:
        done = subprocess.run(
            [*COMMAND, "report", DEMO_PATCH, "-j", "1", *arguments],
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
