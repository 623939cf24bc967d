import random
import re
from itertools import count

import msgspec
import pytest
from markdown_it import MarkdownIt
from support.invent import invent
from support.reports import report
from support.samples import PATCHES

from docdiff import compare
from docdiff.model.change import EdgeRef, GraphChange
from docdiff.model.finding import Finding, Link
from docdiff.model.report import Gate, Report, Site
from docdiff.model.statements import Statement, publish
from docdiff.reports.markdown.report import FLAVOURS, PLAIN_FILE, render_markdown
from docdiff.reports.markdown.spans import code_span, markdown_line
from docdiff.reports.wording.view import Name, Words

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
GITHUB, GERRIT = FLAVOURS["github"], FLAVOURS["gerrit"]
SITE = "https://docs.example.org/"
CANARY = "zq"
HOSTILE = [
    *("operator<<", "vector<int>", "__init__", "a|b", "`", "``", "```", "`" * 90, "@all", "#12", "!12", "~x", "$x$"),
    *(
        "\n/close",
        "\r\n\n# x",
        "\n```\n",
        "</details>",
        "<!--",
        "-->",
        "<img src=x>",
        "[a](b)",
        "![a](b)",
        "]: x",
        "\\",
    ),
    *(
        "**",
        "&amp;",
        ":smile:",
        "https://x.invalid",
        '"]',
        "%%{init}%%",
        "\u202e",
        "\0",
        "\udc80",
        "😀",
        " ",
        "x" * 400,
    ),
]
FOLD = re.compile(r"<details><summary>[\w ,()]+</summary>|</details>")
DIAGRAM_LINE = re.compile(
    r'flowchart LR|  n\d+\["([\w/.-]|#\d+;)+"\]|  n\d+ [-=. a-z]+> n\d+|  linkStyle \d+ stroke:#\w{6}'
)


def length(text):
    return len(text.encode("utf-16-le")) // 2


def outside_folds(text):
    return re.sub(r"(?s)(?<=</summary>).*?</details>", "", text)


def forge(kind, rng):
    """Any value of a type. Every free string in it holds the canary."""
    return invent(kind, rng, lambda: "".join(rng.sample(["@" + CANARY, *rng.choices(HOSTILE, k=2)], 3)))


def assert_whole_and_inert(text, links=SITE):
    """Nothing but docdiff's own markup, all of it closed, and the input's text only in code spans."""
    assert not re.search(r"(?m)^\s*/", text)
    depth = 0
    for block in PARSER.parse(text, found := {}):
        if block.type == "html_block":
            assert FOLD.fullmatch(block.content.strip())
            depth += -1 if block.content.startswith("</") else 1
            assert depth in (0, 1)
        elif block.type == "fence":
            assert block.info == "mermaid"
            assert all(map(DIAGRAM_LINE.fullmatch, block.content.splitlines()))
        else:
            assert re.fullmatch(r"inline|(paragraph|bullet_list|list_item)_(open|close)", block.type)
        for token in block.children or ():
            if token.type == "html_inline":
                assert re.fullmatch("</?(ins|del)>", token.content)
                continue
            assert token.type in (
                "text",
                "hardbreak",
                "code_inline",
                "strong_open",
                "strong_close",
                "link_open",
                "link_close",
            )
            if token.type == "link_open":
                assert token.attrs["href"].startswith(links)
            if token.type == "text":
                assert not re.search(rf"{CANARY}|[`*<@\\]|#(?!\u200b)|\[(?!-)", token.content)
    assert depth == 0
    assert not found.get("references")


@pytest.mark.parametrize("seed", range(60))
def test_hostile_text_in_any_field_stays_text_at_any_limit(seed):
    rng = random.Random(seed)
    findings = tuple(publish(forge(Statement, rng)) for _ in range(rng.choice((1, 25))))
    forged = msgspec.structs.replace(forge(Report, rng), findings=findings, site_url=rng.choice((None, SITE)))
    for flavour, limit in (PLAIN_FILE, None), (GITHUB, 60_000), (GITHUB, rng.randrange(4000)), (GERRIT, 16_384):
        text = render_markdown(forged, flavour, limit, SITE + "report(1).html")
        assert limit is None or length(text) <= limit
        # Only a file names the source commits, which link to wherever the report says that they are.
        assert_whole_and_inert(text, "https://" if flavour.names_inputs else SITE)


@pytest.mark.parametrize("text", ["operator<<", "a|b", "`a", "a`", "a``b", " a ", "a\\", "x]: y"])
def test_a_name_is_shown_as_it_is(text):
    for line in code_span(text), markdown_line((Name(text, SITE),)):
        assert [token.content for token in PARSER.parse(line)[1].children if token.content] == [text]


def test_names_that_touch_stay_apart():
    assert PARSER.renderInline(markdown_line((Name("a"), "", Name("@b")))) == "<code>a</code> <code>@b</code>"


@pytest.mark.parametrize("word", ["%milestone", "DEADBEEF", "a1.com", "AB1-2"])
def test_a_reference_that_looks_like_prose_is_not_linked(word):
    codes = re.findall("`(.*?)`", render_markdown(report(notes=(f"See {word} now",)), GITHUB))
    assert any(word in code for code in codes)


def crowd(size):
    edge = (EdgeRef("a.h", "😀.h"),)
    paths = [f"g{number}.svg" for number in range(size)]
    return report(
        sites=(Site("", graph_count=size, links_checked=True),),
        graphs=tuple(GraphChange(path, path, "structural", "include", path, edges_added=edge) for path in paths),
        findings=tuple(Finding("includes", "added", f"{path}.h", "b.h", graphs=(path,)) for path in paths[:500]),
        gates=(Gate("structural", "tripped", True),),
    )


@pytest.mark.parametrize(
    ("size", "flavour", "limit"), [(20_000, GITHUB, 60_000), (2000, GERRIT, 16_384), (30, GITHUB, 900)]
)
def test_what_is_left_out_is_counted_and_is_the_least_important(size, flavour, limit):
    text = render_markdown(crowd(size), flavour, limit)
    assert length(text) <= limit
    assert "`structural`" in text
    left_out = int(re.search(r"([\d,]+) further items left out", text)[1].replace(",", ""))
    shown = len(re.findall(r"(?m)^- .*`g\d+\.svg", text))
    assert shown + left_out == size + min(size, 500)
    assert_whole_and_inert(text)


def test_every_limit_gives_a_whole_document_that_admits_its_gaps():
    one = crowd(1)
    whole = render_markdown(one, GITHUB, None)
    assert "left out" not in whole
    for limit in range(length(whole)):
        text = render_markdown(one, GITHUB, limit)
        assert length(text) <= limit
        assert "left out" in text or "does not fit" in text or (limit < 40 and not text)
        assert_whole_and_inert(text)
    assert render_markdown(one, GITHUB, length(whole)) == whole


def test_the_open_part_fits_a_screen_however_long_the_names():
    names = (f"{'n' * 250}{number}" for number in count())
    findings = tuple(Finding("includes", "added", next(names), next(names)) for _ in range(40))
    text = outside_folds(render_markdown(report(findings=findings), GITHUB))
    assert sum(len(line) // 110 + 1 for line in text.splitlines() if line) <= 25
    assert "more findings" in text


def test_the_sample_leads_with_its_verdict_and_reads_plain_on_gerrit():
    sample = compare(PATCHES["1.1"])
    folded, plain = (render_markdown(sample, flavour, report_url=SITE) for flavour in (GITHUB, GERRIT))
    assert folded.startswith("**Docs")
    assert "`tally::BufferedSink`" in outside_folds(folded)
    assert "```mermaid" in folded
    assert f"]({SITE})" in outside_folds(folded)
    assert plain.startswith("Docs")
    assert SITE in plain
    assert not re.search(r"<details|\*\*|```|\]\(", plain)
    assert len(plain.splitlines()) < 60


@pytest.mark.parametrize("doubted", [None, 0, 1, 2])
def test_only_confirmed_changes_are_drawn(doubted):
    links = Link("a.h", "b.h", "added"), Link("b.h", "c.h", "added"), Link("a.h", "c.h", "removed")
    findings = tuple(
        Finding("includes", link.change, link.tail, link.head, "un" * (n == doubted) + "confirmed", neighbourhood=links)
        for n, link in enumerate(links)
    )
    assert ("```mermaid" in render_markdown(report(findings=findings), GITHUB)) == (doubted is None)


def test_no_diagram_repeats_what_a_sentence_says():
    links = Link("a.h", "b.h", "added"), Link("a.h", "c.h", "removed"), Link("top.h", "a.h")
    finding = Finding("includes", "added", "a.h", "b.h", neighbourhood=links)
    assert "```" not in render_markdown(report(findings=(finding,)), GITHUB)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fix the leak (#1514)", "Fix the leak (#\u200b1514)"),
        ("Add `stop` to C++ and/or 1x1 tiles (so □, not ■)", "Add `stop` to C++ and/or 1x1 tiles (so □, not ■)"),
        ("Drop a::b (a::c stays)", "Drop `a::b` (`a::c` stays)"),
        ("You may call x(), y() and f(1, 2);.", "You may call `x()`, `y()` and `f(1, 2);`."),
        ("改 Cart\uff0c加 a::b", "改 Cart\uff0c加 `a::b`"),
        ("Ask @all or :tada: at a.org", "Ask `@all` or `:tada`: at `a.org`"),
    ],
)
def test_code_spans_go_around_names_only(text, expected):
    assert markdown_line((Words(text),)) == expected
