"""Names and lists are taken apart alike in every language."""

import subprocess
import sys

import pytest

from docdiff.languages import names, registry


@pytest.mark.parametrize(
    ("name", "scope"),
    [
        ("", ()),
        ("a::B< c::D >::run", ("a", "B", "run")),
        ("p.q.J< T extends Comparable< T > >.E", ("p", "q", "J", "E")),
        ("S.T.C< T >::As", ("S", "T", "C", "As")),
        ("::top", ("top",)),
        ("Box::operator <", ("Box", "operator<")),
        ("Box::operator std::string", ("Box", "operator std::string")),
        ("Grid.this[int i]", ("Grid", "this[]")),
        ("n::anonymous_namespace{a.cpp}::f", ("n", "anonymous_namespace{a.cpp}", "f")),
    ],
)
def test_a_qualified_name_is_split_into_its_scopes(name, scope):
    assert names.scope_of(name) == scope


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("run", ("", "run")),
        ("a::B< c::D >::run", ("a::B< c::D >", "run")),
        ("B< c::D >", ("", "B< c::D >")),
        ("pkg.mod.f", ("pkg.mod", "f")),
        ("Box::operator a::B", ("Box", "operator a::B")),
    ],
)
def test_the_last_name_is_split_from_its_scope(name, parts):
    assert names.split_scope(name) == parts


def test_a_list_is_split_outside_brackets_and_quotes():
    text = "map<a, b> m, f(1, 2), s = \"x, y\", c = ',', n = a < b, , z"
    assert names.split_list(text) == ["map<a, b> m", "f(1, 2)", 's = "x, y"', "c = ','", "n = a < b", "z"]
    assert names.split_list("and Map< int, char >", separator=" ") == ["and", "Map< int, char >"]


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("a/b.HPP", registry.CPP),
        ("b.c", registry.CPP),
        ("geo.cppm", registry.CPP),
        ("B.java", registry.JAVA),
        ("B.cs", registry.CSHARP),
        ("b.py", registry.PYTHON),
        ("b.f90", registry.OTHER),
        ("b.mm", registry.OTHER),
        ("README.md", None),
        ("a.h/Makefile", None),
    ],
)
def test_the_extension_tells_the_language(path, language):
    assert registry.language_of(path) is language


def test_no_parser_is_imported_before_it_is_needed():
    code = "import sys, docdiff.languages.registry; print([name for name in sys.modules if 'tree_sitter' in name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
