"""Which step of the version number a period's changes call for, as Semantic Versioning has it."""

import re
from collections.abc import Sequence
from datetime import tzinfo

from packaging.version import InvalidVersion, Version

from docdiff.history.periods import Cut
from docdiff.model.change import UNREAD
from docdiff.model.changelog import BUMPS, Bump, Release
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.patterns import regex
from docdiff.model.report import Report, Site

_NO_HEADER = regex(r"\.(?:c|cc|cpp|cxx|c\+\+|cu|mm?|cs|java|md|dox|txt)$", re.IGNORECASE)
_FIRST_YEAR = 1990
"""A first number from here on is a date, and promises nothing."""


def release_of(cut: Cut, report: Report | None, zone: tzinfo) -> Release:
    """`report` is None for a tag without a deploy of its own, or without a site."""
    tag, previous = cut.tag, cut.previous_tag
    old, new = (_version(each.name) if each else None for each in (previous, tag))
    initial = bool(old and old.major == 0)
    needed, at_least = None, False
    if report and previous and cut.coverage != "partial":
        facts: list[Finding | MemberChange] = [*report.findings, *report.members]
        sure = max((_step(fact) for fact in facts if fact.confidence == "confirmed"), default=0)
        doubtful = max((_step(fact) for fact in facts if fact.confidence == "unconfirmed"), default=0)
        # Whether callers include a header themselves is more than the documentation tells.
        loses_header = any(is_header(finding) and finding.change != "added" for finding in report.findings)
        needed = BUMPS[max(sure - initial, 0)]
        lags = bool(tag and tag.stand_in and tag.stand_in.behind)
        at_least = sure < len(BUMPS) - 1 and (doubtful > sure or loses_header or lags or not _is_whole(report))
    return Release(
        previous=previous.name if previous else None,
        day=tag.date.astimezone(zone).date() if tag and tag.date else None,
        stand_in=tag.stand_in if tag else None,
        previous_stand_in=previous.stand_in if previous else None,
        needed=needed,
        at_least=at_least,
        initial=initial,
        made=_made(old, new) if old and new else None,
    )


def _step(fact: Finding | MemberChange) -> int:
    """As an index of BUMPS."""
    if fact.breaking:
        return 2
    if isinstance(fact, Finding):
        return int(fact.change == "added" and fact.kind in ("class", "namespace", "inherits"))
    return int(fact.public and (fact.change == "added" or any(aspect != "description" for aspect in fact.aspects)))


def members_compared(sites: Sequence[Site]) -> bool:
    """A landing page or a folder of pictures hides no members, if the documentation of the code stands beside it."""
    of_code = any(site.pages_read and not site.text_only for site in sites)
    return not sites or (of_code and all(site.pages_read for site in sites if site.pages_known))


def is_header(finding: Finding) -> bool:
    return finding.kind == "file" and not _NO_HEADER.search(finding.subject)


def may_hide_changes(finding: Finding) -> bool:
    """As when members vanished, and it is only a guess that a setting is the cause."""
    is_guess = finding.kind == "documented" and finding.confidence != "confirmed"
    return is_guess or finding.kind in ("broken_build", "site", "setting")


def _is_whole(report: Report) -> bool:
    return (
        report.verdict != "incomplete"
        and members_compared(report.sites)
        and not any(map(may_hide_changes, report.findings))
        and not any(part.status in UNREAD for parts in (report.graphs, report.pages) for part in parts)
    )


def _version(tag: str) -> Version | None:
    """Of `v1.2.0`, `tally-1.2` or `release_1_2_0`."""
    number = re.search(r"\d+[._]\d.*|(?<=^v)\d+$", tag)
    try:
        version = Version(number[0].replace("_", ".")) if number else None
    except InvalidVersion:
        return None
    return version if version and version.major < _FIRST_YEAR else None


def _made(old: Version, new: Version) -> Bump | None:
    """None from a release candidate to its release, as the step was taken before."""
    if old.is_prerelease or new <= old:
        return None
    return "major" if new.major > old.major else "minor" if new.minor > old.minor else "patch"
