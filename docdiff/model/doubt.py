"""Lists the reasons why an answer about a graph is not exact."""

from enum import Enum


class Doubt(Enum):
    """Each value is the `note` that a report gives for it."""

    NO_EDGES = "edges not visible: the image map holds none"
    ANONYMOUS = "unlinked nodes have no names in an image map"
    NOT_IN_MAP = "a colour or name may have changed, which the image map would not show"
    PARTLY_SHOWN = "the patch shows only part of this graph"
    NO_PICTURE = "its image map came or went, but the patch does not show that its picture did"
    UNNAMED_END = "the name of a node that changed lies outside the hunks"
    CUT_LABEL = "a changed label is cut by a gap between hunks"
    HIDDEN_BASE = "which end of an edge is the base lies outside the hunks"
    HIDDEN_EDGES = "nodes were renumbered in place, and edges outside the hunks may now join other nodes"
    OTHER_GRAPH = "the hunks of this graph lie over those of another, so they prove nothing"
    RENUMBERED = "files were renumbered, and too little is visible to tell which is which"
