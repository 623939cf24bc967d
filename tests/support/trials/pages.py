"""What the pages of a site mention, found by a plain search that shares nothing with docdiff's readers."""

import html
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

    def title_at(self, page):
        path = self._folder / page.removeprefix("docs/")
        return re.search(r"<title>(.*?)</title>", path.read_text())[1] if path.is_file() else None

    def lists_among_files(self, page):
        return any(page.rpartition("/")[2] in path.read_text() for path in self._folder.glob("files.*"))

    def with_title(self, title):
        return sum(own == title for own, _ in self._pages)

    def is_titled(self, name):
        """Tell whether the title of some page has a whole name, with its template's arguments."""
        return any(f" {name} " in f" {html.unescape(title)} " for title, _ in self._pages)

    def count_paths(self, ending):
        """Count the pages whose titles have a path that ends in some folders and a name."""
        return sum(f"/{ending} " in f"{title} " for title, _ in self._pages)

    def mention(self, subject, word):
        """Tell whether some page is about the subject, and has the word outside its source listings."""
        own = (text for title, text in self._pages if re.search(_whole(subject), title))
        return any(re.search(_whole(word), re.sub(r'<div class="(?:line|ttc)".*', "", text)) for text in own)

    def picture(self, subject, word):
        """Tell whether a graph on one of the subject's pages has the word, or an image map links to its page."""
        own = [text for title, text in self._pages if re.search(_whole(subject), title)]
        links = {link for text in own for link in re.findall(r'<area [^>]*href="(?:\.\./)*([^"#]+)"', text)}
        titles = (re.search(r"<title>.*", path.read_text()) for link in links for path in self._folder.rglob(link))
        if any(title and re.search(_whole(word), title[0]) for title in titles):
            return True
        names = {name for text in own for name in re.findall(r'src="(?:\.\./)*([^"]+\.svg)"', text)}
        return any(re.search(_whole(word), path.read_text()) for n in names for path in self._folder.rglob(n))

    def link(self, subject, header):
        """Tell whether the subject's page links its include of a header."""
        own = (text for title, text in self._pages if re.search(_whole(subject), title))
        return any(f">{header}</a>&quot;</code>" in text for text in own)

    def rows(self, subject, name):
        """Count the rows that sum up a member of this name on the subject's pages: one for each overload."""
        own = (text for title, text in self._pages if re.search(_whole(subject), title))
        return sum(len(re.findall(rf'"memItemRight"[^>]*>(?:<[^>]*>)*{_whole(name)}', text)) for text in own)

    def variables(self, subject, type_name):
        """Count the rows of the subject's own members that have this type, and none that it inherits."""
        own = (text for title, text in self._pages if re.search(_whole(subject), title))
        cells = (cell for text in own for cell in re.findall(r'(?s)<tr class="memitem:\w+">(.*?)"memItemRight"', text))
        return sum(bool(re.search(_whole(type_name), cell)) for cell in cells)

    def draw(self, graph, name):
        """Count how often a graph has a name, or return None if the site lacks that graph."""
        path = self._folder / graph.removeprefix("docs/")
        return len(re.findall(_whole(name), path.read_text())) if path.is_file() else None


def _whole(name):
    leaf = re.split(r"::|/", re.sub(r"<.*", "", name).strip())[-1]
    return rf"(?<!\w){re.escape(leaf)}(?!\w)"
