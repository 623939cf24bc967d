"""Says what really changed in a documentation site. Only the names exported here are public."""

# ruff: noqa: F403, F405

from importlib import import_module

from docdiff.model.version import VERSION as __version__

TYPE_CHECKING = False  # Importing typing would take longer than all the rest of this file.
if TYPE_CHECKING:
    from docdiff.public import *
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'docdiff' has no attribute {name!r}")
        return getattr(import_module("docdiff.public"), name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = [
    "Changelog",
    "DocdiffError",
    "Drawings",
    "Event",
    "Finding",
    "GraphChange",
    "InputError",
    "Log",
    "MemberChange",
    "PageChange",
    "Report",
    "Settings",
    "SettingsError",
    "TextEdit",
    "Waiver",
    "__version__",
    "check",
    "compare",
    "compare_and_draw",
    "make_changelog",
    "make_log",
    "render",
    "render_changelog",
    "render_log",
]
