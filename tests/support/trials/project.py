"""A random C++ project, its source text, and edits of it. Each part keeps its object when it is renamed."""

import posixpath
from dataclasses import dataclass, field

from support.libraries import SYSTEM_HEADERS, WORDS

FOLDERS = ["api", "api/detail", "impl", "util"]
TYPES = ["int", "bool", "double", "const char *", "unsigned long"]
ACCESS = ["public", "public", "public", "protected", "private"]


@dataclass
class Method:
    name: str
    returns: str
    parameters: list
    access: str
    description: str
    optional: bool = False
    """It stands under a condition that only a setting makes true."""
    marked: bool = False
    """It begins with a macro that only a setting defines."""


@dataclass
class Class:
    key: int
    name: str
    namespace: str
    described: bool
    template: bool = False
    bases: dict = field(default_factory=dict)
    """The access of each, by its key."""
    fields: dict = field(default_factory=dict)
    """The access of each, by the key of its type."""
    methods: list = field(default_factory=list)

    @property
    def full_name(self):
        return f"{self.namespace}::{self.name}".removeprefix("::")


@dataclass
class File:
    key: int
    path: str
    described: bool
    includes: list = field(default_factory=list)
    """The keys of files, and the names of headers outside the project."""
    classes: list = field(default_factory=list)


class Project:
    """Files and classes refer only to those with lower keys, so that a cycle has to be planted."""

    def __init__(self, rng, size):
        self.files, self.last_key = {}, 0
        for _ in range(size):
            self.add_file(rng)

    @property
    def classes(self):
        return {each.key: each for file in self.files.values() for each in file.classes}

    def home(self, cls):
        return next(file for file in self.files.values() if cls in file.classes)

    def new_key(self):
        self.last_key += 1
        return self.last_key

    def new_name(self, rng):
        return f"{rng.choice(WORDS)}{rng.choice(WORDS)}{self.new_key()}"

    def add_file(self, rng):
        headers = [key for key, file in self.files.items() if file.path.endswith(".h")]
        path = f"{rng.choice(FOLDERS)}/{rng.choice([self.new_name(rng)] * 4 + ['common'])}.h"
        if any(file.path == path for file in self.files.values()):
            path = f"impl/{self.new_name(rng)}.cpp"
        includes = rng.sample(headers, min(len(headers), rng.randint(0, 3))) + rng.sample(
            SYSTEM_HEADERS, rng.randint(0, 2)
        )
        file = File(self.new_key(), path, rng.random() < 0.8, includes)
        self.files[file.key] = file
        for _ in range(rng.choice([0, 1, 1, 1, 2]) if path.endswith(".h") else 0):
            self.add_class(rng, file)

    def add_class(self, rng, file):
        others = rng.sample(list(self.classes), min(len(self.classes), 3))
        namespace = rng.choice(["lib", "lib", "lib::inner", ""])
        cls = Class(self.new_key(), self.new_name(rng), namespace, rng.random() < 0.85, rng.random() < 0.15)
        cls.bases = {key: rng.choice(ACCESS) for key in others[:2] if rng.random() < 0.4}
        cls.fields = {key: rng.choice(ACCESS) for key in others if key not in cls.bases and rng.random() < 0.4}
        for _ in range(rng.randint(0, 4)):
            self.add_method(rng, cls)
        file.classes.append(cls)

    def add_method(self, rng, cls):
        name, parameters = f"do{self.new_name(rng)}", rng.choices(TYPES, k=rng.randint(0, 2))
        if cls.methods and rng.random() < 0.2:
            name = rng.choice(cls.methods).name
            parameters = ["short"] * (1 + max(len(each.parameters) for each in cls.methods))
        description = f"Handles {self.new_name(rng).lower()}." * (rng.random() < 0.8)
        cls.methods.append(Method(name, rng.choice(["void", *TYPES]), parameters, rng.choice(ACCESS), description))

    def add_macros(self, rng):
        for method in (method for cls in self.classes.values() for method in cls.methods):
            method.optional, method.marked = rng.random() < 0.2, rng.random() < 0.2

    def remove_class(self, cls):
        self.home(cls).classes.remove(cls)
        for other in self.classes.values():
            other.bases.pop(cls.key, None)
            other.fields.pop(cls.key, None)

    def remove_file(self, file):
        for cls in list(file.classes):
            self.remove_class(cls)
        del self.files[file.key]
        for other in self.files.values():
            other.includes = [each for each in other.includes if each != file.key]

    def reached_from(self, file):
        found, waiting = set(), [file.key]
        while waiting:
            new = {key for key in self.files[waiting.pop()].includes if key in self.files} - found
            found |= new
            waiting += new
        return found

    def sources(self):
        return {file.path: self._file_text(file) for file in self.files.values()}

    def _file_text(self, file):
        lines = ["/** @file\n@brief A part of the project. */"] * file.described + ["#pragma once"]
        for each in file.includes:
            if each in self.files:
                path = self.files[each].path
                beside = posixpath.dirname(path) == posixpath.dirname(file.path)
                lines.append(f'#include "{posixpath.basename(path) if beside else path}"')
            else:
                lines.append(f"#include <{each}>" if each in SYSTEM_HEADERS else f'#include "{each}"')
        for cls in file.classes:
            scopes = [each for each in cls.namespace.split("::") if each]
            lines += [f"/** A scope. */ namespace {each} {{" for each in scopes]
            lines += [*self._class_lines(cls), "}" * len(scopes)]
        return "\n".join(lines) + "\n"

    def _class_lines(self, cls):
        def spelled(key):
            return self.classes[key].full_name + "<int>" * self.classes[key].template

        bases = ", ".join(f"{access} {spelled(key)}" for key, access in cls.bases.items())
        yield f"/** @brief The thing number {cls.key}. */" * cls.described
        yield f"{'template <typename T> ' * cls.template}class {cls.name}{' : ' * bool(bases)}{bases} {{"
        for key, access in cls.fields.items():
            yield f"{access}:\n  /** @brief A part. */\n  {spelled(key)} part{key};"
        for method in cls.methods:
            parameters = ", ".join(f"{each} p{number}" for number, each in enumerate(method.parameters))
            comment = f"  /** @brief {method.description} */\n" * bool(method.description)
            line = f"{comment}  {'LIB_API ' * method.marked}{method.returns} {method.name}({parameters});"
            yield f"{method.access}:\n" + (f"#ifdef WITH_EXTRAS\n{line}\n#endif" if method.optional else line)
        yield "};"


def edit(rng, project):
    """One random edit in place, or none if the one that was drawn does not apply."""
    file = rng.choice(list(project.files.values()))
    headers = [key for key, each in project.files.items() if key < file.key and each.path.endswith(".h")]
    absent = [each for each in (*headers, *headers, *SYSTEM_HEADERS) if each not in file.includes]
    match rng.choice(["include"] * 2 + ["drop"] * 2 + ["shuffle", "add", "delete", "rename", "class"] + ["inside"] * 9):
        case "include" if absent:
            file.includes.insert(rng.randint(0, len(file.includes)), rng.choice(absent))
        case "drop" if file.includes:
            file.includes.remove(rng.choice(file.includes))
        case "shuffle":
            rng.shuffle(file.includes)
        case "add":
            project.add_file(rng)
        case "delete" if len(project.files) > 3:
            project.remove_file(file)
        case "rename":
            moved = f"{rng.choice(FOLDERS)}/{posixpath.basename(file.path)}"
            path = rng.choice([moved, file.path.replace(".", "_new.")])
            if all(each.path != path for each in project.files.values()):
                file.path = path
        case "class" if file.path.endswith(".h"):
            project.add_class(rng, file)
        case "inside" if file.classes:
            _edit_class(rng, project, rng.choice(file.classes))


def _edit_class(rng, project, cls):
    others = [key for key in project.classes if key < cls.key and key not in cls.bases | cls.fields]
    related = rng.choice([cls.bases, cls.fields])
    method = rng.choice(cls.methods) if cls.methods else None
    of_class = ["relate", "relate", "unrelate", "unrelate", "access", "delete", "rename", "method"]
    match rng.choice([*of_class, "remove", "signature", "narrow", "describe"]):
        case "relate" if others:
            related[rng.choice(others)] = rng.choice(ACCESS)
        case "unrelate" if related:
            del related[rng.choice(list(related))]
        case "access" if cls.bases:
            cls.bases[rng.choice(list(cls.bases))] = rng.choice(ACCESS)
        case "delete":
            project.remove_class(cls)
        case "rename":
            cls.name += "New"
        case "method":
            project.add_method(rng, cls)
        case "remove" if method:
            cls.methods.remove(method)
        case "signature" if method:
            method.parameters.append("float")
        case "narrow" if method:
            method.access = rng.choice(ACCESS)
        case "describe" if method:
            method.description = rng.choice(["", "Does something else."])
