"""The jobs that the workers run."""

from collections.abc import Iterator

from msgspec import Struct

from docdiff.model.graph import Graph, Page, Unread
from docdiff.readers.outline import outline_edit, outline_file, outline_page
from docdiff.sources.snapshot import Content, Fetch


class Job(Struct, frozen=True):
    """Reads one blob, or both sides of a patch's edit."""

    names: tuple[str, ...]
    is_page: bool = False
    with_map: bool = False
    """For an SVG's edit, the next content is its map's edit. For a page, its own maps are wanted."""
    edit: str = ""


class Result(Struct):
    graph: Graph | None = None
    unread: Unread | None = None
    page: Page | None = None


class Batch(Struct, frozen=True):
    jobs: list[Job]
    fetch: Fetch


def run_batch(batch: Batch) -> list[list[Result]]:
    contents = iter(batch.fetch())
    results = [_run(job, contents) for job in batch.jobs]
    next(contents, None)  # Lets the fetch finish, and close what it opened.
    return results


def _run(job: Job, contents: Iterator[Content]) -> list[Result]:
    content = next(contents)
    if job.is_page:
        return [Result(page=page) for page in outline_page(content, job.with_map)]
    if job.edit:
        names = job.names[0], job.names[1]
        outlines = outline_edit(names, content, next(contents) if job.with_map else None, job.edit)
    else:
        outlines = [outline_file(job.names[0], content)]
    return [Result(unread=each) if isinstance(each, Unread) else Result(graph=each) for each in outlines]
