"""Starts the command. Loading it takes long enough for a user to interrupt it."""

import atexit
import gc
import os
import sys
from collections.abc import Callable


def main() -> None:
    # Modules and outlines are many small objects that live until the end, so collecting only costs time.
    # A report makes one comparison, while a history leaves the garbage of many.
    gc.set_threshold(4_000_000 if sys.argv[1:2] == ["report"] else 400_000, 50, 100)
    try:
        # Once it has freed a block this large, the C library keeps the memory of one page for the next.
        bytes(2**22)
        import docdiff.api
        import docdiff.cli
    except KeyboardInterrupt:
        _give_up("Interrupted while starting.", 130)
    except MemoryError:
        _give_up("There is not enough memory to start.", 2)
    except Exception as error:  # Short of memory, even compiling a module can fail, with a SyntaxError.
        _give_up(f"Cannot start: {error}. The installation is damaged, or memory is short.", 2)
    else:
        _run_without_teardown(docdiff.cli.main)


def _run_without_teardown(command: Callable[[], None]) -> None:
    """Run the command, and exit without freeing every module, which would be a twentieth of a small run.

    The command flushes its output itself.
    """
    statuses: list[int] = []
    # Handlers run in reverse order, so those that the command adds still clean up.
    atexit.register(lambda: statuses and os._exit(statuses[0]))
    try:
        command()
    except SystemExit as end:
        if isinstance(end.code, int):
            statuses.append(end.code)
        raise


def _give_up(message: str, status: int) -> None:
    print(f"docdiff: {message}", file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main()
