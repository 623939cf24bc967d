"""Reads the chosen graphs again for their curves and text, for as long as the page's budget lasts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from docdiff.comparing.graphs.pair_diff import PairDiff
from docdiff.formats.figures import read_figures
from docdiff.formats.routes import read_routes
from docdiff.formats.table import MAP, SVG
from docdiff.generators.outline import whole_texts
from docdiff.inventory.graphs import SiteGraph
from docdiff.model.change import GraphChange
from docdiff.model.drawing import Drawings, PackedDrawing, pack
from docdiff.model.graph import Graph
from docdiff.model.sides import Side
from docdiff.pipeline.comparison import Comparison
from docdiff.pipeline.drawing_marks import DrawnSide, combine
from docdiff.pipeline.drawing_pictures import fetch_pictures
from docdiff.pipeline.outliner import Progress
from docdiff.pipeline.pool import Workers
from docdiff.sources.snapshot import Blob, Content, Excerpt, Fetch, Store
from docdiff.sources.text import decode

_GRAPHS_PER_BATCH = 40
_BATCHES_PER_WORKER = 4
"""In one round. Rounds keep a spent budget from costing the time to draw all the rest."""
_MOST_MISFITS = 20


class _Side(Struct, frozen=True):
    graph: Graph
    blob: Blob | None
    """Its SVG if all of that is known, or its map if that holds edges."""
    side: Side


class _Job(Struct, frozen=True):
    before: _Side | None
    after: _Side | None
    partners: dict[int, int]
    change: GraphChange

    @property
    def blobs(self) -> list[Blob]:
        return [side.blob for side in (self.before, self.after) if side and side.blob]


class _Batch(Struct, frozen=True):
    jobs: list[_Job]
    fetch: Fetch


def draw(comparison: Comparison, order: Sequence[int], budget: int, progress: Progress | None) -> Drawings | None:
    """Draw the graphs whose indexes are in `order`, the most important first. A saved report gives None."""
    if comparison.source is None or comparison.session is None:
        return None
    diffs, store = comparison.diffs, comparison.source.store
    wanted = [index for index in order if any(side.graph for side in diffs[index].sides)]
    results = _drawn((_job(diffs[index]) for index in wanted), store, comparison.session.workers)
    packed: dict[int, PackedDrawing] = {}
    room, misfits = budget, 0
    for done, index in enumerate(wanted, 1):
        # One huge graph must not crowd out the others, but a mere shift never takes the room of a change.
        if misfits >= _MOST_MISFITS or (misfits and diffs[index].change.status in ("layout", "noise")):
            break
        drawing = next(results)
        if drawing.size <= room:
            packed[index], room = drawing, room - drawing.size
        else:
            misfits += 1
        if progress:
            progress(done, len(wanted))
    undrawn = frozenset(wanted).difference(packed)
    pictures = fetch_pictures(diffs, [index for index in order if index not in undrawn], store, room)
    return Drawings(comparison.report.graphs, packed, undrawn, budget, *pictures)


def _job(diff: PairDiff) -> _Job:
    before, after = _side(diff.before), _side(diff.after)
    if after and diff.change.status == "noise":
        before = None
    return _Job(before, after, dict(diff.difference.partners) if before and after else {}, diff.change)


def _side(site_graph: SiteGraph | None) -> _Side | None:
    if site_graph is None or site_graph.graph is None:
        return None
    graph, blobs = site_graph.graph, site_graph.files.blobs
    blob = (
        blobs.get(SVG) if graph.witness == "svg" else blobs.get(MAP) if graph.witness == "map" and graph.edges else None
    )
    return _Side(graph, blob, site_graph.side)


def _drawn(jobs: Iterator[_Job], store: Store, workers: Workers) -> Iterator[PackedDrawing]:
    while in_round := list(islice(jobs, _GRAPHS_PER_BATCH * _BATCHES_PER_WORKER * workers.count)):
        store.prepare([blob for job in in_round for blob in job.blobs])
        shares = [in_round[start : start + _GRAPHS_PER_BATCH] for start in range(0, len(in_round), _GRAPHS_PER_BATCH)]
        batches = [_Batch(share, store.fetch([blob for job in share for blob in job.blobs])) for share in shares]
        for drawings in workers.map(_draw_batch, batches):
            yield from drawings


def _draw_batch(batch: _Batch) -> list[PackedDrawing]:
    contents = iter(batch.fetch())
    packed = []
    for job in batch.jobs:
        drawing = combine(_drawn_side(job.before, contents), _drawn_side(job.after, contents), job.partners, job.change)
        labels = {side.label for node in drawing.nodes for side in (node.before, node.after) if side and side.label}
        packed.append(PackedDrawing(pack(drawing), tuple(sorted(labels))))
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return packed


def _drawn_side(side: _Side | None, contents: Iterator[Content]) -> DrawnSide | None:
    if side is None:
        return None
    text = _text(next(contents), side.side) if side.blob else None
    read = read_figures if side.graph.witness == "svg" else read_routes
    return DrawnSide(side.graph, read(text, side.graph) if text else None)


def _text(content: Content, side: Side) -> str | None:
    if isinstance(content, Excerpt):
        texts = whole_texts(content)
        return texts[side] if texts else None
    return decode(content) if isinstance(content, bytes) else None
