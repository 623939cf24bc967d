"""The time of a command, and the peak memory of all its processes together."""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

Command = Sequence[str | Path]

_SAMPLE_SECONDS = 0.03


def cpu_clock() -> float:
    """Of all the processes that have ended. Other work on the machine disturbs it less."""
    times = os.times()
    return times.children_user + times.children_system


def median_seconds(
    commands: Sequence[Command], cwd: Path, runs: int, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The commands take turns, so that a busy spell of the machine weighs on all alike."""

    def seconds(command: Command) -> float:
        start = clock()
        subprocess.run(command, cwd=cwd, stdout=subprocess.DEVNULL, check=True)
        return clock() - start

    rounds = [[seconds(command) for command in commands] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def peak_megabytes(command: Command, cwd: Path) -> float:
    """In a run of its own, since sampling costs time."""
    peak = 0
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL) as running:
        process = psutil.Process(running.pid)
        while running.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(map(_memory, [process, *process.children(recursive=True)])))
            time.sleep(_SAMPLE_SECONDS)
    return peak / 1e6


def _memory(process: psutil.Process) -> int:
    """Where the system can tell, a page that several processes share counts once."""
    with suppress(psutil.Error):
        info = process.memory_full_info()
        return int(getattr(info, "pss", info.rss))
    return 0
