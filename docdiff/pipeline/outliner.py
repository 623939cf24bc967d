"""Outlines each blob once, in batches that the workers share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from docdiff.generators.doxygen.names import graph_name, is_doxygen_graph
from docdiff.model.graph import Page
from docdiff.model.sides import AFTER, BEFORE, Side
from docdiff.pipeline.pool import Workers
from docdiff.pipeline.workers import Batch, Job, run_batch
from docdiff.readers.catalog import GraphFiles, PageFile
from docdiff.readers.outline import Outline
from docdiff.sources.snapshot import Blob, Excerpt, ExcerptSide, Fetch, FileContent, Source

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many steps of how many are done."""

_SMALLEST_BATCH, _LARGEST_BATCH = 48, 120
_KEPT_OUTLINES = 50_000


@dataclass
class Session:
    """What comparisons of one repository share: the workers, and the outlines made so far."""

    workers: Workers
    progress: Progress | None = None
    outlines: dict[Hashable, Any] = field(default_factory=dict)

    def trim(self) -> None:
        """Forgets the oldest outlines, which bounds the memory of a long history."""
        for key in list(self.outlines)[:-_KEPT_OUTLINES]:
            del self.outlines[key]


@dataclass(slots=True)
class _Task:
    job: Job
    blobs: list[Blob]
    keys: list[Hashable]
    """Where its results go."""


class SourceOutliner:
    def __init__(self, source: Source, session: Session) -> None:
        self._store = source.store
        self._session = session
        self._outlines = session.outlines
        self._paths = {} if source.complete else {b: path for path, sides in source.changed.items() for b in sides}

    def read(self, reading: Callable[[FileContent], T], blobs: Sequence[Blob]) -> list[T]:
        fresh = [blob for blob in dict.fromkeys(blobs) if (reading, blob) not in self._outlines]
        if fresh:
            self._store.prepare(fresh)
            size = min(max(len(fresh) // (self._session.workers.count * 6), _SMALLEST_BATCH), _LARGEST_BATCH)
            shares = [fresh[start : start + size] for start in range(0, len(fresh), size)]
            batches = [(reading, self._store.fetch(share), list(map(self._side, share))) for share in shares]
            for share, results in zip(shares, self._session.workers.map(_read_batch, batches), strict=True):
                self._outlines.update(((reading, blob), each) for blob, each in zip(share, results, strict=True))
        return [self._outlines[reading, blob] for blob in blobs]

    def _side(self, blob: Blob) -> Side:
        edit = self._store.edit_of(blob)
        return BEFORE if edit and edit[0] == blob else AFTER

    def graphs(self, graphs: Sequence[GraphFiles]) -> list[Outline]:
        self.read_ahead(graphs, ())
        results = (self._outlines[self._graph_key(files)] for files in graphs)
        return [result.graph or result.unread for result in results]

    def pages(self, pages: Sequence[PageFile], with_maps: bool) -> list[Page | None]:
        self.read_ahead((), [(page, with_maps) for page in pages])
        return [self._outlines[page.blob, with_maps].page for page in pages]

    def read_ahead(self, graphs: Iterable[GraphFiles], pages: Iterable[tuple[PageFile, bool]]) -> None:
        tasks: dict[Hashable, _Task] = {}
        for files in graphs:
            if (key := self._graph_key(files)) not in self._outlines and key not in tasks:
                task = self._graph_task(files, key)
                tasks.setdefault(task.keys[0], task)
        for page, with_maps in pages:
            if (page.blob, with_maps) not in self._outlines:
                keys: list[Hashable] = [(blob, with_maps) for blob in self._store.edit_of(page.blob) or [page.blob]]
                tasks.setdefault(keys[0], _Task(Job((page.stem,), True, with_map=with_maps), [page.blob], keys))
        if tasks:
            self._run(list(tasks.values()))

    def _graph_key(self, files: GraphFiles) -> Hashable:
        """Besides the bytes, the name decides how a file is read."""
        suffix, name = files.suffix, files.name
        blob = files.blobs[suffix]
        if self._paths and self._store.edit_of(blob):
            return blob
        named_kind, subject = graph_name(name)
        return blob, named_kind or is_doxygen_graph(name), suffix == ".map" and (subject or True)

    def _graph_task(self, files: GraphFiles, key: Hashable) -> _Task:
        blob = files.blobs[files.suffix]
        edit = self._store.edit_of(blob)
        if edit is None:
            return _Task(Job((files.name + files.suffix,)), [blob], [key])
        paths = [self._paths[side] for side in edit]
        image_map = files.blobs.get(".map") if files.suffix == ".svg" else None
        map_edit = self._store.edit_of(image_map) if image_map else None
        # Git may have paired the map with that of another graph.
        beside = map_edit is not None and [self._paths[side][:-4] for side in map_edit] == [path[:-4] for path in paths]
        job = Job(tuple(path.rpartition("/")[2] for path in paths), with_map=beside, edit=edit[0])
        return _Task(job, [blob, image_map] if beside and image_map else [blob], list(edit))

    def _run(self, tasks: list[_Task]) -> None:
        workers, progress = self._session.workers, self._session.progress
        self._store.prepare([blob for task in tasks for blob in task.blobs])
        size = min(max(len(tasks) // (workers.count * 6), _SMALLEST_BATCH), _LARGEST_BATCH)
        shares = [tasks[start : start + size] for start in range(0, len(tasks), size)]
        batches = [
            Batch([task.job for task in share], self._store.fetch([blob for task in share for blob in task.blobs]))
            for share in shares
        ]
        for number, (share, results) in enumerate(zip(shares, workers.map(run_batch, batches), strict=True), 1):
            for task, outcome in zip(share, results, strict=True):
                self._outlines.update(zip(task.keys, outcome, strict=False))
            if progress:
                progress(min(number * size, len(tasks)), len(tasks))


def _read_batch(batch: tuple[Callable[[FileContent], T], Fetch, list[Side]]) -> list[T]:
    reading, fetch, sides = batch
    contents = zip(fetch(), sides, strict=True)
    return [reading(ExcerptSide(each, side) if isinstance(each, Excerpt) else each) for each, side in contents]
