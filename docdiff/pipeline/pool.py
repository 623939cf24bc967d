"""The process pool.

Each worker has a pipe of its own, which ends when the worker does. The pools of the standard library and of loky
share one, and wait for ever on a worker that is killed while it sends a result.
"""

import os
import pickle
import signal
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self, TypeVar

from docdiff.model.errors import DocdiffError
from docdiff.sources.git_blobs import keeping_git_open

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_IDLE_SECONDS = 1
"""A worker that has waited so long ends its git, whose caches take the memory that its parent now needs."""
_BATCHES_AHEAD = 4
"""For each worker. It bounds the memory of results that nobody has asked for yet."""


class Workers:
    """Starts its processes only once there is more than one batch to share out."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._couriers: ThreadPoolExecutor | None = None
        self._running = ExitStack()
        self._entered = ExitStack()
        self._errands = ExitStack()

    @property
    def are_running(self) -> bool:
        return self._couriers is not None

    def map(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        """Any picklable function of each batch, in order, as the results come in."""
        if not self._would_share(batches):
            yield from map(function, batches)
            return
        pending: deque[Future[bytes]] = deque()
        for batch in batches:
            pending.append(self._submit(function, batch))
            if len(pending) > _BATCHES_AHEAD * self.count:
                yield _open(pending.popleft().result())
        yield from _results(pending)

    def begin(self, function: Callable[[T], R], batches: Sequence[T]) -> Iterator[R]:
        """Like `map`, but the workers take all batches at once, and go on while the caller does something else."""
        if not self._would_share(batches):
            return map(function, batches)
        return _results(deque(self._submit(function, batch) for batch in batches))

    def meanwhile(self, errand: Callable[[], R]) -> Callable[[], R]:
        """Starts `errand` in a thread, which suits one that waits for other programs. The result waits for it."""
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

    def _submit(self, function: Callable[[T], R], batch: T) -> "Future[bytes]":
        couriers, request = self.start(), pickle.dumps((function, batch))
        try:
            return couriers.submit(self._exchange, request)
        except RuntimeError:
            raise DocdiffError("Cannot start a thread, perhaps for lack of memory. Try --jobs 1.") from None

    def start(self) -> "ThreadPoolExecutor":
        """A forked worker copies what its parent holds, so starting early saves memory when much work is coming."""
        self._couriers = self._couriers or self._start()
        return self._couriers

    def _start(self) -> "ThreadPoolExecutor":
        # Only a large change pays for these imports.
        from concurrent.futures import ThreadPoolExecutor
        from multiprocessing import Pipe, Process

        # A forked worker would hold an errand's pipes open, and the program at their other end would never finish.
        self._errands.close()
        couriers = ThreadPoolExecutor(self.count)
        pipes = self._running.enter_context(ExitStack())
        self._running.callback(couriers.shutdown, cancel_futures=True)
        with _stop_signals_held():
            for _ in range(self.count):
                ours, theirs = Pipe()
                self._idle.put(pipes.enter_context(ours))
                with theirs:
                    worker = Process(target=_serve, args=(theirs,), daemon=True)
                    worker.start()
                self._running.callback(worker.join)
                self._running.callback(worker.kill)
        return couriers

    def _exchange(self, request: bytes) -> bytes:
        """Runs in a thread, so that a worker gets its next batch while the caller is busy."""
        pipe = self._idle.get()
        try:
            pipe.send_bytes(request)
            return pipe.recv_bytes()
        except (EOFError, OSError):
            raise DocdiffError("A worker process was killed, perhaps for lack of memory. Try --jobs 1.") from None
        finally:
            self._idle.put(pipe)

    def __enter__(self) -> Self:
        self._entered.enter_context(keeping_git_open())
        return self

    def __exit__(self, *_: object) -> None:
        with self._entered, self._errands:
            self._running.close()


def _results(pending: "deque[Future[bytes]]") -> Iterator[Any]:
    while pending:
        yield _open(pending.popleft().result())


def _open(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if error:
        raise error
    return result


def _serve(pipe: "Connection") -> None:
    """A worker's life. The parent alone answers Ctrl-C, and reports what goes wrong here."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    with suppress(Exception):
        threading.Thread(target=_end_with_parent, daemon=True).start()
        while pipe.poll(None):
            with keeping_git_open():
                while pipe.poll(_IDLE_SECONDS):
                    pipe.send_bytes(_reply(pipe.recv_bytes()))


def _reply(request: bytes) -> bytes:
    try:
        function, batch = pickle.loads(request)
        return pickle.dumps((function(batch), None))
    except Exception as error:
        # Not every library's errors can be pickled.
        sent = error if isinstance(error, DocdiffError | OSError | MemoryError) else RuntimeError(repr(error))
        sent.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, sent))


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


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
