"""Sums up a period's changes to the API in one sentence."""

from collections.abc import Iterator, Sequence

from docdiff.history.audience import is_about_api, members_compared
from docdiff.languages.names import without_arguments
from docdiff.model.changelog import Period, PeriodFact, PeriodFinding, PeriodMember
from docdiff.model.report import Site
from docdiff.reports.wording.changelog.stories import without_implied
from docdiff.reports.wording.findings import could_break
from docdiff.reports.wording.names import Names
from docdiff.reports.wording.sentences.base import by_pages
from docdiff.reports.wording.tallies import Change, breaking_count, counted_changes, tallies_of, things_with
from docdiff.reports.wording.view import LISTED_NAMES, Line, count, joined, listed

_CHANGED = ("renamed", "moved", "merged", "changed")


def summary_of(facts: Sequence[PeriodFact], subject: str, names: Names) -> Line:
    """Say what is new, deprecated and breaking. `subject` is what made the changes, such as `This release`."""
    facts = without_implied(facts)
    findings = [fact for fact in facts if isinstance(fact, PeriodFinding)]
    changes = counted_changes(findings, [fact for fact in facts if isinstance(fact, PeriodMember)])
    harmless = [each for each in changes if not could_break(each.fact)]
    confirmed = [each for each in harmless if each.fact.confidence == "confirmed"]
    weighty = [
        each for each in confirmed if each.fact.kind in ("class", "concept") or isinstance(each.fact, PeriodMember)
    ]
    clauses = [*_additions(weighty, names), *_clause(weighty, ["deprecated"], "deprecates {}", "deprecates {}")]
    if breaking := breaking_count(changes):
        clauses.append((f"has {breaking}",))
    clauses = clauses or [
        *_clause(confirmed, ["added"], "adds {}", "newly documents {}"),
        *_clause(confirmed, _CHANGED, "changes {}", "documents {} differently"),
        *_clause(confirmed, ["removed"], "drops {}", "no longer documents {}"),
    ]
    clauses = clauses or [(f"has {count(len(harmless), 'unconfirmed change')}",)]
    return f"{subject} ", *joined(clauses, ", ", ", and "), "."


def _additions(changes: Sequence[Change], names: Names) -> Iterator[Line]:
    added = [each for each in changes if each.verb == "added"]
    classes = [fact for each in added if isinstance(fact := each.fact, PeriodFinding) and fact.kind == "class"]
    if not 0 < len(classes) <= LISTED_NAMES:
        yield from _clause(added, ["added"], "adds {}", "newly documents {}")
        return
    verb = "newly documents" if any(by_pages(each.fact) for each in added) else "adds"
    named = listed([names.of(names.scope(without_arguments(each.subject)), each.subject_page) for each in classes])
    others = things_with(tallies_of([each for each in added if each.fact not in classes]), ["added"])
    yield f"{verb} the class{'es' * (len(classes) > 1)} ", *named, *([f" plus {others}"] if others else [])


def _clause(changes: Sequence[Change], verbs: Sequence[str], of_code: str, of_pages: str) -> Iterator[Line]:
    own = [each for each in changes if each.verb in verbs]
    if things := things_with(tallies_of(own), verbs):
        yield ((of_pages if any(by_pages(each.fact) for each in own) else of_code).format(things),)


def remark_on(period: Period, sites: Sequence[Site], in_doubt: bool) -> str:
    """Say why no change is listed. The API is called unchanged only if all was read, members included."""
    if period.unpublished:
        return "No documentation was published."
    if period.verdict == "identical":
        return "No net change."
    if any(finding.kind == "site" and finding.change != "moved" for finding in period.findings):
        return "A whole site came or went, and its API could not be compared."
    is_witnessed = any(site.evidence in ("source", "listing") for site in sites)
    api = f"the {'public' if is_witnessed else 'documented'} API"
    if any(is_about_api(fact) for facts in (period.findings, period.members) for fact in facts):
        api += " that callers notice"
    if in_doubt:
        return f"No change to {api} was found in what could be read."
    if sites and all(site.text_only for site in sites):
        return "Only the text of pages was compared."
    if period.edited_pages and not (sites and members_compared(sites)):
        return "No change to classes or headers was found. Members were not compared."
    return f"No change to {api}." if sites else "No page or graph changed."
