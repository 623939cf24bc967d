"""Decides what of a section stands in plain view and what is folded, for Markdown and HTML alike."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from docdiff.reports.wording.changelog.entries import Entry, Section
from docdiff.reports.wording.changelog.period import Part, PeriodView
from docdiff.reports.wording.changelog.stories import Story
from docdiff.reports.wording.changelog.topics import OPEN, Heading
from docdiff.reports.wording.view import Line, count, joined, listed, plain_text

MOST_LINES = 60
"""Of a section's Markdown outside its folds, counting the empty lines and one for the title of each fold."""
UPGRADING, CHANGES = "Upgrading", "New and changed"

_LONGEST_LINE = 240
"""In characters. The entries of a commit share its line as far as they fit in this."""
_MOST_ON_ONE_LINE = 2
_FOLDS = {
    Heading.UNNOTICED.value: (Heading.UNNOTICED,),
    Heading.TEXTS.value: (Heading.TEXTS,),
    "Includes, calls and the site": (Heading.INCLUDES, Heading.TYPES, Heading.CALLS, Heading.SITE),
}


class Bullet(Struct, frozen=True):
    """A story as it is shown."""

    title: Line
    citation: Line
    line: Line
    """What follows the title on its line."""
    below: Sequence[Entry] = ()

    @property
    def height(self) -> int:
        return 1 + len(self.below)


class Listing(Struct, frozen=True):
    title: str
    bullets: Sequence[Bullet]


class Fold(Struct, frozen=True):
    title: str
    bullets: Sequence[Bullet] = ()
    sections: Sequence[Section] = ()


class LaidOut(Struct, frozen=True):
    title: Line
    remark: str | None
    """What to say in place of the lists, unless the summary of the period says it."""
    blocks: Sequence[Listing | Fold]


def lay_out(view: PeriodView) -> list[LaidOut]:
    """Give each part as much room as it can use. If there are too many parts for that, the least is one line each."""
    parts = [part for part in view.parts if part.title or part.sections]
    # The heading, the summary, the footer, and each alert and note take a line and an empty one.
    room = MOST_LINES - 2 * (3 + len(view.alerts) + len(view.notes)) + 1
    least = [_height(_lay_out(part, 0, len(parts) == 1)) for part in parts]
    laid_out = []
    for place, part in enumerate(parts):
        later = sum(least[place + 1 :])
        sharers = max(sum(bool(each.stories.upgrading or each.stories.changes) for each in parts[place:]), 1)
        share = least[place] + (room - later - least[place]) // sharers
        tries = (_lay_out(part, lines, len(parts) == 1) for lines in range(max(share, 0), -1, -1))
        laid_out.append(next((each for each in tries if _height(each) <= share), _lay_out(part, 0, len(parts) == 1)))
        room -= _height(laid_out[-1])
    return laid_out


def _lay_out(part: Part, lines: int, is_alone: bool) -> LaidOut:
    """Show so many lines of stories. Where both lists need more, Upgrading gets three fifths."""
    upgrading, changes = part.stories.upgrading, part.stories.changes
    wanted = sum(_bullet(story, len(story.entries)).height for story in changes)
    shown_first, folded_first = _fit(upgrading, max(lines - wanted, lines * 3 // 5))
    shown_second, folded_second = _fit(changes, lines - sum(bullet.height for bullet in shown_first))
    blocks: list[Listing | Fold] = []
    for title, shown, folded in (UPGRADING, shown_first, folded_first), (CHANGES, shown_second, folded_second):
        if shown or folded:
            blocks.append(Listing(title, shown))
        if folded:
            entries = sum(len(story.entries) for story in folded)
            bullets = [_bullet(story, len(story.entries)) for story in folded]
            blocks.append(Fold(f"{count(entries, 'more entry')} under “{title}”", bullets))
    return LaidOut(() if is_alone else part.title, None if is_alone else part.remark, [*blocks, *_folds(part)])


def _fit(stories: Sequence[Story], lines: int) -> tuple[list[Bullet], list[Story]]:
    """Return what is shown in so many lines, and what is left. Each story gets a line before any gets a second."""
    kept = stories[:lines]
    numbers = [1] * len(kept)
    room = lines - len(kept)
    for most in range(2, lines + 1):
        for place, story in enumerate(kept):
            if numbers[place] == most - 1 and len(story.entries) >= most:
                cost = _bullet(story, most).height - _bullet(story, most - 1).height
                if cost <= room:
                    numbers[place], room = most, room - cost
    left = [replace(story, entries=story.entries[number:]) for story, number in zip(kept, numbers, strict=True)]
    return list(map(_bullet, kept, numbers)), [*(story for story in left if story.entries), *stories[lines:]]


def _bullet(story: Story, most: int) -> Bullet:
    """Show the first entries of a story, and only name the others."""
    entries = story.entries[:most]
    shown = {name.raw for entry in entries for name in entry.subjects}
    others = list({n.raw: n for entry in story.entries[most:] for n in entry.subjects if n.raw not in shown}.values())
    verb = "new" if all(entry.sign == "added" for entry in story.entries[most:]) else "affected"
    further: Line = (f" Also {verb}: ", *listed(others), ".") if others else ()
    line = joined((entry.line for entry in entries), " ")
    # After a quotation, the next sentence would be hard to make out.
    is_short = len(plain_text((*story.title, *line))) <= _LONGEST_LINE and all(e.line[-1] != "”" for e in entries[:-1])
    if len(entries) == 1 or (is_short and len(entries) <= _MOST_ON_ONE_LINE):
        return Bullet(story.title, story.citation, (*line, *further))
    below = [Entry(entry.sign, entry.line) for entry in entries]
    return Bullet(story.title, story.citation, (), [*below[:-1], replace(below[-1], line=(*below[-1].line, *further))])


def _folds(part: Part) -> Iterator[Fold]:
    in_full = {"Each change to the API, in full": OPEN} if part.stories.is_abridged else {}
    for title, headings in (in_full | _FOLDS).items():
        if sections := [section for section in part.sections if section.heading in headings]:
            own = sections[0].heading.value if len(sections) == 1 and headings != OPEN else title
            yield Fold(f"{own} ({sum(len(section.entries) for section in sections):,})", sections=sections)


def _height(part: LaidOut) -> int:
    def height(block: Listing | Fold) -> int:
        if isinstance(block, Fold):
            return 2
        return 2 + (sum(bullet.height for bullet in block.bullets) + 1 if block.bullets else 0)

    return 2 * (bool(part.title) + bool(part.remark)) + sum(map(height, part.blocks))
