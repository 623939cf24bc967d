"""Whatever an input holds stays text. The `visit` fixture fails on any request, dialog or error."""

import html
from urllib.parse import urljoin

import pytest

LABELS = ["</script><script>alert(1)</script>", "<img src=x onerror=alert(2)>", "{{ 7 * 7 }}", "__proto__", "<!--"]
REFUSED_LINKS = [
    "javascript:alert(1)",
    " JaVaScRiPt:alert(1)",
    "java\tscript:alert(1)",
    "data:text/html,<script>alert(1)</script>",
    "file:///etc/hostname",
    "//example.invalid/page",
    "\\\\example.invalid\\page",
    "/\\example.invalid",
]


def with_links(path, links):
    """Graphviz would mend some of these links, so they go in afterwards."""
    text = path.read_text(encoding="utf-8")
    for number, link in enumerate(links):
        text = text.replace(f'"link{number}"', '"{}"'.format(html.escape(link).replace("\t", "&#9;")))
    path.write_text(text, encoding="utf-8")
    return path


def linked_nodes(count):
    return "digraph { " + "; ".join(f'n{number} [URL="link{number}"]' for number in range(count)) + " }"


def test_labels_stay_text_in_every_view(visit, write_report, dot):
    edges = "; ".join(f'a -> "{label}"' for label in [*LABELS, "left\u202eright"])
    page = visit(write_report(dot("before.svg", "digraph { a }"), dot("after.svg", f"digraph {{ {edges} }}")))
    assert set(page.texts("#stage .node.added text")) == {*LABELS, "left\\u202eright"}
    page.press("m")
    assert set(page.texts(".map-node.added .map-label")) == {*LABELS, "left\\u202eright"}
    page.press("jJ2345n")
    assert all(label in page.text("#findings") for label in LABELS)
    assert not page.count("img, script:not([type])")


def test_no_markup_of_an_svg_reaches_the_page(visit, write_report, dot):
    path = dot("a.svg", "digraph { a [shape=box] }")
    extras = (
        '<script>alert(1)</script><image href="picture.png"/><foreignObject><p>planted</p></foreignObject>'
        '<polygon onclick="alert(2)" style="fill:url(a.png)" fill="url(b.png)" stroke="red;} *{display:none" '
        'points="0,0 1,1 2,0"/><text '
    )
    path.write_text(path.read_text(encoding="utf-8").replace("<text ", extras), encoding="utf-8")
    page = visit(write_report(path))
    page.click("#stage .node")
    assert page.count("#stage .node .shape") == 2
    [markup] = page.each("it.innerHTML", "#stage")
    assert not [word for word in ("alert", ".png", "planted", "display") if word in markup]


def test_coordinates_that_are_no_numbers_leave_the_outline(visit, write_report, dot):
    path = dot("a.svg", "digraph { a -> b }")
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("<ellipse", '<polyline points="1e999,nan 0,0"/><ellipse', 1), encoding="utf-8")
    page = visit(write_report(path))
    assert "only its outline" in page.text("#caveats")
    assert page.texts("#stage .node text") == ["a", "b"]


def test_links_of_other_schemes_are_shown_but_not_followed(visit, write_report, dot):
    page = visit(write_report(with_links(dot("a.svg", linked_nodes(len(REFUSED_LINKS))), REFUSED_LINKS)))
    for number in range(len(REFUSED_LINKS)):
        page.fill("#find-node", f"n{number}")
        assert page.texts("#selection p")[0] == f"n{number}"
        assert "not followed" in page.text("#selection")
        assert not page.count("#inspector a")


@pytest.mark.parametrize("site_url", [None, "https://docs.example.invalid/v1"])
def test_web_and_relative_links_start_at_the_graphs_folder(visit, write_report, dot, tmp_path, site_url):
    links = ["https://example.invalid/a", "../b.html#part"]
    dot("before/one/two/a.svg", "digraph { n0 }")
    with_links(dot("after/one/two/a.svg", linked_nodes(2)), links)
    path = write_report(tmp_path / "before", tmp_path / "after", site_url=site_url)
    page = visit(path)
    root = f"{site_url}/" if site_url else page.driver.current_url
    for number, address in enumerate([links[0], urljoin(root, "one/b.html#part")]):
        page.fill("#find-node", f"n{number}")
        assert page.each("it.href", "#selection a") == [address]


def test_links_leave_out_the_folder_that_the_address_serves(visit, write_report, dot, tmp_path):
    dot("before/docs/api/a.svg", "digraph { n0 }")
    with_links(dot("after/docs/api/a.svg", linked_nodes(1)), ["b.html"])
    root = "https://docs.example.invalid/"
    page = visit(write_report(tmp_path / "before", tmp_path / "after", site_url=root, site_folder="docs"))
    page.fill("#find-node", "n0")
    assert page.each("it.href", "#selection a") == [f"{root}api/b.html"]


def test_the_policy_stops_a_script_that_got_into_the_page(visit, sample, tmp_path):
    tampered = tmp_path / "report.html"
    planted = "<script>document.title = 'ran'</script><main>"
    tampered.write_text(sample.read_text(encoding="utf-8").replace("<main>", planted), encoding="utf-8")
    page = visit(tampered)
    assert page.driver.title.startswith("Docs")
    assert page.take_faults() == ["refused: script-src-elem"]
