import tempfile

import pytest
from support.programs import need
from support.repository import Repository


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder of temporary files. Whatever a test does, nothing may stay in it."""
    folder = tmp_path / "tmp" / "my temp"
    folder.mkdir(parents=True)
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield folder
    assert not list(folder.iterdir())


@pytest.fixture
def clone(tmp_path, temporary):
    need("doxygen")
    return Repository(tmp_path / "clone")
