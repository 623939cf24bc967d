"""No damage to an input makes its reader crash. DOCDIFF_SEEDS tries more seeds."""

import shutil
import zlib
from pathlib import Path
from random import Random

import pytest
from support.api_sites import javadoc, minified, mkdocstrings, sphinx
from support.damage import MARKUP_TOKEN, damaged, with_damaged_tree
from support.seeds import seeds

import docdiff
from docdiff import Settings
from docdiff.generators.doxygen.doxyfile import changed_settings

ROOT = Path(__file__).parents[1]
JAVA = """package shop;
/** A cart. */
public class Cart<T extends Number> extends Thread implements Cloneable {
    /** Its size. */ public static final int SIZE = 3;
    /** Makes one. */ public Cart(int size) {}
    /** Adds. @return all */
    public <U> java.util.List<? extends U> put(U item, int... more) throws Error { return null; }
    /** Runs. @deprecated Walk. */ @Deprecated public void run() {}
    /** How. */ public enum Mode { /** Fast. */ FAST }
    /** A mark. */ public @interface Mark { int value() default 1; }
}"""
PYTHON = '''"""A shop."""
class Base:
    """A base."""
class Cart(Base):
    """A cart."""
    size: int = 3
    """Its size."""
    def add(self, item: str, *more, count: int = 1, **options) -> "list[int]":
        """Adds."""
    @property
    def total(self) -> float:
        """The sum."""
    @staticmethod
    async def make(a, /, b=(1, 2)):
        """Makes one."""
def pay(cart: Cart, tip=None):
    """Pays."""
'''


def by_doxygen(folder):
    return ROOT / "tests/fixtures/pages-1.18.0/before"


def by_doxygen_minified(folder):
    for page in shutil.copytree(by_doxygen(folder), folder / "site").glob("*.html"):
        page.write_text(minified(page.read_text("utf-8")), "utf-8")
    return folder / "site"


def by_javadoc(folder):
    return javadoc({"shop/Cart.java": JAVA}, folder, "-noindex", "-notree", "-nohelp")


def by_sphinx(folder):
    return sphinx({"shop.py": PYTHON}, {"api": ".. automodule:: shop\n   :members:\n   :show-inheritance:"}, folder)


def by_mkdocstrings(folder):
    return mkdocstrings({"shop.py": PYTHON}, {"api": "::: shop"}, folder, show_source=False)


@pytest.fixture(scope="module", params=[by_doxygen, by_doxygen_minified, by_javadoc, by_sphinx, by_mkdocstrings])
def site(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("site"))


def damage_site(random, site):
    for path in sorted(site.rglob("*.html")):
        page = path.read_text("utf-8")
        page = with_damaged_tree(random, page) if random.random() < 0.6 else damaged(random, page, MARKUP_TOKEN, 20)
        path.write_text(page, "utf-8")
    for path in site.glob("objects.inv"):
        *header, packed = path.read_bytes().split(b"\n", 4)
        names = damaged(random, zlib.decompress(packed).decode())
        path.write_bytes(b"\n".join([*header, zlib.compress(names.encode())]))


@pytest.mark.parametrize("seed", seeds(3))
def test_damaged_pages_give_a_report(site, seed, tmp_path):
    after = shutil.copytree(site, tmp_path / "after")
    damage_site(Random(seed), after)
    for builds in ((site, after), (after, site)):
        report = docdiff.compare(*builds, settings=Settings(fail_on=("breaking",)))
        assert report.pages and docdiff.render(report).startswith("Docs: ")


@pytest.mark.parametrize("seed", seeds(3))
def test_a_damaged_doxyfile_differs_from_the_clean_one_alike_in_both_directions(seed):
    random, clean = Random(seed), (ROOT / "samples/Doxyfile").read_text("utf-8")
    for text in (damaged(random, clean, edits=20) for _ in range(30)):
        forth, back = changed_settings(clean, text), changed_settings(text, clean)
        assert {each.name for each in forth} == {each.name for each in back}
