"""What the pages of a site mention, found by a plain search that shares nothing with docdiff's readers."""

import re
from functools import cached_property


class Pages:
    def __init__(self, folder):
        self._folder = folder

    @cached_property
    def _pages(self):
        paths = (path for path in self._folder.rglob("*") if path.suffix in (".html", ".xhtml", ".htm", ".php"))
        texts = (path.read_text() for path in paths)
        titled = ((re.search(r"<title>(.*?)</title>", text), text) for text in texts)
        return [(title[1], text) for title, text in titled if title]

    def count(self, subject):
        """Count the pages whose titles have the last part of a name."""
        return sum(bool(re.search(_whole(subject), title)) for title, _ in self._pages)

    def mention(self, subject, word):
        """Tell whether some page is about the subject, and has the word outside its source listings."""
        own = (text for title, text in self._pages if re.search(_whole(subject), title))
        return any(re.search(_whole(word), re.sub(r'<div class="(?:line|ttc)".*', "", text)) for text in own)

    def draw(self, graph, name):
        """Tell whether a graph has a name, or return None if the site lacks that graph."""
        path = self._folder / graph.removeprefix("docs/")
        return bool(re.search(_whole(name), path.read_text())) if path.is_file() else None


def _whole(name):
    leaf = re.split(r"::|/", re.sub(r"<.*", "", name).strip())[-1]
    return rf"(?<!\w){re.escape(leaf)}(?!\w)"
