"""`docdiff redirects`, and what a report makes of redirect pages."""

import json
import re
import shutil

import pytest
from lxml import etree
from support.cli import docdiff as run
from support.doxygen import document
from support.folders import edited_copy, page, write_files
from support.repository import Repository
from support.sites import LEAN, compare_as_patch, facts

import docdiff
from docdiff import Settings

GATES = Settings(fail_on=("broken-site", "removed-pages"))


def header(namespace, parameter="int n"):
    return (
        f"namespace {namespace} {{\n/// A job.\nclass Job {{ public:\n/// Runs.\nvoid run({parameter});\n"
        "/// Runs all.\nvoid run();\n/// Stops.\nvoid halt(); };\n/// A task.\nclass Task : public Job {};\n}\n"
    )


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """One library under three namespaces. In the last, `run` takes another parameter."""
    folder = tmp_path_factory.mktemp("moves")
    headers = {"aa": header("aa"), "bb": header("bb"), "cc": header("cc"), "cc2": header("cc", "long n")}
    return {name: document({"job.h": text}, folder / name, **LEAN) for name, text in headers.items()}


def job(namespace):
    return f"class{namespace}_1_1Job.html"


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def redirect(path):
    """The target and the table of anchors. Parsing it as XML shows that it works as XHTML too."""
    link = etree.parse(path).find(".//{*}a")
    return link.get("href"), json.loads(link.get("data-anchors"))


def anchor(site, namespace, declaration):
    name, _, parameters = declaration.partition("(")
    row = rf'href="{job(namespace)}#(\w+)">{name}</a> \({re.escape(parameters)}'
    return re.search(row, (site / job(namespace)).read_text())[1]


def leads_to(address):
    return page("", f'<meta http-equiv="refresh" content="0; url={address}">')


def test_each_old_path_leads_to_the_new_page_and_member(sites, tmp_path):
    site = edited_copy(sites["bb"], tmp_path)
    assert run("redirects", sites["aa"], site, "--into", site).returncode == 0
    assert files(sites["bb"]).items() <= files(site).items()
    assert {path for path in files(sites["aa"]) if path.endswith(".html")} <= files(site).keys()
    target, anchors = redirect(site / job("aa"))
    assert target == job("bb")
    for each in ("run(int n)", "run()", "halt()"):
        assert anchors[anchor(sites["aa"], "aa", each)] == "#" + anchor(site, "bb", each)
    checked = docdiff.check(site)
    assert (checked.verdict, checked.checkup.leftovers) == ("sound", ())


def test_a_report_names_the_cure_until_it_is_taken(sites, tmp_path):
    site = edited_copy(sites["bb"], tmp_path)
    before = docdiff.compare(sites["aa"], site)
    assert "Run docdiff redirects" in docdiff.render(before)
    run("redirects", sites["aa"], site, "--into", site)
    after = docdiff.compare(sites["aa"], site, settings=GATES)
    assert "3 pages moved; their old URLs redirect." in docdiff.render(after)
    assert (facts(after), after.members) == (facts(before), before.members)
    assert not any(gate.fails for gate in after.gates)
    assert not docdiff.compare(sites["bb"], site).findings


def test_a_report_says_when_an_anchor_changed(sites):
    assert "The anchor of Job::run changed" in docdiff.render(docdiff.compare(sites["cc"], sites["cc2"])).replace(
        "cc::", ""
    )


def test_a_patch_does_not_take_a_redirect_for_a_class_without_members(sites, tmp_path):
    site = edited_copy(sites["bb"], tmp_path / "site")
    run("redirects", sites["aa"], site, "--into", site)
    report = compare_as_patch(tmp_path, sites["aa"], site)
    assert not [each for each in report.members if each.change == "removed" and each.confidence == "confirmed"]
    assert any(each.status == "unreadable" and each.after == f"docs/{job('aa')}" for each in report.pages)


def test_a_dry_run_writes_nothing(sites, tmp_path):
    done = run("redirects", sites["aa"], sites["bb"], "--into", tmp_path / "new", "--dry-run")
    assert f"{job('aa')} -> {job('bb')}" in done.stdout
    assert not (tmp_path / "new").exists()


def test_nothing_is_overwritten(sites, tmp_path):
    into = write_files(tmp_path / "into", {job("aa"): "Ours."})
    (into / "namespaceaa.html").symlink_to(tmp_path / "outside.html")
    done = run("redirects", sites["aa"], sites["bb"], "--into", into)
    assert (done.returncode, (into / job("aa")).read_text()) == (0, "Ours.")
    assert "Left out 2 redirects, as a file has the old path" in done.stdout
    assert not (tmp_path / "outside.html").exists()


def test_nothing_is_written_outside_the_folder(sites, tmp_path):
    report = json.loads(docdiff.render(docdiff.compare(sites["aa"], sites["bb"]), "json"))
    move = next(each for each in report["findings"] if each["kind"] == "page" and each["change"] == "moved")
    paths = ["../up.html", str(tmp_path / "absolute.html"), "link/through.html", ".git/a.html", "run.sh", "a/fine.html"]
    report["findings"] = [move | {"subject_page": path} for path in paths]
    write_files(tmp_path, {"report.json": json.dumps(report), "into/keep": "", "elsewhere/keep": ""})
    (tmp_path / "into" / "link").symlink_to(tmp_path / "elsewhere")
    before = files(tmp_path)
    assert run("redirects", "report.json", "--into", "into", cwd=tmp_path).returncode == 0
    assert files(tmp_path).keys() - before.keys() == {"into/a/fine.html"}


def test_a_range_covers_every_move_in_it(sites, tmp_path):
    repository = Repository(tmp_path)
    for name in ("aa", "bb", "cc", "cc2"):
        repository.commit({"api": sites[name]})
    assert run("redirects", "HEAD~3..HEAD", "--into", ".", cwd=tmp_path).returncode == 0
    for name in ("aa", "bb"):
        target, anchors = redirect(tmp_path / "api" / job(name))
        assert target == job("cc")
        assert anchors[anchor(sites[name], name, "run(int n)")] == "#" + anchor(sites["cc2"], "cc", "run(long n)")


def test_the_redirects_of_the_published_site_go_on_into_a_fresh_build(sites, tmp_path):
    published, fresh = edited_copy(sites["bb"], tmp_path / "published"), edited_copy(sites["cc"], tmp_path / "fresh")
    run("redirects", sites["aa"], published, "--into", published)
    assert ("page", "removed", job("aa")) in facts(docdiff.compare(published, fresh), "page")
    run("redirects", published, fresh, "--into", fresh)
    target, anchors = redirect(fresh / job("aa"))
    assert (target, anchors[anchor(sites["aa"], "aa", "halt()")]) == (job("cc"), "#" + anchor(fresh, "cc", "halt()"))
    assert not any(gate.fails for gate in docdiff.compare(published, fresh, settings=GATES).gates)


def test_a_site_that_moved_to_another_folder(sites, tmp_path):
    repository = Repository(tmp_path)
    repository.commit({"html": sites["aa"]})
    shutil.rmtree(tmp_path / "html")
    repository.commit({"api": sites["aa"]})
    run("redirects", "HEAD", "--into", ".", cwd=tmp_path)
    assert redirect(tmp_path / "html" / job("aa")) == (f"../api/{job('aa')}", {})
    repository.commit()
    report = docdiff.compare("HEAD~2..HEAD", repo=tmp_path, settings=GATES)
    assert "moved to api/. Its old URLs lead there." in docdiff.render(report)
    assert not any(gate.fails for gate in report.gates)


def test_a_page_of_another_generator_that_moved(tmp_path):
    text = page('<h1>Setup</h1> Read <a href="{}index.html">this</a>.')
    before = write_files(tmp_path / "before", {"index.html": page(""), "set up.html": text.format("")})
    after = write_files(tmp_path / "after", {"index.html": page(""), "guide/a&b.html": text.format("../")})
    run("redirects", before, after, "--into", after)
    assert redirect(after / "set up.html")[0] == "guide/a%26b.html"
    report = docdiff.compare(before, after, settings=GATES)
    assert ([(each.change, each.redirected) for each in report.findings], report.gates[1].fails) == (
        [("moved", True)],
        False,
    )


def test_a_redirect_does_not_hide_that_a_class_is_gone(sites, tmp_path):
    after = document({"job.h": re.sub(r"class Task.*", "", header("aa"))}, tmp_path, **LEAN)
    report = docdiff.compare(sites["aa"], write_files(after, {"classaa_1_1Task.html": leads_to("annotated.html")}))
    assert facts(report, "class") == {("class", "removed", "aa::Task")}
    assert "its old URL still answers" in docdiff.render(report)


def test_a_folder_of_redirects_stands_for_the_version_that_it_leads_to(sites, tmp_path):
    def alias(version, names):
        shutil.rmtree(tmp_path / "latest")
        return {f"latest/{name}": leads_to(f"../{version}/{name}") for name in names}

    def compare():
        return docdiff.compare("HEAD", repo=tmp_path, settings=Settings(fail_on=("breaking", "removed-pages")))

    pages = [path.name for path in sites["cc"].glob("*.html")]
    repository = Repository(tmp_path)
    repository.commit({"1.0": sites["cc"], "2.0": sites["cc2"], "latest": sites["cc"]})
    repository.commit(alias("1.0", pages))
    assert [gate.outcome for gate in compare().gates] == ["passed", "passed"]
    repository.commit(alias("2.0", pages))
    assert ([each.name for each in compare().members], facts(compare())) == (["run"], {("link", "moved", "latest")})
    repository.commit(alias("2.0", ["index.html"]))
    assert [gate.outcome for gate in compare().gates] == ["passed", "tripped"]
