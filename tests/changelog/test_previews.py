"""Releases and their candidates."""

import pytest

from docdiff.sources.history.versions import is_preview

SPELLINGS = ["v2.0.0-rc1", "v2.0.0rc1", "v2.0.0.rc1", "v2.0.0_RC1", "v2.0b2", "v2.0.0.M3", "v2.0.0-SNAPSHOT"]


@pytest.mark.parametrize("tag", ["v2.0.0", "lib-2_0", "2.0.0.Final", "2.0.0-1", "1.1.1a", "2.0.post1", "beta-tool-2.0"])
def test_a_release_is_no_preview(tag):
    assert not is_preview(tag)


def test_a_release_gives_the_name_however_its_candidates_are_spelled(pages):
    pages.git("tag", "v1.0.0", pages.publish("v1.0", "2025-03-04"))
    pages.publish("v1.1", "2025-03-11")
    for tag in "v2.0.0", *SPELLINGS:
        pages.git("tag", tag, pages.tip)
    assert all(map(is_preview, SPELLINGS))
    assert list(pages.periods("--by", "tag")) == ["v2.0.0", "v1.0.0"]


def test_a_release_is_measured_from_the_last_release(pages):
    builds = {"v1.0.0": "v1.1", "v2.0.0-rc1": "v1.2", "demo-day": "v1.0", "v2.0.0-rc2": "v1.0", "v2.0.0": "v1.2"}
    for day, (tag, build) in enumerate(builds.items(), 1):
        pages.git("tag", tag, pages.publish(build, f"2025-03-0{day}"))
    for wanted in "main", "v2.0.0-rc2..v2.0.0":
        period = pages.periods(wanted, "--by", "tag")["v2.0.0"]
        assert (period["coverage"], len(period["commits"])) == ("complete", 4)
        assert (period["release"]["previous"], period["release"]["needed"]) == ("v1.0.0", "major")


def test_a_step_between_two_previews_is_not_judged(pages):
    for day, (tag, build) in enumerate({"v1.0.0": "v1.0", "v1.1.0-rc1": "v1.1", "v1.1.0-rc2": "v1.2"}.items(), 1):
        pages.git("tag", tag, pages.publish(build, f"2025-03-0{day}"))
    periods = pages.periods("--by", "tag")
    assert [periods[tag]["release"]["needed"] for tag in ("v1.1.0-rc1", "v1.1.0-rc2")] == ["minor", None]
