"""Follows each file through a series of commits, across renames."""

from collections.abc import Sequence

from msgspec import Struct

from docdiff.sources.patch.section import CommitPatch, Section, ids_conflict


class Lineage(Struct, gc=False):
    """Holds the sections that change one file, oldest first. Those of a copy include those of its source."""

    origin: str | None
    """Gives the file's path before the series, or None if the series adds it or makes it as a copy."""
    steps: list[Section]
    last_id: str | None = None
    breaks: int = 0
    """Counts the sections that do not start from what the previous one left."""

    @property
    def path(self) -> str | None:
        return self.steps[-1].new_path

    @property
    def edits(self) -> list[Section]:
        return [step for step in self.steps if not step.keeps_content]

    @property
    def first_id(self) -> str | None:
        return next((step.old_id for step in self.steps if not step.keeps_content), None)


def trace(patches: Sequence[CommitPatch], special: bool) -> list[Lineage]:
    """Return the lineages of the regular files or, with `special`, those of the links and submodules."""
    lineages: list[Lineage] = []
    current: dict[str, Lineage] = {}
    vacated: dict[str, Lineage] = {}
    for patch in patches:
        # A commit's sections all start from the state before it, so copies look before any file moves on.
        sections = sorted((s for s in patch.sections if s.is_special == special), key=lambda s: not s.is_copy)
        advanced = []
        for section in sections:
            lineage = _predecessor(section, current, vacated)
            if section.is_copy or not lineage.steps:
                lineages.append(lineage)
            lineage.breaks += ids_conflict(lineage.last_id, section.old_id)
            lineage.steps.append(section)
            if not section.keeps_content:
                lineage.last_id = section.new_id
            advanced.append(lineage)
        for lineage in advanced:
            if lineage.path is not None:
                if displaced := current.get(lineage.path):
                    displaced.breaks += 1
                    lineage.breaks += 1
                current[lineage.path] = lineage
    return lineages


def _predecessor(section: Section, current: dict[str, Lineage], vacated: dict[str, Lineage]) -> Lineage:
    path = section.old_path
    if path is None:
        return Lineage(None, [])
    if section.is_copy:
        source = current.get(path)
        return Lineage(None, [*source.steps], source.last_id, source.breaks) if source else Lineage(None, [])
    lineage = current.pop(path, None)
    if lineage is None:
        lineage = Lineage(path, [])
        if gone := vacated.get(path):
            gone.breaks += 1
            lineage.breaks += 1
    vacated[path] = lineage
    return lineage
