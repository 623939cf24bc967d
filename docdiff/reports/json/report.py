"""A report as JSON, and the schema of that."""

import msgspec

from docdiff.model.report import Report


def render_json(report: Report) -> str:
    return msgspec.json.encode(report).decode() + "\n"


def render_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Report)}
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"
