"""Tells how the names of the earlier build read after the renames of a change."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from docdiff.inventory.entities import Entity
from docdiff.inventory.names import PATH_ROLES, changed_prefix, leaf, parts
from docdiff.model.graph import Family
from docdiff.model.patterns import regex

_WORD = regex(r"\w+")


class PrefixRule(NamedTuple):
    of_paths: bool
    old: str
    new: str


class PrefixRules(NamedTuple):
    """Holds the changes of a path's or a scope's prefix that several entities share. The longest come first."""

    rules: tuple[PrefixRule, ...] = ()

    @classmethod
    def shared_by(cls, renames: Iterable[tuple[str, str, str]]) -> "PrefixRules":
        """Find the rules in renames that are given as a role, an old name and a new one."""
        seen = Counter((role in PATH_ROLES, changed_prefix(role, old, new)) for role, old, new in renames)
        shared = [PrefixRule(of_paths, *ends) for (of_paths, ends), count in seen.most_common(50) if ends and count > 1]
        return cls(tuple(sorted(shared, key=lambda rule: -len(rule.old))))

    def apply(self, role: str, name: str) -> str:
        for rule in self.rules:
            if rule.of_paths == (role in PATH_ROLES) and name.startswith(rule.old):
                return rule.new + name[len(rule.old) :]
        return name


class Respelling(Struct, frozen=True):
    scopes: Mapping[str, str] = field(default_factory=dict)
    """Maps the old full name of each renamed class or namespace to the new one."""
    leaves: Mapping[str, str] = field(default_factory=dict)
    """Does the same for names without their scopes, as the arguments of a template may spell them."""
    prefix_rules: PrefixRules = field(default_factory=PrefixRules)
    functions: Mapping[str, str] = field(default_factory=dict)

    def of(self, family: Family, label: str) -> str:
        if family not in ("class", "function") or not (self.scopes or self.functions):
            return label
        steps = parts(family, label)
        for end in range(len(steps), 0, -1):
            scope = "".join(steps[:end]).rstrip(":.")
            if scope in self.scopes:
                label = self.scopes[scope] + label[len(scope) :]
                break
        else:
            label = self.prefix_rules.apply(family, label)
        name, bracket, arguments = label.partition("<")
        label = name + bracket + self.of_words(arguments)
        return self.functions.get(label, label)

    def of_words(self, text: str) -> str:
        return _WORD.sub(lambda word: self.leaves.get(word[0], word[0]), text) if self.leaves else text


def respelling_for(
    matches: Iterable[tuple[Entity, Entity]], prefix_rules: PrefixRules, functions: Mapping[str, str]
) -> Respelling:
    renames = [
        (old.name.partition("<")[0], new.name.partition("<")[0])
        for old, new in matches
        if old.role in ("class", "namespace") and old.name != new.name
    ]
    leaves = {leaf("class", old): leaf("class", new) for old, new in renames}
    return Respelling(dict(renames), leaves, prefix_rules, functions)
