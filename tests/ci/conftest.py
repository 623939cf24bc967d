import pytest
from click.testing import CliRunner
from support.forge_servers import clear_ci_variables

from docdiff.cli import docdiff


@pytest.fixture(autouse=True)
def no_ci_variables(monkeypatch):
    clear_ci_variables(monkeypatch)


@pytest.fixture
def init(monkeypatch):
    """Runs `docdiff init` as a docdiff would that does not know where it came from."""
    monkeypatch.setattr("docdiff.cli.init.installed_release", lambda: None)
    return lambda clone, *flags: CliRunner().invoke(docdiff, ["init", "--repo", str(clone.path), *flags])
