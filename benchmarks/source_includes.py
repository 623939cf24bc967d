"""Measure the includes of a commit from its source alone, as a check on `docdiff check`. It uses none of docdiff.

    python benchmarks/source_includes.py REPO COMMIT PATHSPEC...

The pathspecs name the documented files. An include means the file beside it, or else the only one whose path ends so.
"""

import json
import posixpath
import re
import subprocess
import sys
from collections import Counter


def main(repo: str, commit: str, *pathspecs: str) -> None:
    def git(*arguments: str) -> str:
        return subprocess.run(["git", "-C", repo, *arguments], capture_output=True, check=True).stdout.decode("latin-1")

    files = [line.partition(":")[2] for line in git("grep", "-l", "", commit, "--", *pathspecs).splitlines()]

    def meant(file: str, spelling: str) -> str:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(file), spelling))
        fitting = [each for each in files if f"/{each}".endswith("/" + spelling.lstrip("./"))]
        return beside if beside in files else fitting[0] if len(fitting) == 1 else spelling

    direct = {}
    for file in files:
        code = re.sub(r"(?s)//[^\n]*|/\*.*?\*/", "", git("show", f"{commit}:{file}"))
        direct[file] = {meant(file, each) for each in re.findall(r'(?m)^\s*#\s*include\s*[<"]([^>"]+)', code)} - {file}
    closure = {file: set(headers) for file, headers in direct.items()}
    for middle in files:
        for headers in closure.values():
            if middle in headers:
                headers |= closure[middle]
    reach = {file: len(headers - {file}) for file, headers in closure.items()}
    includers = Counter(header for headers in direct.values() for header in headers)
    heaviest = sorted(files, key=lambda file: (-reach[file] * includers[file], file))[:5]
    figures = {
        "files": len(files),
        "includes": sum(includers.values()),
        "files_in_cycles": sum(file in headers for file, headers in closure.items()),
        "mean_reach": round(sum(reach.values()) / len(files), 2),
        "heaviest": [{"name": file, "reach": reach[file], "includers": includers[file]} for file in heaviest],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*sys.argv[1:])
