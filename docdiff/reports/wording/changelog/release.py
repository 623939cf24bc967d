"""What a release's changes mean for its version number."""

from docdiff.model.changelog import BUMPS, Release
from docdiff.reports.wording.view import Line, Name


def bump_line(release: Release, tag: str) -> Line:
    if not release.needed:
        return ()
    extent = "at least " if release.at_least and release.needed != "major" else ""
    rule = ", by the rule for versions below 1.0" if release.initial else ""
    line: Line = (f"Judging by the documentation, these changes call for {extent}a {release.needed} release{rule}.",)
    if release.at_least and release.needed == "patch":
        line = (f"Nothing that the documentation confirms calls for more than a patch release{rule}.",)
    if release.made and release.previous and BUMPS.index(release.made) < BUMPS.index(release.needed):
        line += (" From ", Name(release.previous), " to ", Name(tag), f" is only a {release.made} step.")
    return line
