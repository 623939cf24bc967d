"""Tells the language and the role of a source file from its name."""

from typing import Literal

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
