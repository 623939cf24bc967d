"""Tells which of a period's changes concern those who call the API."""

from collections.abc import Sequence

from docdiff.languages import rules
from docdiff.languages.files import (
    is_implementation_file,
    is_named_by_callers,
    is_scope_of_tests_or_build,
    is_test_or_build_script,
)
from docdiff.languages.names import scope_of
from docdiff.languages.registry import LANGUAGES
from docdiff.languages.successors import passes_alike
from docdiff.languages.surface import offers_no_new_call
from docdiff.model.changelog import PeriodFinding, PeriodMember
from docdiff.model.finding import Finding
from docdiff.model.member import MemberChange
from docdiff.model.report import Site

_OF_API = ("class", "concept", "module", "namespace", "inherits", "access", "declaration", "deprecation")
_FROM_GRAPHS = ("function", "member")
_UNNOTICED_RULES = {rule.id for rule in (rules.RESPELLED, rules.QUALIFIER_CHANGED, rules.FILE_NOT_NAMED)}


def is_about_api(fact: Finding | MemberChange) -> bool:
    """Tell whether a change is one of a public declaration or a header, and not of a description or the site."""
    if fact.breaking or fact.may_break:
        return True
    if isinstance(fact, MemberChange):
        return fact.public and fact.aspects != ("description",)
    return fact.confidence != "inferred" and (fact.kind in (*_OF_API, *_FROM_GRAPHS) or is_header(fact))


def is_header(finding: Finding) -> bool:
    """Tell whether a finding is about a file that callers may have to name."""
    return finding.kind == "file" and is_named_by_callers(finding.subject)


def goes_unnoticed(fact: Finding | MemberChange) -> bool:
    """Tell whether a change of the API neither asks anything of callers nor offers them anything."""
    if _belongs_to_tests_or_build(fact):
        return True
    if fact.breaking or fact.may_break:
        return False
    if isinstance(fact, Finding):
        return fact.rule in _UNNOTICED_RULES or _is_private_class(fact)
    if fact.group:
        return False
    if fact.change == "changed":
        is_only_signature = set(fact.aspects) - {"description"} == {"signature"}
        return is_only_signature and (fact.rule in _UNNOTICED_RULES or _passes_alike(fact))
    if fact.change == "removed":
        return fact.confidence == "confirmed"
    return offers_no_new_call(fact.name, fact.kind, fact.after or "")


def _passes_alike(member: MemberChange) -> bool:
    if member.rule != rules.PARAMETER_WIDENED.id or not (language := LANGUAGES.get(member.language or "")):
        return False
    scope = scope_of(member.scope)
    old, new = (
        language.parse(text or "", scope, member.name, member.kind, None) for text in (member.before, member.after)
    )
    return passes_alike(old, new)


def _is_private_class(finding: Finding) -> bool:
    """Tell whether callers cannot use even the members that a class which came or went declares as public."""
    states = ((member, member.new or member.old) for member in finding.members)
    offered = [member for member, state in states if state and state.access == "public"]
    is_in_no_header = is_implementation_file(finding.header or "")
    return finding.kind == "class" and (is_in_no_header or (bool(offered) and not any(each.public for each in offered)))


def _belongs_to_tests_or_build(fact: Finding | MemberChange) -> bool:
    if isinstance(fact, PeriodFinding | PeriodMember) and fact.file:
        return is_test_or_build_script(fact.file)
    if isinstance(fact, Finding) and (fact.kind == "file" or fact.header):
        return is_test_or_build_script(fact.header or fact.subject)
    # Without its file, only a module or package can show where it belongs.
    if isinstance(fact, MemberChange):
        return is_scope_of_tests_or_build(scope_of(fact.scope))
    return is_scope_of_tests_or_build(scope_of(fact.subject)[: None if fact.kind == "namespace" else -1])


def members_compared(sites: Sequence[Site]) -> bool:
    """Tell whether the members of all sites of code were compared. A landing page beside such a site hides none."""
    of_code = any(site.pages_read and not site.text_only for site in sites)
    return not sites or (of_code and all(site.pages_read for site in sites if site.pages_known))


def may_hide_changes(finding: Finding) -> bool:
    """Tell whether a finding leaves changes of the API unseen, as when a setting is only guessed to hide members."""
    is_guess = finding.kind == "documented" and finding.confidence != "confirmed"
    # A setting that names its file was read in the source, which shows what the setting hides.
    return is_guess or finding.kind in ("broken_build", "site") or (finding.kind == "setting" and not finding.object)
