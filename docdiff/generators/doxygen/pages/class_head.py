"""Puts the declaration of a class or concept together from the title and the description of its page."""

import re

from lxml.etree import _Element as Element
from msgspec import Struct

from docdiff.formats.prose import classes
from docdiff.generators.doxygen.pages.prose import all_text, drop, words
from docdiff.generators.doxygen.pages.sections import take_constraints
from docdiff.languages.names import split_list, split_scope
from docdiff.languages.registry import CPP, JAVA
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words

_LABEL = regex(r'<span class="mlabel(?: \w+)?"> ?(export|final|sealed|abstract|static|published)</span>')


class TitledClass(Struct, frozen=True):
    """Holds what the title of a class's or concept's page says."""

    keyword: str
    name: str
    labels: tuple[str, ...]
    language: str | None
    """Names its programming language."""

    @property
    def is_cpp(self) -> bool:
        return self.language in (None, CPP.name)

    def declaration(self, template: str | None = None, constraints: str = "") -> str:
        """Return its head without its bases. `template` is the line that opens its description."""
        name, _, arguments = split_scope(self.name)[1].partition("<")
        if not self.is_cpp:
            name = name.strip() + (f"<{arguments}" if arguments else "")
            return " ".join(filter(None, [*self.labels, self.keyword, name, constraints]))
        # A title names the parameters of a template, and does not tell whether they are types or values.
        parameters = ", ".join(split_list(re.sub(r">$", "", arguments.rstrip())))
        opening = template or (parameters and f"template<{parameters}>")
        # A struct is a class, and "abstract" only says that some member is pure virtual.
        keyword, labels = "class" if self.keyword == "struct" else self.keyword, set(self.labels)
        return " ".join(filter(None, [*labels & {"export"}, opening, keyword, name.strip(), *labels & {"final"}]))


def labels_in(title: str) -> tuple[str, ...]:
    """Return the specifiers that stand beside a page's title."""
    return tuple(_LABEL.findall(title))


def take_declarations(titled: TitledClass, body: Element) -> tuple[str, str | None]:
    """Return the head of a class, and a fuller one if its description shows more. Remove that from the description."""
    if titled.keyword == "concept":
        definition = _take_definition(body)
        return titled.declaration(), definition and "export " * ("export" in titled.labels) + definition
    template = _take_template(body)
    # The title of a Java class has its bounds already.
    constraints = "" if titled.is_cpp or titled.language == JAVA.name else take_constraints(body)
    return titled.declaration(None, constraints), template and titled.declaration(template, constraints)


def _take_definition(body: Element) -> str | None:
    """Return the code that defines a concept. It precedes the description."""
    for child in body.iterchildren("div"):
        if "fragment" in classes(child):
            definition = bare_words(words(child))
            drop(child)
            return definition
    return None


def _take_template(body: Element) -> str | None:
    """Return the parameters with which a template's description opens. Older versions set them as a heading."""
    for block in body.iterchildren("div"):
        if "textblock" in classes(block) and len(block):
            first, text = block[0], all_text(block[0])
            if (first.tag == "h3" or "compoundTemplParams" in classes(first)) and text.startswith("template<"):
                drop(first)
                keyword = max(
                    text.rfind(f">{gap}{word} ") for word in ("class", "struct", "union") for gap in ("", " ")
                )
                return text[: keyword + 1] or None
    return None
