"""Holds the confirmed statements of a report against two versions of a project."""

import posixpath
import re
from itertools import product
from math import inf

from support.libraries import SYSTEM_HEADERS
from support.trials.doxyfiles import OF_INPUT, is_input

_ABOUT_CODE = "includes inherits uses depends file class namespace access member include_cycle unresolved_include"
_OPENNESS = ("private", "protected", "public")


class Truth:
    """A report may shorten a name until it fits several parts. A statement is true if it is true of one of them.

    One that rests on the pages alone only says that something is documented or is not, so that has to be true.
    """

    def __init__(self, before, after, pages, settings):
        self.before, self.after, self._pages, self._settings = before, after, pages, settings
        self._switched = settings[0].items() ^ settings[1].items()
        # Without briefs in the overview, other settings decide whether a page shows them. It may really lose them.
        shows_briefs = (settings[0] | settings[1]).get("BRIEF_MEMBER_DESC", True)
        self._true_anyway = {"description"} if self._switched and not shows_briefs else set()

    def false_statements(self, report):
        self._is_patch = report.compared.source == "patch"
        for finding in report.findings:
            is_of_a_page = finding.confidence == "confirmed" and finding.kind == "page" and finding.subject_page
            if is_of_a_page and not self._holds_of_page(finding):
                yield f"page {finding.change}: {finding.subject} at {finding.subject_page}, {finding.object_page}"
            if finding.confidence == "confirmed" and finding.kind in _ABOUT_CODE.split():
                if not (self._holds(finding) or self._is_documented_so(finding, finding.subject, _word(finding))):
                    yield f"{finding.kind} {finding.change}, by {finding.evidence}: {finding.subject}, {finding.object}"
                elif finding.change in ("added", "removed"):
                    side = self.after if finding.change == "added" else self.before
                    for each in finding.relations:
                        if each.confidence == "confirmed" and not self._comes_with(each, side):
                            yield f"{finding.subject} {finding.change} with {each.subject} {each.kind} {each.object}"
        for member in report.members:
            is_true = self._member_holds(member) or self._is_documented_so(member, member.scope, member.name)
            if member.confidence == "confirmed" and not is_true:
                yield f"member {member.aspects}, by {member.evidence}: {member.scope}, {member.before, member.after}"

    def _holds_of_page(self, finding):
        """A page comes or goes with its title or its address, but a number says nothing. It moves with its subject."""
        having, without = self._pages[::-1] if finding.change == "added" else self._pages
        title = having.title_at(finding.subject_page)
        if finding.change == "moved":
            old, new = _keys(self.before, finding.subject), _keys(self.after, finding.object)
            return title and without.title_at(finding.object_page) and (old & new or not (old and new))
        is_new_address = not (without.title_at(finding.subject_page) or re.search(r"\ba\d{5}", finding.subject_page))
        if "dir_" in finding.subject_page and not without.lists_among_files(finding.subject_page):
            return title  # Doxygen may write a folder's page that nothing leads to.
        return title and (is_new_address or having.with_title(title) > without.with_title(title))

    def _comes_with(self, relation, project):
        """A new class is said to be derived from a class, which is true of any ancestor."""
        pairs = (
            _ancestry(project, project.classes) if relation.kind == "inherits" else _relations(project, relation.kind)
        )
        return bool(self._pairs(relation) & pairs)

    def _skips_hidden_class(self, finding, old, new):
        """A diagram leaves out a class without a page, and draws that one's bases in its place."""
        pages = self._pages[finding.change == "added"]
        hidden = {key for key, each in new.classes.items() if not pages.count(each.name)}
        return bool(self._pairs(finding) & _ancestry(new, hidden) - _ancestry(old, old.classes))

    def _shows_other_access(self, change):
        return change.evidence == "pages" and ("PREDEFINED", "private=public") in self._switched

    def _is_documented_so(self, change, subject, word):
        if change.kind == "access":
            return self._shows_other_access(change)
        if change.evidence != "pages" or change.change not in ("added", "removed"):
            return False
        is_loss = change.change == "removed" or change.kind == "unresolved_include"
        without, having = self._pages[::-1] if is_loss else self._pages
        if word and having.mention(subject, word) and not without.mention(subject, word):
            return True
        if change.kind == "unresolved_include" and having.link(subject, word) and not without.link(subject, word):
            return True
        if word and having.rows(subject, word) > without.rows(subject, word):
            return True
        if change.kind == "uses" and having.variables(subject, word) and not without.variables(subject, word):
            return True
        # For a base that it does not read, Doxygen may make up a page, which has none of that class's own bases.
        is_drawn = word and any(key in OF_INPUT for key, _ in self._switched) and having.picture(subject, word)
        if is_drawn and not (without.picture(subject, word) or without.mention(subject, word)):
            return True
        # A box has a row for each overload, also for one that has no description and is on no page.
        boxes = change.graphs if is_drawn and change.kind == "member" else ()
        if any((having.draw(each, word) or 0) > (without.draw(each, word) or inf) for each in boxes):
            return True
        # EXCLUDE_SYMBOLS can take a file of a matching name out of the included-by graphs.
        # A patch may hold only the one graph from which a limit on nodes cut a base or a member.
        graphs = change.graphs if change.kind in ("includes", *["inherits", "uses"] * self._is_patch) else ()
        end = subject if change.kind == "includes" else word
        if any(having.draw(each, end) and without.draw(each, end) == 0 for each in graphs):
            return True
        if change.kind == "file" and self._is_left_out(subject, is_loss):
            return True
        # Only the whole title tells namesakes apart, or a template from a page that is made up for its instance.
        titled = {"class": subject, "file": subject, "unresolved_include": word}.get(change.kind)
        if titled and having.is_titled(titled) and not without.is_titled(titled):
            return True
        if change.kind == "unresolved_include" and having.count_paths(word) and not without.count_paths(word):
            return True
        # A folder's dependency has a page of its own, which passes to a subfolder when files leave the site.
        relation = f"{subject} -> {posixpath.basename(word)} Relation" if change.kind == "depends" else None
        if relation and having.is_titled(relation) and not without.is_titled(relation):
            return True
        # A relation enters or leaves the documentation with one of its ends too.
        is_relation = change.kind in ("includes", "inherits", "uses", "depends", "unresolved_include")
        ends = (subject, word) if is_relation else () if word else (subject,)
        return any(having.count(end) > without.count(end) for end in ends)

    def _is_left_out(self, name, is_loss):
        """Tell whether the settings of only one build let in a file of this name."""
        without, having = self._settings[::-1] if is_loss else self._settings
        project = self.before if is_loss else self.after
        paths = [project.files[key].path for key in _keys(project, name) & project.files.keys()]
        return any(is_input(path, having) and not is_input(path, without) for path in paths)

    def _holds(self, finding):
        old, new = (self.after, self.before) if finding.change == "removed" else (self.before, self.after)
        match finding.kind, finding.change:
            case "inherits", _ if finding.evidence == "pages" and self._skips_hidden_class(finding, old, new):
                return True
            case (("includes" | "inherits" | "uses"), _):
                pairs = self._pairs(finding) & _relations(new, finding.kind)
                return any(pair not in _relations(old, finding.kind) or self._renamed(pair) for pair in pairs)
            case (("file" | "class"), ("added" | "removed")):
                keys = _keys(new, finding.subject)
                return bool(keys - _names(old).keys()) or self._renamed(keys)
            case (("file" | "class"), ("renamed" | "moved")):
                keys = _keys(old, finding.subject) & _keys(new, finding.object)
                # A file that goes while its namesake comes may well be said to have moved.
                namesakes = all("common" in name for name in (finding.subject, finding.object))
                return self._renamed(keys) or (namesakes and _paths(old) != _paths(new))
            case "file", "merged":
                return bool(_keys(old, finding.subject) - new.files.keys())
            case "depends", _:
                return _folder_pairs(old) != _folder_pairs(new)
            case "access", _:
                return any(_base_access(old, *pair) != _base_access(new, *pair) for pair in self._pairs(finding))
            case "member", _:
                return self._member_differs(finding.subject, _word(finding), ("signature", "access", "description"))
            case "include_cycle", _:
                closing = self._pairs(finding) & _relations(new, "includes") - _relations(old, "includes")
                return any(b in new.files and a in new.reached_from(new.files[b]) for a, b in closing)
            case "unresolved_include", _:
                return any(isinstance(b, str) and b not in SYSTEM_HEADERS for _, b in _relations(new, "includes"))
            case "namespace", _:
                return len({frozenset(c.namespace for c in side.classes.values()) for side in (old, new)}) > 1
        return False

    def _member_holds(self, member):
        if member.change == "changed":
            aspects = (
                set(member.aspects) - self._true_anyway - ({"access"} if self._shows_other_access(member) else set())
            )
            return all(self._member_differs(member.scope, member.name, [aspect]) for aspect in aspects)
        old, new = (self.after, self.before) if member.change == "removed" else (self.before, self.after)
        for key in self._either(member.scope):
            was, now = (_overloads(side, key, member.name, ["signature"]) for side in (old, new))
            if now - was or (now and self._renamed([key])):
                return True
            # INLINE_INHERITED_MEMB shows what a class gains or loses with its bases.
            if _with_inherited(new, key, member.name) - _with_inherited(old, key, member.name):
                return True
            # For callers, a member that stops being private is new.
            was, now = (_overloads(side, key, member.name, ["access"]) for side in (old, new))
            if any((overload, "private") in was for overload, _ in now - was):
                return True
        return False

    def _member_differs(self, scope, name, aspects):
        return any(
            shown(self.before, key, name, aspects) != shown(self.after, key, name, aspects)
            for key in self._either(scope)
            for shown in (_overloads, _with_inherited)
        )

    def _either(self, name):
        return _keys(self.before, name) | _keys(self.after, name) | {name}

    def _pairs(self, relation):
        return set(product(self._either(relation.subject), self._either(relation.object)))

    def _renamed(self, keys):
        old, new = _names(self.before), _names(self.after)
        return any(key in old and key in new and old[key] != new[key] for key in keys)


def _word(finding):
    """A class's box spells a member with its access and its parameters."""
    return re.search(r"do[A-Z]\w+|part\d+|$", finding.object)[0] if finding.kind == "member" else finding.object


def _names(project):
    return {key: file.path for key, file in project.files.items()} | {k: c.name for k, c in project.classes.items()}


def _paths(project):
    return {file.path for file in project.files.values()}


def _keys(project, name):
    leaf = re.sub(r"<.*", "", name).strip().rpartition("::")[2]
    return {key for key, own in _names(project).items() if f"/{own}".endswith(f"/{leaf}") or leaf.endswith(f"/{own}")}


def _relations(project, kind):
    if kind == "includes":
        return {(key, each) for key, file in project.files.items() for each in file.includes}
    return {(key, each) for key, c in project.classes.items() for each in (c.bases if kind == "inherits" else c.fields)}


def _ancestry(project, through):
    """Each class with its bases, and with the ancestors that it has through some classes."""
    pairs = _relations(project, "inherits")
    while more := {(a, d) for a, b in pairs for c, d in pairs if b == c and b in through} - pairs:
        pairs |= more
    return pairs


def _folder_pairs(project):
    folders = {key: posixpath.dirname(file.path) for key, file in project.files.items()}
    return {(folders[a], folders[b]) for a, b in _relations(project, "includes") if b in folders}


def _base_access(project, derived, base):
    return project.classes[derived].bases.get(base) if derived in project.classes else None


def _with_inherited(project, key, name, aspects=("signature",)):
    """An inherited member is no more open than the inheritance that it comes through."""
    found = _overloads(project, key, name, aspects)
    for base, access in project.classes[key].bases.items() if key in project.classes else ():
        for overload, *values in _with_inherited(project, base, name, aspects):
            narrowed = (min(each, access, key=_OPENNESS.index) if each in _OPENNESS else each for each in values)
            found.add((overload, *narrowed))
    return found


def _overloads(project, key, name, aspects):
    """What these aspects are for each member of that name."""
    if not (cls := project.classes.get(key)):
        return set()
    members = [
        {"signature": (m.returns, *m.parameters), "access": m.access, "description": m.description}
        for m in cls.methods
        if m.name == name
    ] + [{"signature": project.classes[k].name, "access": a} for k, a in cls.fields.items() if name == f"part{k}"]
    # The overloads of a name differ in their first parameter or their number of them, whatever else is edited.
    return {(str(each["signature"]).count("short"), *map(each.get, aspects)) for each in members}
