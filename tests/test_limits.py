"""A file below the limit on size can still hold more markup than memory does. It is refused, and never passes."""

import pytest

import docdiff
from docdiff.generators.doxygen.pages.frame import plain
from docdiff.inventory.names import plain_leaf
from docdiff.model.limits import MAX_GRAPH_MARKUP, MAX_HUNK_LINES, MAX_PAGE_ATTRIBUTES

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


def test_a_name_of_a_million_letters_is_still_read():
    word = "x" * 10**6
    assert plain_leaf("class", f"outer::Box< inner::{word} >") == f"box<{word}>"


def test_a_character_reference_of_thousands_of_digits_reads_as_in_a_browser():
    assert plain(f"a&#{'9' * 5000};b&#{'0' * 5000}60;&amp;") == "a\ufffdb<&"
