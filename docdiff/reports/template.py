"""A changelog through a user's own Jinja template. docs/changelog-templates.md describes what it is given."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup
from msgspec import Struct

from docdiff.model.changelog import Changelog
from docdiff.model.errors import InputError
from docdiff.model.patterns import regex
from docdiff.reports.html.templates import environment
from docdiff.reports.logs import without_commands
from docdiff.reports.markdown.spans import markdown_line
from docdiff.reports.wording.changelog.citations import commit_line
from docdiff.reports.wording.changelog.entries import Entry, Section
from docdiff.reports.wording.changelog.period import TITLE, Part, PeriodView, introduction, period_view
from docdiff.reports.wording.changelog.stories import Story
from docdiff.reports.wording.provenance import short_id
from docdiff.reports.wording.view import Line, Name, plain_text

Writes = Literal["text", "markdown", "html"]
_Plain = dict[str, Any]
_SOURCE_NAME = "<template>"
"""Jinja's name for a template that it got as a string."""
_SPACES_AFTER_LONE_TAG = regex(r"(?m)^([ \t]*\{%(?:(?!%\}).)*%\})[ \t]+(?=\r?$)")
"""No editor shows them, and they would keep Jinja from dropping the tag's line."""


class ChangelogTemplate:
    def __init__(self, source: str, writes: Writes, name: str = "The template") -> None:
        """`writes` decides how text from the input is kept from being markup. Raises InputError for bad syntax."""
        self.writes = writes
        self._name, self._view = name, _View(_WRITERS[writes])
        jinja = ImmutableSandboxedEnvironment(
            loader=FunctionLoader(_refuse_file),
            autoescape=writes == "html",
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        try:
            self._template = jinja.from_string(_SPACES_AFTER_LONE_TAG.sub(r"\1", source))
        except TemplateSyntaxError as error:
            raise InputError(f"{name}, line {error.lineno}: {error.message}") from None

    def render(self, changelog: Changelog, *, updating: bool = False) -> str:
        values = self._view.changelog(changelog)
        try:
            return self._template.render(values, updating=updating)
        # A template is a program, which can fail in any way that Python can.
        except Exception as error:
            lines = [
                frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == _SOURCE_NAME
            ]
            place = f", line {lines[-1]}" if lines else ""
            raise InputError(f"{self._name}{place}: {str(error) or type(error).__name__}") from None


def load_template(path: Path) -> ChangelogTemplate:
    """Read a template. `notes.html.j2` writes HTML, `notes.txt.j2` plain text, and any other name Markdown."""
    try:
        source = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read the template {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        source = None
    if source is None or "\0" in source:
        raise InputError(f"The template {path} is not UTF-8 text. Save it as UTF-8.")
    if not source.strip():
        raise InputError(f"The template {path} is empty.")
    suffixes = {suffix.lower() for suffix in path.suffixes}
    writes: Writes = "html" if suffixes & {".html", ".htm"} else "text" if ".txt" in suffixes else "markdown"
    return ChangelogTemplate(source, writes, str(path))


def _refuse_file(name: str) -> str:
    raise InputError(f"A template cannot read other files, such as {name}.")


def _text_line(line: Line) -> str:
    return without_commands(plain_text(line))


def _html_line(line: Line) -> str:
    macros: Any = environment().get_template("lines.html.j2").module
    return Markup(macros.line(line))


_WRITERS: dict[Writes, Callable[[Line], str]] = {"text": _text_line, "markdown": markdown_line, "html": _html_line}


class _View(Struct, frozen=True):
    """Gives a template only strings, numbers, lists and dictionaries, so that it cannot reach docdiff itself."""

    write: Callable[[Line], str]

    def changelog(self, changelog: Changelog) -> _Plain:
        return {
            "title": TITLE,
            "introduction": self.write(introduction(changelog)),
            "by": changelog.by,
            "periods": [self._period(period_view(period, changelog), changelog) for period in changelog.periods],
        }

    def _period(self, view: PeriodView, changelog: Changelog) -> _Plain:
        period = view.period
        day = (period.release and period.release.day) or period.last_day
        name = short_id(period.id) if changelog.by == "commit" else period.id
        return {
            "name": self.write((Name(name),) if changelog.by in ("commit", "tag") else (name,)),
            "heading": self.write(view.heading),
            "date": day.isoformat() if day else "",
            "coverage": period.coverage,
            "bump": (period.release and period.release.needed) or "",
            "alerts": list(map(self.write, view.alerts)),
            "summary": self.write(view.summary),
            "opening": list(map(self.write, view.opening)),
            "remark": " ".join(part.remark for part in view.parts if part.remark and len(view.parts) == 1),
            "upgrading": [self._story(story, part) for part in view.parts for story in part.stories.upgrading],
            "changes": [self._story(story, part) for part in view.parts for story in part.stories.changes],
            "sections": [self._section(section, part) for part in view.parts for section in part.sections],
            "commits": [self.write(commit_line(commit)) for commit in reversed(period.commits)],
            "notes": list(map(self.write, filter(None, (view.lag, *view.notes)))),
            "footer": self.write(view.footer),
        }

    def _story(self, story: Story, part: Part) -> _Plain:
        return {
            "title": self.write(story.title),
            "citation": self.write(story.citation),
            "folder": self.write(part.title),
            "entries": list(map(self._entry, story.entries)),
        }

    def _section(self, section: Section, part: Part) -> _Plain:
        groups = [
            {
                "scope": self.write((group.scope,) if group.scope else ()),
                "entries": list(map(self._entry, group.entries)),
            }
            for group in section.groups
        ]
        return {
            "id": section.heading.name.lower(),
            "title": section.heading.value,
            "folded": section.is_folded,
            "folder": self.write(part.title),
            "groups": groups,
        }

    def _entry(self, entry: Entry) -> _Plain:
        return {
            "text": self.write(entry.line),
            "citation": self.write(entry.citation),
            "details": list(map(self.write, entry.more)),
        }
