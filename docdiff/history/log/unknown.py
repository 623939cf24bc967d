"""Says why a history has nothing to tell of a name, and which names are near it."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from docdiff.history.log.census import take_census
from docdiff.history.log.query import RELATIONS, Query, steps_of
from docdiff.history.log.screen import Screen
from docdiff.history.log.steps import Stepper
from docdiff.model.errors import InputError
from docdiff.model.log import ARROW, Event
from docdiff.pipeline.baselines import version_order
from docdiff.pipeline.lone_build import open_alone
from docdiff.pipeline.outliner import SourceOutliner
from docdiff.pipeline.scopes import path_filter
from docdiff.pipeline.survey import survey_change

_MOST_SUGGESTED = 5
_LEAST_ALIKE = 0.6


def unknown_name(name: str, stepper: Stepper, screen: Screen) -> InputError:
    history = stepper.history
    if screen.last_with_site is None:
        return InputError(
            f"{history.name} holds no site whose members docdiff reads, and no branch has deploys that name its "
            "commits. Fetch the branch that the site is published on, and give it as REV or as --docs-branch."
        )
    message = f"No deploy of {history.name} documents {name!r}."
    if screen.unread:
        message += f" {len(screen.unread):,} of their pages cannot be read, and may."
    likeness = {each.name: _likeness(stepper.query, each) for each in _all_shown(stepper, screen.last_with_site)}
    near = sorted((each for each in likeness if likeness[each] >= _LEAST_ALIKE), key=lambda each: -likeness[each])
    return InputError("\n  ".join([f"{message} The nearest names:", *near[:_MOST_SUGGESTED]]) if near else message)


def _all_shown(stepper: Stepper, index: int) -> Iterator[Event]:
    """Yield all names, or all relations, of the newest version in one deploy."""
    source, everything = stepper.history.whole(index), Query.parse("* -> *" if stepper.query.relations else "*")
    reader = SourceOutliner(source, stepper.session)
    scopes = survey_change(source, stepper.settings, path_filter(stepper.settings), reader).scopes
    for scope in sorted((each for each in scopes if each.generator.name), key=lambda each: version_order(each.root))[
        -1:
    ]:
        catalog = scope.generator.units(scope.root, scope.after, True)
        pages = list((catalog.pages if everything.relations else catalog.main_pages).values())
        census = take_census(open_alone(scope.generator, catalog, reader), pages, everything)
        yield from (overloads[0] for overloads in census.shown.values())


def _likeness(query: Query, shown: Event) -> float:
    """Return from 0 to 1 how alike two names are. The last part counts most, and letter case not at all."""
    asked = query.relations[0] if query.relations else query.names
    ends = shown.name.split(ARROW, 1) if shown.kind in RELATIONS else [shown.name]
    scores = []
    for pattern, end in zip(asked, ends, strict=True):
        own, other = (steps_of(shown.kind, each.lower()) or ("",) for each in (pattern.text, end))
        leaves, wholes = (
            SequenceMatcher(None, " ".join(own[-n:]), " ".join(other[-n:])).ratio() for n in (1, len(own))
        )
        scores.append((2 * leaves + wholes) / 3)
    return sum(scores) / len(scores)
