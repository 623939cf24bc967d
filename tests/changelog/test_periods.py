from datetime import UTC, date, datetime

import pytest

from docdiff.history.periods import Selection, choose_periods, parse_zone
from docdiff.model.errors import InputError, SettingsError
from docdiff.sources.history.timeline import HistoryCommit, Timeline

NOW = datetime(2025, 6, 4, 12, tzinfo=UTC)


def cut(dates, begins="root", skipped=0, now=NOW, **options):
    moments = [datetime.fromisoformat(text if "T" in text else f"{text}T12:00Z") for text in dates.split()]
    commits = [HistoryCommit(f"c{index}", None, moment) for index, moment in enumerate(moments)]
    return choose_periods(Timeline(commits, begins, skipped), Selection(**options).resolved(now), now)


def sizes(cuts):
    return " ".join(f"{each.id}:{each.stop - each.start}" for each in cuts)


@pytest.mark.parametrize(
    ("dates", "zone", "expected"),
    [
        ("2025-03-09T23:59:59Z 2025-03-10T00:00:00Z", "UTC", "2025-W10:1 2025-W11:1"),
        ("2025-03-04 2025-03-10T00:30+03:00", "UTC", "2025-W10:2"),
        ("2025-03-04 2025-03-10T00:30+03:00", "+03:00", "2025-W10:1 2025-W11:1"),
        ("2025-03-04 2025-03-10T00:30Z", "-0130", "2025-W10:2"),
        # Summer time began that Sunday.
        ("2025-03-30T21:59Z 2025-03-30T22:00Z", "Europe/Berlin", "2025-W13:1 2025-W14:1"),
        ("2024-12-29 2024-12-30 2025-01-05", "UTC", "2024-W52:1 2025-W01:2"),
        ("2020-12-31 2021-01-03 2021-01-04", "UTC", "2020-W53:2 2021-W01:1"),
        ("2025-03-04 2025-03-11 2025-03-05 2025-03-12", "UTC", "2025-W10:1 2025-W11:3"),
        ("2025-03-04 1970-01-01 2025-03-12", "UTC", "2025-W10:2 2025-W11:1"),
        ("2025-03-04 2099-01-01 2025-03-12", "UTC", "2025-W10:2 2025-W11:1"),
        ("2099-01-01 2025-03-12", "UTC", "2025-W11:2"),
    ],
)
def test_each_commit_falls_in_exactly_one_week(dates, zone, expected):
    assert sizes(cut(dates, zone=parse_zone(zone))) == expected


def test_days_and_months():
    dates = "2024-02-01 2024-02-29T23:00Z 2024-02-29T23:30Z 2024-03-01"
    assert sizes(cut(dates, by="month")) == "2024-02:3 2024-03:1"
    assert sizes(cut(dates, by="day")) == "2024-02-01:1 2024-02-29:2 2024-03-01:1"


def test_since_and_until_take_whole_periods():
    chosen = cut("2025-03-04 2025-03-10 2025-03-14 2025-03-18", since=date(2025, 3, 12), until=date(2025, 3, 12))
    assert sizes(chosen) == "2025-W11:2"


def test_a_week_is_open_until_monday_begins_in_the_zone():
    sunday_night = datetime(2025, 3, 9, 23, tzinfo=UTC)
    assert cut("2025-03-04", now=sunday_night)[0].coverage == "open"
    assert cut("2025-03-04", now=sunday_night, zone=parse_zone("+01:00"))[0].coverage == "complete"


def test_last_is_the_week_before_this_even_without_commits():
    assert sizes(cut("2025-05-20 2025-05-27 2025-06-03", last=True)) == "2025-W22:1"
    assert cut("2025-05-20 2025-06-03", last=True) == []
    assert sizes(cut("2025-05-20 2025-06-03", by="commit", last=True)) == "c1:1"


def test_a_range_that_begins_midweek_gives_a_partial_week():
    chosen = cut("2025-03-04 2025-03-05 2025-03-11", skipped=1)
    assert [(each.start, each.coverage) for each in chosen] == [(1, "partial"), (2, "complete")]


@pytest.mark.parametrize("options", [{}, {"since": date(2025, 3, 9)}, {"until": date(2025, 1, 1)}])
def test_a_shallow_history_cannot_tell_of_its_first_week_or_earlier(options):
    with pytest.raises(InputError, match=r"shallow.*--unshallow.*--since 2025-03-10"):
        cut("2025-03-04 2025-03-11", "shallow", **options)


@pytest.mark.parametrize("name", ["Mars/Olympus", "", "../etc", "+25:00", "Europe"])
def test_unknown_zones_are_refused(name):
    with pytest.raises(SettingsError, match="Unknown time zone"):
        parse_zone(name)
