"""Defines statements about what will not work once a site is published."""

from typing import Literal

from msgspec import field

from docdiff.model.statements.warnings import Fault

Asset = Literal["picture", "graph", "frame", "script", "style sheet", "file"]

MOST_PATHS_KEPT = 20
"""A statement that has a count beside its paths keeps at most this many of them."""


class BrokenLink(Fault, frozen=True, kw_only=True):
    """Pages link to a file that does not exist, or to an anchor that a page lacks."""

    target: str = field(name="subject")
    anchor: str | None = field(name="object", default=None)
    pages: tuple[str, ...] = field(name="names")
    page_count: int = field(name="count")
    kind: Literal["broken_link"] = "broken_link"


class MissingAsset(Fault, frozen=True, kw_only=True):
    """Pages show or load a file that does not exist."""

    target: str = field(name="subject")
    asset: Asset = field(name="object")
    pages: tuple[str, ...] = field(name="names")
    page_count: int = field(name="count")
    kind: Literal["missing_asset"] = "missing_asset"


class PicturesLost(Fault, frozen=True, kw_only=True):
    """Most graphs have lost their pictures, while their maps or dot files stay."""

    subject: Literal["pictures"] = "pictures"
    graph_count: int = field(name="count")
    paths: tuple[str, ...] = field(name="names")
    """Lists the missing pictures that pages show. It is empty where `UnrenderedGraphs` names the dot files instead."""
    kind: Literal["broken_build"] = "broken_build"


class UnrenderedGraphs(Fault, frozen=True, kw_only=True):
    """Graphs of a site have their dot source and no picture."""

    root: str = field(name="subject")
    paths: tuple[str, ...] = field(name="names")
    graph_count: int = field(name="count")
    kind: Literal["unrendered_graphs"] = "unrendered_graphs"


class UnservedFiles(Fault, frozen=True, kw_only=True):
    """GitHub Pages leaves these files out, for want of a marker that turns Jekyll off."""

    marker: str = field(name="subject")
    paths: tuple[str, ...] = field(name="names")
    file_count: int = field(name="count")
    kind: Literal["unserved_files"] = "unserved_files"


class DanglingSymlink(Fault, frozen=True, kw_only=True):
    """A symbolic link leads to nothing in the tree, which stops the build of GitHub Pages."""

    link: str = field(name="subject")
    target: str = field(name="object")
    kind: Literal["dangling_symlink"] = "dangling_symlink"


class CaseCollision(Fault, frozen=True, kw_only=True):
    """Some paths differ only by case."""

    first: str = field(name="subject")
    others: tuple[str, ...] = field(name="names")
    kind: Literal["case_collision"] = "case_collision"


class DamagedFile(Fault, frozen=True, kw_only=True):
    """A browser cannot show the whole of a page or a picture."""

    path: str = field(name="subject")
    reason: str = field(name="object")
    kind: Literal["damaged_file"] = "damaged_file"


PublishingFault = (
    DamagedFile
    | BrokenLink
    | MissingAsset
    | PicturesLost
    | UnrenderedGraphs
    | UnservedFiles
    | DanglingSymlink
    | CaseCollision
)
