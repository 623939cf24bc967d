"""Listings that were rewritten around the same code are not searched, and cannot crowd out those that were edited."""

import pytest
from support.sites import build_both, facts, includes

import docdiff
from docdiff.explain import declarations
from docdiff.explain.listed import subjects
from docdiff.generators.doxygen.pages import listing

PLAIN = {f"plain{n}.h": f"class Plain{n} {{ public: void run(); }};" for n in range(8)}
USER = "struct Part { int size; };\nstruct User { Part part; };\nstruct Owner { Part part; };\n"
BEFORE = PLAIN | {"user.h": USER}
EDITS = {"axis.h": "class Axis {};", "user.h": includes("axis.h") + USER.replace("Part", "PartInfo")}


@pytest.fixture(
    scope="module",
    params=[{"SHORT_NAMES": True}, {"PROJECT_NUMBER": "1.0"}],
    ids=["new numbers", "a new version in each header"],
)
def builds(request, tmp_path_factory):
    return build_both(tmp_path_factory.mktemp("twins"), BEFORE, EDITS, {"PROJECT_NUMBER": "2.0"}, **request.param)


def test_the_report_is_the_same_as_without_the_shortcut(builds, monkeypatch):
    searched, code_of = [], listing._code
    monkeypatch.setattr(listing, "_code", lambda markup: searched.append(markup) or code_of(markup))
    short, searched_with_shortcut = docdiff.compare(*builds), len(searched)
    searched.clear()
    for module in (subjects, declarations):
        monkeypatch.setattr(module, "with_twin_listings", lambda site, files: set())
    assert docdiff.compare(*builds) == short
    assert searched_with_shortcut < len(searched) / 2


def test_an_edit_is_found_among_more_rewritten_listings_than_are_searched(builds, monkeypatch):
    monkeypatch.setattr(declarations, "_MOST_SEARCHED", 3)
    assert facts(docdiff.compare(*builds), "class") == {
        ("class", "added", "Axis"),
        ("class", "renamed", "Part", "PartInfo"),
    }
