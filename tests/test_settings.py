import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from support.cli import docdiff
from support.samples import GRAPHS_PATCH

from docdiff.cli.settings_file import load_settings
from docdiff.model.errors import SettingsError
from docdiff.settings import Rule, Settings, Waiver, parse_gate, parse_rule


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def test_files_are_tried_in_order():
    assert load_settings(None) == Settings()
    write("pyproject.toml", "[tool.other]\nkey = 1")
    assert load_settings(None) == Settings()
    write("pyproject.toml", "[project]\nname = 'x'\n[tool.docdiff]\nlayout-threshold = 1\nbaseline = 'none'")
    assert load_settings(None) == Settings(layout_threshold=1, baseline="none")
    write("docdiff.toml", "\ufefflayout-threshold = 2")
    assert load_settings(None) == Settings(layout_threshold=2)
    assert load_settings(write("ci.toml", "[tool.docdiff]\nlayout-threshold = 3")) == Settings(layout_threshold=3)


def test_gates_and_waivers_are_read():
    write(
        "docdiff.toml", "fail-on = ['new-cycle', 'a/** must not include b/**']\n[[waivers]]\nviolation='v'\nreason='r'"
    )
    assert load_settings(None) == Settings(
        fail_on=("new-cycle", "a/** must not include b/**"), waivers=(Waiver(violation="v", reason="r"),)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fail_on = []", "Unknown key 'fail_on'. Did you mean 'fail-on'?"),
        ("zzz = 1", "Unknown key 'zzz'. The keys are include, "),
        ("[[waivers]]\nviolation='v'\nreasn='r'", "Unknown key 'reasn' in a waiver. Did you mean 'reason'?"),
        ("[[waivers]]\nviolation='v'\nreason='r'\nfail-on=[]", "Move it above"),
        ("[[waivers]]\nviolation='v'", "waivers[0]: Object missing required field `reason`"),
        ("[[waivers]]\nviolation='v'\nreason=' '", "needs a reason"),
        ("[[waivers]]\nviolation=''\nreason='r'", "needs a violation"),
        ("[[waivers]]\nviolation='v'\nreason='r'\ngate='cycle'", "Unknown gate 'cycle'"),
        ("fail-on = ['structural']\n[tool.docdiff]", "'fail-on' is outside [tool.docdiff]"),
        ("tool.docdiff = 1", "must be a table"),
        ("fail-on = 'structural'", "fail-on: Expected `array`"),
        ("fail-on = ['dead_link']", "Did you mean 'dead-links'?"),
        ("fail-on = [", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file(text, message):
    write("docdiff.toml", text)
    with pytest.raises(SettingsError, match=rf"^docdiff\.toml: .*{re.escape(message)}"):
        load_settings(None)


def test_a_named_file_must_hold_settings():
    with pytest.raises(SettingsError, match="Cannot read"):
        load_settings(Path("missing.toml"))
    with pytest.raises(SettingsError, match=r"no \[tool.docdiff\]"):
        load_settings(write("pyproject.toml", "[project]"))
    Path("wide.toml").write_text("baseline = 'none'", encoding="utf-16")
    with pytest.raises(SettingsError, match="not UTF-8"):
        load_settings(Path("wide.toml"))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("include", "docs/**"),
        ("include", ("",)),
        ("exclude", ("docs\\",)),
        ("layout_threshold", -1),
        ("layout_threshold", float("nan")),
        ("html_budget_mb", 0),
        ("html_budget_mb", float("inf")),
        ("baseline", ""),
        ("allow_undecided", "no"),
        ("waivers", ("a.h includes b.h",)),
        ("site_url", "javascript:alert(1)"),
        ("repository_url", "https://me:secret@example.invalid/x"),
        ("ticket_pattern", "("),
        ("ticket_pattern", "[0-9]*"),
        ("ticket_url", "https://example.invalid/browse/"),
    ],
)
def test_values_from_python_are_checked(field, value):
    with pytest.raises(SettingsError, match=field.replace("_", "-")) as raised:
        Settings(**{field: value})
    assert "secret" not in str(raised.value)


def test_lists_from_python_become_tuples():
    assert Settings(exclude=["a/**", "!a/b"]).exclude == ("a/**", "!a/b")


def test_a_changed_copy_is_checked_too():
    with pytest.raises(SettingsError, match="Unknown gate"):
        msgspec.structs.replace(Settings(), fail_on=("everything",))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("include/** must not include src/**", Rule("include/**", "include", "src/**")),
        (" `./my api/**`  must not include `*.cpp` ", Rule("my api/**", "include", "*.cpp")),
        ("ui::* must not inherit from db::*", Rule("ui::*", "inherit", "db::*")),
        ("* must not use std::map< K, V >", Rule("*", "use", "std::map< K, V >")),
        ("* must not call abort", Rule("*", "call", "abort")),
        ("core/** must not depend on ui/**", Rule("core/**", "depend on", "ui/**")),
    ],
)
def test_rules_are_sentences(text, rule):
    assert parse_rule(text) == parse_gate(text) == parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    "text",
    [
        "a/** must not import b/**",
        "a/** must not include",
        "a/** must not include !b/**",
        "a/** must not include #b",
        "a/** must not include b/** or c/**",
        "a/** must not include b/**,c/**",
        "a/** must not include {b,c}/**",
        "a/** must not inherit b/**",
        "a::* must not include b::*",
        "a/** must not depend on b::*",
    ],
)
def test_a_rule_that_could_never_trip_is_refused(text):
    with pytest.raises(SettingsError, match=re.escape(text)):
        parse_rule(text)


def test_the_defaults_need_no_heavy_import():
    code = "import sys, docdiff.settings as s; s.Settings(); print({'pathspec'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "options",
    [
        {"include": ("[[:lower:]]*",)},
        {"exclude": ("docs/[!_[:digit:]]*",)},
        {"private_scopes": ("*::[[:lower:]]*",)},
        {"fail_on": ("src/[[:upper:]]* must not include lib/**",)},
    ],
    ids=str,
)
def test_a_glob_with_a_character_class_is_refused(options):
    with pytest.raises(SettingsError, match=r"no classes such as \[:\w+:].*\[a-z]"):
        Settings(**options)


def test_a_glob_for_a_bracket_prints_no_warning():
    done = docdiff("report", GRAPHS_PATCH, "--exclude", "A[[]*", "--fail-on", "B[[]* must not include C[a&&b]")
    assert "Warning" not in done.stderr
    assert done.stdout.startswith("Docs")
