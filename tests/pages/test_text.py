import random

import lxml.html
import pytest

from docdiff.comparing.text import diff_text
from docdiff.formats.prose import ProseReader
from docdiff.model.page_content import Passage
from docdiff.model.text_edit import TextEdit


def edits(old, new):
    return [(edit.removed, edit.added) for edit in diff_text([Passage(old)], [Passage(new)])]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("In seconds.", "In minutes.", [("seconds.", "minutes.")]),
        ("", "Rings the bell.", [("", "Rings the bell.")]),
        ("Rings. Never blocks.", "Rings.", [("Never blocks.", "")]),
        ("a red or green lamp", "a blue or white lamp", [("red or green", "blue or white")]),
        ("one and then at last two", "1 and then at last 2", [("one", "1"), ("two", "2")]),
        ("Call run( ) first", "Call run() first", []),
    ],
)
def test_edits(old, new, expected):
    assert edits(old, new) == expected


def test_an_edit_has_its_context_and_heading():
    old = [Passage("Welcome."), Passage("Building You first need a compiler of 2017 or any later year.", "Building")]
    new = [old[0], Passage(old[1].text.replace("2017", "2020"), "Building")]
    assert diff_text(old, new) == (TextEdit("need a compiler of", "2017", "2020", "or any later year.", "Building"),)


def test_every_edit_is_kept_uncut():
    old = " ".join(f"Step {number} is quite an easy one." for number in range(50))
    assert edits(old, old.replace("easy", "x" * 5000)) == [("easy", "x" * 5000)] * 50


def diff_markup(old, new):
    return diff_text(*(ProseReader().passages(lxml.html.fromstring(f"<main>{each}</main>")) for each in (old, new)))


def test_prose_keeps_its_layout():
    markup = """<main><h2>Use <i>it</i></h2>Loose<p>One
        paragraph.</p><ol><li><p>First</p><ul><li>inner</li></ul></li><li>Second<br>line</li></ol>
        <table><tr><th>Name</th><th>Use</th></tr><tr><td><p>a</p></td><td><p>b</p></td></tr></table>
        <pre>\n  if a:\n\n\t<b>b</b>()  \n</pre># 3</main>"""
    assert ProseReader().words(lxml.html.fromstring(markup)).replace("\xa0", "_").split("\n") == [
        *("#_Use it", "Loose", "One paragraph.", "1._First", "__•_inner", "2._Second", "line", "Name\tUse", "a\tb"),
        *("    if a:", "    ", "      b()", "# 3"),
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<p>One. Two.</p>", "<p>One.</p>\n<p>  Two.</p>"),
        ("<p>One</p><p>Two</p>", "<ol><li>One<li>Two</ol>"),
        ("<p>One two</p>", "<h2>One</h2><table><tr><td>two</table>"),
        ("<p>Run make all</p><pre>a</pre>", "<p>Run</p><pre>make all</pre><pre>a</pre>"),
        ("<pre>if a:\n  b( 1 )</pre>", "<pre>\n   if a:  \r\n\r\n     b(1)\n</pre>"),
    ],
)
def test_layout_alone_is_no_edit(old, new):
    assert diff_markup(old, new) == ()


def test_indentation_and_lines_of_code_count():
    [edit] = diff_markup("<pre>if a:\n  b()\n  c()</pre>", "<pre>if a:\n  b()\nc()</pre>")
    assert edit == TextEdit("      b()\n", "      c()", "    c()", "")
    assert diff_markup("<pre>cd a\nrm b</pre>", "<pre>cd a rm b</pre>")


def test_an_authors_own_marker_is_a_word():
    assert [edit.removed for edit in diff_markup("<p># of items</p>", "<p>of items</p>")] == ["#"]


def test_an_edit_keeps_its_bounds():
    [edit] = diff_markup("<p>Steps</p><p>Done.</p>", "<p>Steps</p><ul><li>Mix<li>Bake</ul><p>Done.</p>")
    assert edit == TextEdit("Steps\n", "", "•\xa0Mix\n•\xa0Bake", "\nDone.")
    [edit] = diff_markup(*(f"<table><tr><td>size<td>{size}<td>bytes</table>" for size in (4, 8)))
    assert edit == TextEdit("size\t", "4", "8", "\tbytes")


def test_context_stays_within_the_paragraph():
    [edit] = diff_markup(*(f"<p>Before.</p><ul><li>{word} it well</ul>" for word in ("Mix", "Stir")))
    assert edit == TextEdit("•\xa0", "Mix", "Stir", "it well")


def test_large_unrelated_texts_give_one_edit():
    rng = random.Random(1)
    old, new = (" ".join(rng.choices("abcdefgh", k=50_000)) for _ in range(2))
    assert len(edits(old, new)) == 1
