"""Defines the pieces in which reading is handed to the workers."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from docdiff.model.graph import Outline
from docdiff.model.sides import SIDES, Sides
from docdiff.pipeline.pool import Workers
from docdiff.sources.snapshot import Blob, Content, Excerpt, ExcerptSide, Fetch, FileContent

Reading = Callable[[FileContent], Any]
Job = Callable[..., Sequence[Any]]
"""Takes the contents of a task's blobs, and gives a result for each of its keys."""

_SMALLEST_BATCH, _LARGEST_BATCH = 48, 5000
_QUICK_FILES = 400
"""Fewer pages than this are read before the workers would have started."""


class Task(Struct, frozen=True, gc=False):
    job: Job
    blobs: Sequence[Blob]
    keys: Sequence[Hashable]


def shared_out(tasks: list[Task], workers: Workers) -> Iterator[list[Task]]:
    """Cut tasks into batches. Large ones keep like files in one worker, and they shrink so that all finish together."""
    if not workers.are_running and len(tasks) < _QUICK_FILES and all(isinstance(task.job, ReadFile) for task in tasks):
        yield tasks
        return
    start = 0
    while start < len(tasks):
        size = min(max((len(tasks) - start) // (workers.count * 2), _SMALLEST_BATCH), _LARGEST_BATCH)
        yield tasks[start : start + size]
        start += size


class Batch(Struct, frozen=True):
    jobs: list[tuple[Job, int]]
    """Each with the number of contents that it takes."""
    fetch: Fetch


def run_batch(batch: Batch) -> list[Sequence[Any]]:
    contents: Iterator[Content] = iter(batch.fetch())
    results = [job(*[next(contents) for _ in range(count)]) for job, count in batch.jobs]
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return results


class ReadFile(Struct, frozen=True):
    readings: tuple[Reading, ...]
    side_count: int
    """Two for a patch's edit, whose one content holds both sides."""

    def __call__(self, content: Content) -> list[Any]:
        if isinstance(content, Excerpt):
            return [reading(ExcerptSide(content, side)) for reading in self.readings for side in SIDES]
        return [result for reading in self.readings for result in [reading(content)] * self.side_count]


class ReadGraph(Struct, frozen=True):
    name: str

    def __call__(self, content: Content) -> list[Outline]:
        from docdiff.generators.outline import outline_file

        assert not isinstance(content, Excerpt)
        return [outline_file(self.name, content)]


class ReadGraphEdit(Struct, frozen=True):
    names: Sides[str]
    edit: Blob

    def __call__(self, content: Content, image_map: Content | None = None) -> list[Outline]:
        from docdiff.generators.outline import outline_edit

        return list(outline_edit(self.names, content, image_map, self.edit))
