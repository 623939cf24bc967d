"""Finds the one source commit that made an event, where its deploy was built from several."""

import re
from collections.abc import Callable

from docdiff.history.log.query import RELATIONS, steps_of
from docdiff.languages.files import is_implementation_file
from docdiff.languages.names import first_word
from docdiff.languages.registry import language_of
from docdiff.model.log import ARROW, Event
from docdiff.model.provenance import Provenance, SourceCommit
from docdiff.sources.history.source_clone import SourceClone


def made_in(event: Event, provenance: Provenance | None, clone: SourceClone) -> SourceCommit | None:
    """Return the only commit that edits a line which the event must have edited, or None if there are several."""
    if provenance is None or event.change == "present":
        return None
    if provenance.alone:
        return provenance.commit
    is_in_comment = event.change == "deprecated" or "deprecated" in event.aspects
    if not (provenance.commits and provenance.since and (is_in_comment or event.evidence == "source")):
        return None
    words = {"deprecated", "obsolete"} if is_in_comment else _edited_words(event)
    if words is not None and not words:
        return None
    return clone.only_edit(provenance.since, provenance.commit.id, words, _may_hold(event))


def _edited_words(event: Event) -> set[str] | None:
    """Return the words of which the edit must touch one. None stands for a file that comes or goes."""
    if event.kind == "file" or (event.kind == "includes" and event.former_name):
        return None
    if event.change == "changed":
        old, new = (set(re.findall(r"\w+", text or "")) for text in (event.before, event.after))
        # A member can get another access by moving past a label, and a base is spelled with or without its scopes.
        return set() if "access" in event.aspects else old ^ new
    if event.former_name:
        old, new = (set(re.findall(r"\w+", name)) for name in (event.former_name, event.name))
        return old ^ new
    return {first_word(steps_of(event.kind, event.name.rpartition(ARROW)[2])[-1])}


def _may_hold(event: Event) -> Callable[[str], bool]:
    """Return a test of whether a file of the source can be the one that was edited."""
    ends = event.name.split(ARROW) if event.kind in RELATIONS else [event.name]
    if event.kind in ("file", "includes"):
        files = {steps_of("file", end)[-1] for end in (ends if event.former_name else ends[:1])}
        return lambda path: path.rpartition("/")[2] in files
    return lambda path: language_of(path) is not None and not is_implementation_file(path)
