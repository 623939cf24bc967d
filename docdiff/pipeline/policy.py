"""Turns a project's settings into what the judge of changes needs to know of them."""

from collections.abc import Callable
from functools import cache

from docdiff.comparing.judge import Policy
from docdiff.gates.globs import NameGlob, PathGlob
from docdiff.languages.registry import RULES, language_of
from docdiff.model.errors import SettingsError
from docdiff.settings import Settings, did_you_mean


def policy_of(settings: Settings) -> Policy:
    for name in sorted(settings.breaking_rules.keys() - RULES.keys()):
        raise SettingsError(f"breaking-rules names {name!r}, which is no rule.{did_you_mean(name, RULES)}")
    return Policy(privacy_test(settings.private_scopes), settings.breaking_rules)


@cache
def privacy_test(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """Return a function that tells whether the setting `private-scopes` covers a full name or the path of a file."""
    names, paths = list(map(NameGlob, globs)), [PathGlob(glob) for glob in globs if "::" not in glob]

    def is_private(name: str) -> bool:
        # `*::detail::*` also means a `detail` at the top. To a glob, a slash would part folders.
        is_in_scope = any(glob.fit(top + name.replace("/", "%")) for glob in names for top in ("", "::"))
        return is_in_scope or (language_of(name) is not None and any(glob.fit(name) for glob in paths))

    return cache(is_private)
