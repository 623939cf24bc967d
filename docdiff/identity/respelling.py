"""How the names of the before side read after the renames of a change."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from docdiff.identity.build import Entity
from docdiff.identity.naming import PrefixRules, leaf, parts
from docdiff.model.graph import Family
from docdiff.model.patterns import regex

_WORD = regex(r"\w+")


class Respelling(Struct, frozen=True):
    scopes: Mapping[str, str] = field(default_factory=dict)
    """Renamed classes and namespaces, from the old full name to the new."""
    leaves: Mapping[str, str] = field(default_factory=dict)
    """The same without their scopes, as the arguments of a template may spell them."""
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
        label = name + bracket + self.of_arguments(arguments)
        return self.functions.get(label, label)

    def of_arguments(self, text: str) -> str:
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
