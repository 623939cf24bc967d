"""The manual's commands print what it quotes, its links lead somewhere, and it names every option and setting."""

import re
import sys
from pathlib import Path

import demo
import environment
import pytest
from support.manual import GUIDES, README, REFRESH, ROOT, quote, with_fresh_quotes

import docdiff
from docdiff.cli import docdiff as cli

PAGES = [README, ROOT / "CHANGELOG.md", ROOT / "samples" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [README, *GUIDES], ids=lambda page: page.name)
def test_the_commands_print_what_is_quoted(page, tmp_path):
    text = page.read_text(encoding="utf-8")
    assert "\n$ docdiff " in text
    assert not re.search(r"(?m)^docdiff \w+ ", text), "Only a command after `$ ` in a console block is run."
    assert text == with_fresh_quotes(page, tmp_path), f"If the change is meant, run {REFRESH}"


@pytest.mark.parametrize(
    ("earlier", "fresh"),
    [
        ([], ["one", "two!", "three", "four"]),
        (["…"], ["…"]),
        (["one", "two", "…"], ["one", "two!", "…"]),
        (["…", "two", "…", "fur"], ["…", "two!", "…", "four"]),
        (["one", "three", "…"], ["one", "two!", "three", "…"]),
    ],
)
def test_a_quote_follows_the_output_and_keeps_its_gaps(earlier, fresh):
    assert quote(["one", "two!", "three", "four"], like=earlier) == fresh


def test_the_demo_reports_breaking_changes_that_the_source_confirms(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(demo, "prepare", lambda: None)
    monkeypatch.setattr(demo, "REPORT", tmp_path / "report.html")
    monkeypatch.setattr(environment, "PROGRAMS", Path(sys.executable).parent)
    assert demo.main() == 0
    printed = capfd.readouterr().out
    assert "2 breaking changes" in printed
    assert "checked against the source" in printed
    assert "2 breaking changes" in demo.REPORT.read_text(encoding="utf-8")


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", prose(page))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    dead = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                dead.append(f"{page.name}: {path}#{anchor}")
    assert dead == []


def test_every_option_setting_and_public_name_is_documented():
    pages = (page for page in PAGES if page.name != "CHANGELOG.md")
    words = {word for page in pages for word in re.findall(r"[\w-]+", page.read_text(encoding="utf-8"))}
    commands = [cli.get_command(None, name) for name in cli.list_commands(None)]
    options = {name for command in commands for each in command.params for name in each.opts if name.startswith("--")}
    settings = set(docdiff.Settings.__struct_encode_fields__)
    assert "--fail-on" in options
    assert {*options, *settings, *docdiff.__all__} - {"__version__"} - words == set()
