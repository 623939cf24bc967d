"""Every gate through the command line, on what the real Doxygen writes."""

import json
import re
import shutil
from itertools import count

import pytest
from click.testing import CliRunner
from support.doxygen import document
from support.repository import Repository

from docdiff.cli import docdiff

RULE = "include/** must not include src/**"
ALL = ("structural", "removed-pages", "new-cycle", "unresolved-includes", "dead-links", "broken-build", RULE)
LIBRARY = {
    "include/api.h": '#include "types.h"\nnamespace ui { class Window : public Widget {}; }\n',
    "include/types.h": "#include <string>\nnamespace ui { class Widget {}; }\n",
    "src/store.h": "#include <map>\nnamespace db { class Table {}; inline void save() {} }\n",
    "src/cache.h": '#include "../src/store.h"\n',
    "src/main.cpp": '#include "../include/api.h"\n#include "cache.h"\n',
}


def prepended(path, line):
    return {path: f"{line}\n{LIBRARY[path]}"}


LEAK = prepended("include/types.h", '#include "../src/store.h"')


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """The library's site after some edits, where None deletes a file. All builds share their source folder."""
    folder, numbers, sites = tmp_path_factory.mktemp("sites"), count(), {}

    def site(edits=None, **options):
        if (key := repr((edits or {}, options))) not in sites:
            sources = {path: text for path, text in (LIBRARY | (edits or {})).items() if text is not None}
            sites[key] = document(sources, folder, **options).rename(folder / f"site{next(numbers)}")
        return sites[key]

    return site


def judge(*arguments, gates=ALL):
    """The gates that did not pass, each with its outcome and the names of the violations that stand."""
    flags = [f"--fail-on={gate}" for gate in gates]
    done = CliRunner().invoke(docdiff, ["--debug", "report", *map(str, arguments), "-j1", "-f", "json", *flags])
    assert done.stdout, done.exception
    results = json.loads(done.stdout)["gates"]
    assert done.exit_code == any(gate["fails"] for gate in results)
    assert all(gate["fails"] == (gate["outcome"] != "passed") for gate in results)
    return {
        gate["name"]: (gate["outcome"], *(each["name"] for each in gate["violations"] if not each["waived"]))
        for gate in results
        if gate["outcome"] != "passed"
    }


def outcomes(*arguments, **options):
    return {gate: result[0] for gate, result in judge(*arguments, **options).items()}


def test_an_edit_of_the_text_passes_every_gate(build):
    assert judge(build(), build(prepended("include/api.h", "/** @file\n@brief The API. */"))) == {}


def test_an_include_is_one_violation_however_many_graphs_show_it(build):
    edited = build(prepended("include/types.h", "#include <vector>"))
    assert judge(build(), edited) == {"structural": ("tripped", "include/types.h includes vector")}
    assert judge(edited, build()) == {"structural": ("tripped", "include/types.h no longer includes vector")}


def test_a_new_class_is_one_violation(build):
    edited = build(prepended("src/store.h", "class Lone {};"))
    assert judge(build(), edited) == {"structural": ("tripped", "class Lone added")}


def test_a_rule_names_the_direct_include_and_ignores_what_was_there_or_went(build):
    assert judge(build(), build(LEAK), gates=[RULE]) == {RULE: ("tripped", "include/types.h includes src/store.h")}
    assert judge(build(LEAK), build(), gates=[RULE]) == {}
    assert judge(build(LEAK), build(LEAK | prepended("include/api.h", "#include <set>")), gates=[RULE]) == {}


def test_a_rule_sees_the_includes_of_a_new_file(build):
    after = build({"include/extra.h": '#include "../src/cache.h"\n'})
    assert judge(build(), after, gates=[RULE]) == {RULE: ("tripped", "include/extra.h includes src/cache.h")}


CACHE_MADE_PUBLIC = {
    "src/cache.h": None,
    "include/cache.h": LIBRARY["src/cache.h"],
    "src/main.cpp": '#include "../include/api.h"\n#include "../include/cache.h"\n',
}
TYPES_MADE_PRIVATE = {
    "include/types.h": None,
    "src/types.h": LIBRARY["include/types.h"],
    "include/api.h": LIBRARY["include/api.h"].replace("types.h", "../src/types.h"),
}


@pytest.mark.parametrize(
    ("move", "violation"),
    [
        (CACHE_MADE_PUBLIC, "include/cache.h includes src/store.h"),
        (TYPES_MADE_PRIVATE, "include/api.h includes src/types.h"),
    ],
)
def test_a_move_of_either_end_can_break_a_rule(build, move, violation):
    assert judge(build(), build(move), gates=[RULE]) == {RULE: ("tripped", violation)}
    assert judge(build(move), build(), gates=[RULE]) == {}


def test_a_move_under_absolute_paths_is_not_passed(build):
    before, after = (build(edits, STRIP_FROM_PATH="/nowhere") for edits in ({}, CACHE_MADE_PUBLIC))
    assert RULE in judge(before, after, gates=[RULE])


def test_a_whole_folder_that_moves_into_a_rule_is_not_passed(build):
    nested = dict.fromkeys(LEAK | LIBRARY) | {f"lib/{path}": text for path, text in (LIBRARY | LEAK).items()}
    assert judge(build(nested), build(LEAK), gates=[RULE]) == {RULE: ("undecided", "path prefix lib/ became .")}
    assert judge(build(LEAK), build(nested), gates=[RULE]) == {}


def test_stripping_the_build_folder_breaks_no_rule(build):
    assert judge(build(STRIP_FROM_PATH="/nowhere"), build(), gates=[RULE]) == {}


def test_a_merge_is_judged_by_the_includes_that_remain(build):
    users = [f"src/user{number}.cpp" for number in range(2)]
    before = {"include/shim.h": '#include "../src/store.h"\n'} | dict.fromkeys(users, '#include "../include/shim.h"\n')
    assert judge(build(before), build(dict.fromkeys(users, '#include "store.h"\n')), gates=[RULE]) == {}


def test_rules_about_classes_directories_and_calls(build):
    code = "namespace ui { class Grid : public db::Table {}; struct Row { db::Table t; };\n"
    grid = {"include/grid.h": f'#include "../src/store.h"\n{code}inline void click() {{ db::save(); }} }}\n'}
    rules = {
        "ui::* must not inherit db::*": ["ui::Grid inherits db::Table"],
        "ui::* must not use db::*": ["ui::Row uses db::Table"],
        "ui::* must not call db::*": ["ui::click calls db::save"],
        "include/** must not depend on src/**": ["include depends on src", "include/grid.h includes src/store.h"],
    }
    found = judge(
        build(CALL_GRAPH=True), build(grid, CALL_GRAPH=True), gates=[*rules, "db::* must not depend on ui::*"]
    )
    assert {rule: sorted(names) for rule, (outcome, *names) in found.items() if outcome == "tripped"} == rules
    assert found.keys() == rules.keys()


def test_a_new_cycle(build):
    cyclic = build(prepended("include/types.h", '#include "api.h"'))
    found = judge(build(), cyclic)
    assert found.keys() == {"structural", "new-cycle"}
    assert found["new-cycle"] == ("tripped", "cycle include/api.h -> include/types.h -> include/api.h")
    assert "new-cycle" not in judge(cyclic, build())


def test_a_deleted_header_loses_its_page_and_stops_resolving(build):
    found = judge(build(), build({"src/cache.h": None}))
    assert found.keys() == {"structural", "removed-pages", "unresolved-includes"}
    assert found["removed-pages"] == ("tripped", "page src/cache.h removed")
    assert found["unresolved-includes"] == ("tripped", "unresolved cache.h in src/main.cpp")


def test_a_dead_link(build, tmp_path):
    after = shutil.copytree(build(), tmp_path / "after")
    (after / "classui_1_1Widget.html").unlink()
    assert judge(build(), after)["dead-links"] == ("tripped", "dead link to classui_1_1Widget.html")


def test_a_broken_build_passes_no_gate(build):
    found = outcomes(build(), build(HAVE_DOT=False))
    assert (found.keys(), found["broken-build"], found[RULE]) == (set(ALL), "tripped", "undecided")


def test_a_rule_does_not_pass_where_graphs_are_missing_on_either_side(build):
    for after in build(LEAK), build(LEAK, HAVE_DOT=False):
        assert RULE in judge(build(HAVE_DOT=False), after, gates=[RULE])


def test_an_unreadable_graph_passes_no_gate_that_it_could_trip(build, tmp_path):
    after = shutil.copytree(build(), tmp_path / "after")
    graph = after / "api_8h__incl.svg"
    graph.write_bytes(graph.read_bytes()[:900])
    assert outcomes(build(), after) == dict.fromkeys(set(ALL) - {"removed-pages"}, "undecided")


def test_a_forbidden_include_does_not_pass_in_image_maps_or_truncated_graphs(build):
    for options in {"DOT_IMAGE_FORMAT": "png"}, {"DOT_GRAPH_MAX_NODES": 3}, {"DOT_GRAPH_MAX_NODES": 2}:
        assert RULE in judge(build(**options), build(LEAK, **options), gates=[RULE]), options


def test_a_waiver_lets_only_its_violation_through(build, tmp_path):
    waiver = '[[waivers]]\nviolation = "include/types.h includes src/store.h"\nreason = "For now"\n'
    (tmp_path / "docdiff.toml").write_text(f'fail-on = ["{RULE}"]\n{waiver}')
    assert judge(build(), build(LEAK), gates=[]) == {}
    assert "For now" in CliRunner().invoke(docdiff, ["report", str(build()), str(build(LEAK)), "-f", "markdown"]).stdout
    worse = build(LEAK | prepended("include/api.h", '#include "../src/cache.h"'))
    assert judge(build(), worse, gates=[]) == {RULE: ("tripped", "include/api.h includes src/cache.h")}


def test_a_bare_patch_is_undecided_where_its_commit_passes(build, tmp_path):
    repository = Repository(tmp_path / "clone")
    repository.commit({"docs": build(MAX_DOT_GRAPH_DEPTH=1)})
    repository.commit({"docs": build(prepended("src/cache.h", '#include "../include/api.h"'), MAX_DOT_GRAPH_DEPTH=1)})
    (tmp_path / "bare.patch").write_bytes(repository.git("diff", "HEAD^", "HEAD"))
    gates = ["new-cycle", "dead-links"]
    assert judge("HEAD", "--repo", repository.path, gates=gates) == {}
    assert outcomes("bare.patch", gates=gates) == dict.fromkeys(gates, "undecided")

    lenient = ["report", "bare.patch", "--allow-undecided", "--fail-on"]
    assert CliRunner().invoke(docdiff, [*lenient, "new-cycle"]).exit_code == 0
    assert CliRunner().invoke(docdiff, [*lenient, "structural"]).exit_code == 1
    assert CliRunner().invoke(docdiff, [*lenient, "no-such-gate"]).exit_code == 2


def test_a_saved_report_is_judged_as_its_input_was(build):
    direct = judge(build(), build(LEAK))
    CliRunner().invoke(docdiff, ["report", str(build()), str(build(LEAK)), "-o", "saved.json"])
    assert judge("saved.json") == direct != {}


def as_commits(folder, before, after):
    """The arguments for a commit that replaces one site with the other, and for its bare patch."""
    repository = Repository(folder / "clone")
    repository.commit({"docs": before})
    repository.commit({"docs": after})
    (folder / "bare.patch").write_bytes(repository.git("show"))
    return ("HEAD", "--repo", repository.path), ("bare.patch",)


RING = {f"ring/h{number}.h": f'#include "h{number + 1}.h"\n' for number in range(5)} | {"ring/h5.h": ""}


@pytest.mark.parametrize(
    "options",
    [
        {"MAX_DOT_GRAPH_DEPTH": 1},
        {"HAVE_DOT": False},
        {"MAX_DOT_GRAPH_DEPTH": 1, "SHOW_INCLUDE_FILES": False, "VERBATIM_HEADERS": False},
    ],
)
def test_a_long_cycle_is_found_where_no_graph_draws_it(build, tmp_path, options):
    sites = build(RING, **options), build(RING | {"ring/h5.h": '#include "h0.h"\n'}, **options)
    commit, patch = as_commits(tmp_path, *sites)
    assert outcomes(*commit, gates=["new-cycle"]) == {"new-cycle": "tripped"}
    assert "new-cycle" in judge(*patch, gates=["new-cycle"])


def test_without_graphviz_the_pages_decide(build):
    before, harmless = (build(edits, HAVE_DOT=False) for edits in ({}, prepended("src/store.h", "#include <set>")))
    assert judge(before, harmless, gates=[RULE, "new-cycle"]) == {}
    assert outcomes(before, build(LEAK, HAVE_DOT=False), gates=[RULE]) == {RULE: "tripped"}
    assert outcomes(before, harmless, "--no-pages", gates=[RULE]) == {RULE: "undecided"}


def test_the_patch_of_a_deleted_header_does_not_pass(build, tmp_path):
    _, patch = as_commits(tmp_path, build(), build({"src/cache.h": None}))
    assert "unresolved-includes" in judge(*patch)


@pytest.mark.parametrize("options", [{"VERBATIM_HEADERS": False}, {"EXTRACT_ALL": False}], ids=["page", "listing"])
def test_the_patch_of_a_numbered_page_with_a_new_include_does_not_pass(build, tmp_path, options):
    options = options | {"SHORT_NAMES": True, "HAVE_DOT": False}
    _, patch = as_commits(tmp_path, build(**options), build(LEAK, **options))
    assert judge(*patch, gates=["structural", RULE]).keys() == {"structural", RULE}


def test_a_page_that_is_cut_off_passes_no_gate(build, tmp_path):
    after = shutil.copytree(build(LEAK), tmp_path / "after")
    page = after / "types_8h.html"
    page.write_bytes(page.read_bytes()[:1500])
    assert judge(build(), after).keys() == set(ALL)


def test_an_empty_build_and_a_first_one_pass_no_gate(build, tmp_path):
    (tmp_path / "empty").mkdir()
    assert judge(build(), "empty").keys() == judge("empty", build()).keys() == set(ALL)
    repository = Repository(tmp_path / "clone")
    repository.commit({"docs": build()})
    assert judge("HEAD", "--repo", repository.path).keys() == set(ALL)


def test_a_header_that_takes_the_place_of_another_is_no_excuse(build):
    def used_twice(name):
        return build({f"src/{name}.h": ""} | {f"src/user{n}.cpp": f'#include "{name}.h"\n' for n in range(2)})

    assert judge(used_twice("logging"), used_twice("network")).keys() >= {"removed-pages", "structural"}


def test_the_headline_calls_an_undecided_gate_that(build):
    arguments = ["report", str(build()), str(build(LEAK)), "--fail-on", "breaking", "--no-pages"]
    headline = CliRunner().invoke(docdiff, arguments).stdout.splitlines()[0]
    assert headline.endswith("1 gate undecided.")


STOP = "/** Stops. */ void stop();"
API_GATES = ["breaking", "lost-descriptions"]


def job(members):
    return {"include/job.h": f"/** Work. */\nclass Job {{ public:\n/** Runs. */ void run(int times);\n{members}\n}};\n"}


@pytest.mark.parametrize(
    ("members", "gate", "violation"),
    [
        ("", "breaking", "Job::stop removed: void stop()"),
        (f"protected: {STOP}", "breaking", "Job::stop narrowed: void stop()"),
        ("/** Stops. */ void stop(bool now);", "breaking", "Job::stop changed: void stop()"),
        ("void stop();", "lost-descriptions", "Job::stop lost its description: void stop()"),
        (f"{STOP} void pause();", "lost-descriptions", "Job::pause has no description: void pause()"),
    ],
)
def test_the_gates_on_the_api_trip_until_they_are_waived(build, tmp_path, members, gate, violation):
    sites = build(job(STOP), HAVE_DOT=False), build(job(members), HAVE_DOT=False)
    assert judge(*sites, gates=API_GATES) == {gate: ("tripped", violation)}
    assert gate in judge(*as_commits(tmp_path, *sites)[1], gates=API_GATES)
    (tmp_path / "docdiff.toml").write_text(f'[[waivers]]\nviolation = "{violation}"\nreason = "Agreed"\n')
    assert judge(*sites, gates=API_GATES) == {}


def test_what_breaks_no_caller_passes(build):
    after = job("/** Halts. @deprecated Do not. */ void stop(bool now = true); private: void helper();")
    assert judge(build(job(STOP), HAVE_DOT=False), build(after, HAVE_DOT=False), gates=API_GATES) == {}


def test_a_class_that_leaves_the_site_with_its_comment_is_not_passed(build):
    bare = {path: text.replace("/** Work. */", "") for path, text in job(STOP).items()}
    other = {"include/other.h": "/** Stays. */ class Other {};"}
    sites = (
        build(other | edits, HAVE_DOT=False, EXTRACT_ALL=False, HIDE_UNDOC_CLASSES=True) for edits in (job(STOP), bare)
    )
    # The listings show that its members are the same.
    assert judge(*sites, gates=API_GATES) == {"lost-descriptions": ("undecided", "class Job left the documentation")}


@pytest.mark.parametrize(
    ("comment", "violation"),
    [
        ("/** Work. */", "class Job left the documentation"),
        ("/** Stops. */", "Job::stop left the documentation: void stop()"),
    ],
)
def test_a_lost_comment_that_looks_like_a_removal_is_not_passed(build, comment, violation):
    other = {"include/other.h": "/** Stays. */ class Other {};"}
    bare = {path: text.replace(comment, "") for path, text in job(STOP).items()}
    hiding = {"EXTRACT_ALL": False, "HIDE_UNDOC_CLASSES": True, "HIDE_UNDOC_MEMBERS": True}
    sites = (build(other | edits, HAVE_DOT=False, VERBATIM_HEADERS=False, **hiding) for edits in (job(STOP), bare))
    assert judge(*sites, gates=["lost-descriptions"]) == {"lost-descriptions": ("undecided", violation)}


def test_the_first_members_without_a_comment_are_not_passed_as_the_work_of_a_setting(build):
    def site(members):
        other = {"include/task.h": job(members)["include/job.h"].replace("Job", "Task")}
        return build(job(members) | other, HAVE_DOT=False, EXTRACT_ALL=False, VERBATIM_HEADERS=False)

    outcome, *names = judge(site(""), site("void stop();"), gates=["lost-descriptions"])["lost-descriptions"]
    assert outcome == "undecided" and "Job::stop has no description" in str(names)
    assert judge(site(""), site("virtual void stop() = 0;"), gates=["breaking"])["breaking"][0] == "undecided"


def test_a_base_that_only_the_listing_shows_to_go_does_not_pass(build):
    options = {"HAVE_DOT": False, "CLASS_GRAPH": False}
    lost = {"include/api.h": LIBRARY["include/api.h"].replace(" : public Widget", "")}
    assert judge(build(**options), build(lost, **options), gates=["breaking"])["breaking"][0] == "tripped"
    assert judge(build(**options), build(prepended("include/api.h", "int count;"), **options), gates=["breaking"]) == {}


@pytest.mark.parametrize(
    ("members", "listings"), [("", True), ("public: void show();", False)], ids=["in a listing", "in inherited members"]
)
def test_a_base_that_a_patch_without_diagrams_shows_to_go_does_not_pass(build, tmp_path, members, listings):
    base = {"include/types.h": f"namespace ui {{ class Widget {{ {members} }}; }}\n"}
    repository = Repository(tmp_path / "pages")
    for bases in (" : public Widget", ""):
        window = {"include/api.h": f"namespace ui {{\nclass Window{bases} {{ public: void open(); }};\n}}\n"}
        repository.commit({"docs": build(base | window, HAVE_DOT=False, CLASS_GRAPH=False, VERBATIM_HEADERS=listings)})
    (tmp_path / "base.patch").write_bytes(repository.git("diff", "HEAD~"))
    assert "breaking" in judge(tmp_path / "base.patch", gates=["breaking"])


def test_a_base_that_the_node_limit_keeps_out_of_every_graph_does_not_pass(build):
    options, rule = {"DOT_GRAPH_MAX_NODES": 2, "GRAPHICAL_HIERARCHY": False}, "ui::* must not inherit db::*"
    edit = {"include/api.h": LIBRARY["include/api.h"].replace("public Widget", "public Widget, public db::Table")}
    assert rule in judge(build(**options), build(edit, **options), gates=[rule])


def test_a_rule_does_not_pass_a_file_that_shows_only_the_folder_that_tells_it_from_a_namesake(build):
    namesakes = {"include/common.h": "int a;", "include/detail/common.h": "int b;"}
    leak = {"include/detail/common.h": '#include "../../src/store.h"\nint b;'}
    before, after = (build(namesakes | edits, FULL_PATH_NAMES=False) for edits in ({}, leak))
    assert RULE in judge(before, after, gates=[RULE])


@pytest.mark.parametrize(
    "options", [{"VERBATIM_HEADERS": False}, {"EXTRACT_ALL": False, "HIDE_UNDOC_MEMBERS": True}], ids=["bare", "hidden"]
)
def test_a_description_that_a_patch_removes_beside_another_edit_does_not_pass(build, tmp_path, options):
    text = "/// @brief A job.\nclass Job {\npublic:\n%s\nvoid run();\n/// @brief Stops.\nvoid stop(%s);\n};"
    repository = Repository(tmp_path / "clone")
    for words in (("/// @brief Runs.", "int now"), ("\n", "int later")):
        repository.commit({"docs": build({"include/job.h": text % words}, HAVE_DOT=False, **options)})
    (tmp_path / "bare.patch").write_bytes(repository.git("diff", "HEAD^", "HEAD"))
    assert "lost-descriptions" in judge("bare.patch", gates=["lost-descriptions"])


def test_a_header_that_a_patch_rewrites_is_the_same_file_where_titles_have_folders(build, tmp_path):
    repository = Repository(tmp_path / "clone")
    rewritten = '#include "../src/store.h"\n#include <string>\nnamespace ui {\nclass Widget final { int size; };\n}\n'
    for edits in ({}, {"include/types.h": rewritten, "include/extra.h": "class Extra {};"}):
        repository.commit({"docs": build(edits, HAVE_DOT=False)})
    (tmp_path / "bare.patch").write_bytes(repository.git("diff", "HEAD^", "HEAD"))
    report = json.loads(CliRunner().invoke(docdiff, ["report", "bare.patch", "--format", "json"]).stdout)
    assert [each["confidence"] for each in report["findings"] if each["kind"] == "includes"] == ["confirmed"]


def test_an_include_of_a_file_outside_the_input_may_break_a_rule(build):
    before, after = (build(edits, INPUT="include") for edits in ({}, prepended("include/api.h", '#include "store.h"')))
    assert judge(before, after, gates=[RULE]) == {RULE: ("undecided", "include/api.h includes store.h")}
    assert judge(before, build(prepended("include/api.h", "#include <stdio.h>"), INPUT="include"), gates=[RULE]) == {}


@pytest.mark.parametrize("graphs", [True, False])
def test_a_header_that_moves_into_a_forbidden_folder_does_not_pass(build, tmp_path, graphs):
    moved = {"include/types.h": None, "src/types.h": LIBRARY["include/types.h"]}
    sites = [build(edits, HAVE_DOT=graphs, INCLUDE_PATH="src") for edits in ({}, moved)]
    assert outcomes(*sites, gates=[RULE, "breaking"]) == {RULE: "tripped", "breaking": "tripped"}
    repository = Repository(tmp_path / "pages")
    for site in sites:
        repository.commit({"docs": site})
    (tmp_path / "move.patch").write_bytes(repository.git("diff", "HEAD~"))
    assert RULE in outcomes(tmp_path / "move.patch", gates=[RULE])


@pytest.mark.parametrize("graphs", [True, False])
def test_an_include_that_passes_to_an_unlike_namesake_in_a_forbidden_folder_does_not_pass(build, tmp_path, graphs):
    swapped = {"include/types.h": None, "src/types.h": "#include <list>\nnamespace db { class Row {}; }\n"}
    sites = [build(edits, HAVE_DOT=graphs, INCLUDE_PATH="src") for edits in ({}, swapped)]
    assert RULE in outcomes(*sites, gates=[RULE])
    repository = Repository(tmp_path / "pages")
    for site in sites:
        repository.commit({"docs": site})
    (tmp_path / "swap.patch").write_bytes(repository.git("diff", "HEAD~"))
    assert RULE in outcomes(tmp_path / "swap.patch", gates=[RULE])


def report_of(*arguments, form="json"):
    printed = CliRunner().invoke(docdiff, ["report", *map(str, arguments), "-j1", "--format", form]).stdout
    return json.loads(printed) if form == "json" else printed


def patch_between(sites, folder):
    repository = Repository(folder / "pages")
    for site in sites:
        repository.commit({"docs": site})
    (folder / "bare.patch").write_bytes(repository.git("diff", "HEAD~"))
    return folder / "bare.patch"


@pytest.mark.parametrize("between", [" ", "\n  ", "\n" * 5])
@pytest.mark.parametrize("listings", [True, False])
def test_a_lost_base_that_no_class_page_shows_is_never_no_change(build, tmp_path, listings, between):
    heads = (f"Row :{between}public std::exception,{between}public std::string", f"Row :{between}public std::exception")
    options = {"HAVE_DOT": False, "CLASS_GRAPH": "NO", "VERBATIM_HEADERS": listings}
    sites = [build({"src/row.h": f"class {head}\n{{}};\n"}, **options) for head in heads]
    for given in (sites, [patch_between(sites, tmp_path)]):
        assert "breaking" in outcomes(*given, gates=["breaking"])
        assert report_of(*given)["verdict"] in ("incomplete", "changes")
        assert re.search("Row|base classes of some class|1 page unknown", report_of(*given, form="markdown"))


def test_no_numbered_page_is_confirmed_as_added_or_moved_among_files_of_one_title(build):
    namesakes = {f"{folder}/common.h": f"class In_{folder} {{}};\n" for folder in ("include", "src")}
    sites = [build(namesakes, SHORT_NAMES=True, FULL_PATH_NAMES=full, EXTRACT_ALL=full) for full in (False, True)]
    pages = [each for each in report_of(*sites)["findings"] if each["kind"] == "page" and "common" in each["subject"]]
    assert {each["confidence"] for each in pages} == {"unconfirmed"}


@pytest.mark.parametrize("diagrams", ["YES", "NO"])
@pytest.mark.parametrize("kept", ["ABCDEG", "ABCDEF"])
def test_a_base_that_a_patch_takes_from_a_long_list_without_access_words_does_not_pass(build, tmp_path, diagrams, kept):
    lists = (",\n".join(f"  ext::{name}" for name in names) for names in ("ABCDEFG", kept))
    sites = [build({"row.h": f"struct Row :\n{each}\n{{}};\n"}, HAVE_DOT=False, CLASS_GRAPH=diagrams) for each in lists]
    assert outcomes(patch_between(sites, tmp_path), gates=["breaking"]) == {"breaking": "undecided"}


def test_a_value_that_a_patch_adds_to_a_long_enum_is_no_lost_base(build, tmp_path):
    lists = (",\n".join(names) for names in ("ABCDEFG", "ABCDEFGH"))
    sites = [build({"kind.h": f"enum Kind {{\n{each}\n}};\n"}, HAVE_DOT=False) for each in lists]
    assert [site["coverage"]["blind_spots"] for site in report_of(patch_between(sites, tmp_path))["sites"]] == [[]]
