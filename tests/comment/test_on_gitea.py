"""The whole way from a pull request to its page, on a real Gitea."""

import msgspec
from support.doxygen import document
from support.gitea import gitea_fixture  # noqa: F401
from support.repository import Repository
from support.samples import sample_repository

from docdiff import compare
from docdiff.model.finding import Finding

AWKWARD = ("operator<<", "vector<int>", "__init__", "a|b", "`x`", "@all", "@bot", "#1", "#12", "/close", ":smile:")


def assert_only_text(shown):
    assert not shown.xpath(".//a | .//em | .//img | .//table | .//*[@class='emoji']")
    assert "init" not in [bold.text_content() for bold in shown.iter("strong")]


def test_a_pull_request_keeps_one_comment_that_shows_labels_as_text(gitea, comment, tmp_path):
    clone, name = sample_repository(tmp_path / "clone"), gitea.create_repository("tally")

    def push(tag, branch):
        clone.git("push", gitea.push_url(name), f"{tag}:refs/heads/{branch}")

    def post(*arguments):
        where = "--forge", "gitea", "--server", gitea.url, "--repository", name, "--change", number
        done = comment(*arguments, *where, GITEA_TOKEN=gitea.token)
        assert done.exit_code == 0, done.output
        (only,) = gitea.comments(name, number)
        (shown,) = gitea.rendered_comments(name, number)
        assert_only_text(shown)
        return only["id"], {code.text_content() for code in shown.iter("code")}, shown

    push("v1.0", "main")
    push("v1.1", "docs")
    number = gitea.open_pull_request(name, "docs")
    first, labels, shown = post("v1.0...v1.1", "--repo", clone.path)
    assert "tally::BufferedSink" in labels
    assert not any("operator<<" in label for label in labels)
    assert shown.text_content().strip().startswith("Docs")
    assert shown.xpath(".//details/summary")
    assert shown.xpath(".//code[contains(@class, 'language-mermaid')]")

    push("v1.2", "docs")
    second, labels, _ = post("v1.0...v1.2", "--repo", clone.path)
    for part in "operator<<", "operator|", "__init__", "std::vector< int >":
        assert any(part in label for label in labels), part

    # No C++ name can hold the other labels, but a saved report can.
    findings = tuple(Finding("includes", "added", label, label) for label in AWKWARD)
    forged = msgspec.structs.replace(compare("v1.2", repo=clone.path), findings=findings, notes=AWKWARD)
    (tmp_path / "report.json").write_bytes(msgspec.json.encode(forged))
    third, labels, _ = post("report.json")
    assert set(AWKWARD) <= labels
    assert first == second == third


def test_a_breaking_change_leads_the_comment_and_fails_the_job(gitea, comment, tmp_path):
    clone, name = Repository(tmp_path / "clone"), gitea.create_repository("jobs")
    for branch, methods in ("main", "void run(); void stop(int code);"), ("docs", "void run(); void pause();"):
        site = document({"job.h": f"class Job {{ public: {methods} }};"}, tmp_path / branch, HAVE_DOT=False)
        clone.git("push", gitea.push_url(name), f"{clone.commit({'html': site})}:refs/heads/{branch}")
    number = gitea.open_pull_request(name, "docs")
    where = "--forge", "gitea", "--server", gitea.url, "--repository", name, "--change", number
    done = comment("HEAD", "--repo", clone.path, "--fail-on", "breaking", *where, GITEA_TOKEN=gitea.token)
    assert done.exit_code == 1, done.output
    (shown,) = gitea.rendered_comments(name, number)
    text = shown.text_content().strip()
    assert text.startswith("Docs: 1 breaking change")
    assert text.index("Breaking") < text.rindex("stop(int code)") < text.index("pause")
