"""Makes the report on what a user named, with the outcome of each gate."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from docdiff.comparing.code.source import SourceChange
from docdiff.model.errors import InputError
from docdiff.model.provenance import Provenance
from docdiff.model.report import Report
from docdiff.pipeline.comparison import Comparison, compare_source
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.presence import what_it_holds
from docdiff.pipeline.publishing import as_served
from docdiff.pipeline.scopes import SiteFiles, path_filter
from docdiff.pipeline.source_finder import SourceFinder, deployed_sources, look_ahead, no_source
from docdiff.settings import Settings
from docdiff.sources.git import GitStore
from docdiff.sources.history.built_from import BuiltFrom
from docdiff.sources.history.docs_branch import open_source_clone
from docdiff.sources.snapshot import Source


def compare_input(source: Source, settings: Settings, session: Session) -> Comparison:
    """Compare what a user named. Unlike a step of a history, which may precede the site, it is held to the globs."""
    if settings.include and source.complete and source.changed:
        included = path_filter(Settings(include=settings.include))
        if not any(map(included, source.changed)) and not any(map(included, source.after.files(""))):
            example = next(iter(source.changed))
            raise InputError(f"No file matches the include globs. They are for the site's paths, such as {example}.")
    # A site that docdiff built lacks the theme and the other files that are published with it.
    is_whole = settings.pages and source.complete and source.compared.source != "files" and not source.built
    provenance, find_source = _follow_to_source(source, settings, session)
    done = compare_source(source, as_served(source, settings), session, is_whole, find_source)
    holds = what_it_holds(source, done.report, path_filter(settings))
    report = replace(done.report, holds=holds, compared=replace(source.compared, provenance=provenance()))
    return replace(done, report=_with_gates(report, settings))


def restate(saved: Report, settings: Settings) -> Comparison:
    """Return a saved report as it is, but for the gates and the site's address that the settings give."""
    folder = saved.site_folder if settings.site_folder is None else settings.site_folder
    report = replace(saved, site_url=settings.site_url or saved.site_url, site_folder=folder)
    # A gate that comes out as it did keeps the words in which an earlier release said so.
    earlier = {replace(gate, reason=None): gate for gate in saved.gates}
    gates = tuple(earlier.get(replace(gate, reason=None), gate) for gate in _with_gates(report, settings).gates)
    return Comparison(replace(report, gates=gates))


def _with_gates(report: Report, settings: Settings) -> Report:
    if not settings.fail_on:
        return report
    from docdiff.gates.decide import evaluate_gates

    return replace(report, gates=evaluate_gates(report, settings))


def _follow_to_source(
    source: Source, settings: Settings, session: Session
) -> tuple[Callable[[], Provenance | None], SourceFinder]:
    """Begin to follow a deploy to its source. That is mostly waiting for git, so the comparison goes on meanwhile."""
    before, after, store = source.compared.before_commit, source.compared.after_commit, source.store
    if source.compared.source != "git" or not isinstance(store, GitStore):
        return lambda: None, no_source
    built_from = BuiltFrom(store.repo, open_source_clone(store.repo, settings))
    find = deployed_sources(source, built_from, session)
    # Two folders of one commit are two releases, and that commit's source speaks for neither.
    if not after or after == before:
        return lambda: None, find
    provenance = cache(session.workers.meanwhile(lambda: look_ahead(built_from, before, after)))

    def find_afterwards(scope: SiteFiles) -> SourceChange | None:
        provenance()  # That has asked git most of what the finder needs.
        return find(scope)

    return provenance, find_afterwards
