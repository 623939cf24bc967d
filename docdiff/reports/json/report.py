"""A report as JSON, and the schema of that."""

from typing import Any

import msgspec

from docdiff.model.report import Report

_OPEN_FIELDS = ("kind", "aspects", "breakage")
"""A later release may give these new values without a new schema version."""


def render_json(report: Report) -> str:
    return msgspec.json.encode(report).decode() + "\n"


def render_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Report)}
    for definition in schema["$defs"].values():
        fields = definition.get("properties", {})
        fields.update({name: _opened(fields[name]) for name in _OPEN_FIELDS if name in fields})
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"


def _opened(schema: dict[str, Any]) -> dict[str, Any]:
    """Takes any string where only listed ones were, and keeps those as examples."""
    if "anyOf" in schema:
        return schema | {"anyOf": [_opened(choice) for choice in schema["anyOf"]]}
    if "items" in schema:
        return schema | {"items": _opened(schema["items"])}
    if "enum" not in schema:
        return schema
    return {"type": "string", "examples": schema["enum"]} | {key: schema[key] for key in schema if key != "enum"}
