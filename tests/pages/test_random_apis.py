"""Random edits of a random library, documented by the real Doxygen, come back as exactly those edits."""

import random

import pytest
from support import apis
from support.members import build_pair, compare_as_patch, events
from support.seeds import seeds

import docdiff
from docdiff.inventory.fragment import PageHead

SEEDS = seeds(4)
SWITCHES = [
    "EXTRACT_ALL",
    "SHORT_NAMES",
    "CREATE_SUBDIRS",
    "SEPARATE_MEMBER_PAGES",
    "SOURCE_BROWSER",
    "VERBATIM_HEADERS",
    "HIDE_SCOPE_NAMES",
    "REPEAT_BRIEF",
    "SORT_BRIEF_DOCS",
    "CASE_SENSE_NAMES",
    "GENERATE_TREEVIEW",
    "DISABLE_INDEX",
]


def random_options(rng):
    language = rng.choice(["English", "English", "German", "French", "Japanese", "Russian"])
    return {name: rng.random() < 0.5 for name in SWITCHES} | {"OUTPUT_LANGUAGE": language, "PROJECT_NUMBER": "1.0"}


@pytest.mark.parametrize("seed", SEEDS)
def test_edits_come_back_exactly(tmp_path, seed, monkeypatch):
    rng = random.Random(seed)
    before = apis.random_api(rng, 40)
    after, expected = apis.edited(rng, before, 12)
    options = random_options(rng)
    sites = build_pair(tmp_path, apis.sources(before), apis.sources(after), {"PROJECT_NUMBER": "1.1"}, **options)
    report = docdiff.compare(*sites)
    assert (events(report.members), events(report.members, "unconfirmed")) == (expected, [])
    assert not [page for page in report.pages if page.edits or page.status in ("unknown", "unreadable")]

    def as_in_hunks(changes):
        """A hunk need not show the enum of an enumerator, nor the namespace where titles and file names hide it."""
        is_hidden = options["HIDE_SCOPE_NAMES"] and options["SHORT_NAMES"]
        return {
            (scope.rpartition("::")[2] if is_hidden else scope, name.rpartition("::")[2], event)
            for scope, name, event in changes
        }

    assert as_in_hunks(events(compare_as_patch(tmp_path, sites).members)) <= as_in_hunks(expected)

    monkeypatch.setattr(PageHead, "says_same_as", lambda *_: False)
    assert docdiff.compare(*sites) == report, "skipping pages by their digests must change nothing"


@pytest.mark.parametrize("seed", SEEDS)
def test_moving_code_about_changes_no_member(tmp_path, seed):
    rng = random.Random(seed)
    before = apis.random_api(rng, 40)
    after = apis.sources(apis.moved_about(rng, before))
    sites = build_pair(tmp_path, apis.sources(before), after, {"PROJECT_NUMBER": "2.0"}, **random_options(rng))
    report = docdiff.compare(*sites)
    assert report.members == ()
    assert not [finding for finding in report.findings if finding.kind == "documented"]
    assert events(compare_as_patch(tmp_path, sites).members) == []
