"""Pages of C++ modules, and of the languages that docdiff does not parse."""

import pytest
from support.cli import FIXTURES
from support.doxygen import document
from support.members import build_pair, compare_as_patch, events

import docdiff
from docdiff import Settings
from docdiff.generators.sites import read_lone_page

BREAKING = Settings(fail_on=("breaking",))
SOURCES = {
    "radio.h": """
        @protocol Tuner
        @optional
        - (void)seek;
        @end
        @interface Radio
        - (void)tune:(int)band at:(float)frequency;
        - (void)mute;
        @property (readwrite) int volume;
        @end""",
    "sums.f90": """
        module sums
        contains
          subroutine add(total)
            integer :: total
          end subroutine
        end module""",
    "gate.vhd": """
        entity gate is port (
          wide : out std_logic_vector(3 downto 0)
        ); end entity;""",
    "cart.php": "<?php class Cart { public function pay() {} }",
    "Pool.cs": "/** A pool. */ public class Pool<T> { public void Put<U>(U item) {} } public class Token {}",
    "jobs.py": "class Job:\n    @staticmethod\n    def make(name): pass\n",
    "small.h": "template<class T> concept Small = sizeof(T) < 8; struct Cell { struct { int a; int b; } value; };",
}
EDITS = {
    "@optional": "@required",
    "(float)": "(double)",
    "- (void)mute": "+ (void)mute",
    "readwrite": "readonly",
    "integer ::": "real ::",
    "3 downto": "7 downto",
    "public function": "final public function",
    "Pool<T>": "Pool<T> where T : class",
    "(U item)": "(U item) where U : class",
    "class Token": "struct Token",
    "    @staticmethod\n": "",
    "< 8": "< 4",
    "{ struct {": "{ union {",
}


def edited(text):
    for old, new in EDITS.items():
        text = text.replace(old, new)
    return text


def test_what_only_a_section_a_label_or_a_heading_shows_is_a_change(tmp_path):
    after = {name: edited(text) for name, text in SOURCES.items()}
    report = docdiff.compare(*build_pair(tmp_path, SOURCES, after, VERBATIM_HEADERS=False))
    assert {each.name for each in report.members if each.breaking or each.may_break} == {
        *("seek", "tune:at:", "mute", "volume", "add", "wide", "pay", "Put< U >", "make")
    }
    assert ("Cell", "value", "signature") in events(report.members)
    heads = {
        each.subject for each in report.findings if each.kind == "declaration" and (each.breaking or each.may_break)
    }
    assert heads == {"Pool< T >", "Token", "Small"}


@pytest.mark.parametrize("name", ["radio.h", "sums.f90", "gate.vhd"])
def test_a_patch_of_such_a_change_does_not_pass(tmp_path, name):
    sites = build_pair(tmp_path, {name: SOURCES[name]}, {name: edited(SOURCES[name])}, VERBATIM_HEADERS=False)
    assert compare_as_patch(tmp_path, sites, settings=BREAKING).gates[0].fails


def test_a_comment_alone_changes_no_declaration(tmp_path):
    before = {"sums.f90": "!> Sums.\n" + SOURCES["sums.f90"].lstrip()}
    after = {"sums.f90": before["sums.f90"].replace("contains\n", "contains\n!> Adds. At length.\n")}
    report = docdiff.compare(*build_pair(tmp_path, before, after, EXTRACT_ALL=False))
    assert events(report.members) == [("sums", "add", "description")]


@pytest.mark.parametrize("language", ["English", "French", "Japanese"])
def test_the_kind_in_a_title_is_no_part_of_the_name(tmp_path, language):
    sources = {
        "a.f90": "module grid\ntype cell\ninteger :: a\nend type\nend module",
        "b.idl": "module Bank { exception Broke { long a; }; service Desk {}; constants Rates { const long A; }; };",
        "c.ice": "module Net { local interface Peer { void a(); }; };",
        "d.m": "@interface Radio\n@end\n@interface Radio (Loud)\n- (void)boost;\n@end",
        "e.vhd": SOURCES["gate.vhd"],
    }
    site = document(sources, tmp_path, HAVE_DOT=False, SHORT_NAMES=True, OUTPUT_LANGUAGE=language)
    heads = [read_lone_page(page.read_bytes())[0] for page in site.glob("a0*.html")]
    assert {head.name for head in heads if head.role == "namespace"} == {"grid", "Bank", "Bank::Rates", "Net"}
    assert {head.name for head in heads if head.role == "class"} == {
        *("grid::cell", "Bank::Broke", "Bank::Desk", "Net::Peer", "Radio", "Radio(Loud)", "gate")
    }


def test_a_group_keeps_a_title_that_reads_like_one_of_doxygen_s(tmp_path):
    after = {"a.h": "/** @defgroup web Web Service Reference\n Words. */ class A {};"}
    report = docdiff.compare(*build_pair(tmp_path, {"a.h": "class A {};"}, after))
    assert [each.subject for each in report.findings if each.kind == "group"] == ["Web Service Reference"]


def modules(side):
    return docdiff.compare(FIXTURES / "modules/before", FIXTURES / "modules" / side, settings=BREAKING)


def test_what_a_module_no_longer_exports_is_breaking():
    report = modules("narrowed")
    assert {(each.name, each.rule) for each in report.members} == {
        (name, "cpp-not-exported") for name in ("send", "sort")
    }
    assert [(each.subject, each.rule) for each in report.findings if each.breaking] == [("Box", "cpp-not-exported")]


def test_what_a_module_never_exported_may_go():
    report = modules("tidied")
    assert events(report.members) == [("", "weigh", "removed")]
    assert not report.gates[0].fails


def test_a_module_under_another_name_is_breaking():
    assert [(each.kind, each.subject) for each in modules("renamed").findings if each.breaking] == [("module", "post")]
