"""A changelog as JSON."""

import msgspec

from docdiff.model.changelog import Changelog
from docdiff.reports.logs import json_without_commands


def render_changelog_json(changelog: Changelog) -> str:
    """Findings are those of a report, less what grows with the number of graphs. `docdiff report` has that."""
    document = msgspec.to_builtins(changelog)
    for period in document["periods"]:
        for finding in period["findings"]:
            finding["graph_count"] = len(finding.pop("graphs"))
            del finding["neighbourhood"]
    return json_without_commands(msgspec.json.encode(document)) + "\n"
