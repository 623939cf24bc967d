"""One page as stable text that holds no anchors, links or dates, so that a diff of two shows only what matters."""

from collections.abc import Iterator
from itertools import groupby

from docdiff.inventory.fragment import Fragment, Member, PageHead
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words, lines_of
from docdiff.reports.wording.view import printable

_AFTER_SENTENCE = regex(r"(?<=[.!?;]) ")


def render_page(head: PageHead, page: Fragment) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(head.role, head.name, page))


def _lines(role: str | None, name: str | None, page: Fragment) -> Iterator[str]:
    yield " ".join(filter(None, [role, name]))
    if listed := page.relations:
        named = (*listed.shown, *(listed.possible if listed.kind == "includes" else ()))
        yield from sorted(f"{'include' if listed.kind == 'includes' else 'base'} {each.name}" for each in named)
    yield from (f"code {each.text}" for each in page.code.declarations) if page.code else ()
    yield from [f"header {page.header}"] if page.header else ()
    if (declaration := page.full_declaration or page.declaration) and len(declaration.split()) > 2:
        yield f"declaration {declaration}"
    yield from [f"deprecated {page.deprecation}".rstrip()] if page.deprecation is not None else ()
    yield from (f"text {sentence}" for passage in page.text for sentence in _sentences(passage.text))
    for *_, own in sorted((member.scope, member.name, list(_member_lines(member))) for member in page.members):
        yield from own
    for subject, inner in page.inner:
        yield from _lines(subject.role, subject.name, inner)


def _member_lines(member: Member) -> Iterator[str]:
    name = f"{member.scope}::{member.name}" if member.scope else member.name
    remarks = "".join(f" [{each}]" for each in (member.access, *(member.marks or ())) if each not in (None, "public"))
    yield f"{member.kind} {name}: {member.full_declaration}{remarks}"
    description = member.description
    if description and description.deprecation is not None:
        yield f"  deprecated {bare_words(description.deprecation)}".rstrip()
    yield from (f"  {sentence}" for sentence in _sentences(description.text if description else member.brief or ""))


def _sentences(text: str) -> Iterator[str]:
    """Yield each sentence, and each line of code with its indentation. Other layout is no change, so it is left out."""
    for is_code, lines in groupby(lines_of(text), lambda line: line.kind == "code"):
        if is_code:
            yield from (line.marker + line.text for line in lines if line.text)
        elif words := bare_words(" ".join(line.text for line in lines)):
            yield from _AFTER_SENTENCE.split(words)
