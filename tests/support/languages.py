"""Judges an edit from its two sets of sources alone, without any pages."""

from collections import defaultdict

from docdiff.languages.names import scope_of
from docdiff.languages.registry import PYTHON, language_of
from docdiff.languages.rules import worst
from docdiff.languages.successors import pair_overloads, same_declaration
from docdiff.model.sides import Sides


class CodeApi:
    """The declarations of some files. The scope of a Python name is matched by its end."""

    def __init__(self, sources):
        self.paths, self.by_name, self._by_end = {}, defaultdict(list), defaultdict(list)
        self._members, self._users = defaultdict(list), defaultdict(list)
        for path, text in sources.items():
            language = language_of(path)
            for each in language.read(text, path).declarations:
                self.paths[each] = path
                self.by_name[each.scope, each.name].append(each)
                self._members[each.scope].append(each)
                for start in range(1, len(each.scope)) if language is PYTHON else ():
                    self._by_end[each.scope[start:], each.name].append(each)
                used = [each.type if each.kind == "import" else each.value or "", *(base.name for base in each.bases)]
                for name in {name for spelling in used if len(spelling) < 200 for name in scope_of(spelling)[-1:]}:
                    self._users[name].append(each)

    def named(self, scope, name):
        return self.by_name.get((scope, name)) or self._by_end.get((scope, name), ())

    def members(self, scope):
        return self._members[scope] if self.has(scope, "class", "enum") else None

    def users(self, name):
        return self._users.get(name, ())

    def has(self, scope, *kinds):
        return bool(scope) and any(each.kind in kinds for each in self.by_name.get((scope[:-1], scope[-1]), ()))


def judged_changes(old_sources, new_sources):
    """Yield the name and the rule of each change that concerns callers."""
    apis = Sides(CodeApi(old_sources), CodeApi(new_sources))
    for path in old_sources.keys() - new_sources.keys():
        twins = (each for each in new_sources.keys() - old_sources.keys() if new_sources[each] == old_sources[path])
        yield path, language_of(path).judge_file(path, next(twins, None))
    for scope, name in dict.fromkeys([*apis.before.by_name, *apis.after.by_name]):
        if len({api.has(scope, "class", "enum") for api in apis}) > 1:
            continue  # Its class came or went.
        olds, news = (api.by_name.get((scope, name), []) for api in apis)
        for old, new in pair_overloads(olds, news):
            path = apis.before.paths[old] if old else apis.after.paths[new]
            language = language_of(path)
            is_public = old is not None and language.is_public(old, path, apis.before)
            if not is_public and not (new and _could_bind(language, new, path, apis)):
                continue
            if old and not new and old.kind == "namespace" and "module" not in old.modifiers:
                continue  # What it held is judged.
            is_same = old and new and same_declaration(old, new)
            if not is_same or (old.access, old.condition) != (new.access, new.condition):
                yield ".".join((*scope, name)), language.judge(old, new, apis)
            if is_public and new and old.kind == new.kind == "class":
                bases = [{base.name: base.access for base in each.bases} for each in (old, new)]
                for base in bases[0] | bases[1]:
                    access = Sides(bases[0].get(base), bases[1].get(base))
                    if access.before != access.after:
                        yield f"{'.'.join(old.full_name)}:{base}", language.judge_base(old, base, access, apis)


def _could_bind(language, new, path, apis):
    """A new or changed member matters, public or not, if its class is public."""
    heads = (
        [each for each in apis.before.named(new.scope[:-1], new.scope[-1]) if each.kind == "class"] if new.scope else []
    )
    return language.is_public(heads[0], path, apis.before) if heads else language.is_public(new, path, apis.after)


def rule_ids(old_sources, new_sources):
    return {rule.id for _, rule in judged_changes(old_sources, new_sources)}


def effect_of(old_sources, new_sources):
    """Return `breaking`, `undecided` or `harmless` for a whole edit."""
    return worst(rule for _, rule in judged_changes(old_sources, new_sources)).effect
