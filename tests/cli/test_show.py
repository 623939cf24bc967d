import shlex

from support.cli import COMMAND, FIXTURES, docdiff
from support.graphs import FILE_NAME, ROOT, Includes, write_folder
from support.repository import Repository


def test_the_listing_is_sorted_and_holds_no_numbers(tmp_path):
    graph = Includes({ROOT: ["z.h", "map"], "z.h": ["map"]})
    listings = [
        docdiff("show", write_folder(tmp_path, graph.files(numbers=numbers)) / f"{FILE_NAME}.svg").stdout
        for numbers in ([1, 2, 3], [9, 4, 7])
    ]
    assert listings[0] == listings[1]
    assert listings[0].splitlines() == [
        "node map",
        f"node {ROOT} [root]",
        "node z.h",
        f"edge {ROOT} -> map",
        f"edge {ROOT} -> z.h",
        "edge z.h -> map",
    ]
    assert docdiff("show", tmp_path / f"{FILE_NAME}.map").stdout.endswith("edges not visible\n")


def converted_history(folder):
    repository = Repository(folder)
    repository.git("config", "diff.docdiff.textconv", shlex.join([*COMMAND, "show"]))
    for side in ("before", "after"):
        graph = (FIXTURES / "svg-interactive" / side / "polygon_8h__incl.svg").read_text()
        repository.commit(
            {
                ".gitattributes": "*.svg diff=docdiff\n",
                "polygon_8h__incl.svg": graph,
                "logo.svg": f"<svg id='{side}'/>\n",
            }
        )
    return repository


def test_as_a_textconv_driver_it_makes_the_log_readable(tmp_path):
    lines = converted_history(tmp_path).git("log", "-1", "-p", "-U0").decode().splitlines()
    assert [line for line in lines if line[:1] in "+-" and line[:3] not in ("+++", "---", "")] == [
        "-<svg id='before'/>",
        "+<svg id='after'/>",
        "+node cmath",
        "+edge core/shape.h -> cmath",
    ]


def test_a_patch_made_through_the_driver_is_not_passed_off_as_no_change(tmp_path):
    repository = converted_history(tmp_path / "repo")
    (tmp_path / "change.patch").write_bytes(repository.git("show"))
    alone = docdiff("report", "change.patch", cwd=tmp_path).stdout
    assert alone.startswith("Docs: incomplete.")
    assert "--no-textconv" in alone


def test_strict_refuses_what_is_no_graph(tmp_path):
    (tmp_path / "logo.svg").write_text("<svg/>")
    assert docdiff("show", "--strict", tmp_path / "logo.svg").returncode == 2


def test_a_page_is_the_same_text_in_old_and_new_markup():
    old, new = (docdiff("show", FIXTURES / f"pages-{v}/after/classpost_1_1Parcel.html") for v in ("1.9.1", "1.18.0"))
    assert old.stdout == new.stdout
    assert new.stdout.splitlines() == [
        "class post::Parcel",
        "header parcel.h",
        "text Something to deliver.",
        "function post::Parcel::label: void label(const std::string &text, int side)",
        "  Sticks a label on.",
        "function post::Parcel::seal: bool seal(int tape)",
        "  Seals it.",
        "function post::Parcel::weight: int weight() const",
        "  The weight in kilograms.",
    ]


def test_a_damaged_page_is_printed_as_it_is(tmp_path):
    text = (FIXTURES / "pages-1.18.0/after/classpost_1_1Parcel.html").read_text()[:4000]
    page = write_folder(tmp_path, {"classA.html": text}) / "classA.html"
    done = docdiff("show", page)
    assert (done.returncode, done.stdout) == (0, text)
    assert "the page is cut off" in done.stderr
    assert docdiff("show", "--strict", page).returncode == 2


def test_a_file_in_a_revision_reads_as_on_disk(tmp_path):
    folder = FIXTURES / "svg-interactive" / "before"
    repository = Repository(tmp_path / "site")
    names = "polygon_8h__incl.svg", "polygon_8h__incl.map"
    repository.commit({f"{top}{name}": (folder / name).read_bytes() for name in names for top in ("", "api/")})
    repository.commit(dict.fromkeys(names))
    for name in names:
        expected = docdiff("show", "--strict", folder / name).stdout
        assert expected.startswith("node ")
        assert docdiff("show", "--strict", f"main~:{name}", "--repo", repository.path).stdout == expected
        assert docdiff("show", "--strict", f":api/{name}", cwd=repository.path / "api").stdout == expected


def test_what_a_revision_lacks_is_named(tmp_path):
    repository = Repository(tmp_path / "site")
    repository.commit({"api/a.svg": "", "main:a.svg": "on disk"})
    assert docdiff("show", "main:a.svg", cwd=repository.path).stdout == "on disk"
    for name, folder, cause in [
        ("main:b.svg", repository.path, "There is no file b.svg in main."),
        ("main:api", repository.path, "There is no file api in main."),
        ("other:api/a.svg", repository.path, "neither a file nor a known revision"),
        ("main:api/a.svg", tmp_path, "add --repo DIR"),
    ]:
        done = docdiff("show", name, cwd=folder)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
