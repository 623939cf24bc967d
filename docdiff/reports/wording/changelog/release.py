"""Words what a release's changes mean for its version number, and how far its documentation is behind its tag."""

from collections.abc import Iterator

from docdiff.model.changelog import BUMPS, Release
from docdiff.reports.wording.view import Line, Name, count


def bump_line(release: Release) -> Line:
    if not release.needed:
        return ()
    extent = "at least " if release.at_least and release.needed != "major" else ""
    rule = ", by the rule for versions below 1.0" if release.initial else ""
    line: Line = (f"The changes call for {extent}a {release.needed} release{rule}",)
    if release.possible:
        least = f"it is at least {release.needed}, and " if release.needed != "patch" else "it "
        line = (f"The version step is undecided: {least}may be {release.possible}{rule}",)
    elif release.at_least and release.needed == "patch":
        line = (f"Nothing that the documentation confirms calls for more than a patch release{rule}",)
    # Where the earlier documentation lagged, the changes may belong to the earlier release.
    is_own = not (release.previous_stand_in and release.previous_stand_in.behind)
    if is_own and release.made and release.previous and BUMPS.index(release.made) < BUMPS.index(release.needed):
        line += (
            ", but the step from ",
            Name(release.previous),
            f" is {'a ' * (release.made == 'patch')}{release.made}",
        )
    return *line, "."


def lag_line(release: Release) -> Line:
    if not (release.stand_in and (behind := release.stand_in.behind)):
        return ()
    opening = f"The documentation is {count(behind, 'commit')} behind the tag, so these notes may lack changes; "
    return opening, Name("--build"), " includes them."


def earlier_lag(release: Release) -> Iterator[Line]:
    if (earlier := release.previous_stand_in) and earlier.behind:
        last = f"the last {count(earlier.behind, 'commit')}".replace("last 1 commit", "last commit")
        yield f"These notes also cover {last} of ", Name(earlier.revision), ", which its own documentation lacked."
