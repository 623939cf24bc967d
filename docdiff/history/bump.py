"""Works out which step of the version number a period's changes call for, as Semantic Versioning has it."""

from datetime import tzinfo

from msgspec.structs import replace

from docdiff.history.audience import goes_unnoticed, is_about_api, may_hide_changes, members_compared
from docdiff.history.periods import Cut
from docdiff.model.change import UNREAD
from docdiff.model.changelog import BUMPS, Bump, Release
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Report
from docdiff.sources.history.versions import TagVersion, version_in

_PATCH, _MINOR, _MAJOR = range(len(BUMPS))
_FIRST_YEAR = 1990
"""A first number from here on is a date, and promises nothing."""


def release_of(cut: Cut, report: Report | None, zone: tzinfo) -> Release:
    """Judge the step to a tag. `report` is None for a tag without a deploy of its own, or without a site."""
    tag, previous = cut.tag, cut.previous_tag
    old, new = (version_in(each.name) if each else None for each in (previous, tag))
    release = Release(
        previous=previous.name if previous else None,
        day=tag.date.astimezone(zone).date() if tag and tag.date else None,
        stand_in=tag.stand_in if tag else None,
        previous_stand_in=previous.stand_in if previous else None,
        initial=bool(old and old.number[0] == 0),
        made=_made(old, new) if old and new else None,
    )
    # What follows a preview may change again before its release.
    is_judged = previous and cut.coverage != "partial" and not (old and old.is_preview)
    return _with_needed_step(release, report) if report and is_judged else release


def _with_needed_step(release: Release, report: Report) -> Release:
    facts: list[Finding | MemberChange] = [*report.findings, *report.members]
    facts = [fact for fact in facts if is_about_api(fact) and not goes_unnoticed(fact)]
    sure = max((_step(fact) for fact in facts if fact.confidence == "confirmed"), default=_PATCH)
    doubtful = max((_MAJOR if fact.may_break else _step(fact) for fact in facts), default=_PATCH)
    needed, most = (BUMPS[max(step - release.initial, _PATCH)] for step in (sure, doubtful))
    lags = bool(release.stand_in and release.stand_in.behind)
    at_least = sure < _MAJOR and (doubtful > sure or lags or not _is_whole(report))
    return replace(release, needed=needed, possible=most if most != needed else None, at_least=at_least)


def _step(fact: Finding | MemberChange) -> int:
    if fact.breaking:
        return _MAJOR
    is_only_a_header = isinstance(fact, Finding) and fact.kind == "file"
    return _PATCH if is_only_a_header or fact.change == "removed" else _MINOR


def _is_whole(report: Report) -> bool:
    return (
        report.verdict != "incomplete"
        and members_compared(report.sites)
        and not any(map(may_hide_changes, report.findings))
        and not any(part.status in UNREAD for parts in (report.graphs, report.pages) for part in parts)
    )


def _made(old: TagVersion, new: TagVersion) -> Bump | None:
    """Return the step between two version numbers, or None if they make no promise."""
    if old.is_preview or new.number <= old.number or new.number[0] >= _FIRST_YEAR:
        return None
    return "major" if new.number[0] > old.number[0] else "minor" if new.number[1] > old.number[1] else "patch"
