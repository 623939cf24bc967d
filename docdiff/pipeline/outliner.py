"""Reads each blob once for each purpose, in batches that the workers share."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct, field

from docdiff.formats.table import MAP, SVG, split_suffix
from docdiff.generators.catalog import GraphFiles
from docdiff.generators.outline import Outline, outline_edit, outline_file
from docdiff.model.sides import SIDES, Sides
from docdiff.pipeline.pool import Workers
from docdiff.sources.snapshot import Blob, Content, Excerpt, ExcerptSide, Fetch, FileContent, Source

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many steps of how many are done."""
Reading = Callable[[FileContent], Any]
Job = Callable[..., Sequence[Any]]
"""Takes the contents of a task's blobs, and gives a result for each of its keys."""

_SMALLEST_BATCH, _LARGEST_BATCH = 48, 2000
_QUICK_FILES = 400
"""Fewer pages than this are read before the workers would have started."""
_MANY_FILES = 5000
_MOST_BEFORE_A_REST = 30_000
"""After so many files git's caches are full, and what follows needs that memory more than it needs them."""
_KEPT_OUTLINES = 50_000


class Session(Struct):
    """What comparisons of one repository share: the workers, and the outlines made so far."""

    workers: Workers
    progress: Progress | None = None
    outlines: dict[Hashable, Any] = field(default_factory=dict)

    def trim(self) -> None:
        """Forgets the oldest outlines, which bounds the memory of a long history."""
        for key in list(self.outlines)[:-_KEPT_OUTLINES]:
            del self.outlines[key]


class _Task(Struct, frozen=True):
    job: Job
    blobs: Sequence[Blob]
    keys: Sequence[Hashable]


class SourceOutliner:
    def __init__(self, source: Source, session: Session) -> None:
        self._store = source.store
        self._session = session
        self._outlines = session.outlines
        if session.workers.count > 1 and len(source.changed) > _MANY_FILES:
            session.workers.start()
        self._paths = {} if source.complete else {b: path for path, sides in source.changed.items() for b in sides}

    def read(self, reading: Callable[[FileContent], T], blobs: Sequence[Blob]) -> list[T]:
        self.read_ahead((), ((reading, blob) for blob in blobs))
        return [self._outlines[reading, blob] for blob in blobs]

    def graphs(self, graphs: Sequence[GraphFiles]) -> list[Outline]:
        self.read_ahead(graphs, ())
        return [self._outlines[self._graph_key(files)] for files in graphs]

    def read_ahead(self, graphs: Iterable[GraphFiles], files: Iterable[tuple[Reading, Blob]]) -> None:
        """Reads in one go what later calls will ask for, which keeps all workers busy."""
        tasks: dict[Hashable, _Task] = {}
        for graph in graphs:
            if (key := self._graph_key(graph)) not in self._outlines and key not in tasks:
                task = self._graph_task(graph, key)
                tasks.setdefault(task.keys[0], task)
        # A file is fetched once, however many readings it gets.
        readings: dict[Sequence[Blob], dict[Reading, None]] = {}
        for reading, blob in files:
            if (reading, blob) not in self._outlines:
                readings.setdefault(self._store.edit_of(blob) or (blob,), {})[reading] = None
        for sides, wanted in readings.items():
            keys = [(reading, side) for reading in wanted for side in sides]
            tasks[keys[0]] = _Task(_ReadFile(tuple(wanted), len(sides)), sides[:1], keys)
        if tasks:
            self._run(list(tasks.values()))

    def _graph_key(self, files: GraphFiles) -> Hashable:
        """Besides the bytes, the name decides how a file is read."""
        suffix, meaning = files.suffix, files.meaning
        blob = files.blobs[suffix]
        if self._paths and self._store.edit_of(blob):
            return blob
        if meaning.cut_short:
            return blob, suffix, files.name
        return blob, suffix, meaning.kind or meaning.generated, meaning.subject if suffix == MAP else None

    def _graph_task(self, files: GraphFiles, key: Hashable) -> _Task:
        blob = files.blobs[files.suffix]
        edit = self._store.edit_of(blob)
        if edit is None:
            return _Task(_ReadGraph(files.name + files.suffix), [blob], [key])
        names = Sides(*(self._paths[side].rpartition("/")[2] for side in edit))
        image_map = files.blobs.get(MAP) if files.suffix == SVG else None
        map_edit = self._store.edit_of(image_map) if image_map else None
        # Git may have paired the map with that of another graph.
        beside = image_map and map_edit and self._stems(map_edit) == self._stems(edit)
        return _Task(_ReadGraphEdit(names, edit[0]), [blob, image_map] if beside and image_map else [blob], edit)

    def _stems(self, blobs: Iterable[Blob]) -> list[str]:
        return [split_suffix(self._paths[blob])[0] for blob in blobs]

    def _run(self, tasks: list[_Task]) -> None:
        workers, progress = self._session.workers, self._session.progress
        self._store.prepare([blob for task in tasks for blob in task.blobs])
        is_quick = len(tasks) < _QUICK_FILES and all(isinstance(task.job, _ReadFile) for task in tasks)
        shares = [tasks] if is_quick else list(_shared_out(tasks, workers.count))
        batches = [
            _Batch(
                [(task.job, len(task.blobs)) for task in share],
                self._store.fetch([blob for task in share for blob in task.blobs]),
            )
            for share in shares
        ]
        done = 0
        for share, results in zip(shares, workers.map(_run_batch, batches), strict=True):
            for task, outcome in zip(share, results, strict=True):
                self._outlines.update(zip(task.keys, outcome, strict=True))
            done += len(share)
            if progress:
                progress(done, len(tasks))
        if len(tasks) > _MOST_BEFORE_A_REST:
            workers.stop()


def _shared_out(tasks: list[_Task], workers: int) -> Iterator[list[_Task]]:
    """Large batches keep files that are alike in one worker. They shrink, so that all workers finish together."""
    start = 0
    while start < len(tasks):
        size = min(max((len(tasks) - start) // (workers * 6), _SMALLEST_BATCH), _LARGEST_BATCH)
        yield tasks[start : start + size]
        start += size


class _Batch(Struct, frozen=True):
    jobs: list[tuple[Job, int]]
    """Each with the number of contents that it takes."""
    fetch: Fetch


def _run_batch(batch: _Batch) -> list[Sequence[Any]]:
    contents: Iterator[Content] = iter(batch.fetch())
    results = [job(*[next(contents) for _ in range(count)]) for job, count in batch.jobs]
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return results


class _ReadFile(Struct, frozen=True):
    readings: tuple[Reading, ...]
    side_count: int
    """Two for a patch's edit, whose one content holds both sides."""

    def __call__(self, content: Content) -> list[Any]:
        if isinstance(content, Excerpt):
            return [reading(ExcerptSide(content, side)) for reading in self.readings for side in SIDES]
        return [result for reading in self.readings for result in [reading(content)] * self.side_count]


class _ReadGraph(Struct, frozen=True):
    name: str

    def __call__(self, content: Content) -> list[Outline]:
        assert not isinstance(content, Excerpt)
        return [outline_file(self.name, content)]


class _ReadGraphEdit(Struct, frozen=True):
    names: Sides[str]
    edit: Blob

    def __call__(self, content: Content, image_map: Content | None = None) -> list[Outline]:
        return list(outline_edit(self.names, content, image_map, self.edit))
