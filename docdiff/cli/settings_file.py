"""Finds and reads the settings file."""

import re
from pathlib import Path
from typing import Any

import msgspec

from docdiff.model.errors import SettingsError
from docdiff.settings import Settings, Waiver, did_you_mean

OWN_FILE = Path("docdiff.toml")
_PYPROJECT = Path("pyproject.toml")


def load_settings(path: Path | None) -> Settings:
    """Read the given file, else docdiff.toml, else [tool.docdiff] of pyproject.toml in the current folder."""
    chosen = path or next((file for file in (OWN_FILE, _PYPROJECT) if file.exists() or file.is_symlink()), None)
    if chosen is None:
        return Settings()
    try:
        document = _read_toml(chosen)
        table = _own_table(document, shared=chosen.name == _PYPROJECT.name)
        if table is None and path is not None:
            raise SettingsError("There is no [tool.docdiff] table.")
        return Settings() if table is None else _convert(table)
    except SettingsError as error:
        raise SettingsError(f"{chosen}: {error}") from None


def existing_settings(folder: Path) -> Path | None:
    own, shared = folder / OWN_FILE, folder / _PYPROJECT
    if own.exists() or own.is_symlink():
        return own
    try:
        return shared if shared.exists() and _own_table(_read_toml(shared), shared=True) is not None else None
    except SettingsError as error:
        raise SettingsError(f"{shared}: {error}") from None


def _read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(path.read_bytes().decode("utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"Cannot read the settings: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError("The file is not UTF-8 text.") from None
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"The file is not valid TOML: {error}.") from None


def _own_table(document: dict[str, Any], shared: bool) -> object:
    tools = document.get("tool")
    table = tools.get("docdiff") if isinstance(tools, dict) else None
    if shared:
        return table
    if table is None:
        return document
    if stray := sorted(document.keys() & _keys(Settings)):
        raise SettingsError(f"The key {stray[0]!r} is outside [tool.docdiff], where it would have no effect.")
    return table


def _convert(table: object) -> Settings:
    if not isinstance(table, dict):
        raise SettingsError("tool.docdiff must be a table.")
    _refuse_unknown_keys(table, _keys(Settings), "")
    waivers = table.get("waivers")
    for waiver in waivers if isinstance(waivers, list) else ():
        if isinstance(waiver, dict):
            _refuse_unknown_keys(waiver, _keys(Waiver), " in a waiver")
    try:
        return msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        raise SettingsError(re.sub(r"(.*) - at `\$\.(.*)`", r"\2: \1", str(error)) + ".") from None


def _keys(options: type[msgspec.Struct]) -> list[str]:
    return [field.encode_name for field in msgspec.structs.fields(options)]


def _refuse_unknown_keys(table: dict[str, Any], known: list[str], place: str) -> None:
    for key in table:
        if key in known:
            continue
        if place and key in _keys(Settings):
            hint = " Move it above the first [[waivers]] heading."
        else:
            hint = did_you_mean(key, known) or f" The keys are {', '.join(known)}."
        raise SettingsError(f"Unknown key {key!r}{place}.{hint}")
