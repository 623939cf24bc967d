"""Classes and namespaces that have no page to themselves."""

import pytest
from support.members import build_pair, compare_as_patch, events
from support.sites import facts

import docdiff
from docdiff import Settings

BREAKING = Settings(fail_on=("breaking",))
INLINED = {"INLINE_SIMPLE_STRUCTS": True, "INLINE_GROUPED_CLASSES": True, "VERBATIM_HEADERS": False}
HEADER = """
    struct Size { int width; int height; };
    struct Unused { int flag; };
    struct Plain { int value; };
    namespace io { struct Mode { int bits; char name[8]; }; }
    class Base { public: void start(); };
    /** @defgroup parts Parts
        @{ */
    class Motor : public Base { public: void stop(); int speed; void oil(); };
    class Pump { public: void stop(); };
    /** @} */"""
EDITED = (
    HEADER.replace(" int height;", "")
    .replace("struct Unused { int flag; };", "")
    .replace("int value;", "int value; void reset();")
    .replace("name[8]", "name[4]")
    .replace("void stop(); int speed; void oil();", "protected: void oil();")
)


@pytest.mark.parametrize("options", [{}, {"SHORT_NAMES": True}, {"OUTPUT_LANGUAGE": "German"}], ids=str)
def test_an_inlined_class_is_compared_like_one_with_a_page(tmp_path, options):
    report = docdiff.compare(*build_pair(tmp_path, {"a.h": HEADER}, {"a.h": EDITED}, **INLINED | options))
    assert events(report.members) == [
        ("Motor", "oil", "access"),
        ("Motor", "speed", "removed"),
        ("Motor", "stop", "removed"),
        ("Plain", "reset", "added"),
        ("Size", "height", "removed"),
        ("io::Mode", "name", "signature"),
    ]
    assert facts(report, "class") == {("class", "removed", "Unused")}


def test_a_patch_does_not_take_its_members_for_those_of_the_page(tmp_path):
    sites = build_pair(tmp_path, {"a.h": HEADER}, {"a.h": EDITED}, **INLINED)
    report = compare_as_patch(tmp_path, sites, settings=BREAKING)
    assert report.gates[0].fails and not events(report.members)
    assert facts(report, "class") == {("class", "removed", "Unused")}


def test_an_inlined_struct_that_moves_to_another_file_stays_the_same(tmp_path):
    size = "struct Size { int width; };"
    before, after = {"a.h": f"{size} void f();", "b.h": "void g();"}, {"a.h": "void f();", "b.h": f"{size} void g();"}
    report = docdiff.compare(*build_pair(tmp_path, before, after, **INLINED))
    assert not report.members and not facts(report, "class")


def test_the_graph_of_an_inlined_class_is_not_stale_while_its_page_stays_the_same(tmp_path):
    sources = {"a.h": '#include "b.h"\nstruct Box { Item item; };', "b.h": "class Tag {}; class Item { public: };"}
    after = sources | {"b.h": sources["b.h"].replace("public:", "public: Tag tag; void f();")}
    sites = build_pair(tmp_path, sources, after, **INLINED, HAVE_DOT=True)
    report = docdiff.compare(*sites, settings=BREAKING)
    assert [each.stale for each in report.graphs if each.subject == "Box" and each.status == "structural"] == [False]


@pytest.mark.parametrize("gone", ["/** Opens. */ void open();", ", Fast"])
def test_a_namesake_in_a_hidden_scope_does_not_stand_in(tmp_path, gone):
    scope = "{ /** Opens. */ void open(); /** Modes. */ enum Mode { Slow, Fast }; }"
    before = f"/** @file */ namespace door {scope} namespace file {scope}"
    options = {"EXTRACT_ALL": False, "HIDE_SCOPE_NAMES": True, "VERBATIM_HEADERS": False}
    report = docdiff.compare(*build_pair(tmp_path, {"a.h": before}, {"a.h": before.replace(gone, "", 1)}, **options))
    assert [(each.change, each.breaking) for each in report.members] == [("removed", True)]
