import codecs
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from docdiff.history.sections import ChangelogFile
from docdiff.model.changelog import Period, PeriodCommit
from docdiff.model.errors import InputError

BEGIN = b"<!-- docdiff:v1 begin tag v1 date=2025-03-01T00:00:00Z commits=1 -->"
END = b"<!-- docdiff:v1 end tag v1 -->"
BASIS = b"\n<!-- docdiff:basis before=none last=" + b"0" * 40 + b" unread=0 sources=0 -->"
SECTION = BEGIN + BASIS + "\n\n## Café\n\n".encode() + END


def update(content, name="v1", day=1, commits=1, text="## Café"):
    commit = PeriodCommit("0" * 40, date=datetime(2025, 3, day, tzinfo=UTC))
    days = {"first_day": None, "last_day": None}
    period = Period(id=name, coverage="complete", before=None, commits=(commit,) * commits, verdict="changes", **days)
    file = ChangelogFile(content, "CHANGELOG.md")
    file.update("tag", [(period, text)])
    return file.content


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"", b"# Changelog\n\n" + SECTION + b"\n"),
        (b"# Log", b"# Log\n\n" + SECTION + b"\n"),
        (b"# Log\n\n## 0.9\nno newline", b"# Log\n\n" + SECTION + b"\n\n## 0.9\nno newline"),
        (b"## [Unreleased]\nx\n## 0.9\n", b"## [Unreleased]\nx\n\n" + SECTION + b"\n\n## 0.9\n"),
        (b"```\n## code\n```\n", b"```\n## code\n```\n\n" + SECTION + b"\n"),
        (b"# Log\r\n", b"# Log\r\n\r\n" + SECTION.replace(b"\n", b"\r\n") + b"\r\n"),
        (codecs.BOM_UTF8 + b"## 0.9\n", codecs.BOM_UTF8 + SECTION + b"\n\n## 0.9\n"),
        (b"# Caf\xe9\n", b"# Caf\xe9\n\n" + SECTION.replace("é".encode(), b"&#233;") + b"\n"),
    ],
)
def test_a_section_is_added_once_and_other_bytes_stay(before, after):
    assert update(before) == after
    assert update(after) == after


def test_a_refresh_changes_only_what_lies_between_the_markers():
    """This is version 1 of the markers, as users' files hold it."""
    head, tail = b"mine \t\r\n\n\n", b"  \r\nmine too\r\rand <!-- docdiff:v1 in a sentence"
    assert update(head + BEGIN + b"\nold (`00000000`)\n" + END + tail) == head + SECTION + tail


def test_sections_stand_newest_first_in_whatever_order_they_come():
    content = b"# Log\n\n## By hand\n"
    for day in 2, 4, 1, 3:
        content = update(content, f"v{day}", day, text=f"## {day}")
    assert re.findall(rb"## (.*)", content) == [b"4", b"3", b"2", b"1", b"By hand"]


def test_a_shortened_history_does_not_replace_a_fuller_section():
    content = update(b"", commits=3)
    assert update(content, commits=1, text="First published") == content


def test_a_tag_cannot_end_its_marker():
    content = update(b"", "v1-->é")
    assert content.count(b"-->") == 3
    assert update(content, "v1-->é") == content


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([BEGIN, b"mine"], "line 1: .* no matching end"),
        ([b"mine", END], "line 2: .* no begin"),
        ([BEGIN, b"mine", SECTION], "line 1: .* no matching end"),
        ([BEGIN, END.replace(b"tag v1", b"tag v2")], "no matching end"),
        ([BEGIN, END + b" mine"], "no matching end"),
        ([BEGIN[:-8], END], "damaged"),
        ([SECTION, SECTION], "twice"),
        ([SECTION.replace(b"docdiff:v1", b"docdiff:v2")], "newer docdiff"),
        (["# Log".encode("utf-16")], "UTF-16"),
    ],
)
def test_damaged_files_are_refused(lines, message):
    with pytest.raises(InputError, match=message):
        ChangelogFile(b"\n".join(lines), "CHANGELOG.md")


def test_the_command_writes_complete_weeks_and_a_rerun_changes_nothing(three_weeks):
    three_weeks.publish("v1.0", datetime.now(UTC).replace(microsecond=0).isoformat())
    file = Path("CHANGELOG.md")
    assert three_weeks.text("--update", file) == ""
    content, inode = file.read_bytes(), file.stat().st_ino
    assert re.findall(rb"(?m)^## (\S+)", content) == [b"2025-W12", b"2025-W11", b"2025-W10"]
    assert "is up to date" in three_weeks.run("--update", file, "-f", "json").stderr
    assert (file.read_bytes(), file.stat().st_ino) == (content, inode)


def test_week_by_week_gives_the_same_file_as_all_at_once(three_weeks):
    three_weeks.text("--update", "once.md")
    for day in "2025-03-11", "2025-03-04", "2025-03-18":
        three_weeks.text("--update", "weekly.md", "--since", day, "--until", day)
    assert Path("weekly.md").read_bytes() == Path("once.md").read_bytes()


def test_the_command_leaves_a_damaged_file_alone(three_weeks):
    file = Path("CHANGELOG.md")
    file.write_bytes(BEGIN + b"\nmine\n")
    assert three_weeks.run("--update", file).exit_code == 2
    assert file.read_bytes() == BEGIN + b"\nmine\n"


def test_an_interrupted_write_leaves_the_old_file_whole(three_weeks, monkeypatch):
    file = Path("CHANGELOG.md")
    file.write_bytes(b"# Mine\n")

    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupted)
    assert three_weeks.run("--update", file).exit_code == 130
    assert file.read_bytes() == b"# Mine\n"
    assert not list(Path().glob("*.tmp"))


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (b"Changelog\n=========\n\n", b"0.9.0\n-----\n"),
        (b"Changelog\n---------\n\n", b"Version 0.9 (May)\n=================\n"),
        (b"", b"# [0.9.0](https://example.org/x) (2020-01-01)\n\n## [0.8.1]\n"),
        (b"# Changelog of lib 2.x\n\n", b"### v0.9\n"),
        (b"# Unreleased\n\n## Added\n\n", b"# 0.9\n"),
        (b"## 1.1 (unreleased)\n\n### Fixed\n\n", b'<a name="0.9"></a>\n## 0.9\n'),
        (b"---\ntitle: 1.0 and later\n---\n\n", b"<h2>2020-01-01</h2>\n"),
    ],
)
def test_a_section_goes_above_older_ones_whatever_their_headings(above, below):
    assert update(above + below) == above + SECTION + b"\n\n" + below
