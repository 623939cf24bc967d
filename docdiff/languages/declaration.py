"""Represents a declaration in named parts, whether a page prints it or a source file holds it."""

from typing import Literal

from msgspec import Struct

from docdiff.model.member import Access, MemberKind

Scope = tuple[str, ...]
"""Holds the namespaces, modules and classes around a name, outermost first and without template arguments."""

DeclarationKind = MemberKind | Literal["class", "namespace", "import"]
"""`class` is any type that has members, or a C++ concept. `import` is a name that an import or a `using` brings into a
scope, and its `type` is the name that it stands for. One named `*` brings in all names of that other scope.

What has the modifier `implicit` is not written in the code. The names of an inline namespace and of an unscoped enum
are such imports of the scope around, and the `__init__` of a dataclass is such a function.
"""

ParameterKind = Literal["positional", "either", "keyword", "variadic", "keywords"]


class Parameter(Struct, frozen=True, gc=False):
    """Represents a parameter of a function, a macro, a template or a generic type."""

    name: str = ""
    type: str = ""
    """Gives its type in one standard spelling. It is empty if the parameter declares none."""
    kind: ParameterKind = "positional"
    """Says how a caller passes it. `either` is by position or by name, and `keywords` takes any further names."""
    default: str | None = None


class Base(Struct, frozen=True, gc=False):
    """Represents a direct base of a class, as its declaration spells it."""

    name: str
    access: Access = "public"


class Declaration(Struct, frozen=True, gc=False):
    """Represents one overload of a member, or the head of a class.

    An enumerator's scope ends in its enum, if that has a name.
    """

    scope: Scope
    name: str
    kind: DeclarationKind
    text: str
    """Holds the declaration as it was written, on one line and without its body or comments."""
    access: Access | None = None
    """This is None where the input does not show it."""
    modifiers: frozenset[str] = frozenset()
    template: tuple[Parameter, ...] | None = None
    type: str = ""
    """Says what it returns, holds or stands for, in one standard spelling."""
    parameters: tuple[Parameter, ...] | None = None
    """This is None unless the declaration is of something that is called."""
    exceptions: tuple[str, ...] = ()
    constraints: str = ""
    bases: tuple[Base, ...] = ()
    value: str | None = None
    condition: str = ""
    """Holds the preprocessor conditions around it, apart from an include guard."""
    is_parsed: bool = True
    """If false, only its scope, name, kind, text and access are known."""
    specialization: str = ""
    """Tells it, or the class around it, from a namesake: by the arguments of a C++ specialization, or a C# arity."""
    macros: tuple[str, ...] = ()
    """Holds the macros in it that may stand for anything."""
    imports: tuple[str, ...] = ()
    """Holds the full names of the types in it that its Java file imports."""
    is_includable: bool = True
    """This is false if it stands in an implementation file of the C family."""

    @property
    def full_name(self) -> Scope:
        return *self.scope, self.name


class Include(Struct, frozen=True, gc=False):
    """Represents an `#include` line of a source file."""

    spelling: str
    is_quoted: bool
    condition: str = ""


class CodeFile(Struct, frozen=True):
    """Holds what one source file declares."""

    declarations: tuple[Declaration, ...]
    includes: tuple[Include, ...]
    unparsed_words: frozenset[str]
    """Holds the names in stretches that could not be parsed or that a macro consumes.

    Any of them may be declared there.
    """
    digest: bytes
    """This is equal for two files that differ only in comments and in white space that has no meaning."""
