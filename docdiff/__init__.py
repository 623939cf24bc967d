"""Says what really changed in the graphs of a Doxygen site. Only the names exported here are public."""

from docdiff.api import compare, compare_and_draw, render
from docdiff.model.change import GraphChange
from docdiff.model.drawing import Drawings
from docdiff.model.errors import DocdiffError, InputError, SettingsError
from docdiff.model.finding import Finding
from docdiff.model.report import Report
from docdiff.model.version import VERSION as __version__
from docdiff.settings import Settings, Waiver

__all__ = [
    "DocdiffError",
    "Drawings",
    "Finding",
    "GraphChange",
    "InputError",
    "Report",
    "Settings",
    "SettingsError",
    "Waiver",
    "__version__",
    "compare",
    "compare_and_draw",
    "render",
]
