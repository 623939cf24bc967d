"""The quick scan finds the addresses that a parser does, however their attributes are written."""

import pytest

from docdiff.formats.links import Mentions, parse_links, scan_anchors, scan_links


@pytest.mark.parametrize(
    ("markup", "addresses"),
    [
        ('<a href="a.html">', {"a.html"}),
        ("<a HREF='a.html'><img src=b.png>", {"a.html", "b.png"}),
        ('<a href= " a.html "><a href="b\n.html"><a href="c d.html">', {"a.html", "b.html", "c d.html"}),
        ("""<a href="it's.html"><a href='a"b.html'>""", {"it's.html", 'a"b.html'}),
        ('<a href="a.html?x=1&amp;y=2">', {"a.html?x=1&y=2"}),
        ('<img SRCSET="a.png 1x,b,c.png 2x , d.png, e.png,">', {"a.png", "b,c.png", "d.png", "e.png"}),
        ("<video poster=a.png><source srcset='b.png\n100w'>", {"a.png", "b.png"}),
        ('<a href=""><a href="a.html">', {"a.html"}),
    ],
)
def test_the_scan_agrees_with_the_parser(markup, addresses):
    page = markup.encode()
    assert set(scan_links(page)) - {""} == addresses
    assert {reference.address for reference in parse_links(page).references} == addresses


@pytest.mark.parametrize("quote", ['"', "'", ""])
def test_only_the_links_to_anchors_that_a_page_has_are_left_out(quote):
    page = '<a href="#here"><a href="#gone"><a href="b.html#here"><p id="here"><p id="other">'.replace('"', quote)
    assert set(scan_links(page.encode())) == {"#gone", "b.html#here"}
    assert scan_anchors(page.encode()) == "here\nother"


def test_a_base_makes_a_link_to_an_anchor_lead_to_another_page():
    scan = scan_links(b'<base href="other.html"><a href="#here"><p id="here">')
    assert (scan.base, "#here" in scan.addresses) == ("other.html", True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_any_one_word_is_a_mention(encoding):
    page = '<a href="second.html">'.encode(encoding)
    assert Mentions((b"first", b"second"))(page)
    assert not Mentions((b"first", b"third"))(page)
