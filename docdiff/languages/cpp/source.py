"""Reads what a C or C++ file declares."""

import re
from collections import Counter
from pathlib import PurePosixPath

from msgspec.structs import replace

from docdiff.languages.braces.piece import BLOCK_COMMENT, PLAIN_LITERAL, Piece
from docdiff.languages.braces.reader import Place, Reader
from docdiff.languages.braces.statements import ASSIGNMENT, Statement
from docdiff.languages.cpp import macros
from docdiff.languages.cpp.declarations import parse_statement
from docdiff.languages.cpp.directives import includes_in, macros_in
from docdiff.languages.cpp.heads import is_class_head, parse_class
from docdiff.languages.cpp.prepared import Parsed
from docdiff.languages.declaration import CodeFile, Declaration
from docdiff.languages.files import is_implementation_file
from docdiff.languages.names import scope_of, split_list
from docdiff.languages.text import one_line, top_level, words
from docdiff.model.member import Access
from docdiff.model.patterns import regex

COMMENTS_AND_LITERALS = regex(
    rf'//(?:[^\n\\]++|\\.?)*+|{BLOCK_COMMENT}|\\\n|"(?<=R")([^\s()\\"]{{0,16}}+)\(.*?(?:\)\1"|\Z)|{PLAIN_LITERAL}',
    re.DOTALL,
)
_NAMESPACE = regex(r"(\binline\s++)?\bnamespace\b([^=]*+)\Z")
_LINKAGE = regex(r'(?:\bextern\s*+" *+"|\bexport)\s*+\Z')
_LABEL = regex(r"\b(?:(public|protected|private)(?:\s++(?:slots|Q_SLOTS))?|signals|Q_SIGNALS)\s*+:(?!:)\s*+")
_SIMPLE = regex(r"\b(?:using|namespace|module|import|static_assert|_Static_assert|catch|template(?!\s*<))\b")
_MODULE = regex(r"(export\s++)?(module|import)\b\s*+([\w.:<\"][^(){}=]*+)?\Z")
_OPENS_NAMESPACE = regex(r"(?=.*(?:BEGIN|OPEN|START))(?:.*NAMESPACE|(?:.*_)?NS(?:_|\b))", re.IGNORECASE)
_ACCESSES: dict[str, Access] = {"public": "public", "protected": "protected", "private": "private"}
_MOST_PARTS = 16
_IMPLICIT = frozenset({"implicit"})


def read(code: str, path: str) -> CodeFile:
    return _CppReader(code, path).read()


class _CppReader(Reader):
    comments_and_literals = COMMENTS_AND_LITERALS

    def __init__(self, code: str, path: str) -> None:
        super().__init__(code, path)
        self._is_module = False
        self._in_unknown_namespace: int | None = None
        """Gives the number of the first declaration that follows a macro such as `LIB_BEGIN_NAMESPACE`."""
        self._class_macros: list[str] = []

    def holds_declarations(self, outline: str) -> bool:
        return bool(_NAMESPACE.search(outline) or _LINKAGE.search(outline)) or is_class_head(outline)

    def read_top(self, statements: list[Statement]) -> None:
        self.declarations += macros_in(self.preprocessed.directives)
        self.includes += includes_in(self.preprocessed.directives)
        self._read_block(statements, Place())
        if self._in_unknown_namespace is not None:
            self.unparsed_words.update(each.name for each in self.declarations[self._in_unknown_namespace :])
        # A function or variable may be declared again where it is defined.
        counts = Counter(each.name for each in self.declarations)
        distinct: dict[object, Declaration] = {}
        for each in self.declarations:
            distinct.setdefault(_identity(each) if counts[each.name] > 1 else id(each), each)
        self.declarations = list(distinct.values())
        if is_implementation_file(self.path) and not self._is_module:
            self.declarations = [replace(each, is_includable=False) for each in self.declarations]

    def _read_block(self, statements: list[Statement], place: Place) -> None:
        skip = False
        for number, statement in enumerate(statements):
            if skip:
                skip = False
                continue
            if place.owner and ":" in statement.piece.shape:
                statement, place = self._after_labels(statement, place)
            if statement.children is None:
                self._read_statement(statement, place)
                continue
            outline = top_level(statement.piece.shape)
            if namespace := _NAMESPACE.search(outline):
                self._note_macros(statement.piece.text[: namespace.start()], place)
                self._read_namespace(statement, namespace, place)
            elif linkage := _LINKAGE.search(outline):
                self._note_macros(statement.piece.text[: linkage.start()], place)
                self._read_block(statement.children, _exported(place) if "export" in linkage[0] else place)
            else:
                tail = next(iter(statements[number + 1 : number + 2]), None)
                skip = tail is not None and tail.children is None
                self._read_class(statement, tail.piece if tail and skip else Piece("", ""), place)

    def _after_labels(self, statement: Statement, place: Place) -> tuple[Statement, Place]:
        """Take labels such as `public:` off the start of a statement. Only macros can stand before them."""
        start = 0
        if _LABEL.search(head := statement.head.shape):
            for label in _LABEL.finditer(top_level(head)):
                self._note_macros(statement.piece.text[start : label.start()], place)
                start = label.end()
                modifiers = frozenset() if label[1] else frozenset({"signal"})
                place = replace(place, access=_ACCESSES[label[1] or "public"], modifiers=modifiers)
        body = None if statement.body is None else statement.body - start
        return Statement(statement.start + start, statement.piece[start:], body, statement.children), place

    def _note_macros(self, text: str, place: Place) -> None:
        """Record what macros consume, and those that may change the class or namespace around them."""
        if not text or text.isspace():
            return
        self.unparsed_words.update(words(text))
        for unit in macros.units(top_level(text)):
            if place.owner and words(text[slice(*unit.span)])[1:] == [place.owner]:
                self._class_macros.append(unit.name)
            elif self._in_unknown_namespace is None and _OPENS_NAMESPACE.match(unit.name[:200]):
                self._in_unknown_namespace = len(self.declarations)

    def _add_parsed(self, parsed: Parsed | None, statement: Statement, place: Place) -> None:
        for text in parsed.macros if parsed else [statement.piece.text]:
            self._note_macros(text, place)
        for found in parsed.declarations if parsed else ():
            if found.scope or "signal" in place.modifiers:
                is_signal = "signal" in place.modifiers and found.kind == "function"
                found = replace(found, scope=(), kind="signal" if is_signal else found.kind)
            self.add(found, self._place_of(found, place), statement.start)

    def _place_of(self, found: Declaration, place: Place) -> Place:
        if "signal" in place.modifiers:
            return replace(place, modifiers=frozenset())
        is_kept_in = self._is_module and not place.owner and "export" not in found.modifiers | place.modifiers
        return replace(place, access="package") if is_kept_in else place

    def _read_statement(self, statement: Statement, place: Place) -> None:
        piece = statement.piece
        if statement.body is not None and "(" in top_level(statement.head.shape):
            piece = statement.head
        if piece.shape.strip() and not (_SIMPLE.search(piece.shape) and self._read_simple(piece, statement, place)):
            self._add_parsed(parse_statement(piece, place.owner), statement, place)

    def _read_simple(self, piece: Piece, statement: Statement, place: Place) -> bool:
        """Read a statement that needs no parser, and tell whether it is one."""
        outline = top_level(piece.shape)
        if not (keyword := _SIMPLE.search(outline)) or (keyword[0] == "using" and ASSIGNMENT.search(outline)):
            return False
        text, rest = one_line(piece.text[keyword.start() :]), piece.text[keyword.end() :]
        if keyword[0] in ("module", "import"):
            if not (module := _MODULE.match(outline.strip())):
                return False
            if module[1] and module[2] == "module":
                self._is_module = True
                name = "".join(rest.split())
                found = Declaration((), name, "namespace", f"export {text}", modifiers=frozenset({"module"}))
                self.add(replace(found, access="package" if ":" in name else "public"), place, statement.start)
            return True
        if keyword[0] == "template" and outline[: keyword.start()].strip() not in ("", "extern"):
            return False
        modifiers = frozenset({"export"}.intersection(words(outline[: keyword.start()])))
        self._note_macros(piece.text[: keyword.start()].replace("export", ""), place)
        for name, target in _imported_names(keyword[0], rest):
            found = Declaration((), name, "import", text, modifiers=modifiers, type=target)
            self.add(found, self._place_of(found, place), statement.start)
        return True

    def _read_namespace(self, statement: Statement, head: re.Match[str], place: Place) -> None:
        if "export" in words(statement.piece.shape[: head.start()]):
            place = _exported(place)
        written = macros.without_attributes(statement.piece[head.start(2) :]).text
        parts = [words(top_level(part)) for part in written.split("::")]
        if len(parts) > _MOST_PARTS:
            self.give_up_all([statement])
            return
        inner, inline_scopes = place, []
        for number, part in enumerate(parts):
            is_inline = part[:1] == ["inline"] or (number == 0 and head[1] is not None)
            name = next((word for word in part if word != "inline"), None)
            if name is None:
                scope = (*inner.scope, f"anonymous_namespace{{{PurePosixPath(self.path).name}}}")
                inner = replace(inner, scope=scope)
                continue
            text, modifiers = f"{'inline ' * is_inline}namespace {name}", frozenset(["inline"] * is_inline)
            self.add(Declaration((), name, "namespace", text, modifiers=modifiers), inner, statement.start)
            inner = replace(inner, scope=(*inner.scope, name))
            inline_scopes += [inner.scope] * is_inline
        first = len(self.declarations)
        self._read_block(statement.children or [], inner)
        for scope in reversed(inline_scopes):
            self._lend_outwards([each for each in self.declarations[first:] if each.scope == scope])

    def _lend_outwards(self, declarations: list[Declaration]) -> None:
        """Declare the names of an inline namespace or an unscoped enum in the scope around it too."""
        self.declarations += [
            Declaration(
                each.scope[:-1],
                each.name,
                "import",
                each.text,
                each.access,
                _IMPLICIT,
                type="::".join(each.full_name),
                condition=each.condition,
                specialization=each.specialization,
            )
            for each in declarations
        ]

    def _read_class(self, statement: Statement, tail: Piece, place: Place) -> None:
        """Read a class or enum. The tail is what stands between its closing brace and its semicolon."""
        children, parsed = statement.children or [], parse_class(statement.piece)
        if parsed is None:
            self.give_up_all([statement])
            self.give_up(tail)
            return
        for text in parsed.macros:
            self._note_macros(text, place)
        (head,) = parsed.declarations
        declared = _declared_by_tail(head, tail)
        if declared is None:
            self.give_up(tail)
        head, others = _with_typedef(head, list(declared or ()))
        scope = (*place.scope, *head.scope, head.name) if head.name else place.scope
        inner = Place(scope, "private" if "class" in head.modifiers else "public", head.name or place.owner or "_")
        inner = replace(inner, specialization=place.specialization + head.specialization)
        number = len(self.declarations)
        if head.name:
            # A class that is defined outside the class around it has its access where it is declared.
            self.add(head, replace(place, access=None) if head.scope else self._place_of(head, place), statement.start)
        if head.kind == "enum":
            self._read_enumerators(head, children, inner if head.name else self._place_of(head, place))
        elif head.name:
            outer_macros, self._class_macros = self._class_macros, []
            self._read_block(children, inner)
            self.declarations[number] = replace(self.declarations[number], macros=(*head.macros, *self._class_macros))
            self._class_macros = outer_macros
        elif others:
            self._read_block(children, replace(inner, scope=(*scope, others[0].name)))
            self.unparsed_words.update(each.name for each in self.declarations[number:])
        else:
            self._read_block(children, replace(inner, access=place.access, modifiers=frozenset({"nested"})))
        for each in others:
            type_ = each.type.replace("_", head.name or "{}", 1)
            self.add(replace(each, type=type_), self._place_of(each, place), statement.start)

    def _read_enumerators(self, head: Declaration, children: list[Statement], place: Place) -> None:
        added = [each for statement in children for each in self.add_enumerators(statement, place)]
        if head.name and "scoped" not in head.modifiers:
            self._lend_outwards(added)


def _exported(place: Place) -> Place:
    return replace(place, modifiers=place.modifiers | {"export"})


def _with_typedef(head: Declaration, declared: list[Declaration]) -> tuple[Declaration, list[Declaration]]:
    """Name an unnamed class after its typedef. Return its head, and what else follows its closing brace."""
    if "typedef" not in head.modifiers:
        return head, declared
    alias = next((each for each in declared if not head.name and each.type == "_"), None)
    if alias is None:
        plain = replace(head, modifiers=head.modifiers - {"typedef"}, text=head.text.replace("typedef ", "", 1))
        return plain, declared
    named = replace(head, name=alias.name, text=f"{head.text} {alias.name}")
    return named, [each for each in declared if each is not alias]


def _declared_by_tail(head: Declaration, tail: Piece) -> tuple[Declaration, ...] | None:
    """Return the typedefs or variables that follow a class's closing brace. In their types `_` is the class."""
    tail = macros.without_attributes(tail)
    if not tail.shape.strip():
        return ()
    specifiers = " ".join([*sorted(head.modifiers & {"typedef", "static", "extern"}), "_ "])
    parsed = parse_statement(Piece(specifiers, specifiers) + tail, "")
    text = one_line(f"{head.text} {tail.text}")
    return None if parsed is None else tuple(replace(each, text=text) for each in parsed.declarations)


def _imported_names(keyword: str, rest: str) -> list[tuple[str, str]]:
    """Return each name that a `using` or a namespace alias declares, with the name that it stands for."""
    if keyword == "namespace":
        name, _, target = rest.partition("=")
        return [(name.strip(), "::".join(scope_of(target)))]
    if keyword != "using":
        return []
    first, _, others = one_line(rest).partition(" ")
    if first in ("namespace", "enum"):
        return [("*", "::".join(scope_of(others)))]
    targets = (scope_of(each.removeprefix("typename ")) for each in split_list(one_line(rest)))
    return [(target[-1], "::".join(target)) for target in targets if target]


def _identity(found: Declaration) -> object:
    if found.kind not in ("function", "variable", "namespace", "import"):
        return id(found)
    types = tuple((each.type, each.kind) for each in found.parameters or ())
    template = tuple(each.type for each in found.template or ())
    qualifiers = found.modifiers & {"const", "volatile", "&", "&&"}
    overload = found.type, types, template, qualifiers, found.constraints
    return found.scope, found.name, found.kind, overload, found.condition, found.specialization
