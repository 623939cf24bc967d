"""Reports that follow a deploy to its source, and a range of the source to its deploys."""

import json

import pytest

FORGE = "https://github.example.org/acme/tally"


def report(project, *arguments):
    return project.pages.text(*arguments, command="report")


def compared(project, *arguments):
    return json.loads(report(project, *arguments, "-f", "json"))["compared"]


def refusal(project, *arguments, command="report"):
    result = project.pages.run(*arguments, command=command)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.parametrize(
    "message", ["deploy: {}", "Deploying to gh-pages from @ acme/tally@{} 🚀", "Documentation for {:.7}"]
)
def test_a_report_names_the_source_commit_and_not_the_deploy(project, message):
    commit = project.commit("Buffer the output (#12)\n\nFixes LIB-7.")
    project.deploy("v1.1", message)
    links = "--repository-url", FORGE, "--ticket-url", "https://tickets.example.org/{id}"
    text = report(project, "main", "-f", "markdown", *links)
    assert (
        f"Buffer the output ([`{commit[:8]}`]({FORGE}/commit/{commit}), [`#12`]({FORGE}/pull/12), "
        "[`LIB-7`](https://tickets.example.org/LIB-7))"
    ) in text
    assert message[:6] not in text


def test_a_few_source_commits_go_by_their_subjects_and_more_by_their_range(project):
    first, start = project.commit("Buffer the output"), project.commit("Fix a typo")
    project.deploy("v1.1")
    assert f"Buffer the output ({first[:8]}); Fix a typo ({start[:8]})" in report(project, "main")
    last = [project.commit(f"Take step {number}") for number in range(4)][-1]
    project.deploy("v1.2")
    assert f"4 source commits, {start[:8]}..{last[:8]}" in report(project, "main")


def test_a_merge_goes_by_the_title_of_its_pull_request(project):
    start = project.tip
    side = project.commit("First try")
    project.commit("Merge pull request #9 from acme/buffer\n\nBuffer the output", parents=[start, side])
    project.deploy("v1.1")
    assert f"Buffer the output ({project.tip[:8]}, #9)" in report(project, "main")


def test_a_second_deploy_of_one_commit_credits_nothing(project):
    project.deploy("v1.1")
    assert f"Built again from {project.tip[:8]}" in report(project, "main")


def test_a_range_of_tags_is_read_from_the_nearest_deploys(project):
    first = project.pages.tip
    built = project.commit("Buffer the output")
    second = project.deploy("v1.1")
    project.commit("Write the notes")
    project.commit("Raise the version", "v1.1.0")
    project.commit("Drop the gauge")
    project.deploy("v1.2")
    ends = compared(project, "v1.0.0..v1.1.0")["stand_ins"]
    assert [(end["deploy"], end["behind"]) for end in ends] == [(first, 0), (second, 2)]
    text = report(project, "v1.0.0..v1.1.0")
    assert f"v1.1.0 was not deployed. Its documentation is that of {built[:8]}, 2 commits behind; --build" in text
    assert "BufferedSink" in text
    assert "Gauge" not in text


def test_a_range_without_a_deploy_is_not_called_unchanged(project):
    project.commit("Drop the gauge", "v2.0.0")
    project.deploy("v1.0", "Deploy a preview of {}")
    for command in "report", "changelog":
        assert "Nothing was deployed" in refusal(project, "v1.0.0..v2.0.0", "--docs-branch", "main", command=command)


def test_a_range_without_a_way_to_a_site_is_refused(project):
    project.commit("Drop the gauge", "v2.0.0")
    project.pages.git("update-ref", "-d", "refs/heads/main")
    for command in "report", "changelog":
        assert "holds no site" in refusal(project, "v1.0.0..v2.0.0", command=command)


def test_a_pattern_finds_what_the_usual_rule_does_not(project):
    project.pages.tip = None
    project.deploy("v1.0", "Site of v1.0.0")
    project.commit("Buffer the output", "v1.1.0")
    project.deploy("v1.1", "Site of v1.1.0")
    named = "v1.0.0..v1.1.0", "--docs-branch", "main"
    assert "--source-pattern" in refusal(project, *named)
    assert "Buffer the output" in report(project, *named, "--source-pattern", r"Site of (\S+)")


def test_the_source_may_be_in_another_clone(project, tmp_path):
    commit = project.commit("Buffer the output", "v1.1.0")
    project.deploy("v1.1")
    site = tmp_path / "site"
    project.pages.git("clone", "-q", "--bare", "--no-local", "--single-branch", "-b", "main", project.pages.path, site)
    alone = project.pages.text("main", command="report", repo=site)
    assert f"Built from {commit[:8]}" in alone
    both = project.pages.text("v1.0.0..v1.1.0", "--source-repo", project.pages.path, command="report", repo=site)
    assert "Buffer the output" in both
