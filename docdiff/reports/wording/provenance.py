"""Names the source commits behind a change, for reports and changelogs alike."""

from collections.abc import Iterable, Iterator

from docdiff.model.patterns import regex
from docdiff.model.provenance import Provenance, SourceCommit, StandIn, Ticket
from docdiff.reports.wording.names import is_web_address, safe_url
from docdiff.reports.wording.view import Line, Name, Words, count, joined

_SHORT_ID = 8
_EMOJI_CODES = regex(r"^(?::[a-z0-9_+-]++: *+)++(?=\S)")


def short_id(commit: str) -> str:
    """Shorten a commit's id. A patch without one goes by words, such as `patch 3`, which stay whole."""
    return commit if " " in commit else commit[:_SHORT_ID]


def linked(text: str, url: str | None) -> Name:
    """Link a name if the address is safe. A saved report may hold one whose user name poses as its host."""
    return Name(text, safe_url(url) if url and is_web_address(url) else None)


def ticket_names(tickets: Iterable[Ticket | None]) -> list[Name]:
    return list({ticket.id: linked(ticket.id, ticket.url) for ticket in tickets if ticket}.values())


def references(commit: SourceCommit) -> list[Name]:
    return [linked(short_id(commit.id), commit.url), *ticket_names([commit.pull_request, *commit.tickets])]


def source_line(provenance: Provenance) -> Line:
    """Name the source commits behind a change: by their subjects if they are few, and else by their range."""
    commit = provenance.commit
    if provenance.alone:
        return described(commit)
    if provenance.steps:
        return joined(map(described, provenance.steps), "; ")
    return source_range(provenance)


def source_range(provenance: Provenance) -> Line:
    """Name the source commits behind a change by their number and ids."""
    commit = provenance.commit
    if provenance.commits == 1:
        return "1 source commit, ", linked(short_id(commit.id), commit.url)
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
    return title_of(commit), " (", *names, ")"


def title_of(commit: SourceCommit) -> Words:
    """Return a commit's subject without an emoji's code at its start, or the number of its pull request."""
    subject = _EMOJI_CODES.sub("", commit.subject or "")
    return Words(subject.removesuffix(f" ({commit.pull_request.id})") if commit.pull_request else subject)


def lags(stand_ins: Iterable[StandIn | None]) -> Iterator[Line]:
    for each in stand_ins:
        if each and each.behind:
            yield (
                *(Name(each.revision), " was not deployed. Its documentation is that of "),
                *(Name(short_id(each.built_from)), f", {count(each.behind, 'commit')} behind; "),
                *(Name("--build"), " documents it as it is."),
            )
