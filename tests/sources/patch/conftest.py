import io
from contextlib import ExitStack

import pytest
from support.programs import need
from support.repository import Repository

from docdiff.sources.patch import open_patch


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def repo(tmp_path):
    need("git")
    return Repository(tmp_path / "repo")


@pytest.fixture
def read(stack):
    """Opens a patch given as bytes."""
    return lambda patch, clone=None: open_patch(io.BytesIO(patch), "docs.patch", clone, stack)


@pytest.fixture
def contents(read):
    """What each changed path of a patch or source fetches as, before and after."""

    def contents(patch, clone=None):
        source = read(patch, clone) if isinstance(patch, bytes) else patch
        return {
            path: tuple(blob and next(iter(source.store.fetch([blob])())) for blob in blobs)
            for path, blobs in source.changed.items()
        }

    return contents


@pytest.fixture
def numbered():
    """A file of distinct lines, with some replaced: numbered(n5="x")."""

    def numbered(count=30, **replaced):
        return "".join(replaced.get(f"n{n}", f"<g id='{n}'/>") + "\n" for n in range(count)).encode()

    return numbered


@pytest.fixture
def site(repo, numbered):
    """Two commits, with an edit in two hunks, an addition and a deletion."""
    repo.commit({"html/edit.svg": numbered(n4=""), "html/gone.map": "<map>\n</map>\n"}, "First")
    files = {"html/edit.svg": numbered(n4="", n5="<é/>", n25="<b/>"), "html/gone.map": None, "html/new.svg": "<svg/>\n"}
    repo.commit(files, "Publish docs\n\nWhy.\n\nChange-Id: I12ab")
    return repo
