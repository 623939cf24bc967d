"""Gives each of a period's findings and changed members its commits, its file and its successor."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from docdiff.history.attribution import facts_of
from docdiff.history.audience import is_about_api
from docdiff.history.origins import Origin, Origins
from docdiff.history.successors import successors
from docdiff.history.traces import Fact
from docdiff.model.changelog import PeriodCommit, PeriodFinding, PeriodMember
from docdiff.model.provenance import SourceCommit
from docdiff.model.report import Report
from docdiff.model.sides import Sides
from docdiff.pipeline.outliner import Session
from docdiff.pipeline.source_finder import source_change
from docdiff.sources.history.source_clone import SourceClone
from docdiff.sources.history.source_range import SourceRange

FindDeploys = Callable[[Sequence[Fact]], Mapping[Fact, PeriodCommit]]
"""Searches the commits of the site for those that made some facts."""


class _Credit(Struct, frozen=True):
    deploy: PeriodCommit | None = None
    source: SourceCommit | None = None
    origin: Origin | None = None


class Credited(Struct, frozen=True):
    findings: tuple[PeriodFinding, ...]
    members: tuple[PeriodMember, ...]
    source_commits: tuple[SourceCommit, ...]


def credit(
    report: Report, deploys: Sequence[PeriodCommit], clone: SourceClone | None, session: Session, find: FindDeploys
) -> Credited:
    """Ask the source first, which is quicker and can tell apart the commits of one deploy."""
    credits = dict(_from_source(report, deploys, clone, session)) if clone else {}
    unknown = [fact for fact in facts_of(report) if not credits.get(fact, _Credit()).source]
    for fact, deploy in find(unknown).items():
        source = deploy.provenance.commit if deploy.provenance and deploy.provenance.alone else None
        credits[fact] = _Credit(deploy, source, credits.get(fact, _Credit()).origin)

    def fields(fact: Fact) -> dict[str, object]:
        own = credits.get(fact, _Credit())
        return asdict(fact) | {
            "commit": own.deploy and own.deploy.id,
            "source_commit": own.source and own.source.id,
            "file": own.origin and own.origin.file,
            "successor": own.origin and own.origin.moved_to,
        }

    findings = [PeriodFinding(**fields(each)) for each in report.findings]  # type: ignore[arg-type]
    members = [PeriodMember(**fields(each)) for each in report.members]  # type: ignore[arg-type]
    sources = {each.source.id: each.source for each in credits.values() if each.source}
    titles = {each.id: each.subject for commits in (deploys, sources.values()) for each in commits}
    found = successors([*findings, *members], titles)
    return Credited(
        tuple(replace(each, successor=found.get(each, each.successor)) for each in findings),
        tuple(replace(each, successor=found.get(each, each.successor)) for each in members),
        tuple(sorted(sources.values(), key=lambda each: (each.date.timestamp() if each.date else 0, each.id))),
    )


def _from_source(
    report: Report, deploys: Sequence[PeriodCommit], clone: SourceClone, session: Session
) -> Iterator[tuple[Fact, _Credit]]:
    ends_of = {site.root: site.source_commits for site in report.sites}
    by_ends: dict[tuple[str, str], list[Fact]] = {}
    for fact in (each for each in facts_of(report) if is_about_api(each) or each.kind == "includes"):
        if fact.sites and (ends := ends_of.get(fact.sites[0])):
            by_ends.setdefault(ends, []).append(fact)
    for ends, facts in by_ends.items():
        commits = SourceRange(clone, Sides(*ends))
        origins = Origins(source_change(clone.repo, Sides(*ends), session), commits)
        for fact in facts:
            origin = origins.of(fact)
            if origin and (made := origin.commit):
                holding = (
                    each for each in deploys if each.provenance and commits.holds(each.provenance.commit.id, made)
                )
                yield fact, _Credit(next(holding, None), commits.credited(made), origin)
            elif origin:
                yield fact, _Credit(origin=origin)
