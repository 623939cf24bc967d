"""Edits that must not pass a gate. Each is in a part that has or gains a comment: Doxygen may show no other."""

import posixpath

from support.trials.project import Method


def plant(rng, project, settings):
    """Makes one such edit, of a kind that these settings show, and gives the gates that it violates."""
    kinds = [_include, _cycle, _lost_header, _base, _lost_base, _field, _lost_class, _broken_method]
    kinds += [_lost_description] * settings.get("BRIEF_MEMBER_DESC", True)
    kinds += [_bare_method] * (not settings.get("HIDE_UNDOC_MEMBERS"))
    gates = next(filter(None, (kind(rng, project) for kind in rng.sample(kinds, len(kinds)))), [])
    # This gate judges only the kinds of relation that a site shows.
    shows_all = settings.get("SHOW_INCLUDE_FILES", True) and settings.get("CLASS_GRAPH", True)
    return [gate for gate in gates if gate != "structural" or shows_all]


def _pick(rng, candidates):
    return rng.choice(listed) if (listed := list(candidates)) else None


def _described(parts):
    return [each for each in parts.values() if each.described]


def _include(rng, project):
    files = _described(project.files)
    pairs = ((a, b) for a in project.files.values() for b in files if b.key < a.key and b.key not in a.includes)
    if pair := _pick(rng, pairs):
        pair[0].described = True
        pair[0].includes.append(pair[1].key)
        return ["structural", "{}/** must not include {}/**".format(*(posixpath.dirname(f.path) for f in pair))]
    return None


def _cycle(rng, project):
    files = _described(project.files)
    if pair := _pick(rng, ((a, b) for a in files for b in files if a.key in project.reached_from(b))):
        pair[0].includes.append(pair[1].key)
        return ["new-cycle"]
    return None


def _lost_header(rng, project):
    files = _described(project.files)
    # Doxygen would take a namesake in its place.
    lone = [file for file in files if "common" not in file.path]
    if pair := _pick(rng, ((a, b) for a in files for b in lone if b.key in a.includes)):
        includer, header = pair
        beside = posixpath.dirname(includer.path) == posixpath.dirname(header.path)
        includer.includes[includer.includes.index(header.key)] = (
            header.path.rpartition("/")[2] if beside else header.path
        )
        project.remove_file(header)
        return ["unresolved-includes"]
    return None


def _unrelated(rng, project):
    classes = _described(project.classes)
    pairs = ((a, b) for a in project.classes.values() for b in classes if b.key < a.key)
    if pair := _pick(rng, ((a, b) for a, b in pairs if b.key not in a.bases | a.fields)):
        pair[0].described = True
    return pair


def _base(rng, project):
    if pair := _unrelated(rng, project):
        pair[0].bases[pair[1].key] = "public"
        return ["structural", "{} must not inherit {}".format(*(each.full_name for each in pair))]
    return None


def _field(rng, project):
    if pair := _unrelated(rng, project):
        pair[0].fields[pair[1].key] = "public"
        return ["{} must not use {}".format(*(each.full_name for each in pair))]
    return None


def _lost_base(rng, project):
    classes = _described(project.classes)
    if pair := _pick(rng, ((a, b) for a in classes for b in classes if list(a.bases.items()) == [(b.key, "public")])):
        pair[0].bases.clear()
        return ["breaking", "structural"]
    return None


def _lost_class(rng, project):
    if cls := _pick(rng, _described(project.classes)):
        project.remove_class(cls)
        return ["breaking", "removed-pages", "structural"]
    return None


def _public_method(rng, project):
    methods = ((cls, method) for cls in _described(project.classes) for method in cls.methods)
    return _pick(
        rng,
        (
            (cls, method)
            for cls, method in methods
            if method.access == "public" and method.description and not method.optional
        ),
    )


def _broken_method(rng, project):
    if not (pair := _public_method(rng, project)):
        return None
    cls, method = pair
    cls.described = rng.random() < 0.8
    match rng.choice(["remove", "rename", "parameter", "protected", "private"]):
        case "remove":
            cls.methods.remove(method)
        case "rename":
            method.name += "Now"
        case "parameter":
            method.parameters.append("float")
        case access:
            method.access = access
    return ["breaking"]


def _bare_method(rng, project):
    if cls := _pick(rng, _described(project.classes)):
        cls.methods.append(Method(f"do{project.new_name(rng)}", "void", [], "public", description=""))
        return ["lost-descriptions"]
    return None


def _lost_description(rng, project):
    if pair := _public_method(rng, project):
        pair[1].description = ""
        return ["lost-descriptions"]
    return None
