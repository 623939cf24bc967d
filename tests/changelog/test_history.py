"""The command, on repositories and patches."""

import json
import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from support.samples import PATCHES

from docdiff.sources import git as git_source


def commits_of(period, subject):
    return {f["commit"] for f in period["findings"] if f["subject"].endswith(subject) and f["kind"] != "calls"}


def test_a_week_has_the_findings_of_a_report_on_its_ends(three_weeks):
    three_weeks.publish("v1.0", "2025-03-25")
    three_weeks.publish("v1.1", "2025-03-26")
    periods = three_weeks.periods()
    assert list(periods) == ["2025-W13", "2025-W12", "2025-W11", "2025-W10"]
    for period in list(periods.values())[:3]:
        ends = f"{period['before']}..{period['commits'][-1]['id']}"
        report = json.loads(three_weeks.text(ends, "-f", "json", command="report"))
        assert [{k: v for k, v in m.items() if k in report["members"][0]} for m in period["members"]] == report[
            "members"
        ]
        # A changelog does not check the links of pages.
        expected = [finding for finding in report["findings"] if finding["kind"] != "broken_link"]
        for finding in expected:
            finding["graph_count"] = len(finding.pop("graphs"))
            del finding["neighbourhood"]
        assert expected
        assert [{k: v for k, v in f.items() if k in expected[0]} for f in period["findings"]] == expected


def test_the_root_is_a_first_publication_and_no_change(three_weeks):
    root = three_weeks.git("rev-parse", "--short=8", "main~2")
    assert three_weeks.text().endswith(f"## 2025-W10 · 3 Mar to 9 Mar\n\nFirst published in `{root}`.\n")


def test_a_root_without_a_site_is_no_publication(pages):
    pages.publish(pages.compose({}, {"README": "soon"}), "2025-03-04")
    pages.publish("v1.0", "2025-03-11")
    text = pages.text()
    assert "First published" not in text
    assert len(re.findall(r"(?m)^- ", text)) == 1
    assert "is new, with" in text


def test_what_is_reverted_within_a_week_is_not_listed(pages):
    for build, date in ("v1.0", "2025-03-04"), ("v1.1", "2025-03-11"), ("v1.0", "2025-03-13"):
        pages.publish(build, date)
    assert pages.periods()["2025-W11"]["findings"] == []
    assert "16 Mar\n\nNo net change. 2 commits" in pages.text()


def test_each_finding_names_the_commit_after_which_it_held(pages):
    pages.publish("v1.0", "2025-03-04")
    builds = "v1.1", "v1.0", "v1.1", "v1.2", "v1.2"
    _, _, again, last, _ = (pages.publish(build, f"2025-03-1{day}") for day, build in enumerate(builds))
    week = pages.periods()["2025-W11"]
    assert commits_of(week, "clock.h") == commits_of(week, "BufferedSink") == {again}
    assert commits_of(week, "Gauge") == commits_of(week, "ring.h") == {last}


def test_each_member_names_the_commit_after_which_it_held(pages):
    pages.publish("v1.0", "2025-03-04")
    builds = "v1.1", "v1.0", "v1.1", "v1.2"
    _, _, again, last = (pages.publish(build, f"2025-03-1{day}") for day, build in enumerate(builds))

    def told(*revisions):
        [week] = pages.periods(*revisions, "--since", "2025-03-10").values()
        cited = (member for member in week["members"] if member["public"] and member["aspects"] != ["description"])
        return {(member["scope"], member["before"], member["after"]): member["commit"] for member in cited}

    assert told() == told(f"{again}~..{again}") | told(f"{again}..{last}")
    assert set(told().values()) == {again, last}


def test_an_unreadable_graph_on_the_way_gives_the_range(pages):
    root = pages.publish("v1.0", "2025-03-04")
    pages.publish("v1.1", "2025-03-10")
    graphs = pages.git("diff-tree", "-r", "--name-only", "--diff-filter=M", root, "main").split()
    pages.publish(pages.compose({"": "v1.1"}, {p: "<svg" for p in graphs if p.endswith("incl.svg")}), "2025-03-11")
    end = pages.publish("v1.1", "2025-03-12")
    assert "now shows the include `thread`.\n" in pages.text()
    assert f"3 commits, `{root[:8]}..{end[:8]}`" in pages.text()


def test_a_merge_counts_once_on_the_day_that_it_lands(pages):
    root = pages.publish("v1.0", "2025-03-04")
    side = pages.publish("v1.1", "2025-03-05")
    merge = pages.publish("v1.1", "2025-03-18", parents=[root, side])
    periods = pages.periods()
    assert {name: [c["id"] for c in p["commits"]] for name, p in periods.items()} == {
        "2025-W12": [merge],
        "2025-W10": [root],
    }
    assert commits_of(periods["2025-W12"], "clock.h") == {merge}


def test_a_backdated_commit_is_pointed_out(three_weeks):
    three_weeks.publish("v1.1", "2025-01-01")
    assert "1 commit with a date outside this week is here" in three_weeks.text("--since", "2025-03-17")


def test_monday_half_past_midnight_follows_the_time_zone(pages):
    pages.publish("v1.0", "2024-12-17")
    pages.publish("v1.1", "2024-12-30T00:30:00+01:00")
    assert next(iter(pages.periods())) == "2024-W52"
    assert next(iter(pages.periods("--timezone", "Europe/Berlin"))) == "2025-W01"


def test_last_gives_last_week_only(pages):
    now = datetime.now(UTC).replace(microsecond=0)
    for build, days in ("v1.0", 14), ("v1.1", 7), ("v1.2", 0):
        pages.publish(build, (now - timedelta(days)).isoformat())
    assert list(pages.periods("--last")) == [f"{now - timedelta(7):%G-W%V}"]
    assert re.search(rf"## {now:%G-W%V} .* \(so far\)\n", pages.text())


def test_a_range_that_cuts_a_week_at_either_end_says_so(three_weeks):
    three_weeks.publish("v1.1", "2025-03-19")
    for spec, expected in ("main~1..main", ["partial"]), ("main~3..main~1", ["partial", "complete"]):
        assert [period["coverage"] for period in three_weeks.periods(spec).values()] == expected
    assert "There are no commits" in three_weeks.text("main..main")


def test_by_tag(three_weeks):
    assert "git fetch --tags" in three_weeks.run("--by", "tag").stderr
    three_weeks.git("tag", "-a", "-m", "Release", "v1.1.0", "main~1")
    three_weeks.git("tag", "v1.1.0-rc1", "main~1")
    assert re.findall(r"(?m)^## .*", three_weeks.text("--by", "tag")) == ["## Unreleased", "## `v1.1.0` · 2025-03-11"]


def test_a_new_version_folder_is_a_release(pages):
    pages.publish(pages.compose({"1.0": "v1.0"}), "2025-03-04")
    first = pages.publish(pages.compose({"1.0": "v1.0", "1.1": "v1.1"}), "2025-03-11")
    second = pages.publish(pages.compose({"1.0": "v1.0", "1.1": "v1.1", "1.2": "v1.2"}), "2025-03-12")
    _, one, two = pages.text("--since", "2025-03-10").split("\n### ")
    assert re.match(r"Release `1\.1/.*`, compared with `1\.0/.*`\n\n#### New and changed", one)
    assert re.search(rf"now shows the include `thread`.*\(`{first[:8]}`\)", one)
    assert re.match(r"Release `1\.2/.*`, compared with `1\.1/", two)
    assert re.search(rf"Gauge` is no longer documented.*\(`{second[:8]}`\)", two)


def test_a_toolchain_upgrade_is_named_with_its_commit(pages):
    pages.publish("v1.0", "2025-03-04")
    path = pages.path_of("v1.0", "clock_8h.html")
    page = pages.git("show", f"main:{path}").replace("Doxygen 1.9.4", "Doxygen 1.9.8")
    upgrade = pages.publish(pages.compose({"": "v1.0"}, {path: page}), "2025-03-11")
    pages.publish(pages.compose({"": "v1.0"}, {path: page, "README": "Docs"}), "2025-03-12")
    assert re.search(rf"\n- Doxygen changed from 1.9.4 to 1.9.8.*\(`{upgrade[:8]}`\)", pages.text())


def test_a_week_with_an_unreadable_graph_is_never_quiet(pages):
    pages.publish("v1.0", "2025-03-04")
    pages.publish(pages.compose({"": "v1.0"}, {pages.path_of("v1.0", "clock_8h__incl.svg"): "<svg"}), "2025-03-11")
    result = pages.run()
    assert "Incomplete: 1 graph could not be read." in result.stdout
    assert "No structural change." not in result.stdout
    assert "2025-W11" in result.stderr
    assert "could not be read" in pages.text("-f", "html")


def test_a_shallow_clone_is_refused_unless_it_holds_the_periods(three_weeks, tmp_path):
    clone = tmp_path / "clone"
    three_weeks.git("clone", "-q", "--bare", "--depth=2", three_weeks.path.as_uri(), clone)
    result = three_weeks.run(repo=clone)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "git fetch --unshallow" in result.stderr
    assert three_weeks.text("--since", "2025-03-17", repo=clone) == three_weeks.text("--since", "2025-03-17")


def test_a_squashed_history_is_refused(pages):
    pages.publish("v1.2", "2025-03-04")
    result = pages.run()
    assert (result.exit_code, result.stdout) == (2, "")
    assert "only one commit" in result.stderr


def test_a_branch_without_a_site_is_not_a_row_of_quiet_weeks(pages):
    for date in "2025-03-04", "2025-03-11":
        pages.publish(pages.compose({}, {"main.c": date}), date)
    assert "holds no site" in pages.run().stderr


def test_no_blob_is_read_twice_for_one_purpose(three_weeks, monkeypatch):
    for day, build in enumerate(("v1.0", "v1.1", "v1.2", "v1.1")):
        three_weeks.publish(build, f"2025-03-2{4 + day}")
    reads, read_blobs = Counter(), git_source.read_blobs
    monkeypatch.setattr(git_source, "read_blobs", lambda repo, blobs: reads.update(blobs) or read_blobs(repo, blobs))
    three_weeks.text()
    # A class with only bases has two graphs of the same bytes, which are read as two kinds.
    listing = "".join(
        three_weeks.git("ls-tree", "-r", three_weeks.tree(build)) + "\n" for build in ("v1.0", "v1.1", "v1.2")
    )
    names = Counter(line.split()[2] for line in set(listing.splitlines()))
    assert reads
    pages = {line.split()[2] for line in listing.splitlines() if line.endswith(".html")}
    assert all(times <= names[blob] for blob, times in reads.items() if blob not in pages)
    # A page is read for several purposes, but going through the same builds again reads nothing more.
    first_reads = Counter(reads)
    for day, build in enumerate(("v1.0", "v1.1", "v1.2", "v1.1"), 1):
        three_weeks.publish(build, f"2025-04-0{day}")
    reads.clear()
    three_weeks.text()
    assert max(reads.values()) == max(first_reads.values())


def test_patches_give_a_changelog_too(pages):
    periods = list(pages.periods(*PATCHES.values(), "--by", "commit").values())
    assert [commits_of(period, "BufferedSink") for period in periods[:2]] == [set(), {periods[1]["id"]}]
    assert [finding["kind"] for finding in periods[2]["findings"]] == ["site"]


def test_findings_of_a_series_name_their_patches(pages, tmp_path):
    pages.publish("v1.0", "2025-03-04")
    first, second = pages.publish("v1.1", "2025-03-11"), pages.publish("v1.2", "2025-03-12")
    (tmp_path / "series.mbox").write_bytes(pages.repository.git("format-patch", "-2", "--stdout"))
    [week] = pages.periods("series.mbox").values()
    assert (commits_of(week, "BufferedSink"), commits_of(week, "Gauge")) == ({first}, {second})


def test_patches_without_dates_go_by_commit_only(three_weeks, tmp_path):
    (tmp_path / "bare.diff").write_bytes(three_weeks.repository.git("diff", "main~2", "main~1"))
    assert "give no date" in three_weeks.run("bare.diff").stderr
    assert "## `patch 1`\n" in three_weeks.text("bare.diff", "--by", "commit")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "known revision"),
        (["lost.patch"], "There is no file lost.patch"),
        (["--last", "--since", "2025-01-01"], "cannot go with"),
        (["--since", "2025-02-01", "--until", "2025-01-01"], "later than"),
        (["--update", "a.md", "-o", "a.md"], "would overwrite"),
        (["--update", "a.html"], "Markdown"),
        (["--update", "missing/a.md"], "folder does not exist"),
    ],
)
def test_mistakes_get_a_message(three_weeks, arguments, message):
    result = three_weeks.run(*arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_tag_of_a_tag_is_a_release_and_a_tag_of_a_tree_is_none(three_weeks):
    three_weeks.git("tag", "-am", "Candidate", "inner", "main~1")
    three_weeks.git("tag", "-am", "Signed off", "middle", "inner")
    three_weeks.git("tag", "-am", "Release", "v1.1", "middle")
    three_weeks.git("tag", "-d", "inner", "middle")
    three_weeks.git("tag", "-am", "No commit", "files", "main^{tree}")
    three_weeks.git("tag", "v1.2", "main")
    periods = three_weeks.periods("--by", "tag")
    assert {name: len(period["commits"]) for name, period in periods.items()} == {"v1.2": 1, "v1.1": 2}


def test_a_history_that_a_graft_cuts_off_begins_there(three_weeks):
    three_weeks.repository.write({".git/info/grafts": three_weeks.git("rev-parse", "main~1") + "\n"})
    periods = three_weeks.periods()
    assert {name: period["first_publication"] for name, period in periods.items()} == {
        "2025-W12": False,
        "2025-W11": True,
    }
