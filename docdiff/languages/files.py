"""Tells the language and the role of a source file from its name."""

from collections.abc import Sequence
from typing import Literal

from docdiff.model.patterns import regex

Family = Literal["header", "implementation", "module", "java", "csharp", "python", "other"]

_EXTENSIONS: dict[Family, str] = {
    "header": "h hh hpp hxx h++ inl ipp tpp txx tcc cuh",
    "implementation": "c cc cpp cxx c++ cu ii",
    "module": "cppm ccm cxxm c++m ixx",
    "java": "java",
    "csharp": "cs",
    "python": "py pyi pyw",
    "other": "m mm f for f77 f90 f95 f03 f08 f18 php php4 php5 phtml inc idl ddl odl vhd vhdl ucf qsf d js l ice",
}
_FAMILIES = {extension: family for family, extensions in _EXTENSIONS.items() for extension in extensions.split()}
_SYSTEM_FOLDERS = frozenset({"sys", "arpa", "net", "netinet", "linux", "asm", "bits", "mach"})
_OF_C = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdatomic
    stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
"""
_OF_SYSTEMS = """
    alloca dirent dlfcn endian execinfo fcntl fnmatch getopt glob grp iconv ifaddrs libgen malloc netdb poll pthread pwd
    regex sched semaphore spawn strings syslog termios unistd utime windows winsock2 ws2tcpip intrin immintrin
"""
_SYSTEM_HEADERS = frozenset(f"{_OF_C} {_OF_SYSTEMS}".split())
_TEST_FOLDER = regex(r"(?i:(?:unit_?)?tests?)|.+[a-z.]Tests|.+\.Test")
_TEST_FILE = regex(r"(?:test_.+|.+_(?:unit)?tests?)\.\w+")
_BUILD_SCRIPTS = ("conanfile.py", "setup.py", "noxfile.py")


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


def family_of(path: str) -> Family | None:
    return _FAMILIES.get(extension_of(path))


def is_implementation_file(path: str) -> bool:
    """Tell whether it is a file of the C family that others do not include."""
    return family_of(path) == "implementation" or extension_of(path) in ("m", "mm")


def is_system_header(spelling: str) -> bool:
    """Tell whether an include names a header of the language or the operating system, and so none of the project."""
    folder, _, name = spelling.rpartition("/")
    if folder:
        return folder.partition("/")[0] in _SYSTEM_FOLDERS or "." not in name
    return "." not in name or name.lower().removesuffix(".h") in _SYSTEM_HEADERS


def is_preprocessed(path: str) -> bool:
    """Tell whether what a file declares can depend on other files, through macros, includes or generated parts."""
    return family_of(path) not in ("java", "python")


def is_named_by_callers(path: str) -> bool:
    """Tell whether callers may write the name of this file, as they do that of a header."""
    return family_of(path) == "header" or not extension_of(path)


def is_test_or_build_script(path: str) -> bool:
    """Tell whether a file serves only to test or build its project. Helpers that a project offers for tests do not."""
    *folders, name = path.split("/")
    if "include" in folders:
        return False
    if family_of(path) == "python":
        # A package may have a public module `test`, but not at its top.
        is_script = (name in _BUILD_SCRIPTS and not folders) or folders[:1] in (["docs"], ["test"], ["test_package"])
        return is_script or name == "conftest.py" or "tests" in folders
    is_header = family_of(path) == "header"
    return any(map(_TEST_FOLDER.fullmatch, folders)) or (not is_header and bool(_TEST_FILE.fullmatch(name)))


def is_scope_of_tests_or_build(scope: Sequence[str]) -> bool:
    """Tell whether a namespace, package or module belongs to a project's tests or to a build script."""
    outer = scope[0] if scope else ""
    is_module = f"{outer}.py" in _BUILD_SCRIPTS or outer == "conftest" or outer.startswith("test_")
    return is_module or not {"tests", "Tests"}.isdisjoint(scope)
