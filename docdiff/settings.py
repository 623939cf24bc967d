"""Defines every option and its default. docs/settings.md describes them."""

import math
import re
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, get_args

import msgspec
from msgspec import Struct

from docdiff.model.errors import SettingsError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Condition = Literal[
    "structural",
    "removed-pages",
    "new-cycle",
    "unresolved-includes",
    "dead-links",
    "broken-build",
    "broken-site",
    "breaking",
    "lost-descriptions",
]
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
Verb = Literal["include", "inherit", "use", "call", "depend on"]

_VERBS: dict[str, Verb] = {verb: verb for verb in get_args(Verb)} | {"inherit from": "inherit"}
_RULE = rf"(.+?) must not ({'|'.join(sorted(_VERBS, key=len, reverse=True))}) (.+)"
_RULE_FORM = "'GLOB must not include|inherit|use|call|depend on GLOB'"


class Rule(Struct, frozen=True):
    """Forbids a dependency between two globs."""

    subject: str
    verb: Verb
    object: str

    def __str__(self) -> str:
        return f"{self.subject} must not {self.verb} {self.object}"


class Waiver(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lets one violation through."""

    violation: str
    """Gives the violation's name, exactly as the report prints it."""
    reason: str
    gate: str | None = None
    """Names the one condition or rule that is waived. None means each that objects to the violation."""

    def __post_init__(self) -> None:
        _check_types(self)
        if not self.violation.strip():
            raise SettingsError("A waiver needs a violation: copy its name from the report.")
        if not self.reason.strip():
            raise SettingsError(f"The waiver of {self.violation!r} needs a reason.")
        if self.gate is not None:
            parse_gate(self.gate)


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    include: tuple[str, ...] = ()
    """Only paths that match one of these gitignore-style globs are compared. Empty means all."""
    exclude: tuple[str, ...] = ()
    layout_threshold: float = 5.0
    """A node has moved if its shift differs from its graph's median shift by more than this many points."""
    baseline: str = "auto"
    """Says what a new site folder is compared with: `auto`, `none`, or the path of a folder."""
    pages: bool = True
    """Says whether the members and text of pages are compared, and not only the graphs."""
    private_scopes: tuple[str, ...] = ()
    """Holds globs of names that are no public API, such as `*::detail::*`."""
    breaking_rules: dict[str, Literal["breaking", "undecided", "harmless"]] = {}
    """Maps the id of a rule about breaking changes to the effect that it is to have instead of its own."""
    site_url: str | None = None
    """Says where the root of what is compared is published."""
    site_folder: str | None = None
    """Names the folder that is the root of the published site, such as `docs`. `site_url` is then its address."""
    html_budget_mb: float = 9.0
    """Gives the size, in megabytes, within which an HTML report keeps its drawings."""

    fail_on: tuple[str, ...] = ()
    """Lists the gates: names from CONDITIONS, and rules such as `include/** must not include src/**`."""
    allow_undecided: bool = False
    """Says whether a gate that lacks the evidence to decide lets the change through."""
    count_inferred: bool = False
    """Says whether gates count calls, which Doxygen guesses from names. A `must not call` rule always does."""
    waivers: tuple[Waiver, ...] = ()

    doxyfile: str | None = None
    """Names the Doxyfile for `--build`: a path in each commit, or one `REV:path` for all. None means the likeliest."""

    docs_branch: str | None = None
    """Names the site's branch, for a range of the source. None means the branch whose deploys name its commits."""
    source_repo: str | None = None
    """Names the clone that holds the source commits, if that is another than the site's."""
    source_pattern: str | None = None
    """This regular expression finds the source commit in a deploy's message: as its first group, or else all of it."""
    repository_url: str | None = None
    """Gives the web address of the repository, for links to commits and pull requests."""
    ticket_pattern: str | None = None
    """This regular expression finds tickets in commit messages. Its first group, or else all of it, is the id."""
    ticket_url: str | None = None
    """Gives a ticket's web address, with `{id}` in place of its id."""

    def __post_init__(self) -> None:
        _check_types(self)
        for key, globs in ("include", self.include), ("exclude", self.exclude):
            for glob in globs:
                _check_glob(glob, key)
        for glob in self.private_scopes:
            _refuse_character_class(glob, "private-scopes")
        if not 0 <= self.layout_threshold < math.inf:
            raise SettingsError(f"layout-threshold must be 0 or more points, not {self.layout_threshold}.")
        if not 0 < self.html_budget_mb < math.inf:
            raise SettingsError(f"html-budget-mb must be more than 0, not {self.html_budget_mb}.")
        if not self.baseline.strip():
            raise SettingsError("baseline must be 'auto', 'none' or the path of a folder.")
        if self.site_folder is not None:
            msgspec.structs.force_setattr(self, "site_folder", _inner_folder(self.site_folder, "site-folder"))
        for gate in self.fail_on:
            parse_gate(gate)
        _check_url(self.site_url, "site-url")
        _check_url(self.repository_url, "repository-url")
        _check_url(self.ticket_url, "ticket-url")
        if self.ticket_url is not None and "{id}" not in self.ticket_url:
            raise SettingsError("ticket-url must hold {id} where the ticket's id goes.")
        _check_pattern(self.ticket_pattern, "ticket-pattern", "a ticket")
        _check_pattern(self.source_pattern, "source-pattern", "a commit")


def parse_gate(text: str) -> Condition | Rule:
    """Return what one entry of `fail_on` stands for. Its `str` is the gate's name."""
    for condition in CONDITIONS:
        if text.strip() == condition:
            return condition
    if len(text.split()) > 1:
        return parse_rule(text)
    raise SettingsError(
        f"Unknown gate {text!r}.{did_you_mean(text, CONDITIONS)} "
        f"Use one of {', '.join(CONDITIONS)}, or a rule: {_RULE_FORM}."
    )


def parse_rule(text: str) -> Rule:
    """Read a sentence such as `include/** must not include src/**`. One that could never trip is refused."""
    match = re.fullmatch(_RULE, " ".join(text.split()))
    if not match:
        raise SettingsError(f"Cannot read the rule {text!r}. Write it as {_RULE_FORM}.")
    subject, target = (glob.strip("`'\"").removeprefix("./") for glob in (match[1], match[3]))
    rule = Rule(subject, _VERBS[match[2]], target)
    for glob in subject, target:
        _check_glob(glob, f"The rule {text!r}")
        if glob.startswith("!") or re.search(r"[{}`]|\s(and|or|except|must)\s|[*/],", glob):
            raise SettingsError(f"The rule {text!r} takes one plain glob on each side. Write one rule for each pair.")
        if rule.verb == "include" and "::" in glob:
            raise SettingsError(f"The rule {text!r} is about files: use paths such as 'src/**', not C++ names.")
        if rule.verb in ("inherit", "use", "call") and "/" in glob and "operator/" not in glob:
            raise SettingsError(f"The rule {text!r} is about C++ names: use globs such as 'core::*', not paths.")
    if ("::" in subject and "/" in target) or ("/" in subject and "::" in target):
        raise SettingsError(f"The rule {text!r} mixes a path with a C++ name, and no graph relates the two.")
    return rule


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a question to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(word.lower().replace("_", "-"), list(choices), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def _check_types(options: Struct) -> None:
    # Constructors check nothing, and a string in place of a tuple would be read letter by letter.
    for field in msgspec.structs.fields(options):
        value = getattr(options, field.name)
        if value is not field.default:
            try:
                msgspec.structs.force_setattr(options, field.name, msgspec.convert(value, field.type))
            except msgspec.ValidationError as error:
                raise SettingsError(f"{field.encode_name}: {error}.") from None


def compile_globs(globs: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Slow to import, and most runs have no glob.

    with warnings.catch_warnings(action="ignore"):  # Python warns of a set such as `[[]`, and reads it as git does.
        return GitIgnoreSpec.from_lines(globs)


def _check_glob(glob: str, owner: str) -> None:
    _refuse_character_class(glob, owner)
    try:
        usable = any(pattern.include is not None for pattern in compile_globs([glob]).patterns)
    except (ValueError, re.error):
        usable = False
    if not usable:
        raise SettingsError(f"{owner} holds {glob!r}, which is not a gitignore-style glob that can match anything.")


def _refuse_character_class(glob: str, owner: str) -> None:
    """Refuse a class such as `[[:lower:]]`. Git knows those, but pathspec would take one for other letters."""
    if found := re.search(r"\[[^]]*?(\[:\w+:])", glob):
        raise SettingsError(
            f"{owner} holds {glob!r}, and docdiff knows no classes such as {found[1]}. Write a set such as [a-z]."
        )


def _inner_folder(path: str, key: str) -> str:
    """Return a folder as a report spells it, where the top has no name. Refuse one that leads outside."""
    steps = [step for step in path.split("/") if step not in ("", ".")]
    if ".." in steps:
        raise SettingsError(f"{key} must be a folder inside what is compared, such as 'docs', not {path!r}.")
    return "/".join(steps)


def _check_url(url: str | None, key: str) -> None:
    # The value stays out of the message, as it may hold a password. Reports would publish that.
    if url is not None and not re.fullmatch(r"(?i)https?://[^\s/@?#]+([/?#]\S*)?", url):
        raise SettingsError(f"{key} must be an http:// or https:// address, without spaces, user name or password.")


def _check_pattern(pattern: str | None, key: str, sought: str) -> None:
    if pattern is None:
        return
    try:
        matches_nothing = re.fullmatch(pattern, "")
    except re.error as error:
        raise SettingsError(f"{key} is not a regular expression: {error}.") from None
    if matches_nothing:
        raise SettingsError(f"{key} matches empty text, so it would find {sought} everywhere.")
