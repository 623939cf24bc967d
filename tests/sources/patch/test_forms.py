"""However a patch was made or saved, it reads like the clean one."""

import gzip
import pickle
import re
import subprocess
import tracemalloc

import pytest
from support.programs import need

from docdiff.model.report import Commit
from docdiff.sources.git_program import TOO_LARGE
from docdiff.sources.patch import cursor, net_change, open_patch, spool
from docdiff.sources.snapshot import Excerpt, Hunk

DIFF = ("diff", "HEAD~", "HEAD")
MAIL = ("format-patch", "-1", "--stdout")
QUOTE = b"diff --git a/x.svg b/x.svg\n--- a/x.svg\n+++ b/x.svg\n@@ -1 +1 @@\n-a\n+b\nOnly in a: b\ncommit abcdef1\n"


@pytest.mark.parametrize(
    "command",
    [
        MAIL,
        (*MAIL, "--no-stat"),
        (*MAIL, "--no-signature"),
        (*MAIL, "--attach"),
        (*MAIL, "--cover-letter"),
        (*MAIL, "--base=HEAD~"),
        (*MAIL, "--signature=Regards,\n- the bot"),
        ("show", "--stat", "-p", "--summary"),
        ("show", "--raw", "-p", "--format=fuller"),
        ("show", "--oneline", "--color=always"),
        ("show", "--format=%s%n%n%b"),
        ("log", "-p", "-1", "--graph", "--stat", "--color=always"),
        (*DIFF, "--color=always"),
        (*DIFF, "--no-prefix"),
        (*DIFF, "--full-index"),
        (*DIFF, "--src-prefix=i/", "--dst-prefix=w/"),
        (*DIFF, "--src-prefix=old/sité one/", "--dst-prefix=new one/"),
        ("-c", "diff.suppressBlankEmpty=true", *DIFF),
    ],
    ids=" ".join,
)
def test_ways_to_make_a_patch(site, contents, command):
    assert contents(site.git(*command)) == contents(site.git(*DIFF))


SAVED = {
    "CRLF": lambda patch: patch.replace(b"\n", b"\r\n"),
    "byte order mark": lambda patch: b"\xef\xbb\xbf" + patch,
    "PowerShell": lambda patch: patch.decode().replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda patch: b"\xfe\xff" + patch.decode().encode("utf-16-be"),
    "Latin-1 author": lambda patch: patch.replace(b"Docs build", b"D\xf6cs build"),
    "no final newline": lambda patch: patch.rstrip(b"\n"),
    "trimmed lines": lambda patch: re.sub(rb" +\n", b"\n", patch),
    "blank lines around": lambda patch: b"\n\n" + patch + b"\n\n",
    "web view": lambda patch: patch.replace(b"\n@@", b"\n\n@@").replace(b"\ndiff", b"\n\ndiff"),
    "message quotes a diff": lambda patch: patch.replace(b"Why.\n", QUOTE),
    "message quotes a diffstat": lambda patch: patch.replace(b"Why.\n", b"---\n x | 9 +\n 9 files changed\n\n" + QUOTE),
}


@pytest.mark.parametrize("command", [DIFF, MAIL], ids=["diff", "mail"])
@pytest.mark.parametrize("form", SAVED)
def test_ways_to_save_a_patch(site, contents, form, command):
    assert contents(SAVED[form](site.git(*command))) == contents(site.git(*DIFF))


@pytest.mark.parametrize("zone", ["UTC0", "EST5", "JST-9"])
@pytest.mark.parametrize("command", [("diff", "-ruN"), ("git", "diff", "--no-index")], ids=["diff", "git"])
def test_two_folders(site, contents, tmp_path, monkeypatch, command, zone):
    monkeypatch.setenv("TZ", zone)
    for folder, revision in (("old docs", "HEAD~"), ("new docs", "HEAD")):
        site.git("worktree", "add", "--detach", tmp_path / folder, revision)
        (tmp_path / folder / ".git").unlink()
    done = subprocess.run([need(command[0]), *command[1:], "old docs", "new docs"], cwd=tmp_path, capture_output=True)
    assert contents(done.stdout) == contents(site.git(*DIFF))


def test_lines_padded_by_a_terminal_do_not_change_the_paths(site, read):
    padded = read(site.git("show").replace(b"\n", b"  \n"))
    assert list(padded.changed) == ["html/edit.svg", "html/gone.map", "html/new.svg"]


def test_what_diff_only_names_is_unknown(contents):
    found = contents(
        b"Only in v1/d: gone.svg\nBinary files v1/a and b.svg and v2/a and b.svg differ\nOnly in v2: x.map\n"
    )
    statuses = {path: tuple(side and side.status for side in sides) for path, sides in found.items()}
    assert statuses == {"d/gone.svg": ("unknown", None), "a and b.svg": ("unknown",) * 2, "x.map": (None, "unknown")}


def test_an_edit_is_one_excerpt_under_two_names(site, read):
    source = read(site.git(*DIFF, "-U1"))
    blobs = source.changed["html/edit.svg"]
    first = Hunk(4, ["", "<g id='5'/>", "<g id='6'/>"], ["", "<é/>", "<g id='6'/>"])
    second = Hunk(17, ["<g id='24'/>", "<g id='25'/>", "<g id='26'/>"], ["<g id='24'/>", "<b/>", "<g id='26'/>"])
    assert list(pickle.loads(pickle.dumps(source.store.fetch(blobs)))()) == [Excerpt([first, second])] * 2
    assert [source.store.edit_of(blob) for blob in blobs] == [blobs, blobs]
    assert source.store.edit_of(source.after.files("html")["html/new.svg"]) is None
    assert not source.complete


@pytest.mark.parametrize("content", [b"", b"a", b"a\r\nb\r\n", b"a\rb\x0c\n", b"\xff\n", b"++ a\n\\ b\n@@ c\n-- \n\n"])
def test_added_and_deleted_files_keep_every_byte(repo, contents, content):
    repo.commit()
    repo.commit({"x.svg": content})
    assert contents(repo.git(*MAIL)) == {"x.svg": (None, content)}
    assert contents(repo.git(*DIFF, "-R")) == {"x.svg": (content, None)}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_ids_prove_a_whole_file(repo, contents, line_end):
    repo.commit({"x.map": line_end.join([b"a", b"\xff", b"c"])})
    repo.commit({"x.map": line_end.join([b"b", b"\xff", b"c", b""])})
    whole = Excerpt([Hunk(0, ["a", "\\xff", "c"], ["b", "\\xff", "c"])], whole=True)
    assert contents(repo.git(*DIFF))["x.map"][0] == whole


def test_an_insertion_at_the_top_is_an_edit_of_part_of_the_file(repo, contents):
    repo.commit({"x.svg": "b\n"})
    repo.commit({"x.svg": "a\nb\n"})
    assert contents(repo.git(*DIFF, "-U0"))["x.svg"] == (Excerpt([Hunk(0, [], ["a"])]),) * 2


@pytest.mark.parametrize("options", [(), ("--no-prefix",)])
@pytest.mark.parametrize("name", ["a b/c d.svg", "x b/y.svg", "é.svg", 'q"\\\t.svg', "a/b.svg"])
def test_awkward_paths(repo, read, numbered, name, options):
    repo.commit({f"{name}.old": numbered(), f"{name}.bin": b"\0a"})
    repo.commit({name: "", f"{name}.old": None, f"{name}.new": numbered(), f"{name}.bin": b"\0b"})
    assert set(read(repo.git(*DIFF, *options)).changed) == {name, f"{name}.old", f"{name}.new", f"{name}.bin"}


def test_renames_copies_modes_and_links(repo, read, contents, numbered):
    repo.commit({"same.svg": "same\n", "from.svg": numbered(), "mode.svg": "mode\n", "link.svg": "file\n"})
    (repo.path / "mode.svg").chmod(0o755)
    repo.write({"link.svg": None})
    (repo.path / "link.svg").symlink_to("../elsewhere")
    moves = {"same.svg": None, "moved.svg": "same\n", "from.svg": None, "to.svg": numbered(n1="x")}
    repo.commit(moves | {"copy.svg": "mode\n"})
    source = read(repo.git(*DIFF, "-C", "-C"))
    changed, found = source.changed, contents(source)
    assert changed["same.svg"] == changed["moved.svg"][::-1]
    assert changed["mode.svg"][0] == changed["mode.svg"][1]
    assert source.store.edit_of(changed["to.svg"][1]) == (changed["from.svg"][0], changed["to.svg"][1])
    assert changed["from.svg"][1] is changed["to.svg"][0] is changed["copy.svg"][0] is None
    assert found["copy.svg"][1].status == found["moved.svg"][1].status == "unknown"
    assert found["link.svg"] == (b"file\n", None)
    assert source.special == {"link.svg": (False, True)}
    assert len(source.compared.commits) == 0


@pytest.mark.parametrize("options", [(), ("--submodule=log",)])
def test_a_submodule_is_special(site, read, options):
    site.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},theme")
    source = read(site.git("diff", "--cached", *options))
    assert (source.changed, source.special) == ({}, {"theme": (False, True)})


@pytest.mark.parametrize("option", ["--binary", "--irreversible-delete"])
def test_withheld_content_is_unknown(repo, contents, option):
    repo.commit({"x.svg": b"\0a" if option == "--binary" else b"a\n"})
    repo.commit({"x.svg": None})
    assert contents(repo.git(*DIFF, option)[:-1])["x.svg"][0].status == "unknown"


def test_checksums_that_trade_paths_keep_their_names(repo, read):
    repo.commit({"a1.md5": "one", "a2.md5": "two"})
    repo.commit({"a1.md5": "two", "a2.md5": "one"})
    changed = read(repo.git(*DIFF)).changed
    assert changed["a1.md5"] == changed["a2.md5"][::-1] != changed["a2.md5"]


@pytest.mark.parametrize(
    "command",
    [
        MAIL,
        ("show",),
        ("show", "--date=iso", "--stat", "-p"),
        ("show", "--format=fuller"),
        ("log", "-1", "-p", "--graph"),
    ],
)
def test_the_commit_is_described(repo, read, command):
    subject = "Publish the documentation of the café's library, with a subject that is too long for one line"
    repo.commit()
    commit_id = repo.commit({"x": "x\n"}, f"{subject}\n\nNote: prose\n\nChange-Id: I1", "2026-03-04T12:00:00+02:00")
    expected = Commit(commit_id, subject, "2026-03-04T12:00:00+02:00", (("Change-Id", "I1"),))
    assert read(repo.git(*command)).compared.commits == (expected,)


@pytest.mark.parametrize(
    "message", [b"Docs\nChange-Id: I1\n", b"Docs\n\nChange-Id: I1\n\n3 files changed, 4 insertions\n\n"]
)
def test_a_bare_message_is_described(site, read, message):
    assert read(message + site.git(*DIFF)).compared.commits == (Commit(None, "Docs", None, (("Change-Id", "I1"),)),)


def test_a_section_over_the_limit_is_not_read(site, contents, monkeypatch):
    monkeypatch.setattr(net_change, "MAX_FILE_BYTES", 100)
    found = contents(site.git(*DIFF))
    assert (found["html/edit.svg"], found["html/new.svg"]) == ((TOO_LARGE, TOO_LARGE), (None, b"<svg/>\n"))


@pytest.mark.parametrize("size", [90, 101, 173])
def test_blocks_may_end_anywhere(site, contents, monkeypatch, size):
    site.commit({"long.svg": "x" * 1000 + "\ny\n"})
    expected = contents(site.git("log", "-p", "-2"))
    monkeypatch.setattr(cursor, "BLOCK_BYTES", size)
    monkeypatch.setattr(spool, "CHUNK_BYTES", size)
    assert contents(site.git("log", "-p", "-2", "--graph", "--color=always").decode().encode("utf-16")) == expected


def test_a_stream_is_not_mistaken_for_the_file_behind_it(site, contents, stack, tmp_path):
    (tmp_path / "docs.gz").write_bytes(gzip.compress(site.git(*DIFF)))
    with gzip.open(tmp_path / "docs.gz") as stream:
        source = open_patch(stream, "docs.gz", None, stack)
    assert contents(source) == contents(site.git(*DIFF))


def test_memory_does_not_grow_with_the_hunks(stack, tmp_path):
    with (tmp_path / "big.patch").open("wb") as file:
        file.write(b"--- /dev/null\n+++ b/x.svg\n@@ -0,0 +1,41 @@\n+" + b"x" * 20_000_000 + b"\n")
        file.writelines([b"+" + b"y" * 500_000 + b"\n"] * 40)
    tracemalloc.start()
    stack.callback(tracemalloc.stop)
    source = open_patch(stack.enter_context((tmp_path / "big.patch").open("rb")), "big.patch", None, stack)
    assert list(source.changed) == ["x.svg"]
    assert tracemalloc.get_traced_memory()[1] < 10_000_000
