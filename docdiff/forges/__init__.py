"""Keeps one comment up to date on GitHub, GitLab, Gitea, Forgejo or Gerrit."""

from docdiff.forges.comment import Outcome, keep_comment, preview_comment
from docdiff.forges.errors import SummaryOnlyError
from docdiff.forges.job_summary import write_job_summary
from docdiff.forges.resolve import detect_forge, resolve_target
from docdiff.forges.target import FORGES, Forge, Target

__all__ = [
    "FORGES",
    "Forge",
    "Outcome",
    "SummaryOnlyError",
    "Target",
    "detect_forge",
    "keep_comment",
    "preview_comment",
    "resolve_target",
    "write_job_summary",
]
