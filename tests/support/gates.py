"""Made-up reports, and what the gates make of them."""

from docdiff.gates.decide import evaluate_gates
from docdiff.model.change import GraphChange
from docdiff.model.finding import RELATION_KINDS, Finding
from docdiff.model.member import MemberChange
from docdiff.model.page_change import PageChange
from docdiff.model.report import Compared, Coverage, Report, Site
from docdiff.settings import CONDITIONS, Settings

RULE = "include/** must not include src/**"
ALL = (*CONDITIONS, RULE)
DRAWN = Coverage(shown=RELATION_KINDS, cycles_searched=True)
WHOLE = Site("", graph_count=100, links_checked=True, pages_known=True, pages_read=True, coverage=DRAWN)
PATCH = Site("", pages_known=True, pages_read=True)


def report(*parts, verdict="changes"):
    def of(kind):
        return tuple(part for part in parts if isinstance(part, kind))

    return Report(
        schema_version=1,
        verdict=verdict,
        compared=Compared("git", "A", "B"),
        sites=of(Site) or (WHOLE,),
        publishing_checked=True,
        findings=of(Finding),
        graphs=of(GraphChange),
        members=of(MemberChange),
        pages=of(PageChange),
    )


def gate(name, *parts, **options):
    (result,) = evaluate_gates(report(*parts), Settings(fail_on=(name,), **options))
    return result


def not_passed(subject, **options):
    gates = evaluate_gates(subject, Settings(fail_on=ALL, **options))
    return {result.name: result.outcome for result in gates if result.outcome != "passed"}


def graph(status, kind="include", path="a.svg", **fields):
    return GraphChange(path, path, status, kind, **{"subject": "include/a.h"} | fields)


def includes(subject, target, **fields):
    return Finding("includes", "added", subject, target, **fields)
