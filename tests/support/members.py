"""Sites without graphs, and the members of their reports in a form that is easy to compare."""

import docdiff
from support.doxygen import document
from support.repository import Repository


def build_pair(folder, before, after, after_options=None, **options):
    options = {"HAVE_DOT": False} | options
    return document(before, folder / "before", **options), document(
        after, folder / "after", **options | (after_options or {})
    )


def compare_as_patch(folder, sites, context=3, settings=None):
    repository = Repository(folder / "repository")
    for site in sites:
        repository.commit({"docs": site})
    patch = folder / "change.patch"
    patch.write_bytes(repository.git("diff", f"-U{context}", "HEAD~", "HEAD"))
    (folder / "no-clone").mkdir(exist_ok=True)
    return docdiff.compare(patch, repo=folder / "no-clone", settings=settings)


def events(members, confidence="confirmed"):
    """Each as its scope, its name and what happened to it."""
    return sorted(
        (member.scope, member.name, event)
        for member in members
        if member.confidence == confidence
        for event in member.aspects or [member.change]
    )
