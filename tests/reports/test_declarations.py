import pytest

from docdiff.languages.surface import alias_respelling
from docdiff.reports.wording.declarations import (
    abridged,
    replaced_parameters,
    replaced_pieces,
    short_scope,
)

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
    assert replaced_pieces("f(Mat3 m, int n)", "f(const Mat3 &m, int n)", "f") == (("Mat3", "const Mat3 &"),)
    assert replaced_pieces("f(int, int)", "f(long, char)", "f") == (("int", "long"), ("int", "char"))


def test_only_long_template_arguments_are_cut():
    assert short_scope("Grid< Cell, tile_width, tile_height, halo >::Row") == "Grid< Cell, … >::Row"
    assert short_scope("Map< Key, Value >") == "Map< Key, Value >"


def test_a_long_name_loses_its_outer_namespaces_but_not_its_class():
    deep = "Acme.Fluent.Syntax.Elements.Members.MethodMembers"
    assert (
        short_scope(f"{deep}.Condition< T >.BeCalledBy") == "…Elements.Members.MethodMembers.Condition< T >.BeCalledBy"
    )
    assert short_scope(f"acme::{'C' * 60}::run") == f"…{'C' * 60}::run"
    assert short_scope("x" * 70) == "x" * 70


def test_parameters_stand_for_an_edit_only_if_nothing_else_changed():
    assert replaced_parameters("int f(T one, T more)", "int f(T all)") == ("(T one, T more)", "(T all)")
    assert replaced_parameters("int f(T one)", "long f(T all)") is None


def test_a_sign_is_told_with_its_type():
    assert replaced_pieces("f(const Name n)", "f(const Name &n)", "f") == (("Name", "Name &"),)


def test_an_alias_is_respelled_only_if_its_type_stays():
    assert alias_respelling("typedef Map< K, V >::iterator It", "using It = typename Map< K, V >::iterator")
    assert not alias_respelling("typedef Map< K, V > Table", "using Table = Map< V, K >")


def test_a_long_macro_keeps_its_name_and_the_place_that_differs():
    old, new = (f"#define BEGIN int main() {{ {'setup(); ' * 9}{call}(); {'wait(); ' * 9}}}" for call in ("go", "run"))
    assert abridged(old, new) == tuple(f"#define BEGIN int main() … setup(); {c}(); wait(); …" for c in ("go", "run"))
