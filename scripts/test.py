"""Set up .venv and run the tests. Arguments go to pytest, with paths taken from the top of the clone."""

import sys

from environment import prepare, run


def main() -> int:
    prepare("test")
    return run("python", "-m", "pytest", *sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
