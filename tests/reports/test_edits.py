import pytest
from markdown_it import MarkdownIt
from support.reports import report as report_of
from support.sites import compare_sources

from docdiff.comparing.text import diff_text
from docdiff.model.page_change import PageChange
from docdiff.model.page_content import Passage
from docdiff.reports.markdown.report import render_markdown
from docdiff.reports.text import render_text

GUIDE = "#\xa0Setup\nTwo steps\n1.\xa0Mix\n2.\xa0Bake\nheat\t200\n    if hot:\n      wait()\n3. is the end"


def edited(old, new):
    edits = diff_text([Passage(old)], [Passage(new)])
    return report_of(pages=(PageChange("guide.html", "guide.html", "content", "Guide", edits=edits),))


def test_the_short_form_has_a_sign_for_each_bound():
    expected = "“Hello ¶ {+Setup ¶ Two steps ¶ 1. Mix ¶ 2. Bake ¶ heat │ 200 ⏎ if hot: ⏎ ·wait() ¶ 3. is the end+}”"
    assert expected in render_text(edited("Hello", f"Hello\n{GUIDE}"))


def test_the_full_form_has_a_line_for_each():
    report = edited("Hello", f"Hello\n{GUIDE}")
    assert "\n      1. {+Mix+}\n      2. {+Bake+}\n      {+heat │ 200+}\n" in render_text(report, full=True)
    page = MarkdownIt().render(render_markdown(report, limit=None))
    assert "<ins><code>if hot:</code></ins><br />\n<ins><code>  wait()</code></ins><br />" in page
    assert "<ol" not in page and "<h1" not in page


@pytest.mark.parametrize(("render", "full"), [(render_text, {"full": True}), (render_markdown, {"limit": None})])
def test_a_long_edit_is_cut_only_in_the_short_form_which_says_so(render, full):
    report = edited("Hello.", "Hello. " + "word " * 500 + "finish")
    assert "word… (453 more words)" in render(report) and "finish" not in render(report)
    assert "word " * 500 + "finish" in render(report, **full)


def test_a_difference_deep_in_text_without_spaces_is_shown():
    text = render_text(edited("字" * 900 + "旧", "字" * 900 + "新"))
    assert "字旧-]" in text and "字新+}" in text


def test_a_members_edits_are_all_in_full(tmp_path):
    def header(word, indentation, more):
        steps = " ".join(f"Step {number} takes the {word} item from the queue." for number in range(7))
        example = f"@code\nif a:\n  b()\n{indentation}c()\n@endcode"
        return {
            "a.h": f"/** Cart. */\nstruct Cart {{\n/** {steps}\n{example}\n*/\nvoid add();\n{more}\nvoid pay();\n}};"
        }

    old, new = header("oldest", "  ", ""), header("newest", "", "/** Pays. Never twice. */")
    report = compare_sources(tmp_path, old, new)
    [add] = [member for member in report.members if member.name == "add"]
    assert [edit.added for edit in add.edits] == ["newest"] * 7 + ["    c()"]
    assert "and 7 more edits" in render_text(report)
    for full in (render_text(report, full=True), render_markdown(report, limit=None)):
        assert full.count("newest") >= 7 and "c()" in full and "Never twice." in full
