"""Changelogs through a user's own template."""

import re
from pathlib import Path

import pytest
from lxml import html
from markdown_it import MarkdownIt

MANUAL = Path(__file__).parents[2] / "docs" / "changelog-templates.md"
COMMITS = "{% for period in periods %}{{ period.commits[0] }}\n{% endfor %}"


def rendered(pages, source, *arguments, name="notes.j2"):
    Path(name).write_bytes(source.encode() if isinstance(source, str) else source)
    return pages.run("main~1..main", "--template", name, *arguments)


def test_the_manuals_template_works_however_it_was_saved(three_weeks):
    source = re.search(r"(?s)```jinja\n(.*?)```", MANUAL.read_text("utf-8"))[1]
    text = rendered(three_weeks, source).stdout
    assert "Class `tally::Gauge` is no longer documented." in text
    assert rendered(three_weeks, source.replace("\n", "\r\n").encode("utf-8-sig")).stdout == text
    assert rendered(three_weeks, source.replace("%}\n", "%} \t\n")).stdout == text


def test_text_from_the_input_stays_text(three_weeks):
    subject = "<script>x</script> [a](b)"
    three_weeks.publish("v1.1", "2025-03-25", subject)
    markdown, page, text = (rendered(three_weeks, COMMITS, name=f"a.{end}.j2").stdout for end in ("md", "html", "txt"))
    for each in MarkdownIt().render(markdown), page:
        assert subject in html.fromstring(each).text_content()
    assert subject in text


def test_a_template_writes_each_section_of_an_updated_file(three_weeks):
    Path("notes.j2").write_text("{% if not updating %}# All\n{% endif %}## Week {{ periods[0].name }}", "utf-8")
    three_weeks.text("--template", "notes.j2", "--update", "log.md")
    headings = re.findall(r"(?m)^#.*", Path("log.md").read_text("utf-8"))
    assert headings == ["# Changelog", "## Week 2025-W12", "## Week 2025-W11", "## Week 2025-W10"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n{% for %}", "notes.j2, line 2: "),
        ("\n\n{{ periods[0].nmae }}", "notes.j2, line 3: 'dict object' has no attribute 'nmae'"),
        ("\n", "is empty"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ title.__class__ }}", "unsafe"),
        ("{{ periods.clear() }}", "unsafe"),
        ("{% include 'notes.j2' %}", "cannot read other files"),
        ("{{ title }}".encode("utf-16"), "not UTF-8"),
        ("{{ title }}".encode("utf-16-le"), "not UTF-8"),
    ],
)
def test_a_faulty_template_gets_a_message(three_weeks, source, message):
    result = rendered(three_weeks, source)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_attr_filter_does_not_lead_out_of_the_sandbox(three_weeks, monkeypatch):
    monkeypatch.setenv("DOCDIFF_TOKEN", "made-up-secret")
    field = "{0.__init__.__globals__[sys].modules[os].environ[DOCDIFF_TOKEN]}"
    done = rendered(three_weeks, '{{ ("' + field + '" | attr("format"))(cycler(1)) }}')
    assert (done.exit_code, "unsafe" in done.stderr, "made-up-secret" in done.output) == (2, True, False)
