"""A file is written whole or not at all."""

import errno
import os
import resource
import stat
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.cli import COMMAND
from support.repository import ISOLATED, Repository
from support.samples import GRAPHS_PATCH

from docdiff.files import edit_file, write_file
from docdiff.model.errors import OutputError


@contextmanager
def room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("if_exists", "name"), [("replace", "old"), ("replace", "new"), ("keep", "new"), ("append", "old")]
)
def test_a_full_disk_leaves_all_as_it_was(tmp_path, if_exists, name):
    (tmp_path / "old").write_text("earlier")
    with pytest.raises(OutputError, match="Cannot write"), room_for(10):
        write_file(tmp_path / name, "x" * 100, if_exists=if_exists)
    assert contents(tmp_path) == {"old": "earlier"}


def test_a_replaced_file_keeps_its_link_permissions_and_owner(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("earlier")
    real.chmod(0o640)
    owner = 12345 if os.geteuid() == 0 else os.geteuid()
    os.chown(real, owner, -1)
    link.symlink_to("real")
    assert write_file(link, "→")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode), real.stat().st_uid) == ("→".encode(), 0o640, owner)


@pytest.mark.parametrize("if_exists", ["replace", "keep", "append"])
def test_a_new_file_has_the_usual_permissions_and_any_length_of_name(tmp_path, if_exists):
    (tmp_path / "usual").touch()
    assert write_file(tmp_path / ("n" * 255), "text", if_exists=if_exists)
    assert contents(tmp_path) == {"usual": "", "n" * 255: "text"}
    assert (tmp_path / ("n" * 255)).stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_read_only_file_is_refused(tmp_path, monkeypatch):
    (tmp_path / "old").write_text("earlier")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions do not bind root.
    with pytest.raises(OutputError, match="read-only"):
        write_file(tmp_path / "old", "text")
    assert contents(tmp_path) == {"old": "earlier"}


def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OutputError, match="symbolic links"):
        write_file(tmp_path / "loop", "text")
    with pytest.raises(OutputError, match="symbolic links"):
        edit_file(tmp_path / "loop", lambda _: b"text")


def test_edits_that_overlap_are_all_kept_even_while_the_file_is_new(tmp_path):
    def add(letter):
        edit_file(tmp_path / "file", lambda content: time.sleep(0.01) or content + letter.encode())

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(add, "abcdefgh"))
    assert sorted((tmp_path / "file").read_text()) == list("abcdefgh")


def test_keep_overwrites_nothing_and_follows_no_link(tmp_path):
    (tmp_path / "old").write_text("earlier")
    (tmp_path / "link").symlink_to("nowhere")
    assert not any(write_file(tmp_path / name, "text", if_exists="keep") for name in ("old", "link"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "old"]
    assert (tmp_path / "old").read_text() == "earlier"


def test_keep_yields_to_a_file_that_appears_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "new").write_text("another's"))
    assert not write_file(tmp_path / "new", "text", if_exists="keep")
    assert contents(tmp_path) == {"new": "another's"}


def test_keep_makes_folders_and_needs_no_hard_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert write_file(tmp_path / "a/b/new", "text", if_exists="keep")
    assert contents(tmp_path / "a/b") == {"new": "text"}


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_file(tmp_path / "pipe", "text")
    assert os.read(reader, 100) == b"text"
    os.close(reader)


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_the_log_behind_standard_output_is_not_replaced(tmp_path, name):
    command = [*COMMAND, "report", GRAPHS_PATCH, "-f", "markdown", "-o", name]
    subprocess.run(["sh", "-c", '{ echo first; "$@"; echo last; } >log', "sh", *command], cwd=tmp_path, check=True)
    report = subprocess.run(command, capture_output=True, check=True).stdout
    assert report.startswith(b"**Docs")
    assert (tmp_path / "log").read_bytes() == b"first\n" + report + b"last\n"


def test_init_on_a_full_disk_leaves_no_file_for_the_next_run_to_keep(tmp_path):
    Repository(tmp_path).commit({"Doxyfile": "INPUT = .\n"})
    with room_for(0):
        done = subprocess.run(
            [*COMMAND, "init", "--forge", "github"], cwd=tmp_path, capture_output=True, env=os.environ | ISOLATED
        )
    assert (done.returncode, b"Cannot write" in done.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".git", "Doxyfile"]
