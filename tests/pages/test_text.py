import random

import pytest

from docdiff.diffing.text import diff_text
from docdiff.model.page_content import Passage
from docdiff.model.text_edit import TextEdit


def edits(old, new):
    return [(edit.removed, edit.added) for edit in diff_text([Passage(old)], [Passage(new)]).edits]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("In seconds.", "In minutes.", [("seconds.", "minutes.")]),
        ("", "Rings the bell.", [("", "Rings the bell.")]),
        ("Rings. Never blocks.", "Rings.", [("Never blocks.", "")]),
        ("a red or green lamp", "a blue or white lamp", [("red or green", "blue or white")]),
        ("one and then at last two", "1 and then at last 2", [("one", "1"), ("two", "2")]),
        ("Call run( ) first", "Call run() first", []),
    ],
)
def test_edits(old, new, expected):
    assert edits(old, new) == expected


def test_an_edit_has_its_context_and_heading():
    old = [Passage("Welcome."), Passage("Building You first need a compiler of 2017 or any later year.", "Building")]
    new = [old[0], Passage(old[1].text.replace("2017", "2020"), "Building")]
    assert diff_text(old, new).edits == (
        TextEdit("need a compiler of", "2017", "2020", "or any later year.", "Building"),
    )


def test_many_edits_are_counted_and_long_ones_cut():
    old = " ".join(f"Step {number} is quite an easy one." for number in range(50))
    result = diff_text([Passage(old)], [Passage(old.replace("easy", "x" * 5000))])
    assert (len(result.edits), result.left_out) == (8, 42)
    assert all(len(edit.added) < 310 for edit in result.edits)


def test_an_edit_deep_in_text_without_spaces_is_shown():
    [(removed, added)] = edits("字" * 900 + "旧", "字" * 900 + "新")
    assert removed.endswith("旧") and added.endswith("新")


def test_large_unrelated_texts_give_one_edit():
    rng = random.Random(1)
    old, new = (" ".join(rng.choices("abcdefgh", k=50_000)) for _ in range(2))
    assert len(edits(old, new)) == 1
