import pytest
from support.repository import Repository

from docdiff.sources import git_blobs
from docdiff.sources.git_blobs import along_deltas, keeping_git_open, read_blobs


@pytest.fixture
def stored(tmp_path):
    repository = Repository(tmp_path / "repo")
    files = {f"{number:03}": b"%d\n" % number * 2000 for number in range(150)}
    repository.commit(files)
    blobs = [line.split()[2] for line in repository.git("ls-tree", "HEAD").decode().splitlines()]
    return repository.path, blobs, list(files.values())


@pytest.fixture
def started(monkeypatch):
    processes, start = [], git_blobs.start_git
    monkeypatch.setattr(git_blobs, "start_git", lambda *given: processes.append(start(*given)) or processes[-1])
    return processes


def test_reads_share_one_process_that_ends_with_them(stored, started):
    repo, blobs, contents = stored
    with keeping_git_open():
        assert [list(read_blobs(repo, blobs)) for _ in range(3)] == [contents] * 3
    assert [process.poll() is not None for process in started] == [True]


def test_a_read_that_is_left_unfinished_does_not_answer_the_next(stored):
    repo, blobs, contents = stored
    with keeping_git_open():
        unfinished = read_blobs(repo, blobs)
        next(unfinished)
        assert list(read_blobs(repo, blobs[5:7])) == contents[5:7]
        unfinished.close()
        assert list(read_blobs(repo, blobs[9:])) == contents[9:]


def test_when_git_dies_the_rest_is_unreadable_and_the_next_read_starts_it_again(stored, started):
    repo, blobs, contents = stored
    with keeping_git_open():
        reading = read_blobs(repo, blobs)
        next(reading)
        started[0].kill()
        started[0].wait()
        rest = list(reading)
        assert rest[-1].status == "unreadable"
        assert all(read == whole for read, whole in zip(rest, contents[1:], strict=True) if isinstance(read, bytes))
        assert list(read_blobs(repo, blobs)) == contents


def test_each_delta_comes_after_its_base_and_no_blob_is_lost(tmp_path):
    repository = Repository(tmp_path / "repo")
    repository.commit({f"{n:02}": "".join(f"line {line}\n" for line in range(n, 200 + 7 * n)) for n in range(40)})
    repository.git("repack", "-adq")
    listed = repository.git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype) %(objectname) %(deltabase)")
    bases = dict(row.split()[1:] for row in listed.decode().splitlines() if row.startswith("blob"))
    blobs = ["f" * 40, *bases]
    ordered = along_deltas(repository.path, blobs)
    assert sorted(ordered) == sorted(blobs)
    deltas = [(blob, base) for blob, base in bases.items() if base in bases]
    assert deltas and all(ordered.index(base) < ordered.index(blob) for blob, base in deltas)
    assert along_deltas(tmp_path / "no repository", blobs) == blobs
