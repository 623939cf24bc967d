"""A file below the limit on size can still hold more markup than memory does. It is refused, and never passes."""

import pytest
from support.folders import edited_copy, page, write_files
from support.members import build_pair

import docdiff
from docdiff import Settings
from docdiff.formats.links import parse_links
from docdiff.formats.page_limits import excess_of_page
from docdiff.generators.doxygen.pages.frame import plain
from docdiff.inventory import contents
from docdiff.inventory.names import plain_leaf
from docdiff.languages.registry import CPP
from docdiff.model import limits
from docdiff.model.limits import MAX_GRAPH_MARKUP, MAX_HUNK_LINES, MAX_PAGE_ATTRIBUTES, MAX_SOURCE_SIGNS

ATTRIBUTES = "<area" + "".join(f' {letter}=""' for letter in "abcdefghij") * 10 + "/>\n"
PAGE = '<html><meta name="generator" content="Doxygen 1.9.4"/><div class="contents">\n{}</div></body></html>\n'


@pytest.mark.parametrize(
    ("name", "frame", "most"),
    [("a_8h__incl.map", '<map id="a.h">\n{}</map>\n', MAX_GRAPH_MARKUP), ("classA.html", PAGE, MAX_PAGE_ATTRIBUTES)],
    ids=["map", "page"],
)
def test_a_file_with_too_many_attributes_is_unreadable(tmp_path, name, frame, most):
    for side, content in {"old": "", "new": ATTRIBUTES * (most // 100 + 1)}.items():
        (tmp_path / side).mkdir()
        (tmp_path / side / name).write_text(frame.format(content))
    report = docdiff.compare(tmp_path / "old", tmp_path / "new")
    assert report.verdict == "incomplete"
    assert f"{most:,}" in docdiff.render(report, full=True)


@pytest.mark.parametrize(
    ("line", "count", "status", "reason"),
    [("<g/>" * MAX_GRAPH_MARKUP, 1, "unreadable", "tags, attributes"), ("", MAX_HUNK_LINES, "unknown", "lines")],
    ids=["tags", "lines"],
)
def test_hunks_past_a_limit_are_not_read(tmp_path, line, count, status, reason):
    patch, added = tmp_path / "change.patch", f"+{line}\n" * count
    heading = f"--- a/a_8h__incl.svg\n+++ b/a_8h__incl.svg\n@@ -50,2 +50,{count + 2} @@\n"
    patch.write_text(f'{heading} <g id="node1" class="node">\n{added} </g>\n')
    [graph] = docdiff.compare(patch).graphs
    assert graph.status == status
    assert f"over the limit of 2,000,000 {reason}" in graph.note


@pytest.mark.parametrize(
    ("frame", "piece", "most"),
    [
        ("{}", "<br>", limits.MAX_PAGE_ELEMENTS),
        ("{}", "<i></i>", limits.MAX_PAGE_ELEMENTS),
        ("{}", "<a href=x></a>", limits.MAX_PAGE_LINKS),
        ("{}", "a ", limits.MAX_PAGE_WORDS),
        ("{}", "\n", limits.MAX_PAGE_WORDS),
        ("{}", "a", limits.MAX_PAGE_TEXT),
        ("{}", "<i a b c d e f g h i j>", MAX_PAGE_ATTRIBUTES // 10),
        ("<i{}>", ' a="b c"', limits.MAX_TAG_ATTRIBUTES),
    ],
)
def test_a_page_may_reach_a_limit_but_not_pass_it(frame, piece, most):
    assert excess_of_page(frame.format(piece * most)) is None
    assert excess_of_page(frame.format(piece * (most + 1))).startswith("the page")


def test_long_scripts_and_drawings_count_only_for_the_length_of_a_page():
    numbers = "1 " * limits.MAX_PAGE_WORDS
    assert excess_of_page(f"<script>{numbers}</script><svg><path d='{numbers}'/></svg>Text.") is None
    assert "characters" in excess_of_page(f"<script>{'a' * limits.MAX_PAGE_LENGTH}</script>")


def test_the_links_of_a_page_past_a_limit_are_not_parsed():
    attributes = "".join(f" a{number}" for number in range(limits.MAX_TAG_ATTRIBUTES))
    assert not parse_links(f'<a href="b.html"{attributes}>'.encode()).references


def test_the_limits_hold_for_a_page_of_any_make(tmp_path):
    texts = {"old": "", "new": "<br>" * limits.MAX_PAGE_ELEMENTS}
    report = docdiff.compare(*(write_files(tmp_path / side, {"a.html": page(text)}) for side, text in texts.items()))
    assert [each.status for each in report.pages] == ["unreadable"]


def test_too_many_members_or_statements_leave_the_gate_undecided(tmp_path, monkeypatch):
    before, after = build_pair(tmp_path, {"a.h": "void f();"}, {"a.h": "void f(); void g();"})
    listing = (before / "a_8h_source.html").read_text().replace("();", "()" + ";" * (MAX_SOURCE_SIGNS + 1))
    dense = edited_copy(before, tmp_path / "dense", {"a_8h_source.html": listing})
    monkeypatch.setattr(contents, "MAX_PAGE_MEMBERS", 1)
    for site, reason in ((after, "members"), (dense, "semicolons")):
        report = docdiff.compare(before, site, settings=Settings(fail_on=("breaking",)))
        assert report.gates[0].outcome == "undecided"
        assert reason in docdiff.render(report)


@pytest.mark.parametrize(("sign", "most"), [(";", MAX_SOURCE_SIGNS), ("<", limits.MAX_SOURCE_PUNCTUATION)])
def test_a_source_file_with_too_many_signs_is_not_read(sign, most):
    assert CPP.read("int a" + sign * (most + 1), "a.h") is None


def test_a_name_of_a_million_letters_is_still_read():
    word = "x" * 10**6
    assert plain_leaf("class", f"outer::Box< inner::{word} >") == f"box<{word}>"


def test_a_character_reference_of_thousands_of_digits_reads_as_in_a_browser():
    assert plain(f"a&#{'9' * 5000};b&#{'0' * 5000}60;&amp;") == "a\ufffdb<&"
