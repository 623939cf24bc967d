"""Runs a program so that it reaches only one folder and the installed software. On Linux, Landlock enforces that."""

import ctypes
import os
import signal
import struct
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from msgspec import Struct

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH, _NO_NEW_PRIVILEGES = 1, 1, 38
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_OF_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE
_TCP, _TCP_VERSION = 3, 4

_PREFIXES = ("/", "/usr", "/usr/local")
_UNDER_PREFIX = (
    *("bin", "lib", "lib32", "lib64", "libexec", "Cellar", "etc/fonts", "fonts", "var/cache/fontconfig"),
    *("share/fontconfig", "share/fonts", "share/graphviz"),
)
"""Not the whole prefix, which may be a home folder."""
_OF_THE_SYSTEM = ("/etc/ld.so.cache", "/nix/store", "/gnu/store")
_OUTPUT_KEPT = 2**20


class Confinement(Struct, frozen=True):
    folder: Path
    """The one place to write. Nothing in it can be run."""
    programs: tuple[Path, ...]
    """What is installed with them may be read and run."""
    readable: tuple[Path, ...] = ()

    def installed(self) -> Iterator[Path]:
        programs = {place for program in self.programs for place in (program, program.resolve())}
        prefixes = {*map(Path, _PREFIXES), *(program.parent.parent for program in programs)}
        yield from (prefix / name for prefix in prefixes for name in _UNDER_PREFIX)
        yield from (*programs, *map(Path, _OF_THE_SYSTEM), *filter(Path.is_absolute, self.readable))


class Finished(Struct, frozen=True):
    status: int
    output: str
    """The end of what it wrote to both streams."""


def can_confine() -> bool:
    return _landlock_version() > 0


def run_program(
    command: Sequence[str], start: Path, environment: Mapping[str, str], confinement: Confinement | None
) -> Finished:
    """Wait for the program. If this is interrupted, the program and all that it started are killed."""
    with TemporaryFile() as log, ExitStack() as running:

        def launch() -> "subprocess.Popen[bytes]":
            if confinement:
                _confine_this_thread(confinement)
            process = subprocess.Popen(
                command,
                cwd=start,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            running.callback(_kill, process)
            return process

        # Landlock binds a thread for good, with the processes that it starts.
        with ThreadPoolExecutor(1) as thread:
            launched = thread.submit(launch)
        try:
            status = launched.result().wait()
        except OSError as error:
            return Finished(126, f"{command[0]}: {error.strerror}")
        log.seek(max(log.seek(0, os.SEEK_END) - _OUTPUT_KEPT, 0))
        return Finished(status, log.read().decode(errors="replace"))


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if process.returncode is None:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _landlock_version() -> int:
    with suppress(OSError):
        return _call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION) if sys.platform == "linux" else 0
    return 0


def _confine_this_thread(confinement: Confinement) -> None:
    version = _landlock_version()
    # The first version knows 13 rights to files, and each of the next two adds one.
    everything = (1 << 12 + min(version, 3)) - 1
    denied = struct.pack("=QQ", everything, _TCP if version >= _TCP_VERSION else 0)
    ruleset = _call("syscall", _CREATE_RULESET, denied, len(denied), 0)
    try:
        for place in confinement.installed():
            _allow(ruleset, place, _EXECUTE | _READ_FILE | _READ_FOLDER)
        _allow(ruleset, confinement.folder, everything & ~_EXECUTE)
        _allow(ruleset, Path(os.devnull), _READ_FILE | _WRITE_FILE)
        _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
        _call("syscall", _RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)


def _allow(ruleset: int, place: Path, rights: int) -> None:
    if sys.platform == "linux" and os.access(place, os.F_OK):
        descriptor = os.open(place, os.O_PATH)
        try:
            rule = struct.pack("=Qi", rights if place.is_dir() else rights & _OF_FILES, descriptor)
            _call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        finally:
            os.close(descriptor)


def _call(function: str, *arguments: int | bytes) -> int:
    typed = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    result: int = getattr(ctypes.CDLL(None, use_errno=True), function)(*typed)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
