"""One seed's projects, settings and sites."""

import copy
import random
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import docdiff
from support.doxygen import document, doxyfile
from support.repository import Repository
from support.trials.doxyfiles import ALWAYS, input_settings, random_settings, switched
from support.trials.pages import Pages
from support.trials.project import Project, edit
from support.trials.truth import Truth
from support.trials.violations import plant


class Build(NamedTuple):
    folder: Path
    commit: str
    deploy: str
    """The same files, in a commit that names its source."""


class Trial:
    def __init__(self, seed, folder, varies_input=True):
        rng, input_rng = random.Random(seed), random.Random(f"input {seed}")
        self.folder = folder
        self.original = Project(rng, rng.randint(4, 9))
        if varies_input:
            self.original.add_macros(input_rng)
        self.edited, self.violating = copy.deepcopy(self.original), copy.deepcopy(self.original)
        for _ in range(rng.randint(1, 8)):
            edit(rng, self.edited)
        self.settings = random_settings(rng)
        self.other_settings = switched(rng, self.settings)
        self.gates = plant(rng, self.violating, self.settings | self.other_settings)
        shared, switched_input = (input_settings(input_rng) if varies_input else {} for _ in range(2))
        # A violation in what Doxygen does not read is beyond the documentation, so gates are tried without these.
        self._recipes = {
            "original": (self.original, self.settings | shared),
            "edited": (self.edited, self.settings | shared),
            "switched": (self.original, self.other_settings | switched_input),
            "whole": (self.original, self.settings),
            "switched whole": (self.original, self.other_settings),
            "violating": (self.violating, self.settings),
        }
        self._builds = {}

    def __repr__(self):
        return "\n".join(f"{site}: {settings}" for site, (_, settings) in self._recipes.items())

    def false_statements(self, old, new):
        """Each side is the name of a site. Both directions are tried."""
        return [
            f"{before} to {after}, from {form}: {statement}"
            for before, after in ((old, new), (new, old))
            for form, report in self.reports(before, after)
            for statement in self.truth(before, after).false_statements(report)
        ]

    def passed_gates(self, old):
        return [
            f"{old} to violating, from {form}: {gate.name} passed"
            for form, report in self.reports(old, "violating", fail_on=tuple(self.gates))
            for gate in report.gates
            # These settings may show no trace of the edit, and then no file of the site changes.
            if gate.outcome == "passed" and self._shows_violation
        ]

    def reports(self, before, after, **options):
        settings, (old, new) = docdiff.Settings(**options), map(self._build, (before, after))
        yield "folders", docdiff.compare(old.folder, new.folder, settings=settings)
        yield "commits", docdiff.compare(old.commit, new.commit, repo=self._clone.path, settings=settings)
        yield "deploys", docdiff.compare(old.deploy, new.deploy, repo=self._clone.path, settings=settings)
        if patch := self._clone.git("diff", old.commit, new.commit):
            path = self.folder / f"{before}-{after}.patch"
            path.write_bytes(patch)
            yield "the patch", docdiff.compare(path, settings=settings)

    @cached_property
    def _shows_violation(self):
        return bool(self._clone.git("diff", "--name-only", *(self._build(s).commit for s in ("whole", "violating"))))

    @cached_property
    def _clone(self):
        return Repository(self.folder / "clone")

    def truth(self, before, after):
        (old, old_settings), (new, new_settings) = self._recipes[before], self._recipes[after]
        pages = [Pages(self._build(site).folder) for site in (before, after)]
        return Truth(old, new, pages, (old_settings, new_settings))

    def _build(self, site):
        project, settings = self._recipes[site]
        if (key := (id(project), doxyfile(settings))) not in self._builds:
            built = document(project.sources(), self.folder / "build", **ALWAYS | settings).rename(self.folder / site)
            source = self._commit_alone(project.sources() | {"Doxyfile": doxyfile(ALWAYS | settings)}, "Edit")
            commit = self._commit_alone({"docs": built}, "Publish")
            deploy = self._clone.git("commit-tree", "-m", f"deploy: {source}", f"{commit}^{{tree}}").decode().strip()
            self._builds[key] = Build(built, commit, deploy)
        return self._builds[key]

    def _commit_alone(self, files, message):
        self._clone.git("rm", "-rq", "--ignore-unmatch", ".")
        return self._clone.commit(files, message)
