"""Compares two deploys in what they show of some names."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from docdiff.comparing.focus import Focus
from docdiff.generators.editions import preview_of
from docdiff.history.log.census import Census, take_census
from docdiff.history.log.events import carried_along, events_in, identity
from docdiff.history.log.query import ENTITY_ROLES, RELATIONS, Query, steps_of
from docdiff.history.traces import Fact
from docdiff.languages.names import first_word
from docdiff.model.change import UNREAD
from docdiff.model.log import ARROW, Event
from docdiff.model.report import Report
from docdiff.model.sides import Sides
from docdiff.pipeline.baselines import version_order
from docdiff.pipeline.comparison import compare_source
from docdiff.pipeline.lone_build import open_alone
from docdiff.pipeline.outliner import Session, SourceOutliner
from docdiff.pipeline.scopes import SiteFiles, path_filter
from docdiff.pipeline.source_finder import SourceFinder, deployed_sources, no_source, source_change
from docdiff.pipeline.survey import survey_change, without_leftovers
from docdiff.settings import Settings
from docdiff.sources.history.branch_history import BranchHistory
from docdiff.sources.snapshot import Blob, Source


class SiteStep(Struct, frozen=True):
    """What some deploys did to the names in one site."""

    scope: SiteFiles
    source: Source
    """With only the changes of this site."""
    census: Sides[Census | None]
    """None on a side that has no site."""
    events: Mapping[Event, Fact] = {}
    has_unread: bool = False
    loses_entities: bool = False
    """Files or classes left the site, as they also do when a build goes wrong."""

    def shown(self) -> Sides[Mapping[Hashable, Sequence[Event]]]:
        return self.census.map(lambda each: each.shown if each else {})


class Stepper(Struct, frozen=True):
    history: BranchHistory
    query: Query
    settings: Settings
    session: Session

    def steps(self, source: Source, pages: Collection[str]) -> Iterator[SiteStep]:
        """Yield the sites in which the names differ, older versions first. `pages` are those that may show them."""
        source = replace(source, changed={p: sides for p, sides in source.changed.items() if not preview_of(p)})
        reader, wanted = SourceOutliner(source, self.session), path_filter(self.settings)
        survey = survey_change(source, self.settings, wanted, reader)
        concerned = [
            scope
            for scope in survey.scopes
            if scope.generator.name and any(path in scope.before or path in scope.after for path in pages)
        ]
        live = without_leftovers(replace(survey, scopes=concerned), wanted, reader).scopes
        for whole, scope in sorted(zip(concerned, live, strict=True), key=lambda each: version_order(each[0].root)):
            of_build = partial(self._census, scope, pages, reader)
            census = Sides(of_build(scope.before_root, scope.before), of_build(scope.root, scope.after))
            if len({each.traits if each else frozenset() for each in census}) > 1:
                step = SiteStep(scope, _within(source, whole) if len(survey.scopes) > 1 else source, census)
                yield self._compared(step) if all(census) else step

    def witnessed_between(self, step: SiteStep, commits: Sides[str]) -> Sequence[Event]:
        """Return a step's events as they are when checked against two other commits of the source."""
        change = source_change(self.history.source_clone.repo, commits, self.session)
        return list(self._events(step, self._report(step, lambda scope: change)))

    def _census(
        self, scope: SiteFiles, pages: Collection[str], reader: SourceOutliner, root: str, files: Mapping[str, Blob]
    ) -> Census | None:
        catalog = scope.generator.units(root, files, True)
        if not catalog.has_pages:
            return None
        own = [catalog.pages[path] for path in sorted(pages) if path in catalog.pages]
        return take_census(open_alone(scope.generator, catalog, reader), own, self.query) if own else Census()

    def _compared(self, step: SiteStep) -> SiteStep:
        built_from = self.history.built_from
        report = self._report(
            step, deployed_sources(step.source, built_from, self.session) if built_from else no_source
        )
        return replace(
            step,
            events=self._events(step, report),
            has_unread=any(page.status in UNREAD for page in report.pages),
            loses_entities=any(each.kind in ENTITY_ROLES and each.change == "removed" for each in report.findings)
            or any(page.status == "removed" for page in report.pages),
        )

    def _report(self, step: SiteStep, find_source: SourceFinder) -> Report:
        source, focus = step.source, _focus(step.census)
        # Without the source, it takes the other pages to see that a setting changed.
        source = _without_bystanders(step) if find_source(step.scope) else source
        return compare_source(source, self.settings, self.session, find_source=find_source, focus=focus).report

    def _events(self, step: SiteStep, report: Report) -> dict[Event, Fact]:
        stated = {e: fact for e, fact in events_in(report.findings, report.members) if step.scope.root in e.sites}
        old, new = step.shown()
        carried = {
            event: fact
            for rename, fact in stated.items()
            if rename.former_name and rename.kind in ENTITY_ROLES
            for is_old, shown in ((True, old), (False, new))
            for overloads in shown.values()
            if (event := carried_along(rename, overloads[0], is_old))
        }
        renamed = {identity(each.kind, each.name) for each in carried}
        asked = {
            event: fact
            for event, fact in stated.items()
            if any(self.query.asks_for(event.kind, name) for name in (event.name, event.former_name) if name)
            or identity(event.kind, event.name) in renamed
        }
        return {replace(each, sites=(step.scope.root,)): fact for each, fact in (carried | asked).items()}


def _focus(census: Sides[Census | None]) -> Focus:
    """Return the names in which two builds differ. A relation goes by its subject."""
    old, new = (each.traits if each else frozenset() for each in census)
    names = [steps_of(each.kind, each.name.partition(ARROW)[0]) for each, _ in old ^ new]
    scopes = (first_word(scope) for name in names for scope in name[:-1])
    return Focus(frozenset(first_word(name[-1]) for name in names), frozenset(scopes))


def _without_bystanders(step: SiteStep) -> Source:
    """Leave out the edits of pages and graphs that do not show the names, unless they may help to follow a rename."""
    source, censuses = step.source, [each for each in step.census if each]
    wanted = {path for each in censuses for path in each.files}
    comes_or_goes = any((path in step.scope.before) != (path in step.scope.after) for path in wanted)
    if comes_or_goes or any(each.is_numbered for each in censuses) or _may_rename_target(step):
        return source
    return replace(source, changed={p: sides for p, sides in source.changed.items() if p in wanted or None in sides})


def _may_rename_target(step: SiteStep) -> bool:
    """Tell whether a relation came or went while some file of the site went, as with a rename of its far end."""
    old, new = step.shown()
    has_lost = any(old[key][0].kind in RELATIONS for key in old.keys() - new.keys())
    has_gained = any(new[key][0].kind in RELATIONS for key in new.keys() - old.keys())
    return (has_lost or has_gained) and any(after is None for _, after in step.source.changed.values())


def _within(source: Source, scope: SiteFiles) -> Source:
    """Leave out the changes of other sites. A site that moved keeps those of its old folder."""
    own = (path for path in source.changed if path in scope.after or path in scope.before)
    is_baseline = scope.before_root != scope.root and not scope.moved
    return replace(source, changed={p: source.changed[p] for p in own if p in scope.after or not is_baseline})
