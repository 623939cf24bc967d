"""Puts the declaration of a class together from the title of its page."""

import re

from docdiff.generators.doxygen.pages import frame
from docdiff.inventory.fragment import PageHead
from docdiff.languages.names import split_list, split_scope
from docdiff.languages.registry import CPP
from docdiff.model.patterns import regex

LABEL = regex(r'<span class="mlabel(?: \w+)?">(final|sealed|abstract|static)</span>')
_KEYWORD = regex(r"\b(Interface|Enum) (?:Template )?Reference")


def class_head(page: str, head: PageHead, template: str | None, language: str | None) -> str | None:
    """Return the head of a class or concept without its bases. `template` is the line that opens its description."""
    if head.role not in ("class", "concept") or not head.name:
        return None
    top = page[: page.find(frame.CONTENTS)]
    name, _, arguments = split_scope(head.name)[1].partition("<")
    keyword = found[1].lower() if (found := _KEYWORD.search(top)) else head.role
    # A title names the parameters of a template, and does not tell whether they are types or values.
    parameters = ", ".join(split_list(re.sub(r">\s*$", "", arguments)))
    opening = template or (parameters and f"template<{parameters}>")
    labels = LABEL.findall(top)
    if language in (None, CPP.name):
        # There "abstract" only says that some member is pure virtual.
        return " ".join(filter(None, [opening, keyword, name.strip(), *{"final"}.intersection(labels)]))
    return " ".join([*labels, keyword, name.strip() + (f"<{arguments}" if arguments else "")])
