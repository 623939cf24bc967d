"""What a commit's title or a declaration shows to have taken the place of a removed member."""

import pytest
from msgspec.structs import asdict
from support.reports import member

from docdiff.history.successors import successors
from docdiff.model.changelog import PeriodFinding, PeriodMember


def fact(name, before=None, after=None, commit="c"):
    return PeriodMember(**asdict(member(name, before, after)), source_commit=commit)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Rename halt to stop", "Job::stop"),
        ("refactor: renamed `Job::halt()` to `Job::stop()`", "Job::stop"),
        ("Replace the method halt with stop", "Job::stop"),
        ("halt -> stop", "Job::stop"),
        ("Use stop instead of halt", "Job::stop"),
        ("Drop halt in favour of stop", "Job::stop"),
        ("Move halt to Pool", "Pool::halt"),
        ("Add stop and remove halt", None),
        ("Rename stop to halt", None),
        ("Rename asphalt to stop", None),
    ],
)
def test_a_title_is_evidence_only_if_it_says_so(title, expected):
    old = fact("Job::halt", "void halt(int)")
    news = [fact("Job::stop", after="bool stop()"), fact("Pool::halt", after="void halt()")]
    assert successors([old, *news], {"c": title}).get(old) == expected


def test_a_renamed_word_speaks_for_the_names_that_hold_it():
    old, new = (
        PeriodFinding("class", change, name, source_commit="c")
        for change, name in (("removed", "wbc::JointRule"), ("added", "wbc::JointTask"))
    )
    assert successors([old, new], {"c": "Start renaming Rule to Task"}) == {old: "wbc::JointTask"}


@pytest.mark.parametrize(("commit", "expected"), [("c", "Job::rank"), (None, "Job::rank"), ("other", None)])
def test_a_function_becomes_a_method_of_the_class_that_it_took(commit, expected):
    old = fact("rank", "int rank(const Job &job)")
    news = [fact(f"{owner}::rank", after="int rank()", commit=commit) for owner in ("Job", "Pool")]
    assert successors([old, *news], {}).get(old) == expected
