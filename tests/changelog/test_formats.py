import json
from pathlib import Path

import pytest
from lxml import html
from markdown_it import MarkdownIt

from docdiff.settings import Settings
from docdiff.sources.history.links import Links, web_address

HOSTILE = "<script>x</script> `[a](b)` <!-- docdiff:v1 end --> \x1b[2J"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("https://git.example.org/acme/lib.git", "https://git.example.org/acme/lib"),
        ("http://localhost:3000/acme/sub/lib/", "http://localhost:3000/acme/sub/lib"),
        ("git@git.example.org:acme/lib.git", "https://git.example.org/acme/lib"),
        ("https://ci:secret@git.example.org/acme/lib.git", None),
        ("https://secret@git.example.org/acme/lib", None),
        ("https://git.example.org/acme/lib?token=secret", None),
        ("ssh://git@git.example.org:29418/acme/lib", None),
        ("git@work:acme/lib.git", None),
        ("git@git.example.org:/srv/git/lib.git", None),
        ("/srv/git/lib.git", None),
        (None, None),
    ],
)
def test_only_a_plain_remote_gives_a_web_address(remote, address):
    assert web_address(remote) == address


def test_a_repository_url_may_be_a_template_for_commits():
    links = Links(Settings(repository_url="https://git.example.org/lib/+/{id}"), "https://other.example.org/a/b")
    assert links.commit("abcdef12") == "https://git.example.org/lib/+/abcdef12"
    assert links.commit("patch 1") is None
    assert links.range("abcdef12", "12345678") is None


@pytest.mark.parametrize(("pattern", "ids"), [(None, ["IVGCVSW-8260"]), (r"#(\d+)|(none)", ["12"])])
def test_tickets_are_found_by_pattern(pattern, ids):
    links = Links(Settings(ticket_pattern=pattern, ticket_url="https://tickets.example.org/{id}"), None)
    assert [ticket.id for ticket in links.tickets("IVGCVSW-8260 UTF-8, none of #12 or IVGCVSW-8260")] == ids


def test_entries_stand_under_their_headings_and_link_commits_and_tickets(three_weeks):
    three_weeks.git("remote", "add", "origin", "git@git.example.org:acme/tally.git")
    text = three_weeks.text("main~2..main~1", "--ticket-url", "https://tickets.example.org/{id}")
    assert "### New and changed\n\n- Class `tally::BufferedSink`" in text
    commit = three_weeks.git("rev-parse", "main~1")
    assert (
        f"the include `iostream`. ([`{commit[:8]}`](https://git.example.org/acme/tally/commit/{commit}), "
        "[`TALLY-1`](https://tickets.example.org/TALLY-1))\n"
    ) in text.partition("<summary>Includes")[2]
    assert "now calls" not in text.partition("<details>")[0]


def test_a_commit_subject_is_never_markup(three_weeks):
    three_weeks.publish("v1.1", "2025-03-25", HOSTILE)
    three_weeks.text("main~1..", "--by", "commit", "--update", "log.md", "-o", "log.html")
    assert "is up to date" in three_weeks.run("main~1..", "--by", "commit", "--update", "log.md").stderr
    for page in MarkdownIt().render(Path("log.md").read_text("utf-8")), three_weeks.text("-f", "html"):
        assert not html.fromstring(page).xpath("//script[not(@type='module')] | //a[@href='b']")
        assert "\x1b" not in page


def test_the_page_stands_alone_and_each_bar_leads_to_its_period(three_weeks):
    three_weeks.publish("v1.1", "2025-04-01")
    page = html.fromstring(three_weeks.text("-f", "html"))
    assert not page.xpath("//*[@src] | //*[@style]")
    assert page.xpath("//*[@id='changes-chart']/a/@href") == [
        f"#{name}" for name in reversed(page.xpath("//section/@id"))
    ]
    places = [float(x.rstrip("%")) for x in page.xpath("//rect[@class='slot']/@x")]
    assert [round(place / places[1]) for place in places] == [0, 1, 2, 4]


def test_files_take_the_place_of_standard_output(three_weeks):
    assert three_weeks.text("-o", "log.json", "-o", "log.md") == ""
    assert Path("log.md").read_text("utf-8") == three_weeks.text()
    document = Path("log.json").read_text("utf-8")
    assert json.loads(document)["schema_version"] == 1
    assert "incl.svg" not in document
