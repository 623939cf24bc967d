import re

import pytest
from click.testing import CliRunner

from docdiff.cli import COMMANDS, docdiff


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_each_option_once_and_in_a_small_group(name):
    text = CliRunner().invoke(docdiff, [name, "--help"]).stdout
    groups = [re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", part) for part in re.split(r"(?m)^\w[\w ]*:$", text)[1:]]
    own = {flag for option in docdiff.get_command(None, name).params for flag in option.opts if flag.startswith("--")}
    assert sorted(flag for group in groups for flag in group) == sorted({*own, "--help"})
    assert max(map(len, groups)) <= 7, "Give the command cls=GroupedHelp, and its options a heading."
