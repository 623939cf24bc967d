"""Listings that were rewritten around the same code are not parsed, and those that were edited are."""

import pytest
from support.sites import build_both, facts, includes

import docdiff
from docdiff.generators.doxygen.pages import listing
from docdiff.inventory.fragment import PageHead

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
    return build_both(tmp_path_factory.mktemp("listings"), BEFORE, EDITS, {"PROJECT_NUMBER": "2.0"}, **request.param)


def test_the_report_is_the_same_as_without_the_shortcut(builds, monkeypatch):
    parsed, read = [], listing.read_listing
    monkeypatch.setattr(listing, "read_listing", lambda *given: parsed.append(given) or read(*given))
    short, parsed_with_shortcut = docdiff.compare(*builds), len(parsed)
    parsed.clear()
    monkeypatch.setattr(PageHead, "says_same_as", lambda *_: False)
    assert docdiff.compare(*builds) == short
    assert parsed_with_shortcut < len(parsed) / 2


def test_an_edit_is_found_among_rewritten_listings(builds):
    assert facts(docdiff.compare(*builds), "class") == {
        ("class", "added", "Axis"),
        ("class", "renamed", "Part", "PartInfo"),
    }
