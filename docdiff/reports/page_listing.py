"""One page as stable text that holds no anchors, links or dates, so that a diff of two shows only what matters."""

from collections.abc import Iterator
from itertools import groupby

from docdiff.diffing.members.signature import declaration
from docdiff.model.page_content import Member, PageContent
from docdiff.model.patterns import regex
from docdiff.model.prose import bare_words, lines_of
from docdiff.model.source_code import Code
from docdiff.reports.wording.view import printable

_AFTER_SENTENCE = regex(r"(?<=[.!?;]) ")


def render_page(page: PageContent, statements: Code | None = None) -> str:
    """`statements` are those of a source listing."""
    summary = page.summary
    lines = [" ".join(filter(None, [summary.role, summary.name]))]
    if statements:
        lines += [f"code {each.text}" for each in statements]
    else:
        lines += sorted(f"include {each.name}" for each in page.includes or ())
    lines += [f"header {page.header}"] if page.header else []
    lines += [page.template] if page.template else []
    lines += sorted(f"base {each.name}" for each in page.bases.direct)
    lines += [f"text {sentence}" for passage in page.text for sentence in _sentences(passage.text)]
    members = sorted((member.scope, member.name, list(_member_lines(member))) for member in page.members)
    lines += [line for *_, own in members for line in own]
    return "".join(f"{printable(line)}\n" for line in lines)


def _member_lines(member: Member) -> Iterator[str]:
    name = f"{member.scope}::{member.name}" if member.scope else member.name
    remarks = "".join(f" [{each}]" for each in (member.access, *(member.marks or ())) if each not in (None, "public"))
    yield f"{member.kind} {name}: {declaration(member)}{remarks}"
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
