"""A small project for the tests of --build."""

import docdiff

DOXYFILE = "INPUT = include\nEXTRACT_ALL = YES\nHAVE_DOT = NO\n"


def job(*members, comment="A job."):
    """Return the project's one header."""
    declared = "".join(f"void {name}();\n" for name in members)
    return {"include/job.h": f"/** {comment}\n */\nclass Job {{ public:\n{declared}}};\n"}


def built(clone, spec="HEAD", **settings):
    return docdiff.compare(spec, repo=clone.path, settings=docdiff.Settings(**settings), build=True)


def trimmed(clone, files, later=None, **settings):
    """Return the report on a commit that removes `halt`."""
    clone.commit(job("run", "halt") | files)
    clone.commit(job("run") | (later or {}))
    return built(clone, **settings)


def changes(report):
    return [(member.name, member.change) for member in report.members]


def program(folder, name, script):
    """Write a shell script that stands in for a program."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
