"""The process pool by itself. tests/cli/test_interruptions.py has the signals."""

import multiprocessing
import os
import signal
import threading
import time

import pytest

from docdiff import DocdiffError, InputError
from docdiff.pipeline.pool import Workers, shrinking_runs


def nap(seconds):
    time.sleep(seconds)
    return seconds


def refuse(name):
    raise InputError(f"{name} is unusable.")


def die_while_sending(_):
    threading.Timer(0.001, os.kill, [os.getpid(), signal.SIGKILL]).start()
    return bytes(50_000_000)


def test_results_keep_their_order_and_no_worker_stays():
    with Workers(2) as workers:
        assert list(workers.map(nap, [0.1, 0, 0.01] + [0] * 30)) == [0.1, 0, 0.01] + [0] * 30
    assert multiprocessing.active_children() == []


def test_workers_do_not_run_far_ahead_of_the_reader(tmp_path):
    with Workers(2) as workers:
        results = workers.map(os.mkdir, [tmp_path / str(number) for number in range(100)])
        next(results)
        # A second call shares the workers, and waits its turn behind the first one's batches.
        assert list(workers.map(abs, [-1, -2])) == [1, 2]
        assert len(list(tmp_path.iterdir())) < 20


def test_work_that_was_begun_goes_on_without_the_reader(tmp_path):
    with Workers(2) as workers:
        workers.begin(os.mkdir, [tmp_path / str(number) for number in range(100)])
        assert list(workers.map(abs, [-1, -2])) == [1, 2]
        assert len(list(tmp_path.iterdir())) >= 99


def test_an_error_reaches_the_caller():
    with Workers(2) as workers, pytest.raises(InputError, match="a is unusable"):
        list(workers.map(refuse, ["a", "b"]))


def test_a_worker_that_dies_with_its_result_unsent_is_noticed():
    with Workers(2) as workers, pytest.raises(DocdiffError, match="worker process was killed"):
        list(workers.map(die_while_sending, range(3)))


def test_leaving_does_not_wait_for_work_that_has_started():
    with Workers(2) as workers:
        assert next(workers.map(nap, [0, 3600, 3600])) == 0
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("count", [1, 2])
def test_an_errand_runs_once_and_beside_the_caller_if_there_are_jobs(count):
    threads = []
    with Workers(count) as workers:
        result = workers.meanwhile(lambda: threads.append(threading.current_thread()) or "done")
        assert result() == "done"
    assert [thread is threading.current_thread() for thread in threads] == [count == 1]


def test_an_errands_error_reaches_the_caller():
    with Workers(2) as workers:
        result = workers.meanwhile(lambda: refuse("The clone"))
        with pytest.raises(InputError, match="The clone is unusable"):
            result()


def test_no_worker_starts_during_an_errand():
    with Workers(2) as workers:
        result = workers.meanwhile(lambda: nap(0.1) and multiprocessing.active_children())
        assert list(workers.map(abs, [-1, -2])) == [1, 2]
        assert result() == []


@pytest.mark.parametrize("count", [0, 1, 7, 8, 9, 50, 183, 2000])
@pytest.mark.parametrize("workers", [2, 16])
def test_runs_hold_each_item_once_and_end_with_a_short_one(count, workers):
    runs = list(shrinking_runs(range(count), workers, shortest=4))
    assert [item for run in runs for item in run] == list(range(count))
    assert all(len(run) >= min(4, count) for run in runs)
    assert all(len(run) < 8 for run in runs[-2:])
