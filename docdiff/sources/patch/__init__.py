"""Opens a patch, or a series of them, as two snapshots of the files that it changes."""

from docdiff.sources.patch.refusals import NotAPatch
from docdiff.sources.patch.series import Series, open_patch, open_series

__all__ = ["NotAPatch", "Series", "open_patch", "open_series"]
