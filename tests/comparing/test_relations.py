"""Findings about relations, on real Doxygen output."""

import random

import pytest
from msgspec.structs import replace
from support import libraries
from support.doxygen import document
from support.repository import Repository
from support.sites import LEAN, build_both, compare_sources, facts, includes, only

import docdiff

CHAIN = {"a.h": includes("b.h"), "b.h": includes("c.h"), "c.h": includes("vector"), "d.h": includes("map")}


def test_one_include_is_said_once_with_its_reach(tmp_path):
    report = compare_sources(tmp_path, CHAIN, {"c.h": includes("vector", "limits")})
    assert facts(report) == {("includes", "added", "c.h", "limits")}
    finding = only(report, "includes")
    assert finding.graphs == ("a_8h__incl.svg", "b_8h__incl.svg", "c_8h__incl.svg")
    assert finding.count == 3
    assert {(link.tail, link.head, link.change) for link in finding.neighbourhood} == {
        ("c.h", "limits", "added"),
        ("c.h", "vector", "kept"),
        ("b.h", "c.h", "kept"),
    }
    assert docdiff.render(report).startswith(
        "Docs: no change to the public API. 1 include added. No pages added or removed.\n"
    )


def test_what_comes_along_with_an_include_is_a_consequence(tmp_path):
    report = compare_sources(tmp_path, CHAIN, {"d.h": includes("map", "a.h")})
    assert facts(report) == {("includes", "added", "d.h", "a.h")}


def test_a_respelled_or_reordered_include_is_no_change(tmp_path):
    before = {"lib/z.h": "", "lib/y.h": includes("z.h"), "main.cpp": includes("lib/y.h", "lib/z.h")}
    report = compare_sources(tmp_path, before, {"main.cpp": includes("lib/z.h", "lib/y.h")})
    assert facts(report) == set()
    assert [(graph.status, graph.details[0].kind) for graph in report.graphs] == [("details", "label")]


def test_a_lost_graph_alone_does_not_confirm_a_removal(tmp_path):
    builds, removal = build_both(tmp_path, CHAIN, {"d.h": ""}), ("includes", "removed", "d.h", "map")
    assert facts(docdiff.compare(*builds, settings=docdiff.Settings(pages=False))) == {(*removal, "unconfirmed")}
    assert facts(docdiff.compare(*builds)) == {removal}


def test_a_new_cycle_comes_with_its_path(tmp_path):
    report = compare_sources(tmp_path, CHAIN, {"c.h": includes("vector", "a.h")})
    assert only(report, "include_cycle").names == ("c.h", "a.h", "b.h", "c.h")


def test_many_files_making_one_switch_are_one_item(tmp_path):
    before = {f"u{n}.h": includes("old.h") for n in range(4)} | {
        "old.h": "",
        "new.h": "",
        "k.h": includes("old.h", "new.h"),
    }
    report = compare_sources(tmp_path, before, {f"u{n}.h": includes("new.h") for n in range(4)})
    assert len(facts(report)) == 8
    assert len({finding.group for finding in report.findings}) == 1
    assert "4 files now include new.h instead of old.h: u0.h, u1.h, u2.h and u3.h." in docdiff.render(report)


def test_bases_members_and_access(tmp_path):
    text = "class A {}; class B {}; class C : public %s {}; class D : %s A { public: %s };"
    report = compare_sources(tmp_path, {"a.h": text % ("A", "public", "")}, {"a.h": text % ("B", "private", "B b;")})
    assert facts(report) == {
        ("inherits", "added", "C", "B"),
        ("inherits", "removed", "C", "A"),
        ("uses", "added", "D", "B"),
        ("access", "changed", "D", "A"),
    }
    assert only(report, "access").names == ("public", "private")


def test_a_template_instance_does_not_derive_from_its_template(tmp_path):
    text = "template <class T> class Box {}; class A : public Box<%s> {};"
    report = compare_sources(tmp_path, {"a.h": text % "int"}, {"a.h": text % "const char *"}, TEMPLATE_RELATIONS=True)
    assert facts(report) == {
        ("inherits", "added", "A", "Box< const char * >"),
        ("inherits", "removed", "A", "Box< int >"),
    }


TEMPLATE = "template <class T> class B {};\n"


@pytest.mark.parametrize(
    ("before", "after", "changes"),
    [
        ("template <class U> class D : public B<U> {};", "template <class V> class D : public B<V> {};", set()),
        ("class D : public B<int> {};", "template <> class B<int> {}; class D : public B<int> {};", set()),
        (
            "template <class T> class D : public B<T> {};",
            "template <class T> class D : public B<int> {};",
            {("removed", "B< T >"), ("added", "B< int >")},
        ),
        ("class D : public B<int> {};", "class D : public B<int>, public B<long> {};", {("added", "B< long >")}),
    ],
)
def test_templates_as_bases(tmp_path, before, after, changes):
    report = compare_sources(tmp_path, {"a.h": TEMPLATE + before}, {"a.h": TEMPLATE + after})
    assert {(change, base) for _, change, _, base in facts(report, "inherits")} == changes


def test_a_dotted_base_is_one_base(tmp_path):
    text = "import abc\nclass E%s:\n  pass\nclass F(E):\n  pass\n"
    report = compare_sources(tmp_path, {"m.py": text % ""}, {"m.py": text % "(abc.ABC)"})
    assert facts(report, "inherits") == {("inherits", "added", "m.E", "abc.ABC")}


def test_uml_members(tmp_path):
    before, after = (
        {"a.h": f"class A {{ public: int size; {member} }};"} for member in ("void stop();", "void run();")
    )
    assert facts(compare_sources(tmp_path, before, after, UML_LOOK=True)) == {
        ("member", "added", "A", "+ run()"),
        ("member", "removed", "A", "+ stop()"),
    }


def test_calls_are_inferred_and_a_new_signature_is_no_new_call(tmp_path):
    text = "int a(int %s) { return 1; }\nint b() { return 2; }\nint f() { return a(1)%s; }\n"
    report = compare_sources(
        tmp_path, {"a.c": text % ("x", "")}, {"a.c": text % ("y", " + b()")}, CALL_GRAPH=True, CALLER_GRAPH=True
    )
    assert facts(report) == {("calls", "added", "f", "b", "inferred")}
    assert [(member.name, member.aspects) for member in report.members] == [("a", ("signature",))]
    assert docdiff.render(replace(report, members=(), pages=())).startswith(
        "Docs: no change to the documented API. Only 2 call graphs"
    )


def test_a_newly_drawn_call_graph_shows_no_new_call(tmp_path):
    text = "int a() { return 1; }\n/** %s */\nint f() { return a(); }"
    assert (
        facts(compare_sources(tmp_path, {"a.c": text % "F."}, {"a.c": text % "\\callgraph"}, CALLER_GRAPH=True))
        == set()
    )


def test_directory_dependencies(tmp_path):
    before = {"ui/a.h": includes("io/b.h"), "io/b.h": "", "db/c.h": ""}
    report = compare_sources(tmp_path, before, {"ui/a.h": includes("io/b.h", "db/c.h")}, DIRECTORY_GRAPH=True)
    assert facts(report) == {("includes", "added", "ui/a.h", "db/c.h"), ("depends", "added", "ui", "db")}


def test_truncation_confirms_nothing_that_only_left_the_picture(tmp_path):
    before = {"a.h": includes("b.h", "c.h"), "b.h": includes("map"), "c.h": includes("set")}
    report = compare_sources(tmp_path, before, {"a.h": includes("list", "b.h", "c.h")}, DOT_GRAPH_MAX_NODES=5)
    assert facts(report) == {("includes", "added", "a.h", "list"), ("truncated_graph", "added", "a.h")}


def test_a_full_class_graph_may_hide_the_members_of_its_root(tmp_path):
    text = "class A {}; class B {}; class C {}; class M {}; class D : %s public A, public B { public: M m; };"
    text += "class E : public D {};"  # Its truncated graph shows where the limit lies.
    report = compare_sources(tmp_path, {"a.h": text % ""}, {"a.h": text % "public C,"}, DOT_GRAPH_MAX_NODES=4)
    assert ("inherits", "added", "D", "C") in facts(report)
    assert ("uses", "removed", "D", "M") not in facts(report)


OPTIONS = [
    {},
    {"SHORT_NAMES": True},
    {"SHORT_NAMES": True, "UML_LOOK": True, "INTERACTIVE_SVG": True},
    {"CREATE_SUBDIRS": True, "CASE_SENSE_NAMES": False},
    {"DOT_GRAPH_MAX_NODES": 6},
    {"MAX_DOT_GRAPH_DEPTH": 2},
]


@pytest.mark.parametrize("seed", range(len(OPTIONS)))
def test_random_libraries(tmp_path, seed):
    rng, options = random.Random(seed), OPTIONS[seed]
    before = libraries.random_library(rng, 10)
    after = libraries.edited(rng, before, 8)
    repository = Repository(tmp_path / "repo")
    for side, library in enumerate((before, after)):
        repository.commit({"docs": document(libraries.sources(library), tmp_path / str(side), **LEAN | options)})
    truth = libraries.changed_relations(before, after)
    report = docdiff.compare("HEAD", repo=repository.path)
    assert set() < libraries.reported_relations(report, "confirmed") <= truth
    if "DOT_GRAPH_MAX_NODES" not in options:
        assert libraries.reported_relations(report, "confirmed", "unconfirmed") == truth

    def leaves(relations):
        return {(*rest, subject.rpartition("/")[2], target.rpartition("/")[2]) for *rest, subject, target in relations}

    # Under SHORT_NAMES the hunks of a new class's graph lie over another graph, and prove nothing.
    old_names = {*before, *(f"lib::{header.cls}" for header in before.values())}
    provable = {relation for relation in libraries.reported_relations(report, "confirmed") if relation[2] in old_names}
    assert provable
    for context in (0, 3):
        (tmp_path / "change.patch").write_bytes(repository.git("diff", f"-U{context}", "HEAD~1"))
        from_patch = docdiff.compare(tmp_path / "change.patch", repo=tmp_path)
        confirmed = leaves(libraries.reported_relations(from_patch, "confirmed"))
        assert confirmed <= leaves(truth)
        assert from_patch.verdict in ("changes", "incomplete")
        if context:
            assert confirmed >= leaves(provable)


def test_a_template_gains_a_base_that_only_the_hierarchy_draws(tmp_path):
    text = "struct A {};\nstruct B {};\ntemplate <typename T> struct Box : A%s {};"
    options = {"CLASS_GRAPH": "TEXT", "COLLABORATION_GRAPH": False}
    report = compare_sources(tmp_path, {"a.h": text % ""}, {"a.h": text % ", B"}, **options)
    assert facts(report, "inherits") == {("inherits", "added", "Box< T >", "B")}


def test_an_inheritance_graph_over_the_node_limit_does_not_raise_that(tmp_path):
    """Doxygen adds a base and a derived class in one step, and looks at the limit only between steps."""
    text = "struct Top {};\nstruct Part {};\nstruct Mid : Top {};\nstruct Low : Mid {};\n"
    user = "struct One : Top {};\nstruct Two : Top {};\nstruct User : One%s { Part part; };"
    before = {"a.h": text + user % ", Two"}
    after = {"a.h": text.replace("Low", "Lower") + user % ""}
    report = compare_sources(tmp_path, before, after, DOT_GRAPH_MAX_NODES=3, VERBATIM_HEADERS=False)
    assert ("uses", "added", "User", "Part") not in facts(report, "uses")
