import pytest

from docdiff.reports.wording.declarations import abridged, replaced_pieces, short_scope

TITLE, RATIO = "const std::string &title", "std::pair< int, int > ratio={ 4, 3 }"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("void f(int a)", "void f(long a)", ("void f(int a)", "void f(long a)")),
        (
            f"void show({TITLE}, int width, {RATIO}) const",
            f"bool show({TITLE}, double width, {RATIO})",
            ("void show(…, int width, …) const", "bool show(…, double width, …)"),
        ),
        (
            f"void show({TITLE}, int width, {RATIO})",
            f"void show({TITLE}, {RATIO})",
            ("void show(…, int width, …)", "void show(…)"),
        ),
        (f"int x = {'1' * 90}", f"int x = {'2' * 90}", (f"int x = {'1' * 90}", f"int x = {'2' * 90}")),
    ],
)
def test_long_declarations_lose_only_what_both_have(before, after, expected):
    assert abridged(before, after) == expected


def test_edits_within_one_parameter_are_one():
    assert replaced_pieces("f(Mat3 m, int n)", "f(const Mat3 &m, int n)") == (("Mat3", "const Mat3 &"),)
    assert replaced_pieces("f(int, int)", "f(long, char)") == (("int", "long"), ("int", "char"))


def test_only_long_template_arguments_are_cut():
    assert short_scope("Grid< Cell, tile_width, tile_height, halo >::Row") == "Grid< Cell, … >::Row"
    assert short_scope("Map< Key, Value >") == "Map< Key, Value >"
