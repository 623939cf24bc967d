"""Seeded random C++ interfaces and edits of them, whose changed members are known without reading any page."""

import copy
from dataclasses import dataclass, field

TYPES = ["int", "long", "bool", "const char *", "std::string", "std::vector<int> &", "unsigned short"]
WORDS = ["amber", "basin", "cedar", "delta", "ember", "fjord", "grove", "heath", "inlet", "juniper", "knoll"]
FILES = ["core.h", "io/stream.h", "io/core.h", "util.h"]


@dataclass
class Declaration:
    scope: str
    """A class `lib::Name`, the namespace `lib`, or nothing."""
    name: str
    kind: str
    file: str
    type: str = "int"
    parameters: list = field(default_factory=list)
    enumerators: list = field(default_factory=list)
    access: str = "public"
    comment: str = ""
    deprecated: bool = False

    @property
    def in_class(self):
        return "::" in self.scope


@dataclass
class Api:
    classes: dict
    """The file of each."""
    declarations: list


def random_api(rng, size):
    api = Api({f"lib::{word.title()}": rng.choice(FILES) for word in rng.sample(WORDS, 4)}, [])
    api.declarations = [_declaration(rng, api, number) for number in range(size)]
    return api


def _declaration(rng, api, number):
    scope = rng.choice([*api.classes, "lib", ""])
    kind = rng.choice(["function", "function", "function", "variable", "typedef", "enum", *["macro"] * (not scope)])
    new = Declaration(scope, f"{rng.choice(WORDS)}_{number}", kind, rng.choice(FILES), rng.choice(TYPES))
    new.parameters = rng.choices(TYPES, k=rng.randint(0, 3)) if kind == "function" else []
    new.enumerators = [f"{word.title()}{number}" for word in rng.sample(WORDS, 3)] if kind == "enum" else []
    new.access = rng.choice(["public", "public", "protected"]) if new.in_class else "public"
    new.comment = _comment(rng) if rng.random() < 0.7 else ""
    return new


def _comment(rng):
    return "\n\n".join(f"{' '.join(rng.sample(WORDS, 4)).capitalize()}." for _ in range(rng.randint(1, 2)))


def edited(rng, api, edits):
    """The new interface, and each change as a scope, a name and an event. No member is edited twice."""
    api, events = copy.deepcopy(api), []
    for number, old in enumerate(rng.sample(api.declarations, edits), 1000):

        def note(member, event, whole=False):
            names = [member.name, *(f"{member.name}::{each}" for each in member.enumerators if whole)]
            events.extend((member.scope, name, event) for name in names)

        match rng.choice(["add", "remove", "overload", "type", "parameter", "access", "deprecate", "reword", "extend"]):
            case "remove":
                api.declarations.remove(old)
                note(old, "removed", whole=True)
            case "overload" if old.kind == "function":
                api.declarations.append(twin := copy.deepcopy(old))
                twin.parameters.append("double")
                note(twin, "added")
            case "type" if old.kind != "enum":
                old.type = rng.choice([each for each in TYPES if each != old.type])
                note(old, "signature")
            case "parameter" if old.kind == "function":
                old.parameters.insert(rng.randint(0, len(old.parameters)), "float")
                note(old, "signature")
            case "access" if old.in_class and old.kind != "enum":
                old.access = "public" if old.access == "protected" else "protected"
                note(old, "access")
            case "deprecate" if old.comment:
                old.deprecated = True
                note(old, "deprecated")
            case "reword":
                old.comment = rng.choice([f"Newly worded. {old.comment}", *[""] * bool(old.comment)])
                note(old, "description")
            case "extend" if old.kind == "enum":
                old.enumerators.insert(rng.randint(0, 3), f"Extra{number}")
                events.append((old.scope, f"{old.name}::Extra{number}", "added"))
            case _:
                api.declarations.append(new := _declaration(rng, api, number))
                note(new, "added", whole=True)
    return api, sorted(events)


def moved_about(rng, api):
    api = copy.deepcopy(api)
    rng.shuffle(api.declarations)
    api.classes = {name: rng.choice(FILES) for name in api.classes}
    for each in api.declarations:
        each.file = rng.choice(FILES)
    return api


def sources(api):
    files = dict.fromkeys(FILES, "/** @file */\n/** The library. */\nnamespace lib {}\n")
    for name, file in api.classes.items():
        body = "".join(f"{each.access}:\n{_text(each)}" for each in api.declarations if each.scope == name)
        files[file] += f"namespace lib {{\n/** A class. */\nclass {name.removeprefix('lib::')} {{\n{body}}};\n}}\n"
    for each in api.declarations:
        if not each.in_class:
            files[each.file] += f"namespace lib {{\n{_text(each)}}}\n" if each.scope else _text(each)
    return files


def _text(member):
    parameters = ", ".join(f"{each} p{place}" for place, each in enumerate(member.parameters))
    code = {
        "function": f"{member.type} {member.name}({parameters});",
        "variable": f"{member.type} {member.name};",
        "typedef": f"typedef {member.type} {member.name};",
        "enum": f"enum {member.name} {{ {', '.join(member.enumerators)} }};",
        "macro": f"#define {member.name} sizeof({member.type})",
    }[member.kind]
    note = "\n@deprecated It will go." * member.deprecated
    return f"/** @brief {member.comment}{note} */\n{code}\n" if member.comment else f"{code}\n"
