"""Reports and their parts, made by hand."""

from docdiff.model.member import MemberChange, MemberState
from docdiff.model.report import Compared, Report


def report(**fields):
    return Report(**{"schema_version": 1, "verdict": "changes", "compared": Compared("git", "A", "B")} | fields)


def member(qualified_name, before=None, after=None, *aspects, kind="function", **fields):
    """With one declaration it came or went. Without `aspects`, two declarations differ in their signature."""
    scope, _, name = qualified_name.rpartition("::")
    change = "changed" if before and after else "removed" if before else "added"
    aspects = aspects or (("signature",) if change == "changed" else ())
    states = {"old": MemberState() if before else None, "new": MemberState() if after else None}
    return MemberChange(scope, name, kind, change, aspects, before, after, **states | fields)
