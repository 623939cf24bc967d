"""Shares work out among processes, where there is enough of it."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Self, TypeVar

from docdiff.sources.git_blobs import keeping_git_open

if TYPE_CHECKING:
    from docdiff.pipeline.processes import Processes

T = TypeVar("T")
R = TypeVar("R")

_BATCHES_AHEAD = 4
"""For each worker. It bounds the memory of results that nobody has asked for yet."""


class Workers:
    """Starts its processes only once there is more than one batch to share out."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._processes: Processes | None = None
        self._running = ExitStack()
        self._entered = ExitStack()
        self._errands = ExitStack()

    @property
    def are_running(self) -> bool:
        return self._processes is not None

    @property
    def are_busy(self) -> bool:
        return self._processes is not None and self._processes.are_busy

    def map(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        """Yield the result of a picklable function for each batch, in order, as the results come in."""
        if not self._would_share(batches):
            yield from map(function, batches)
            return
        pending: deque[Callable[[], R]] = deque()
        for batch in batches:
            pending.append(self.start().submit(function, batch))
            if len(pending) > _BATCHES_AHEAD * self.count:
                yield pending.popleft()()
        yield from _results(pending)

    def begin(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        """Do as `map` does, but give out all batches at once, so that the caller can do something else meanwhile."""
        if not self._would_share(batches):
            return map(function, batches)
        return _results(deque(self.start().submit(function, batch) for batch in batches))

    def meanwhile(self, errand: Callable[[], R]) -> Callable[[], R]:
        """Start in a thread an errand that waits for other programs, and return a function that waits for it."""
        results: list[R] = []

        def attempt() -> None:
            with suppress(Exception):
                results.append(errand())

        def result() -> R:
            self._errands.close()
            # One that failed, or got no thread, runs here, where its error reaches the caller.
            return results[0] if results else errand()

        if self.count > 1:
            with suppress(RuntimeError):
                thread = threading.Thread(target=attempt, daemon=True)
                thread.start()
                self._errands.callback(thread.join)
        return result

    def _would_share(self, batches: Sequence[object]) -> bool:
        return self.count > 1 and len(batches) > 1

    def start(self) -> "Processes":
        """Start the processes. A forked worker copies what its parent holds, so an early start saves memory."""
        if self._processes is None:
            from docdiff.pipeline.processes import Processes

            # A forked worker would hold an errand's pipes open, and the program at their other end would never finish.
            self._errands.close()
            self._processes = Processes(self.count, self._running)
        return self._processes

    def __enter__(self) -> Self:
        self._entered.enter_context(keeping_git_open())
        return self

    def __exit__(self, *_: object) -> None:
        with self._entered, self._errands:
            self._running.close()


def shrinking_runs(items: Sequence[T], workers: int, shortest: int) -> Iterator[Sequence[T]]:
    """Split items into ever shorter runs, so that no worker is left alone with a long one at the end."""
    while len(items) >= 2 * shortest:
        length = max(shortest, len(items) // (workers + 1))
        yield items[:length]
        items = items[length:]
    if items:
        yield items


def _results(pending: deque[Callable[[], R]]) -> Iterator[R]:
    while pending:
        yield pending.popleft()()
