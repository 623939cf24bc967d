"""The process pool, and the jobs that it runs."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self, TypeVar

from msgspec import Struct

from docdiff.model.errors import DocdiffError
from docdiff.model.graph import Graph, Page, Unread
from docdiff.readers.outline import outline_edit, outline_file, outline_page
from docdiff.sources.snapshot import Content, Fetch

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

T = TypeVar("T")
R = TypeVar("R")

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_WATCH_SECONDS = 0.25


class Job(Struct, frozen=True):
    """Reads one blob, or both sides of a patch's edit."""

    names: tuple[str, ...]
    is_page: bool = False
    with_map: bool = False
    """For an SVG's edit, the next content is its map's edit. For a page, its own maps are wanted."""
    edit: str = ""


class Result(Struct):
    graph: Graph | None = None
    unread: Unread | None = None
    page: Page | None = None


class Batch(Struct, frozen=True):
    jobs: list[Job]
    fetch: Fetch


def run_batch(batch: Batch) -> list[list[Result]]:
    contents = iter(batch.fetch())
    results = [_run(job, contents) for job in batch.jobs]
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return results


def _run(job: Job, contents: Iterator[Content]) -> list[Result]:
    content = next(contents)
    if job.is_page:
        return [Result(page=page) for page in outline_page(content, job.with_map)]
    if job.edit:
        names = job.names[0], job.names[1]
        outlines = outline_edit(names, content, next(contents) if job.with_map else None, job.edit)
    else:
        outlines = [outline_file(job.names[0], content)]
    return [Result(unread=each) if isinstance(each, Unread) else Result(graph=each) for each in outlines]


def _start_worker() -> None:
    """The parent alone answers Ctrl-C, and a worker does not outlive it."""
    import multiprocessing

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """Workers start meanwhile and inherit this, so that no signal finds one before it has set its own handlers."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


class Workers:
    """Starts its processes only once there is more than one batch to share out."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool: ProcessPoolExecutor | None = None

    def map(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        """Any picklable function of each batch, in order."""
        if self.count == 1 or len(batches) < 2:
            yield from map(function, batches)
            return
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait

        self._pool = self._pool or ProcessPoolExecutor(self.count, initializer=_start_worker)
        try:
            with _stop_signals_held():
                pending = deque(self._pool.submit(function, batch) for batch in batches)
            while pending:
                # The pool itself waits for ever on a worker that is killed while it sends a result.
                while not wait([pending[0]], _WATCH_SECONDS).done:
                    if not all(process.is_alive() for process in self._pool._processes.values()):
                        raise BrokenExecutor
                yield pending.popleft().result()
        except BrokenExecutor:
            raise DocdiffError("A worker process was killed, perhaps for lack of memory. Try --jobs 1.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self._pool:
            if error:
                # Before Python 3.14 there is no public way to stop a task that has started.
                for process in list(self._pool._processes.values()):
                    process.kill()
                # Ends the pool's wait for the rest of a result that was cut off.
                self._pool._result_queue._writer.close()  # type: ignore[attr-defined]
            self._pool.shutdown(cancel_futures=True)
