"""The extensions of source files."""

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


def extension_of(path: str) -> str:
    _, dot, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


def family_of(path: str) -> Family | None:
    return _FAMILIES.get(extension_of(path))


def is_implementation_file(path: str) -> bool:
    """Tell whether it is a file of the C family that others do not include."""
    return family_of(path) == "implementation" or extension_of(path) in ("m", "mm")
