"""A report as JSON, and the schema of that."""

from typing import Any

import msgspec

from docdiff.model.report import Report
from docdiff.reports.logs import json_without_commands

_CLOSED_FIELDS = ("schema_version", "verdict", "status", "change", "confidence", "outcome")
"""To any other list of values a later release may add, without a new schema version."""


def render_json(report: Report) -> str:
    return json_without_commands(msgspec.json.encode(report)) + "\n"


def render_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Report)}
    for definition in schema["$defs"].values():
        fields = definition.get("properties", {})
        fields.update({name: _opened(field) for name, field in fields.items() if name not in _CLOSED_FIELDS})
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"


def _opened(schema: dict[str, Any]) -> dict[str, Any]:
    """Let a schema take any string where it listed some, and keep those as examples."""
    if "anyOf" in schema:
        return schema | {"anyOf": [_opened(choice) for choice in schema["anyOf"]]}
    if isinstance(schema.get("items"), dict):
        return schema | {"items": _opened(schema["items"])}
    if "enum" not in schema:
        return schema
    return {"type": "string", "examples": schema["enum"]} | {key: schema[key] for key in schema if key != "enum"}
