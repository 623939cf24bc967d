"""Finds out which pipelines a GitLab project has, so that docdiff's job joins one and never starts a second.

A merge request's own pipeline decides whether it may be merged. If docdiff's job were alone in it, no test would count.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import yaml

from docdiff.model.patterns import regex

Pipelines = Literal["none", "merge requests", "other"]
GITLAB_FILE = ".gitlab-ci.yml"

_FOR_MERGE_REQUESTS = regex(
    r"""\$CI_PIPELINE_SOURCE\s*==\s*["']merge_request_event|(?:^|[(|&]\s*)\$CI_MERGE_REQUEST_I?ID\s*(?:$|[)|&])"""
)


def pipelines_of(root: Path) -> Pipelines:
    """Return "merge requests" only if the main file plainly asks for them. Included files are not read."""
    main = root / GITLAB_FILE
    content = main.read_bytes() if main.is_file() else b""
    if not os.path.lexists(main) or b"docdiff comment" in content:  # An earlier run wrote it.
        return "none"
    try:
        # This loader makes only strings, lists and mappings, and passes over tags such as GitLab's !reference.
        documents = list(yaml.load_all(content, yaml.BaseLoader))
    except yaml.YAMLError:
        return "other"
    return "merge requests" if any(map(_asks_for_merge_requests, _mappings(documents))) else "other"


def _asks_for_merge_requests(mapping: dict[str, object]) -> bool:
    condition, only = mapping.get("if"), mapping.get("only")
    if isinstance(condition, str):
        return bool(_FOR_MERGE_REQUESTS.search(condition)) and mapping.get("when") != "never"
    refs = only.get("refs") if isinstance(only, dict) else only
    return isinstance(refs, list) and "merge_requests" in refs


def _mappings(top: object) -> Iterator[dict[str, object]]:
    """Yield each mapping once, however many aliases name it."""
    waiting, seen = [top], set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list) and id(value) not in seen:
            seen.add(id(value))
            waiting += value.values() if isinstance(value, dict) else value
            if isinstance(value, dict):
                yield value
