"""Damaged input is refused with its cause, its line and a cure."""

import base64
import gzip

import pytest

from docdiff.model.errors import InputError
from docdiff.sources.patch import NotAPatch, open_patch

DIFF = ("diff", "HEAD~", "HEAD")
HEADER = b"diff --git a/x.svg b/x.svg\nindex 1234567..89abcde 100644\n--- a/x.svg\n+++ b/x.svg\n"
EDIT = HEADER + b"@@ -1,2 +1,2 @@\n-<a/>\n+<b/>\n <c/>\n"
PLAIN = b"diff -ru a/x b/x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"
MAIL = b"From " + b"1" * 40 + b" Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Docs\n"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"<!DOCTYPE html><title>Not Found</title>", "HTML page"),
        (b"<html><pre>\n" + EDIT, "HTML page"),
        (b'{"message": "Not Found"}', "JSON"),
        (gzip.compress(EDIT), "gzip"),
        (base64.b64encode(MAIL + EDIT), "base64"),
        (EDIT.decode().encode("utf-16-le"), "UTF-16 without"),
        (b" x.svg | 2 +-\n 1 file changed, 1 insertion(+), 1 deletion(-)\n", "diffstat"),
        (b"M\tx.svg\n", "list of changed files"),
        (b"*** a\n--- b\n***************\n*** 1 ****\n! a\n--- 1 ----\n! b\n", "context diff"),
        (b"1c1\n< a\n---\n> b\n", "normal diff"),
        (b"> " + EDIT.replace(b"\n", b"\n> "), "quoted"),
        (b"Docs\r" + EDIT.replace(b"\n", b"\r"), "carriage return"),
        (EDIT.replace(b"\n", b"\r"), "carriage return"),
        (MAIL, "no diff"),
        (b"Hello\n", "no diff header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_patch(read, given, cause):
    with pytest.raises(NotAPatch, match=f"docs.patch is not a patch: .*{cause}.*git diff"):
        read(given)


@pytest.mark.parametrize(
    ("given", "line", "cause"),
    [
        (EDIT[:-6], 7, "cut off inside a hunk of x.svg"),
        (EDIT[:-3], 8, "cut off inside a hunk"),
        (EDIT[:-6].replace(b".svg", b".md5") + EDIT, 8, "cut off inside a hunk of x.md5"),
        (EDIT + b"\\ No newl", 9, "cut off"),
        (EDIT + b"diff --g", 9, "cut off inside a header"),
        (EDIT + b"diff --git a/y b/y\nold mode 100644\n", 10, "cut off inside a file's header"),
        (EDIT + b"diff --git a/y b/z\nsimilarity index 90%\nrename from y\nrename to z\n", 12, "cut off"),
        (b"diff --git a/y b/y\nindex 1234567..89abcde 100644\n" + EDIT, 1, "hunks are missing"),
        (HEADER, 4, "cut off where a hunk"),
        (HEADER + b"@@ -1 +x @@\n", 5, "malformed"),
        (EDIT + b"+<d/>\n", 9, "more lines than"),
        (EDIT.replace(b"+1,2", b"+1,1"), 8, "does not have the lines"),
        (EDIT.replace(b"+<b/>", b"+<b\nwrapped/>"), 8, "wrapped"),
        (EDIT + b"[snip]\n@@ -9 +9 @@\n-a\n+b\n", 10, "no file header"),
        (EDIT.replace(b"--- a/x.svg", b"--- /dev/null"), 5, "added or deleted"),
        (PLAIN + b"--- x.svg\n+++ b/\n@@ -1 +1 @@\n-a\n+b\n", 7, "names no file"),
        (PLAIN + b"Only in b: 2.0\n", 7, "may be a folder"),
        (PLAIN + b"Common subdirectories: a/d and b/d\n", 7, "did not compare"),
        (PLAIN + b"Nur in b: y.svg.\n" + PLAIN, 7, "not understood"),
        (b"Seulement dans a/d : y.svg\n" + PLAIN, 1, "not understood"),
        (b"Only in b: y.svg\n", 1, "added or removed"),
        (MAIL + b"Content-Transfer-Encoding: quoted-printable\n\n" + EDIT, 1, "quoted-printable"),
        (MAIL + b"\n" + EDIT + b"was wrong.\n\n" + EDIT, 14, "message quotes"),
        (MAIL + b"\n" + EDIT + b"\n" + EDIT, 13, "message quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage(read, given, line, cause):
    with pytest.raises(InputError, match=f"^docs.patch, line {line}: .*{cause}.*`.*(diff|git) .*`") as refusal:
        read(given)
    assert not isinstance(refusal.value, NotAPatch)


@pytest.mark.parametrize("option", ["--word-diff", "--word-diff=porcelain", "--color-words"])
def test_word_diffs(site, read, option):
    with pytest.raises(InputError, match="word diff"):
        read(site.git(*DIFF, option))


def test_a_word_diff_of_indented_lines_is_not_taken_for_context(read):
    with pytest.raises(InputError, match="word diff"):
        read(HEADER + b"@@ -1 +1 @@\n  [-a-]{+b+}\n")


@pytest.mark.parametrize("command", [("show",), ("log", "-p", "-3"), ("show", "-m")])
def test_merges_need_a_parent_to_be_chosen(repo, read, contents, command):
    repo.commit({"x": "base\n"})
    repo.git("branch", "side")
    repo.commit({"x": "main\n"})
    repo.git("checkout", "-q", "side")
    repo.commit({"x": "side\n"})
    repo.git("merge", "-s", "ours", "--no-commit", "main")
    repo.commit({"x": "merged\n"})
    with pytest.raises(InputError, match=r"merge.*--first-parent"):
        read(repo.git(*command))
    assert contents(repo.git("log", "-p", "--first-parent", "--graph")) == {"x": (None, b"merged\n")}


def test_a_mail_cut_at_any_byte_is_refused_or_loses_nothing(site, contents):
    site.commit({"html/a.png": bytes(range(200)), "html/z.svg": "<svg>\n</svg>\n"})
    site.git("reset", "--soft", "HEAD~2")
    site.commit()
    mail = site.git("format-patch", "-1", "--stdout")
    whole = contents(mail)
    for length in range(len(mail)):
        try:
            found = contents(mail[:length])
        except InputError:
            continue
        assert found == whole, mail[:length][-80:]


def test_a_missing_hunk_leaves_the_file_unknown(contents):
    assert contents(EDIT + b"@@ -10 +12 @@\n-<d/>\n+<e/>\n")["x.svg"][0].status == "unknown"


def test_a_patch_that_is_overwritten_before_it_is_fetched(contents, stack, tmp_path):
    (tmp_path / "p").write_bytes(EDIT)
    source = open_patch(stack.enter_context((tmp_path / "p").open("rb")), "p", None, stack)
    (tmp_path / "p").write_bytes(b"")
    with pytest.raises(InputError, match="changed while"):
        contents(source)
