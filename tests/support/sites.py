"""Compares two builds by the real Doxygen."""

import docdiff
from support.doxygen import document
from support.repository import Repository

LEAN = {"DIRECTORY_GRAPH": False, "INCLUDE_PATH": "."}


def build_both(tmp_path, before, edits, after_options=None, **options):
    """`edits` replaces sources by name; None deletes one."""
    after = {name: text for name, text in (before | edits).items() if text is not None}
    return (
        document(before, tmp_path / "before", **LEAN | options),
        document(after, tmp_path / "after", **LEAN | options | (after_options or {})),
    )


def compare_sources(tmp_path, before, edits, after_options=None, **options):
    return docdiff.compare(*build_both(tmp_path, before, edits, after_options, **options))


def compare_as_patch(tmp_path, before, after, *paths):
    """From the hunks alone. `paths` filter the patch."""
    repository = Repository(tmp_path / "repo")
    repository.commit({"docs": before})
    repository.commit({"docs": after})
    (tmp_path / "change.patch").write_bytes(repository.git("diff", "HEAD~1", "--", *paths))
    return docdiff.compare(tmp_path / "change.patch", repo=tmp_path)


def facts(report, *kinds):
    """Findings of these kinds; by default, all but those about pages. Confidence shows unless it is confirmed."""
    return {
        (f.kind, f.change, f.subject, *([] if f.object is None else [f.object]), *{f.confidence} - {"confirmed"})
        for f in report.findings
        if (f.kind in kinds if kinds else f.kind != "page")
    }


def only(report, kind):
    [finding] = [finding for finding in report.findings if finding.kind == kind]
    return finding


def includes(*names):
    return "".join(f'#include "{name}"\n' if "." in name else f"#include <{name}>\n" for name in names)
