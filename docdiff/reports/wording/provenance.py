"""The source commits behind a change, for reports and changelogs alike."""

from collections.abc import Iterable, Iterator

from docdiff.model.provenance import Provenance, SourceCommit, StandIn, Ticket
from docdiff.reports.wording.names import is_web_address, safe_url
from docdiff.reports.wording.view import Line, Name, Words, count, joined

_SHORT_ID = 8


def short_id(commit: str) -> str:
    """A patch without an id goes by words, such as `patch 3`."""
    return commit if " " in commit else commit[:_SHORT_ID]


def linked(text: str, url: str | None) -> Name:
    """A saved report may hold any address, such as one whose user name poses as its host."""
    return Name(text, safe_url(url) if url and is_web_address(url) else None)


def ticket_names(tickets: Iterable[Ticket | None]) -> list[Name]:
    return list({ticket.id: linked(ticket.id, ticket.url) for ticket in tickets if ticket}.values())


def references(commit: SourceCommit) -> list[Name]:
    return [linked(short_id(commit.id), commit.url), *ticket_names([commit.pull_request, *commit.tickets])]


def source_line(provenance: Provenance) -> Line:
    """A commit's subject speaks for the change only if no other commit may have had a part in it."""
    commit = provenance.commit
    if provenance.alone:
        return described(commit)
    if provenance.commits and provenance.since:
        ends = f"{short_id(provenance.since)}..{short_id(commit.id)}"
        return f"{count(provenance.commits, 'source commit')}, ", linked(ends, provenance.url)
    own = linked(short_id(commit.id), commit.url)
    if provenance.commits == 0:
        return "Built again from ", own
    return "Built from ", own, *((", and before from ", Name(short_id(provenance.since))) if provenance.since else ())


def described(commit: SourceCommit) -> Line:
    names = joined(((name,) for name in references(commit)), ", ")
    if not commit.subject:
        return names
    subject = commit.subject.removesuffix(f" ({commit.pull_request.id})") if commit.pull_request else commit.subject
    return Words(subject), " (", *names, ")"


def lags(stand_ins: Iterable[StandIn | None]) -> Iterator[Line]:
    for each in stand_ins:
        if each and each.behind:
            yield (
                *(Name(each.revision), " was not deployed. Its documentation is that of "),
                *(Name(short_id(each.built_from)), f", {count(each.behind, 'commit')} behind."),
            )
