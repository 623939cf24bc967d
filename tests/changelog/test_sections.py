"""What a section says, for periods that are made by hand."""

import re
from datetime import UTC, date

import pytest
from lxml import html
from msgspec.structs import asdict, replace
from support.reports import member, report

from docdiff import Changelog, render_changelog
from docdiff.history.bump import release_of
from docdiff.history.periods import Cut
from docdiff.model.changelog import Period, PeriodCommit, PeriodFinding, PeriodMember
from docdiff.model.finding import Finding
from docdiff.model.member import MemberState
from docdiff.model.page_change import PageChange
from docdiff.model.report import Site
from docdiff.reports.wording.changelog.release import bump_line
from docdiff.reports.wording.view import plain_text
from docdiff.sources.history.timeline import Tag

READ = (Site("", pages_read=True, evidence="source"),)
GONE = member("Sink::flush", "void flush()", breaking=True, breakage="removed")
NEW = member("Sink::close", after="void close()", new=MemberState(brief="Ends the output."))
DEPRECATED = member("Sink::put", "void put(int)", "void put(int)", "deprecated", new=MemberState(deprecated=True))
DESCRIBED = member("Sink::size", "int size()", "int size()", "description")
PRIVATE = member("Sink::cache", "int cache", kind="variable", public=False)


def period(*facts, week=10, **fields):
    defaults = {"coverage": "complete", "before": "0" * 40, "verdict": "changes", "sites": READ, "edited_pages": 1}
    return Period(
        id=f"2025-W{week}",
        first_day=date.fromisocalendar(2025, week, 1),
        last_day=date.fromisocalendar(2025, week, 7),
        commits=(PeriodCommit("a" * 40),),
        findings=tuple(PeriodFinding(**asdict(fact)) for fact in facts if isinstance(fact, Finding)),
        members=tuple(PeriodMember(**asdict(fact)) for fact in facts if not isinstance(fact, Finding)),
        **defaults | fields,
    )


def written(*periods, format="markdown"):
    return render_changelog(
        Changelog(schema_version=1, history="main", by="week", timezone="UTC", periods=periods), format
    )


def flat(*periods):
    """Return the entries as a template for release 0.2 prints them."""
    template = (
        "{% for s in periods[0].sections %}{% for g in s.groups %}{% for e in g.entries %}"
        "{{ s.id }}|{{ g.scope }}|{{ e.text }}\n{% endfor %}{% endfor %}{% endfor %}"
    )
    changelog = Changelog(schema_version=1, history="main", by="week", timezone="UTC", periods=periods)
    return render_changelog(changelog, "text", template=template).splitlines()


def test_upgrading_comes_first_then_what_is_new_and_the_rest_is_folded():
    changed = member("Clock::now", "int now()", "int now(int zone=0)")
    week = period(Finding("includes", "added", "a.h", "b.h"), DESCRIBED, DEPRECATED, changed, NEW, GONE, PRIVATE)
    text = written(week)
    assert "This week adds 1 member, deprecates 1 member, and has 1 breaking change." in text
    assert re.findall(r"(?m)^(?:### |<details><summary>)([^<\n]*)", text) == [
        *("Upgrading", "New and changed"),
        *("Descriptions and pages (1)", "Includes and source files (1)"),
    ]
    assert "### Upgrading\n\n- `Sink` lost `void flush()`.\n- In `Sink`, `void put(int)` is deprecated.\n" in text
    assert "cache" not in text
    assert flat(week)[:4] == [
        "breaking|Sink|Removed void flush().",
        "added|Sink|Added void close(): “Ends the output.”",
        "changed|Clock|int now() → int now(int zone=0).",
        "deprecated|Sink|void put(int) is now deprecated.",
    ]


def test_a_new_class_is_one_entry_with_its_header_and_description():
    timer = Finding("class", "added", "Timer", header="lib/timer.h", brief="Measures time, e.g.")
    header = Finding("file", "added", "include/lib/timer.h")
    page = Finding("page", "added", "Timer", subject_page="classTimer.html")
    entries = re.findall(r"(?m)^ *- (.*)", written(period(timer, header, page)))
    assert entries == ["Class `Timer` is new in `lib/timer.h`: “Measures time.”"]


@pytest.mark.parametrize(("language", "scope"), [("C++", "io::Mode"), ("Java", "io.Mode")])
def test_an_enumerator_stands_under_its_enum(language, scope):
    append = replace(member("io::x", after="Append", kind="enumerator"), name="Mode::Append", language=language)
    assert flat(period(append)) == [f"added|{scope}|Added {scope[-4:]}{scope[2:-4]}Append."]


def test_new_overloads_are_one_entry_and_changed_ones_never_the_same_line():
    news = [member("Pen::line", after=f"void line(P{n})", new=MemberState(brief="Draws.")) for n in range(6)]
    assert "- `Pen` gained 6 overloads of `line`: “Draws.”\n" in written(period(*news))
    long = "double radius_in_pixels, double start_angle_in_degrees, double end_angle_in_degrees"
    changed = [member("Pen::arc", f"void arc(A, {long}, {last})", f"void arc(B, {long}, {last})") for last in "XY"]
    lines = re.findall(r"(?m)^ *- .*arc.*", written(period(*changed)))
    assert len(set(lines)) == len(lines) > 1


def test_a_folder_is_named_only_where_sites_differ_and_then_once():
    sites = Site("a", pages_read=True), Site("b", pages_read=True)
    one = [replace(fact, sites=("a",)) for fact in (GONE, NEW)]
    assert "a/" not in written(period(*one, sites=sites))
    text = written(period(*one, replace(DEPRECATED, sites=("b",)), sites=sites))
    assert re.findall(r".*`[ab]/`.*", text) == ["### In `a/`", "### In `b/`"]


def test_what_only_pages_show_is_said_only_of_the_documentation():
    facts = GONE, NEW, Finding("class", "added", "Timer"), Finding("class", "removed", "Old", breaking=True)
    text = written(
        period(*(replace(fact, evidence="pages") for fact in facts), sites=(replace(READ[0], evidence="pages"),))
    )
    assert "This week newly documents the class `Timer` plus 1 member" in text
    assert not re.search(r"\b(?:adds|added|removed|lost|gained|is new)\b", text)
    assert text.endswith("not checked against the source\n")


def test_a_member_without_a_scope_is_not_said_to_be_global():
    old, new = member("io::reset", "void reset()", group="g"), member("reset", after="void reset()", group="g")
    assert "`io::reset` was moved out of `io`." in written(period(old, new))


def test_a_description_reads_as_prose():
    brief = "Like open(int flags, bool sync), i.e. as in io::Mode."
    text = written(period(member("reopen", after="void reopen()", new=MemberState(brief=brief))))
    assert "“Like `open(int flags, bool sync)`, i.e. as in `io::Mode`.”" in text


def test_what_says_nothing_to_a_reader_is_left_out():
    hashed = "dir_" + "0123456789abcdef" * 2 + ".html"
    text = written(
        period(
            Finding("uses", "added", "Sink", "unsigned int"),
            Finding("directory", "removed", "src"),
            Finding("page", "removed", "src", subject_page=hashed),
            Finding("dead_link", "added", hashed, count=1),
        )
    )
    assert "1 page is no longer at its URL: `src`." in text
    assert "Graphs link to 1 page that does not exist." in text
    assert "dir_" not in text
    assert "member of type" not in text


@pytest.mark.parametrize(
    ("fields", "remark"),
    [
        ({}, "No change to the public API."),
        ({"sites": (Site("", pages_read=True, evidence="pages"),)}, "No change to the documented API."),
        ({"sites": (Site(""),)}, "Members were not compared."),
        ({"sites": (Site("", pages_read=True, text_only=True),)}, "Only the text of pages was compared."),
        ({"sites": (*READ, Site("images"))}, "No change to the public API."),
        ({"sites": (*READ, Site("old", pages_known=True))}, "Members were not compared."),
        ({"sites": ()}, "Members were not compared."),
        ({"pages": (PageChange("a.html", "a.html", "unreadable"),)}, "in what could be read."),
    ],
)
def test_the_api_is_called_unchanged_only_if_it_was_read(fields, remark):
    assert remark in written(period(PRIVATE, **fields))


def test_the_chart_counts_the_entries_that_a_period_lists():
    group = [Finding("file", "renamed", f"{name}.h", f"{name.upper()}.h", group="recased") for name in "abc"]
    unread = (PageChange("a.html", "a.html", "unreadable"),)
    page = html.fromstring(written(period(GONE, NEW, *group, week=11), period(pages=unread), format="html"))
    assert page.xpath("//svg/a/title/text()") == [
        "2025-W10: incomplete or broken",
        "2025-W11: 1 breaking, 1 added, 1 changed",
    ]
    assert len(page.xpath("//section[1]/ul/li")) == 3
    assert page.xpath("//text[@class='tick']/text()") == ["0", "2", "4"]
    assert "Incomplete or broken" in page.xpath("string(//*[@class='legend'])")


@pytest.mark.parametrize(
    ("old", "new", "members", "expected"),
    [
        ("v1.2.0", "v1.3.0", [GONE, NEW], "a major release, but the step from v1.2.0 is minor."),
        ("lib-1_2", "lib-1_2_1", [NEW], "a minor release, but the step from lib-1_2 is a patch."),
        ("v1.2.0", "v2.0.0", [DEPRECATED], "a minor release."),
        ("v1.2.0", "v1.2.1", [DESCRIBED, PRIVATE], "a patch release."),
        ("v0.2.0", "v0.3.0", [GONE], "a minor release, by the rule for versions below 1.0."),
        (
            "v1.2.0",
            "v1.3.0",
            [NEW, member("f", "int f()", "A f()", "signature", may_break=True)],
            "it is at least minor, and may be major.",
        ),
        ("2024.1", "2024.2", [GONE], "a major release."),
        (
            "v1",
            "v2",
            [member("f", "int f()", breaking=True, confidence="unconfirmed")],
            "it may be major.",
        ),
    ],
)
def test_a_tag_is_held_against_the_bump_that_its_changes_call_for(old, new, members, expected):
    cut = Cut(new, 1, 2, None, None, tag=Tag(new, 1), previous_tag=Tag(old, 0))
    release = release_of(cut, report(members=tuple(members), sites=READ), UTC)
    assert plain_text(bump_line(release)).endswith((f" for {expected}", f" undecided: {expected}"))


def test_members_that_were_not_compared_may_call_for_more():
    cut = Cut("v1.0.1", 1, 2, None, None, tag=Tag("v1.0.1", 1), previous_tag=Tag("v1.0.0", 0))
    assert release_of(cut, report(sites=(Site(""),)), UTC).at_least
    assert not release_of(cut, report(sites=READ), UTC).at_least
