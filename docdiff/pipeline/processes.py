"""The processes of the pool. Only a large change pays for their imports.

Each worker has a pipe of its own, which ends when the worker does. The pools of the standard library and of loky
share one, and wait for ever on a worker that is killed while it sends a result.
"""

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from docdiff.model.errors import DocdiffError
from docdiff.sources.git_blobs import keeping_git_open

T = TypeVar("T")
R = TypeVar("R")

_STOP_SIGNALS = signal.SIGINT, signal.SIGTERM
_IDLE_SECONDS = 1
"""A worker that has waited so long ends its git, whose caches take the memory that its parent now needs."""


class Processes:
    def __init__(self, count: int, running: ExitStack) -> None:
        """Start the workers. They end when `running` is closed."""
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._couriers = ThreadPoolExecutor(count)
        pipes = running.enter_context(ExitStack())
        running.callback(self._couriers.shutdown, cancel_futures=True)
        with _stop_signals_held():
            for _ in range(count):
                ours, theirs = Pipe()
                self._idle.put(pipes.enter_context(ours))
                with theirs:
                    worker = Process(target=_serve, args=(theirs,), daemon=True)
                    worker.start()
                running.callback(worker.join)
                running.callback(worker.kill)

    @property
    def are_busy(self) -> bool:
        return self._idle.empty()

    def submit(self, function: Callable[[T], R], batch: T) -> Callable[[], R]:
        """Give out a batch, and return a function that waits for its result or raises what went wrong."""
        request = pickle.dumps((function, batch))
        try:
            reply = self._couriers.submit(self._exchange, request)
        except RuntimeError:
            raise DocdiffError("Cannot start a thread, perhaps for lack of memory. Try --jobs 1.") from None
        return lambda: _open(reply.result())

    def _exchange(self, request: bytes) -> bytes:
        """Send a batch and receive its result. This runs in a thread, so that a busy caller holds up no worker."""
        pipe = self._idle.get()
        try:
            pipe.send_bytes(request)
            return pipe.recv_bytes()
        except (EOFError, OSError):
            raise DocdiffError("A worker process was killed, perhaps for lack of memory. Try --jobs 1.") from None
        finally:
            self._idle.put(pipe)


def _open(reply: bytes) -> Any:
    result, error = pickle.loads(reply)
    if error:
        raise error
    return result


def _serve(pipe: Connection) -> None:
    """Run a worker until its parent lets go. The parent alone answers Ctrl-C, and reports what goes wrong here."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    # What the parent leaves undone while it shares the cores with its workers, it has to do alone afterwards.
    with suppress(AttributeError, OSError):
        os.nice(3)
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
    if parent := parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _stop_signals_held() -> Iterator[None]:
    """Hold back signals while workers start, so that none finds a worker before it has set its own handlers."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
