"""Damages a text at random, as no tool would, to show that its reader neither crashes nor hangs."""

import re
from copy import deepcopy

from lxml import html

CODE_TOKEN = re.compile(r"\w+|\s+|.")
MARKUP_TOKEN = re.compile(r'<\w+|[\w-]+="|</\w+>|[\w-]+|\s+|.')
ODD_TOKENS = ("\0", "\ufeff", "\xa0", "\u2028", "é", "²", "😀", "\\", "\r", "9" * 5000, "&#0;", "%", "//[", "..", "::")


def damaged(random, text, token=CODE_TOKEN, edits=3):
    """Return the text with some runs of tokens dropped, repeated or replaced."""
    tokens = token.findall(text)
    for _ in range(random.randint(1, edits) if tokens else 0):
        start, other = random.randrange(len(tokens) + 1), random.randrange(len(tokens) + 1)
        end = start + random.choice((0, 1, 1, 1, 2, 3, 10))
        moved = tokens[other : other + random.choice((1, 1, 3, 10))]
        tokens[start:end] = random.choice(([], [], moved, moved, tokens[start:end] * 3, [random.choice(ODD_TOKENS)]))
    return "".join(tokens)


def with_damaged_tree(random, page, edits=6):
    """Return a page that is still well formed, after some of its elements, attributes and words were damaged."""
    root = html.document_fromstring(page.encode())
    for _ in range(random.randint(1, edits)):
        elements = list(root.body.iterdescendants("*")) or [root.body]
        element, other = random.choice(elements), random.choice(elements)
        match random.randrange(7):
            case 0:
                element.drop_tag()
            case 1:
                element.drop_tree()
            case 2:
                element.append(deepcopy(other))
            case 3:
                element[:], element.text = [], None
            case 4 if element.attrib:
                name = random.choice(element.keys())
                value = element.attrib.pop(name)
                if random.random() < 0.7:
                    element.set(name, _printable(damaged(random, value)))
            case 5:
                element.set("class", other.get("class", ""))
            case _:
                element.text = _printable(damaged(random, element.text or other.text_content()))
    return html.tostring(root, encoding="unicode")


def _printable(text):
    return text.replace("\0", "")
