"""Which files of a site can show the same thing, in any build, as far as Doxygen's names tell."""

from docdiff.generators.doxygen.names import embedding_page, graph_name, is_renumbered, is_short

_GRAPH_FILE_ENDINGS = (".svg", "_org.svg", ".map", ".md5", ".png", ".gif", ".jpg")


def files_of_page(path: str) -> set[str] | None:
    """A file's listing stands for the same file as its documentation. None if it may have had any other name."""
    if is_short(_name(path)):
        return None
    stem, _, extension = path.rpartition(".")
    plain = stem.removesuffix("_source")
    return {f"{plain}.{extension}", f"{plain}_source.{extension}"}


def files_of_graph(path: str) -> set[str] | None:
    """Its pictures, map and checksum. None if it may have had any other name.

    A numbered part of the class hierarchy has none of its own, as it only repeats the graphs of its classes.
    """
    if is_short(_name(path)):
        return None
    if is_renumbered(_name(path)):
        return set()
    return {path.rpartition(".")[0] + ending for ending in _GRAPH_FILE_ENDINGS}


def page_of_call_graph(path: str) -> str | None:
    """The page for which a call or caller graph is drawn. None for any other file."""
    name = _name(path)
    return embedding_page(name) if graph_name(name)[0] in ("call", "caller") else None


def _name(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]
