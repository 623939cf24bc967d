"""Reads each blob once for each purpose, in batches that the workers share."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, field

from docdiff.formats.table import MAP, SVG, split_suffix
from docdiff.inventory.units import GraphUnit
from docdiff.model.graph import Outline
from docdiff.model.sides import Sides
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.tasks import Batch, ReadFile, ReadGraph, ReadGraphEdit, Reading, Task, run_batch, shared_out
from docdiff.sources.snapshot import Blob, FileContent, Source

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many steps of how many are done."""
_Arrivals = Iterator[tuple[list[Task], list[Sequence[Any]]]]
"""The tasks of one batch after another, with their results."""

_NOT_YET = object()
_MANY_FILES = 5000
_KEPT_OUTLINES = 50_000


class Session(Struct):
    """What comparisons of one repository share: the workers, and the outlines made so far."""

    workers: Workers
    progress: Progress | None = None
    outlines: dict[Hashable, Any] = field(default_factory=dict)

    def trim(self) -> None:
        """Forget the oldest outlines, which bounds the memory of a long history."""
        for key in list(self.outlines)[:-_KEPT_OUTLINES]:
            del self.outlines[key]


class SourceOutliner:
    def __init__(self, source: Source, session: Session) -> None:
        self._store = source.store
        self._session = session
        self._outlines = session.outlines
        self._coming: dict[Hashable, _Arrivals] = {}
        self._tasks_begun = self._tasks_done = 0
        if session.workers.count > 1 and len(source.changed) > _MANY_FILES:
            session.workers.start()
        self._paths = {} if source.complete else {b: path for path, sides in source.changed.items() for b in sides}

    def read(self, reading: Callable[[FileContent], T], blobs: Sequence[Blob]) -> list[T]:
        return self.read_each([(reading, blob) for blob in blobs])

    def read_each(self, requests: Sequence[tuple[Callable[[FileContent], T], Blob]]) -> list[T]:
        with suppress(KeyError):
            return [self._outlines[key] for key in requests]
        # New tasks would wait behind all that the workers have yet to do, and the caller with them.
        self.begin_files(requests, is_shared=not self._session.workers.are_busy)
        return self._wait_for(requests)

    def graphs(self, graphs: Sequence[GraphUnit]) -> list[Outline]:
        return self._wait_for(self.begin_graphs(graphs))

    def begin_files(self, files: Iterable[tuple[Reading, Blob]], is_shared: bool = True) -> None:
        """Set the workers to read what later calls will ask for. A file is fetched once for all its readings."""
        readings: dict[Sequence[Blob], dict[Reading, None]] = {}
        for key in files:
            if key not in self._outlines and key not in self._coming:
                reading, blob = key
                readings.setdefault(self._store.edit_of(blob) or (blob,), {})[reading] = None
        job = cache(ReadFile)
        tasks = {
            sides[0]: Task(job(tuple(wanted), len(sides)), sides[:1], [(r, side) for r in wanted for side in sides])
            for sides, wanted in readings.items()
        }
        self._store.prepare(list(tasks))
        self._begin([tasks[blob] for blob in self._store.quickest_order(list(tasks))], is_shared)

    def begin_graphs(self, graphs: Sequence[GraphUnit]) -> list[Hashable]:
        """Set the workers to read these graphs, and return the key of each one's outline."""
        keys = list(map(self._graph_key, graphs))
        tasks: dict[Hashable, Task] = {}
        for graph, key in zip(graphs, keys, strict=True):
            if key not in self._outlines and key not in self._coming and key not in tasks:
                task = self._graph_task(graph, key)
                tasks.setdefault(task.keys[0], task)
        # They stay in the order of their names, in which a renumbered graph lies near its earlier self.
        self._store.prepare([blob for task in tasks.values() for blob in task.blobs])
        self._begin(list(tasks.values()))
        return keys

    def begin_hierarchies(self, graphs: Iterable[GraphUnit]) -> None:
        """Give a head start to running workers. A hierarchy can be huge, and at the end would leave the others idle."""
        if self._session.workers.are_running:
            self.begin_graphs([graph for graph in graphs if graph.meaning.kind == "hierarchy"])

    def _graph_key(self, files: GraphUnit) -> Hashable:
        """Return the key of a graph's outline. Besides the bytes, the name decides how a file is read."""
        suffix, meaning = files.suffix, files.meaning
        blob = files.blobs[suffix]
        if self._paths and self._store.edit_of(blob):
            return blob
        if meaning.cut_short:
            return blob, suffix, files.name
        return blob, suffix, meaning.kind or meaning.generated, meaning.subject if suffix == MAP else None

    def _graph_task(self, files: GraphUnit, key: Hashable) -> Task:
        blob = files.blobs[files.suffix]
        edit = self._store.edit_of(blob)
        if edit is None:
            return Task(ReadGraph(files.name + files.suffix), [blob], [key])
        names = Sides(*(self._paths[side].rpartition("/")[2] for side in edit))
        image_map = files.blobs.get(MAP) if files.suffix == SVG else None
        map_edit = self._store.edit_of(image_map) if image_map else None
        # Git may have paired the map with that of another graph.
        beside = image_map and map_edit and self._stems(map_edit) == self._stems(edit)
        return Task(ReadGraphEdit(names, edit[0]), [blob, image_map] if beside and image_map else [blob], edit)

    def _stems(self, blobs: Iterable[Blob]) -> list[str]:
        return [split_suffix(self._paths[blob])[0] for blob in blobs]

    def _begin(self, tasks: list[Task], is_shared: bool = True) -> None:
        if not tasks:
            return
        workers = self._session.workers
        shares = list(shared_out(tasks, workers)) if is_shared or len(tasks) > _MANY_FILES else [tasks]
        batches = [
            Batch(
                [(task.job, len(task.blobs)) for task in share],
                self._store.fetch([blob for task in share for blob in task.blobs]),
            )
            for share in shares
        ]
        arrivals = zip(shares, workers.begin(run_batch, batches), strict=True)
        self._coming.update({key: arrivals for task in tasks for key in task.keys})
        self._tasks_begun += len(tasks)

    def _wait_for(self, keys: Sequence[Hashable]) -> list[Any]:
        return list(map(self._result, keys))

    def _result(self, key: Hashable) -> Any:
        while (result := self._outlines.get(key, _NOT_YET)) is _NOT_YET:
            self._receive(*next(self._coming[key]))
        return result

    def _receive(self, tasks: list[Task], results: list[Sequence[Any]]) -> None:
        for task, outcomes in zip(tasks, results, strict=True):
            for key, outcome in zip(task.keys, outcomes, strict=True):
                self._outlines[key] = outcome
                self._coming.pop(key, None)
        self._tasks_done += len(tasks)
        if self._session.progress:
            self._session.progress(self._tasks_done, self._tasks_begun)
