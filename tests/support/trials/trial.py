"""One seed's projects, settings and sites."""

import copy
import random
from functools import cached_property

import docdiff
from support.doxygen import document
from support.repository import Repository
from support.trials.doxyfiles import ALWAYS, random_settings, switched
from support.trials.project import Project, edit
from support.trials.truth import Truth
from support.trials.violations import plant


class Trial:
    def __init__(self, seed, folder):
        rng = random.Random(seed)
        self.folder = folder
        self.original = Project(rng, rng.randint(4, 9))
        self.edited, self.violating = copy.deepcopy(self.original), copy.deepcopy(self.original)
        for _ in range(rng.randint(1, 8)):
            edit(rng, self.edited)
        self.settings = random_settings(rng)
        self.other_settings = switched(rng, self.settings)
        self.gates = plant(rng, self.violating, self.settings | self.other_settings)
        self._commits = {}

    def false_statements(self, old, new):
        """Each side is the name of a site. Both directions are tried."""
        return [
            f"{before} to {after}, from {form}: {statement}"
            for before, after in ((old, new), (new, old))
            for form, report in self.reports(before, after)
            for statement in self._truth(before, after).false_statements(report)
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
        settings, (old, new) = docdiff.Settings(**options), map(self._commit, (before, after))
        yield "folders", docdiff.compare(self.folder / before, self.folder / after, settings=settings)
        yield "commits", docdiff.compare(old, new, repo=self._clone.path, settings=settings)
        if patch := self._clone.git("diff", old, new):
            path = self.folder / f"{before}-{after}.patch"
            path.write_bytes(patch)
            yield "the patch", docdiff.compare(path, settings=settings)

    @cached_property
    def _shows_violation(self):
        return bool(self._clone.git("diff", "--name-only", self._commit("original"), self._commit("violating")))

    @cached_property
    def _clone(self):
        return Repository(self.folder / "clone")

    def _truth(self, before, after):
        (old, old_settings), (new, new_settings) = self._recipe(before), self._recipe(after)
        # Without briefs in the overview, other settings decide whether a page shows them at all.
        shows_briefs = (old_settings | new_settings).get("BRIEF_MEMBER_DESC", True)
        return Truth(old, new, same_briefs_shown=shows_briefs or old_settings == new_settings)

    def _recipe(self, site):
        return (self.original, self.other_settings) if site == "switched" else (getattr(self, site), self.settings)

    def _commit(self, site):
        if site not in self._commits:
            project, settings = self._recipe(site)
            built = document(project.sources(), self.folder / "build", **ALWAYS | settings).rename(self.folder / site)
            self._commits[site] = self._clone.commit({"docs": built})
        return self._commits[site]
