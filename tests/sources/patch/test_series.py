"""A series gives its net change."""

import io
import random
import re

import pytest

from docdiff.sources.patch import open_series
from docdiff.sources.snapshot import Excerpt


def mails(repo, count, *options):
    return [repo.git("format-patch", "-1", "--stdout", f"HEAD~{back}", *options) for back in reversed(range(count))]


def assert_shows(excerpt, before, after):
    """The excerpt's lines are those of the two files, and the lines that it hides are equal."""
    old, new = before.decode().splitlines(), after.decode().splitlines()
    for hunk in excerpt.hunks:
        assert old[: hunk.skipped] == new[: hunk.skipped]
        old, new = old[hunk.skipped :], new[hunk.skipped :]
        assert (old[: len(hunk.before)], new[: len(hunk.after)]) == (hunk.before, hunk.after)
        old, new = old[len(hunk.before) :], new[len(hunk.after) :]
    assert old == new
    assert not (excerpt.whole and old)


@pytest.fixture
def edits(repo, numbered):
    repo.commit({"x.svg": numbered()}, "Base")
    repo.commit({"x.svg": numbered(n3="a")}, "One")
    repo.commit({"x.svg": numbered(n3="a", n20="b\nb")}, "Two")
    repo.commit({"x.svg": numbered(n3="c", n20="b\nb")}, "Three")
    return repo


@pytest.mark.parametrize(
    "command",
    [
        ("format-patch", "-3", "--stdout", "--cover-letter"),
        ("log", "-p", "-3"),
        ("log", "-p", "-3", "--reverse"),
        ("log", "-p", "-3", "--graph", "--stat"),
        ("log", "-p", "-3", "--oneline"),
        ("log", "-p", "-3", "--format=%s"),
        ("show", "HEAD~1", "HEAD", "HEAD~2"),
    ],
    ids=" ".join,
)
def test_commits_are_ordered_by_their_blobs(edits, read, contents, command):
    source = read(edits.git(*command))
    assert [commit.subject for commit in source.compared.commits] == ["One", "Two", "Three"]
    assert contents(source) == contents(edits.git("diff", "HEAD~3", "HEAD"))


def test_spans_of_several_streams(edits, contents, stack):
    one, two, three = ((io.BytesIO(mail), "mail") for mail in mails(edits, 3))
    series = open_series([two, three, one], None, stack)
    assert [commit.subject for commit in series.commits] == ["One", "Two", "Three"]
    assert contents(series.span(1, 3)) == contents(edits.git("diff", "HEAD~2", "HEAD"))
    assert series.span(1, 2).compared.commits == (series.commits[1],)


def test_diffs_joined_without_messages(edits, contents):
    assert contents(edits.git("log", "-p", "-3", "--format=")) == contents(edits.git("diff", "HEAD~3", "HEAD"))


@pytest.mark.parametrize("chosen", [(0, 2), (0, 0)], ids=["missing", "repeated"])
def test_a_broken_chain_is_unknown_even_with_a_clone(edits, contents, chosen):
    sides = contents(b"".join(mails(edits, 3)[index] for index in chosen), edits.path)["x.svg"]
    assert [side.status for side in sides] == ["unknown", "unknown"]


@pytest.mark.parametrize("with_ids", [True, False])
def test_what_is_undone_vanishes(repo, read, numbered, with_ids):
    repo.commit({"x.svg": numbered(), "x.md5": "one", "from.svg": "moves\n"})
    repo.commit({"x.svg": numbered(n3="a"), "x.md5": "two", "brief.svg": "b\n", "from.svg": None, "to.svg": "moves\n"})
    repo.commit({"x.svg": numbered(), "x.md5": "one", "brief.svg": None, "from.svg": "moves\n", "to.svg": None})
    patch = b"".join(mails(repo, 2))
    assert read(patch if with_ids else re.sub(rb"\nindex .*", b"", patch)).changed == {}


def test_a_chain_of_renames_is_one_edit(repo, contents, numbered):
    repo.commit({"a.svg": numbered()})
    repo.commit({"a.svg": None, "b.svg": numbered(n3="x")})
    repo.commit({"b.svg": None, "c.svg": numbered(n3="x")})
    repo.commit({"c.svg": None, "d.svg": numbered(n3="x", n20="y")})
    assert contents(repo.git("log", "-p", "-3")) == contents(repo.git("diff", "HEAD~3", "HEAD"))


def test_added_and_deleted_files_are_whole_through_edits(repo, contents, numbered):
    repo.commit({"old.svg": b"a\nb\nc"})
    repo.commit({"old.svg": b"a\nB\nc\n", "new.svg": numbered()})
    repo.commit({"old.svg": None, "new.svg": numbered(n9="x")})
    expected = {"old.svg": (b"a\nb\nc", None), "new.svg": (None, numbered(n9="x"))}
    assert contents(repo.git("log", "-p", "-2", "-U0")) == expected


def test_hunks_that_disagree_are_unknown(contents):
    header = b"--- a/x.svg\n+++ b/x.svg\n@@ -1 +1 @@\n"
    assert contents(header + b"-a\n+b\n" + header + b"-c\n+d\n")["x.svg"][0].status == "unknown"


def random_step(rng, files):
    files = dict(files)
    for path in rng.sample([f"{n}.svg" for n in range(8)], 5):
        lines = files.pop(path, b"").splitlines() or [b"%d" % rng.randrange(10**6) for _ in range(rng.randrange(40))]
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(lines) + 1)
            choices = [b"", b"-- x", b"same", b"%d" % rng.randrange(10**6)]
            lines[at : at + rng.randrange(3)] = rng.choices(choices, k=rng.randrange(4))
        if rng.random() < 0.9:
            target = path if rng.random() < 0.8 else f"{rng.randrange(8)}.svg"
            files[target] = b"\n".join(lines) + rng.choice([b"\n", b"\n", b""])
    return files


@pytest.mark.parametrize("seed", range(10))
def test_a_composed_series_equals_the_direct_change(repo, read, seed):
    rng = random.Random(seed)
    states = [{}]
    for number in range(6):
        states.append(random_step(rng, states[-1]))
        repo.commit(dict.fromkeys(states[-2]) | states[-1], date=f"2026-03-0{number + 1}T12:00:00+00:00")
    first, last = states[2], states[-1]
    for context in range(4):
        source = read(repo.git("log", "-p", "-4", f"-U{context}", *rng.choice([(), ("--reverse",)])))
        assert set(source.changed) >= {path for path in first | last if first.get(path) != last.get(path)}
        before = {blob: first[path] for path, blob in source.before.files("").items()}
        after = {blob: last[path] for path, blob in source.after.files("").items()}
        for blob, real in [*before.items(), *after.items()]:
            (content,) = source.store.fetch([blob])()
            if isinstance(content, Excerpt):
                old, new = source.store.edit_of(blob)
                assert_shows(content, before[old], after[new])
            elif isinstance(content, bytes):
                assert content == real
            else:
                assert "only renamed" in content.reason
                assert before.get(blob, real) == after.get(blob, real)
