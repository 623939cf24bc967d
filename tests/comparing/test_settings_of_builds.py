"""A changed setting is one finding about the build, and no change of the code."""

import re

import pytest
from support.doxygen import document
from support.sites import LEAN, build_both, compare_as_patch, compare_sources, facts, includes

import docdiff

LIBRARY = {
    "core/base.h": """/** @file */
        #include <vector>
        /// The core.
        namespace core {
        /// A base.
        class Base { public: /** Runs. */ void run(); int size; };
        class Hidden { public: int h; };
        }""",
    "ui/button.h": """#include "core/base.h"
        namespace ui {
        /// A button.
        class Button : public core::Base, core::Hidden, public std::exception {
            struct Impl { int i; };
            Impl impl;
        };
        }""",
    "db/store.cpp": includes("core/base.h") + "/// A row.\nstruct Row : core::Base {};",
}
OPTIONS = LEAN | {"INCLUDED_BY_GRAPH": False, "GRAPHICAL_HIERARCHY": False}
OF_CODE = ("class", "file", "namespace", "directory", "path_prefix", "includes", "inherits", "uses", "member")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return document(LIBRARY, tmp_path_factory.mktemp("original"), **OPTIONS)


def named(report, kind):
    return {(f.change, f.subject, *f.names) for f in report.findings if f.kind == kind and f.names}


def confirmed(report):
    return [(f.kind, f.subject) for f in report.findings if f.kind in OF_CODE and f.confidence == "confirmed"]


def without_store(found):
    """The file has no listing, so only the source could tell that it is still there."""
    return {fact for fact in found if fact[2:] != ("db/store.cpp", "unconfirmed")}


@pytest.mark.parametrize(
    ("setting", "old", "new"),
    [
        ("UML_LOOK", "NO", "YES"),
        ("HIDE_SCOPE_NAMES", "NO", "YES"),
        ("SHOW_FILES", "YES", "NO"),
        ("EXTRACT_ALL", "YES", "NO"),
        ("FULL_PATH_NAMES", "YES", "NO"),
        ("SHORT_NAMES", "NO", "YES"),
        ("VERBATIM_HEADERS", "YES", "NO"),
        ("SOURCE_BROWSER", "NO", "YES"),
        ("OUTPUT_LANGUAGE", "en-US", "de"),
    ],
)
def test_a_switch_is_one_finding(original, tmp_path, setting, old, new):
    switched = document(LIBRARY, tmp_path, **OPTIONS | {setting: {"de": "German"}.get(new, new)})
    for sites, values in (((original, switched), (old, new)), ((switched, original), (new, old))):
        report = docdiff.compare(*sites)
        assert named(report, "setting") == {("changed", setting, *values)}
        assert not without_store(facts(report, *OF_CODE))
    from_patch = compare_as_patch(tmp_path, original, switched)
    assert not confirmed(from_patch)
    assert named(from_patch, "setting") <= {("changed", setting, old, new)}


def test_an_edit_is_still_confirmed_beside_a_switch(original, tmp_path):
    edits = {"ui/button.h": LIBRARY["ui/button.h"].replace("core::Hidden, ", "") + "\n/// New.\nclass Panel {};"}
    report = docdiff.compare(original, document(LIBRARY | edits, tmp_path, **OPTIONS, EXTRACT_ALL=False))
    assert without_store(facts(report, *OF_CODE)) == {
        ("class", "added", "Panel"),
        ("inherits", "removed", "ui::Button", "core::Hidden"),
    }


def test_what_only_left_the_documentation_is_said_so(original, tmp_path):
    hiding = document(LIBRARY, tmp_path, **OPTIONS, EXTRACT_ALL=False, HIDE_UNDOC_CLASSES=True)
    report = docdiff.compare(original, hiding)
    assert named(report, "documented") >= {("removed", "classes", "core::Hidden")}
    assert not without_store(facts(report, *OF_CODE, "undrawn_graph"))


@pytest.mark.parametrize(
    "options",
    [{"EXTRACT_PRIVATE": True}, {"HIDE_UNDOC_RELATIONS": False}, {"EXTRACT_LOCAL_CLASSES": False}],
    ids=lambda options: next(iter(options)),
)
def test_a_setting_that_leaves_no_sure_mark_is_no_change_of_the_code(original, tmp_path, options):
    switched = document(LIBRARY, tmp_path, **OPTIONS | options)
    for report in (docdiff.compare(original, switched), docdiff.compare(switched, original)):
        assert set(confirmed(report)) <= {("class", "Row")}, "its file has no listing"
        assert not re.search("was removed|is new", docdiff.render(report))


def test_a_first_comment_makes_no_class_new_but_a_first_body_does(tmp_path):
    before = {"a.h": "/** @file */\nclass Old { int x; };\nclass Declared;\nint other;"}
    edits = {"a.h": "/** @file */\n/// O.\nclass Old { int x; };\n/// D.\nclass Declared { int y; };\nint other;"}
    report = compare_sources(tmp_path, before, edits, EXTRACT_ALL=False, HIDE_UNDOC_CLASSES=True)
    assert facts(report, "class") == {("class", "added", "Declared")}
    assert named(report, "documented") == {("added", "classes", "Old")}


def test_more_detail_in_uml_boxes_is_no_change_of_members(tmp_path):
    report = compare_sources(
        tmp_path, {"a.h": "struct A { int x; void f(); };"}, {}, {"DOT_UML_DETAILS": True}, UML_LOOK=True
    )
    assert facts(report) == {("setting", "changed", "DOT_UML_DETAILS")}


def test_the_counter_of_an_anonymous_type_is_no_name(tmp_path):
    source = "struct A { union { int a; } u; };"
    options = {"UML_LOOK": True, "DOT_UML_DETAILS": True, "VERBATIM_HEADERS": False}
    report = compare_sources(tmp_path, {"a.h": source}, {"a.h": "enum { FIRST };\n" + source}, **options)
    assert not facts(report, *OF_CODE)
    assert {graph.status for graph in report.graphs} <= {"noise", "layout"}


def test_calls_are_left_out_if_they_are_loops_or_the_version_changed(tmp_path):
    before = {"a.c": "void g() {}\nvoid h() {}\nvoid f() { g(); }"}
    edits = {"a.c": "void g() {}\nvoid h() {}\nvoid f() { g(); h(); f(); }"}
    assert facts(compare_sources(tmp_path, before, edits, CALL_GRAPH=True), "calls") == {
        ("calls", "added", "f", "h", "inferred")
    }
    for page in (tmp_path / "after/html").glob("*.html"):
        page.write_bytes(page.read_bytes().replace(b"Doxygen 1.", b"Doxygen 2."))
    assert not facts(docdiff.compare(tmp_path / "before/html", tmp_path / "after/html"), "calls")


def test_a_root_that_the_node_limit_left_alone_has_lost_no_base(tmp_path):
    sources = {"a.h": "class A {}; class B : public A {}; class C : public B {};"}
    sites = build_both(tmp_path, sources, {}, {"DOT_GRAPH_MAX_NODES": 2}, VERBATIM_HEADERS=False)
    assert not confirmed(docdiff.compare(*sites))
    assert not confirmed(compare_as_patch(tmp_path, *sites))


def test_listings_that_are_switched_on_are_no_new_files(tmp_path):
    sources = {"a.h": "/// A.\nstruct A { /** F. */ void f(); };", "a.cpp": includes("a.h") + "void A::f() {}"}
    sites = build_both(tmp_path, sources, {}, {"SOURCE_BROWSER": True}, EXTRACT_ALL=False)
    assert not confirmed(docdiff.compare(*sites))
    assert not confirmed(compare_as_patch(tmp_path, *sites))


def test_a_leftover_that_a_patch_deletes_is_no_confirmed_loss(tmp_path):
    options = OPTIONS | {"VERBATIM_HEADERS": False}
    document({"a.h": "class Left {}; class Gone {}; class Kept {};"}, tmp_path / "before", **options)
    sites = build_both(tmp_path, {"a.h": "class Gone {}; class Kept {};"}, {"a.h": "class Kept {};"}, **options)
    assert ("class", "Left") not in confirmed(compare_as_patch(tmp_path, *sites))


def test_a_class_that_comes_with_its_file_needs_no_listing(tmp_path):
    before = {"a.py": "## @file\n## A.\nclass A: pass"}
    report = compare_sources(tmp_path, before, {"b.py": "## @file\nclass B: pass"}, EXTRACT_ALL=False)
    assert facts(report, "class") == {("class", "added", "b.B")}


def test_uml_boxes_that_go_with_their_setting_are_no_broken_build(tmp_path):
    sources = {"a.h": "".join(f"struct S{number} {{ int x; }};" for number in range(6))}
    assert not facts(compare_sources(tmp_path, sources, {}, {"UML_LOOK": False}, UML_LOOK=True), "broken_build")


def test_the_folders_of_a_new_path_prefix_are_no_new_directories(tmp_path):
    report = compare_sources(tmp_path, {"lib/a.h": "", "lib/b.h": ""}, {}, {"STRIP_FROM_PATH": tmp_path})
    assert facts(report) == {("path_prefix", "changed", "", "after/source/")}


def test_a_struct_that_takes_the_name_of_its_typedef_is_not_surely_renamed(tmp_path):
    sources = {"a.h": "typedef struct item_ { int a; } item_t;\nstruct box { struct item_ *item; };"}
    assert not confirmed(compare_sources(tmp_path, sources, {}, {"TYPEDEF_HIDES_STRUCT": True}))


def test_package_members_that_appear_cast_doubt_on_new_classes(tmp_path):
    sources = {"A.java": "public class A { int shared; }\nclass B {}"}
    assert not confirmed(compare_sources(tmp_path, sources, {}, {"EXTRACT_PACKAGE": True}))


def test_folders_that_a_setting_hides_are_no_moves_beside_a_new_folder(tmp_path):
    sources = {"core/a.h": "int a;", "ui/b.h": "int b;", "ui/c.h": "int c;"}
    report = compare_sources(tmp_path, sources, {"db/d.h": "int d;"}, {"FULL_PATH_NAMES": False}, HAVE_DOT=False)
    assert named(report, "setting") == {("changed", "FULL_PATH_NAMES", "YES", "NO")}
    assert facts(report, "file", "path_prefix") == {("file", "added", "d.h")}


def test_files_that_move_to_the_top_are_no_setting(tmp_path):
    flat = {f"{name}.h": f"int {name};" for name in "abc"}
    before = {f"src/{path}": text for path, text in flat.items()} | {"z/z.h": "int z;"}
    edits = dict.fromkeys(f"src/{path}" for path in flat) | flat
    assert not named(compare_sources(tmp_path, before, edits, HAVE_DOT=False), "setting")
