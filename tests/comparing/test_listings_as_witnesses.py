"""An edit in a listing speaks only for the class that it is in, whichever file holds that."""

import pytest
from support.doxygen import document
from support.members import build_pair, compare_as_patch, events
from support.sites import build_both, compare_sources, facts

import docdiff
from docdiff.generators.doxygen.pages.listing import read_listing


def both_ways(tmp_path, sites):
    return docdiff.compare(*sites), compare_as_patch(tmp_path, sites)


def confirmed(report, *kinds):
    return {fact for fact in facts(report, *kinds) if fact[-1] != "unconfirmed"}


def header(guard, code):
    return f"/** @file */\n#ifndef {guard}\n#define {guard}\n{code}\n#endif\n"


def test_a_class_that_a_setting_reveals_is_not_new_for_its_header_being_renamed(tmp_path):
    code = "/// Shown.\nclass Shown {};\nclass Quiet { int x; };\n"
    before = {"old.h": header("OLD_H", code)}
    after = {"new.h": header("NEW_H", code + "class Fresh { int y; };")}
    sites = build_pair(tmp_path, before, after, {"EXTRACT_ALL": True}, EXTRACT_ALL=False, HIDE_UNDOC_CLASSES=True)
    for report in both_ways(tmp_path, sites):
        assert confirmed(report, "class") <= {("class", "added", "Fresh")}
        assert "Fresh" in {finding.subject for finding in report.findings if finding.kind == "class"}


def test_a_namesake_in_another_namespace_does_not_keep_a_class(tmp_path):
    common = {"same.h": "/** @file */\n/// Stays.\nclass Same {};"}
    before = common | {"old.h": "/** @file */\nnamespace a {\n/// Goes.\nclass Error { int x; };\n}"}
    after = common | {"new.h": "/** @file */\nnamespace b {\nclass Error { int x; };\n}"}
    sites = build_pair(tmp_path, before, after, EXTRACT_ALL=False, HIDE_UNDOC_CLASSES=True)
    assert confirmed(docdiff.compare(*sites), "class") == {("class", "removed", "a::Error")}


def test_an_edit_of_another_class_confirms_no_member_that_a_setting_reveals(tmp_path):
    text = "class Part {};\nclass Old {\nprivate:\nPart part;\n};\nclass Edited {\npublic:\n%s\n};"
    sites = build_both(tmp_path, {"a.h": text % ""}, {"a.h": text % "Part part;"}, {"EXTRACT_PRIVATE": True})
    for report in both_ways(tmp_path, sites):
        assert ("uses", "added", "Old", "Part") not in facts(report, "uses")
        assert events(report.members) == [("Edited", "part", "added")]


def test_a_patch_with_listings_confirms_no_member_that_they_do_not_name(tmp_path):
    other = {"b.h": "/// B.\nclass B {\npublic:\n/// @brief Has no more than this.\nvoid quiet();\n};"}
    text = "/// A.\nclass A {\npublic:\n%s\n};"
    before, after = (other | {"a.h": text % each} for each in ("", "/// @brief Runs.\nvoid run();"))
    hiding = {"EXTRACT_ALL": False, "HIDE_UNDOC_MEMBERS": True, "BRIEF_MEMBER_DESC": False, "REPEAT_BRIEF": False}
    report = compare_as_patch(tmp_path, build_pair(tmp_path, before, after, {"BRIEF_MEMBER_DESC": True}, **hiding))
    assert events(report.members) == [("A", "run", "added")]
    assert events(report.members, "unconfirmed") == [("B", "quiet", "added")]


def test_a_member_that_was_only_listed_as_inherited_is_lost_by_its_base_alone(tmp_path):
    base = "/// Base.\nclass Base {\npublic:\n%s\n};"
    derived = "/// Derived.\nclass Derived : public Base {\npublic:\n/// Own.\nvoid own(%s);\n};"
    before = {"base.h": base % "/// @brief Goes.\nvoid gone();", "derived.h": derived % ""}
    after = {"base.h": base % "", "derived.h": derived % "int"}
    sites = build_pair(tmp_path, before, after, EXTRACT_ALL=False, INLINE_INHERITED_MEMB=True)
    assert events(docdiff.compare(*sites).members) == [("Base", "gone", "removed"), ("Derived", "own", "signature")]


def test_a_renamed_class_surely_loses_a_member(tmp_path):
    text = "struct Part {\n/// @brief Goes.\nvoid gone();\n};\nstruct User { Part part; };"
    edited = text.replace("Part", "PartInfo").replace("/// @brief Goes.\nvoid gone();", "")
    report = compare_sources(tmp_path, {"a.h": text}, {"a.h": edited}, REPEAT_BRIEF=False)
    assert events(report.members) == [("PartInfo", "gone", "removed")]


def test_an_enumerator_is_confirmed_by_a_hunk_that_hides_the_head_of_its_class(tmp_path):
    text = "struct Job {\n" + "".join(f"int f{n};\n" for n in range(9)) + "enum class State {\nidle,\n%s\n};\n};"
    sites = build_pair(tmp_path, {"a.h": text % ""}, {"a.h": text % "busy,"})
    assert events(compare_as_patch(tmp_path, sites).members) == [("Job", "State::busy", "added")]


@pytest.mark.parametrize("edit", [("Alias = A", "Alias = B"), ("Alias part", "B part")], ids=["alias", "member"])
def test_a_member_type_behind_an_alias_is_still_confirmed(tmp_path, edit):
    text = "struct A {};\nstruct B {};\nusing Alias = A;\nstruct User { Alias part; };"
    report = compare_sources(tmp_path, {"a.h": text}, {"a.h": text.replace(*edit)})
    assert facts(report, "uses") == {("uses", "removed", "User", "A"), ("uses", "added", "User", "B")}


@pytest.mark.parametrize("directive", ["#include <map>", "#if 1\n#endif", "#pragma once"])
def test_code_that_a_listing_joins_to_a_directive_is_still_code(tmp_path, directive):
    text = f"/** @file */\n{directive}\n/** A scope. */ namespace lib {{\nint count;\n}}\n"
    listing = (document({"a.h": text}, tmp_path) / "a_8h_source.html").read_text()
    declared = read_listing(listing, "a.h").code.declarations
    assert [each.scope for each in declared if each.name == "count"] == [("lib",)]


def test_a_namespace_that_a_listing_loses_in_a_macro_confirms_no_member(tmp_path):
    scope = "/** A scope. */ namespace lib {\n"
    head, kept = f"/** @file */\n#define LIMIT 1\n{scope}", "/// Stays.\nclass Kept {\nint hidden;\n};\n}\n"
    before, after = f"{head}int gone;\n}}\n{scope}{kept}", head + kept
    sites = build_pair(tmp_path, {"a.h": before}, {"a.h": after}, {"EXTRACT_PRIVATE": True})
    assert [(each.name, each.confidence) for each in docdiff.compare(*sites).members if each.name == "hidden"] == [
        ("hidden", "unconfirmed")
    ]
