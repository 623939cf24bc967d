"""Asks a compiler which uses of a library work.

Each function takes pairs of a library and its uses. For each it returns the uses that work, or None if the library is
not valid. One run of the compiler serves all pairs.
"""

import re
import subprocess
import warnings

from support.programs import need


def _without(pairs, failures):
    """`failures` holds pairs of the number of a library and that of a use, counted from 1. The library itself is 0."""
    return [
        None if (number, 0) in failures else [use for line, use in enumerate(uses, 1) if (number, line) not in failures]
        for number, (_, uses) in enumerate(pairs)
    ]


def working_in_cpp(pairs, folder):
    lines = []
    for number, (library, uses) in enumerate(pairs):
        lines += [f'#line 1 "library{number}"', f"namespace trial{number} {{", library, f'#line 1 "uses{number}"']
        lines += [*(f"namespace use{line} {{ using namespace lib; {use} }}" for line, use in enumerate(uses)), "}"]
    command = [
        need("g++"),
        "-std=c++20",
        "-pedantic-errors",
        "-fsyntax-only",
        "-fno-diagnostics-show-caret",
        "-xc++",
        "-",
    ]
    output = subprocess.run(
        command, input="\n".join(lines), capture_output=True, text=True, env={"LC_ALL": "C", "PATH": "/usr/bin"}
    ).stderr
    errors = re.findall(r"^(library|uses)(\d+):(\d+):\d+: error", output, re.MULTILINE)
    return _without(pairs, {(int(number), int(line) * (file == "uses")) for file, number, line in errors})


def working_in_java(pairs, folder):
    for number, (library, uses) in enumerate(pairs):
        (folder / f"lib{number}").mkdir(exist_ok=True)
        (folder / f"lib{number}/Lib.java").write_text(library.replace("package lib;", f"package lib{number};"))
        classes = "\n".join(f"class Use{number}x{line} {use}" for line, use in enumerate(uses))
        (folder / f"Uses{number}.java").write_text(f"import lib{number}.Lib.*; {classes}")
    files = [name for number in range(len(pairs)) for name in (f"lib{number}/Lib.java", f"Uses{number}.java")]
    # Without the last option one error ends the search for uncaught exceptions everywhere.
    options = [
        "-J-XX:TieredStopAtLevel=1",
        "-proc:none",
        "-Xmaxerrs",
        "999999",
        "-d",
        "out",
        "-XDshould-stop.ifError=FLOW",
    ]
    output = subprocess.run([need("javac"), *options, *files], cwd=folder, capture_output=True, text=True).stderr
    errors = re.findall(r"^(lib|Uses)(\d+)\S*\.java:(\d+): error", output, re.MULTILINE)
    return _without(pairs, {(int(number), int(line) * (file == "Uses")) for file, number, line in errors})


def working_in_python(pairs, folder):
    failures = set()
    for number, (library, uses) in enumerate(pairs):
        names = {"__name__": __name__}
        for line, code in enumerate([library, *uses]):
            try:
                with warnings.catch_warnings(action="ignore"):
                    exec(code, names)
            except Exception:
                failures.add((number, line))
    return _without(pairs, failures)
