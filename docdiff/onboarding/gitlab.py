"""Finds out which pipelines a GitLab project has, so that docdiff's job joins one and never starts a second.

A merge request's own pipeline decides whether it may be merged. If docdiff's job were alone in it, no test would count.
"""

import os
from pathlib import Path
from typing import Literal

from docdiff.model.patterns import regex

Pipelines = Literal["none", "merge requests", "other"]
GITLAB_FILE = ".gitlab-ci.yml"

_COMMENT = regex(r"(?m)(?:^|\s)#.*")
_RULE = regex(r"(?m)^( *)- .*(?:\n(?:\1 .*|\s*$))*")
_FOR_MERGE_REQUESTS = regex(
    r"""\$CI_PIPELINE_SOURCE\s*==\s*\W{1,2}merge_request_event|if:\s*["']?\$CI_MERGE_REQUEST_I?ID["']?\s*(?:\n|$|\|\|)"""
)
_NEVER = regex(r"""when:\s*["']?never""")
_ONLY_MERGE_REQUESTS = regex(r"only:(?:\s*refs:)?(?:\s*\[[^\]]*|(?:\s*-.*)*?\s*-\s*)\bmerge_requests\b")


def pipelines_of(root: Path) -> Pipelines:
    """Return "merge requests" only if the main file plainly asks for them. Included files are not read."""
    main = root / GITLAB_FILE
    if not os.path.lexists(main):
        return "none"
    text = _COMMENT.sub("", main.read_text(encoding="utf-8-sig", errors="replace")) if main.is_file() else ""
    if "docdiff comment" in text:  # An earlier run wrote it.
        return "none"
    rules = (rule[0] for rule in _RULE.finditer(text))
    asks = any(_FOR_MERGE_REQUESTS.search(rule) and not _NEVER.search(rule) for rule in rules)
    return "merge requests" if asks or _ONLY_MERGE_REQUESTS.search(text) else "other"
