import pytest
from support.gates import RULE, gate, includes

from docdiff.model.finding import Finding, Relation


@pytest.mark.parametrize(
    ("rule", "finding", "outcome"),
    [
        (RULE, includes("include/x/a.h", "src/y/b.h"), "tripped"),
        (RULE, includes("src/b.h", "include/a.h"), "passed"),
        (RULE, includes("include/a.h", "lib/src/b.h"), "passed"),
        (RULE, includes("include/a.h", "stdio.h"), "passed"),
        (RULE, includes("include/a.h", "../src/b.h"), "tripped"),
        (RULE, Finding("includes", "removed", "include/a.h", "src/b.h"), "passed"),
        (RULE, includes("/w/include/a.h", "/w/src/b.h"), "tripped"),
        (RULE, includes("C:/w/include/a.h", "C:/w/src/b.h"), "tripped"),
        (RULE, includes("/src/w/include/a.h", "/src/w/include/b.h"), "passed"),
        (RULE, includes("/w/include/a.h", "vector"), "passed"),
        (RULE, includes("/w/include/a.h", "src/b.h"), "undecided"),
        ("* must not include src/**", includes("/src/w/a.h", "/src/w/b.h"), "undecided"),
        ("**/include/** must not include vector", includes("/w/include/a.h", "vector"), "tripped"),
        ("/w/include/** must not include /w/include/b.h", includes("/w/include/a.h", "/w/include/b.h"), "tripped"),
        (RULE, includes("a.h", "b.h"), "undecided"),
        (RULE, includes("a.h", "vector"), "passed"),
        (RULE, includes("main.cpp", "src/b.h", object_page="b_8h.html"), "passed"),
        ("*.h must not include *.cpp", includes("a.h", "b.cpp"), "tripped"),
        ("*.h must not include *.cpp", includes("a.h", "b.h"), "passed"),
        ("include/ must not include src/", includes("a.h", "b.h"), "undecided"),
        (RULE, includes("include/a.h", "b.h", spelled=True), "undecided"),
        (RULE, includes("lib/a.h", "b.h", spelled=True), "passed"),
        ("* must not include *.cpp", includes("x/a.h", "../b.cpp", spelled=True), "tripped"),
        ("* must not include src/*.cpp", includes("x/a.h", "b.h", spelled=True), "passed"),
        ("* must not include src/*.h", includes("x/a.h", "lib/b.h", spelled=True), "passed"),
        ("* must not include src/**/*.h", includes("x/a.h", "lib/b.h", spelled=True), "undecided"),
        ("ui::* must not inherit db::*", Finding("inherits", "added", "ui::A", "db::B< int >"), "tripped"),
        ("ui::* must not inherit db::*", Finding("uses", "added", "ui::A", "db::B"), "passed"),
        ("ui::* must not depend on db::*", Finding("uses", "added", "ui::A", "db::B"), "tripped"),
        ("ui/** must not depend on db/**", Finding("depends", "added", "ui", "db/sql"), "tripped"),
        ("ui/** must not depend on db/**", includes("ui/a.h", "db/b.h"), "tripped"),
        (r"include\** must not include src\**", includes("include/x/a.h", "src/b.h"), "tripped"),
        (r".\include\*.h must not depend on src\b.h", includes("include/a.h", "src/b.h"), "tripped"),
        (r"include\** must not include src\**", includes("include/a.h", "include/b.h"), "passed"),
        (r"C:\w\include\** must not include **\b.h", includes("C:/w/include/a.h", "C:/w/src/b.h"), "tripped"),
        ("include/** must not include <iostream>", includes("include/a.h", "iostream"), "tripped"),
        ("Include/** must not include SRC/**", includes("include/a.h", "src/b.h"), "undecided"),
        (RULE, includes("mylib/include/a.h", "mylib/src/b.h"), "undecided"),
        ("p::* must not inherit q::*", Finding("inherits", "added", "p.B", "q.G"), "tripped"),
        ("p.* must not inherit q.*", Finding("inherits", "added", "p::B", "q::G"), "tripped"),
        ("p::* must not inherit q::*", Finding("inherits", "added", "p\\B", "q\\G"), "tripped"),
        ("p.* must not inherit q.*", Finding("inherits", "added", "p.B", "p.A"), "passed"),
        ("View must not inherit Row", Finding("inherits", "added", "View", "Row< int >"), "tripped"),
        ("View must not inherit Row", Finding("inherits", "added", "View", "Rows< Row >"), "passed"),
        ("View must not inherit Row<int>", Finding("inherits", "added", "View", "Row< int >"), "tripped"),
        ("View must not inherit Row<T>", Finding("inherits", "added", "View< T >", "Row< A< int > >"), "tripped"),
        ("View must not inherit Row<ID>", Finding("inherits", "added", "View", "Row< int >"), "passed"),
        ("View must not inherit Row<int>", Finding("inherits", "added", "View", "Row"), "undecided"),
        ("A::B must not use C", Finding("uses", "added", "A< T >::B", "C"), "tripped"),
        ("View must not inherit Row", Finding("inherits", "added", "ui::View", "db::Row"), "undecided"),
        ("::View must not inherit Row", Finding("inherits", "added", "ui::View", "Row"), "passed"),
        ("::View must not inherit ::Row", Finding("inherits", "added", "View", "Row"), "tripped"),
        ("ui must not use db", Finding("uses", "added", "ui::View", "db::Row"), "undecided"),
        ("ui::* must not call save()", Finding("calls", "added", "ui::f", "save", "inferred"), "tripped"),
        (r"ui::* must not call *::operator\[\]", Finding("calls", "added", "ui::f", "A::operator[]"), "tripped"),
        ("ui::* must not use db::*", Finding("class", "renamed", "db::A", "db::B", "unconfirmed"), "undecided"),
        ("ui::* must not use db::*", Finding("namespace", "renamed", "store", "db"), "undecided"),
        ("ui::* must not use db::*", Finding("class", "renamed", "db::A", "db::B"), "passed"),
    ],
)
def test_rules(rule, finding, outcome):
    assert gate(rule, finding).outcome == outcome


def test_a_nested_project_under_an_absolute_root_is_not_called_a_violation():
    nested = includes("/w/vendor/z/include/a.h", "/w/vendor/z/src/b.h")
    assert gate(RULE, nested, includes("/w/main.cpp", "vector")).outcome == "undecided"


@pytest.mark.parametrize(
    ("change", "old", "new", "relation", "outcome"),
    [
        ("added", "include/a.h", None, ("include/a.h", "src/b.h"), "tripped"),
        ("added", "include/a.h", None, ("include/a.h", "src/b.h", "unconfirmed"), "undecided"),
        ("removed", "include/a.h", None, ("include/a.h", "src/b.h"), "passed"),
        ("moved", "src/a.h", "include/a.h", ("include/a.h", "src/b.h"), "tripped"),
        ("moved", "include/b.h", "src/b.h", ("include/a.h", "src/b.h"), "tripped"),
        ("moved", "/w/include/b.h", "/w/src/b.h", ("/w/include/a.h", "/w/src/b.h"), "tripped"),
        ("renamed", "include/old.h", "include/a.h", ("include/a.h", "src/b.h"), "passed"),
    ],
)
def test_rules_see_the_relations_of_new_and_moved_files(change, old, new, relation, outcome):
    assert (
        gate(RULE, Finding("file", change, old, new, relations=(Relation("includes", *relation),))).outcome == outcome
    )
