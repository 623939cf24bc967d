"""Sites of the real Sphinx and mkdocstrings."""

import re
import zlib

import pytest
from support.api_sites import (
    deployed,
    gates,
    members,
    minified,
    mkdocstrings,
    prettified,
    rewritten,
    sphinx,
    with_edits,
)
from support.cli import docdiff as run
from support.folders import edited_copy, page
from support.programs import need
from support.sites import compare_as_patch, facts

import docdiff
from docdiff import Settings
from docdiff.generators.python_api.generator import PythonPages
from docdiff.generators.python_api.symbols import read_symbols

OLD = {
    "shop/__init__.py": '"""Sells things."""\n',
    "shop/cart.py": '''"""Carts."""
from shop.goods import Priced

LIMIT = 3
"""The most in one cart."""

class Cart(Priced):
    """Holds things."""
    def __init__(self, owner):
        """Make one."""
    def add(self, item, count=1):
        """Add one."""
    def clear(self):
        """Empty it."""
    def size(self):
        """Count."""
    def weigh(self):
        """Weigh it."""
    @classmethod
    async def load(cls, path):
        """Read one."""
    @property
    def total(self):
        """The sum."""

class Full(ValueError):
    """No more room."""

def checkout(cart, *, card=None):
    """Pay."""
''',
    "shop/goods.py": '''"""Goods."""
class Priced:
    """Has a price."""
    def price(self):
        """The price in cents."""
''',
    "shop/offers.py": '''"""Offers."""
class Coupon:
    """Money off."""
''',
}
NEW = with_edits(
    {name: text for name, text in OLD.items() if "offers" not in name},
    ("cart.py", "self, owner", "self, owner, till"),
    ("cart.py", "item, count=1", "item, count=1, *, note=None"),
    ("cart.py", '    def clear(self):\n        """Empty it."""\n', ""),
    ("cart.py", '"""Count."""', '"""Count.\n\n        .. deprecated:: 2.0\n           Ask the till.\n        """'),
    ("cart.py", '    def weigh(self):\n        """Weigh it."""\n', ""),
    ("goods.py", "    def price", '    def weigh(self):\n        """Weigh it."""\n    def price'),
    ("goods.py", "in cents", "in pence"),
    ("cart.py", "async def load", "def load"),
    ("cart.py", "Full(ValueError)", "Full(LookupError)"),
    ("cart.py", "*, card=None", "*, card"),
    ("goods.py", "class Priced:", 'class Gift:\n    """A present."""\nclass Priced:'),
)
MEMBERS = {
    "shop.cart.Cart.__init__ signature breaking",
    "shop.cart.Cart.add signature",
    "shop.cart.Cart.clear removed breaking",
    "shop.cart.Cart.load signature breaking",
    "shop.cart.Cart.size deprecated",
    "shop.cart.Cart.weigh removed",
    "shop.cart.checkout signature breaking",
    "shop.goods.Priced.price description",
    "shop.goods.Priced.weigh added",
}
FINDINGS = {
    ("class", "added", "shop.goods.Gift"),
    ("class", "removed", "shop.offers.Coupon"),
    ("inherits", "removed", "shop.cart.Full", "ValueError"),
    ("inherits", "added", "shop.cart.Full", "LookupError"),
}
BREAKING = Settings(fail_on=("breaking",))


def modules_of(sources):
    return [name[len("shop/") : -len(".py")] for name in sources if "__init__" not in name]


def by_sphinx(sources, folder, **settings):
    pages = {name: f".. automodule:: shop.{name}\n   :members:\n   :show-inheritance:" for name in modules_of(sources)}
    return sphinx(sources, pages, folder, **settings)


def by_mkdocstrings(sources, folder, **options):
    return mkdocstrings(sources, {name: f"::: shop.{name}" for name in modules_of(sources)}, folder, **options)


def by_mkdocstrings_apart(sources, folder):
    options = ("separate_signature", "merge_init_into_class", "show_root_heading", "show_category_heading")
    return by_mkdocstrings(sources, folder, theme="readthedocs", show_source=False, **dict.fromkeys(options, True))


@pytest.fixture(scope="module", params=[by_sphinx, by_mkdocstrings, by_mkdocstrings_apart])
def sites(request, tmp_path_factory):
    return [request.param(sources, tmp_path_factory.mktemp("site")) for sources in (OLD, NEW)]


def cart_page(site):
    return next(name for name in ("cart.html", "cart/index.html") if (site / name).exists())


def test_a_release_gives_its_members_classes_and_bases(sites):
    rule = "shop.cart.* must not inherit LookupError"
    report = docdiff.compare(*sites, settings=Settings(fail_on=("breaking", "removed-pages", rule)))
    assert members(report) == MEMBERS
    assert facts(report) == FINDINGS
    assert set(gates(report).values()) == {"tripped"}
    assert {each.evidence for each in report.members} == {"pages"}


def test_the_source_bears_them_out(sites, tmp_path):
    report = docdiff.compare("gh-pages", repo=deployed(tmp_path, [OLD, NEW], sites).path)
    assert members(report) == MEMBERS
    assert facts(report) == FINDINGS
    assert {each.evidence for each in report.members if each.breaking} == {"source"}


@pytest.mark.parametrize("rewrite", [minified, prettified])
def test_rewritten_markup_reads_the_same(sites, tmp_path, rewrite):
    report = docdiff.compare(sites[0], rewritten(sites[1], tmp_path / "new", rewrite))
    assert members(report) == MEMBERS
    assert facts(report) == FINDINGS


def test_a_site_without_its_index_reads_the_same(sites, tmp_path):
    report = docdiff.compare(*(edited_copy(s, tmp_path / str(at), {"objects.inv": None}) for at, s in enumerate(sites)))
    assert members(report) == MEMBERS
    assert facts(report) == FINDINGS


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[: text.index("Empty it.")],
        lambda text: text[:300],
        lambda text: page("Not found."),
        lambda _: "",
    ],
    ids=["cut off", "cut in its head", "replaced", "empty"],
)
def test_a_page_that_cannot_be_read_proves_nothing(sites, tmp_path, spoil):
    name = cart_page(sites[0])
    spoilt = edited_copy(sites[0], tmp_path / "site", {name: spoil((sites[0] / name).read_text("utf-8"))})
    report = docdiff.compare(sites[0], spoilt, settings=BREAKING)
    assert [each.status for each in report.pages] == ["unreadable"]
    assert (members(report), facts(report, "class", "inherits")) == (set(), set())
    assert gates(report) == {"breaking": "undecided"}


def test_an_api_in_unknown_markup_passes_no_gate(sites, tmp_path):
    def unknown(text):
        return re.sub(r'class="[^"]*\b(?:py|doc|sig)\b[^"]*"', 'class="other"', text)

    before, after = (rewritten(site, tmp_path / str(at), unknown) for at, site in enumerate(sites))
    for pair in ((before, after), (sites[0], after)):
        report = docdiff.compare(*pair, settings=BREAKING)
        assert (members(report), gates(report)) == (set(), {"breaking": "undecided"})
        assert any(each.unread_api for each in report.pages)


def test_a_module_whose_page_a_deploy_kept_is_removed_all_the_same(sites, tmp_path):
    kept = edited_copy(sites[1], edited_copy(sites[0], tmp_path / "site"))
    assert facts(docdiff.compare(sites[0], kept)) == FINDINGS
    leftovers = docdiff.check(kept).checkup.leftovers
    assert leftovers and all("offers" in path for path in leftovers)


def test_a_patch_proves_some_changes_and_nothing_false(sites, tmp_path):
    report = compare_as_patch(tmp_path, *sites)
    proven = {" ".join(each.split()[:2]) for each in members(report) if "unconfirmed" not in each}
    assert {"shop.goods.Priced.weigh added"} <= proven <= {" ".join(each.split()[:2]) for each in MEMBERS}
    assert {each for each in facts(report) if each[-1] != "unconfirmed"} <= FINDINGS
    assert "unknown" in {each.status for each in report.pages}


def test_a_member_that_only_hunks_show_is_a_change(tmp_path):
    built = (
        by_sphinx(OLD, tmp_path / "old"),
        by_sphinx(with_edits(OLD, ("cart.py", "count=1", "count")), tmp_path / "new"),
    )
    report = compare_as_patch(tmp_path, *built)
    assert (report.verdict, members(report)) == ("changes", {"shop.cart.Cart.add signature breaking"})


def test_a_page_is_read_once_however_many_of_its_classes_lose_members(sites, monkeypatch):
    reads, read = [], PythonPages.read
    monkeypatch.setattr(PythonPages, "read", lambda self, page, *rest: reads.append(page) or read(self, page, *rest))
    assert members(docdiff.compare(*sites, jobs=1)) == MEMBERS
    assert len(reads) == len(set(reads)) > 0


def test_the_files_of_its_theme_and_search_are_no_other_files(sites, tmp_path):
    own = ["searchindex.js", "_static/basic.css", "search/search_index.json", "sitemap.xml.gz"]
    edits = dict.fromkeys([*(name for name in own if (sites[0] / name).exists()), "notes.pdf"], "other")
    assert len(edits) == 3
    assert "1 other file changed" in run("report", sites[0], edited_copy(sites[0], tmp_path / "new", edits)).stdout


def test_show_prints_the_classes_of_a_page(sites):
    lines = run("show", sites[0] / cart_page(sites[0])).stdout.splitlines()
    assert {"class shop.cart.Cart", "base shop.goods.Priced", "function add: def add(item, count=1)"} <= set(lines)


def test_a_member_that_loses_its_docstring_is_removed_only_from_the_documentation(tmp_path):
    bare = with_edits(OLD, ("cart.py", '"""Empty it."""', "pass"))
    built = by_sphinx(OLD, tmp_path / "old"), by_sphinx(bare, tmp_path / "new")
    [by_pages] = docdiff.compare(*built).members
    assert (by_pages.change, by_pages.evidence, by_pages.breaking) == ("removed", "pages", True)
    settings = Settings(fail_on=("breaking", "lost-descriptions"))
    report = docdiff.compare("gh-pages", repo=deployed(tmp_path / "repo", [OLD, bare], built).path, settings=settings)
    assert (members(report), facts(report)) == (set(), {("documented", "removed", "members")})
    assert gates(report) == {"breaking": "passed", "lost-descriptions": "undecided"}


def test_another_theme_and_other_settings_change_no_member(tmp_path):
    other = {"html_theme": "classic", "add_module_names": False, "maximum_signature_line_length": 10, "language": "de"}
    report = docdiff.compare(by_sphinx(OLD, tmp_path / "old"), by_sphinx(OLD, tmp_path / "new", **other))
    assert (members(report), facts(report, "class", "inherits")) == (set(), set())


def test_an_upgrade_that_no_page_names_confirms_nothing(tmp_path):
    old, new = (by_sphinx(each, tmp_path / str(at), html_show_sphinx=False) for at, each in enumerate((OLD, NEW)))
    report = docdiff.compare(old, edited_copy(new, tmp_path / "upgraded", {"_static/searchtools.js": "// newer"}))
    assert {each.confidence for each in report.members if each.aspects != ("deprecated",)} == {"unconfirmed"}


def test_members_on_pages_of_their_own_belong_to_a_class_that_a_package_offers(tmp_path):
    def build(sources, folder, *names):
        rows = "".join(f"   Cart.{name}\n" for name in names)
        text = f".. currentmodule:: shop\n\n.. autoclass:: Cart\n\n.. autosummary::\n   :toctree: each\n\n{rows}"
        return sphinx(sources, {"cart": text}, folder)

    old, new = (
        {
            "shop/__init__.py": "from ._cart import *\n",
            "shop/_cart.py": each["shop/cart.py"],
            "shop/goods.py": each["shop/goods.py"],
        }
        for each in (OLD, NEW)
    )
    built = build(old, tmp_path / "old", "add", "clear"), build(new, tmp_path / "new", "add")
    expected = {"shop.Cart.__init__ signature breaking", "shop.Cart.add signature", "shop.Cart.clear removed breaking"}
    assert members(docdiff.compare(*built)) == expected
    report = docdiff.compare("gh-pages", repo=deployed(tmp_path / "repo", [old, new], built).path)
    assert {each for each in members(report) if each.startswith("shop.Cart")} == expected
    assert {each.evidence for each in report.members} == {"source"}


def test_a_class_that_moves_to_another_page_stays_the_same(tmp_path):
    cart, full = (
        f".. autoclass:: shop.cart.{name}\n   :members:\n   :show-inheritance:\n\n" for name in ("Cart", "Full")
    )
    before = sphinx(OLD, {"one": cart + full, "two": "Nothing."}, tmp_path / "before")
    after = sphinx(OLD, {"one": cart, "two": full}, tmp_path / "after")
    report = docdiff.compare(before, after, settings=BREAKING)
    assert (members(report), facts(report), gates(report)) == (set(), set(), {"breaking": "passed"})


def test_unrelated_classes_of_one_last_name_are_no_move(tmp_path):
    def build(owner, member):
        text = f".. py:class:: {owner}.Builder\n\n   Builds {owner}.\n\n   .. py:method:: {member}()\n"
        return sphinx({}, {"api": text}, tmp_path / owner)

    report = docdiff.compare(build("car", "wheels"), build("house", "roof"))
    assert facts(report) == {("class", "removed", "car.Builder"), ("class", "added", "house.Builder")}


@pytest.mark.parametrize(
    "declaration", [".. cpp:function:: void open({})", ".. py:function:: open({})\n   :no-index:"], ids=["C++", "no id"]
)
def test_declarations_that_are_not_read_leave_the_gate_undecided(tmp_path, declaration):
    def build(parameter, words):
        text = f"{words}\n\n.. py:function:: shop.pay()\n\n{declaration.format(parameter)}\n"
        return sphinx({}, {"api": text}, tmp_path / f"{parameter}{words}")

    first = build("", "Old.")
    assert gates(docdiff.compare(first, build("hour", "Old."), settings=BREAKING)) == {"breaking": "undecided"}
    assert gates(docdiff.compare(first, build("", "New."), settings=BREAKING)) == {"breaking": "passed"}


def test_a_guide_is_not_said_to_have_no_changes_in_members(tmp_path):
    before, after = (sphinx({}, {"use": "Run it."}, tmp_path / each, copyright=each) for each in ("2025", "2026"))
    assert run("report", before, after).stdout.startswith("Docs: no changes in text or links.")


@pytest.mark.parametrize("image", ["svg", "png"])
def test_a_changed_diagram_is_one_graph(tmp_path, image):
    need("dot")
    moved = with_edits(OLD, ("cart.py", "Full(ValueError)", "Full(Cart)"))

    def build(sources, folder):
        pages = {"all": ".. inheritance-diagram:: shop.cart", "api": ".. automodule:: shop.cart\n   :members:"}
        return sphinx(sources, pages, folder, graphviz_output_format=image)

    before, after = build(OLD, tmp_path / "old"), build(moved, tmp_path / "new")
    for site in (after, edited_copy(after, edited_copy(before, tmp_path / "kept"))):
        report = docdiff.compare(before, site)
        [graph] = report.graphs
        assert graph.before and graph.after and graph.before != graph.after
        assert "content" not in {each.status for each in report.pages if each.after == "all.html"}
        if image == "svg":
            assert [(each.tail, each.head) for each in graph.edges_added] == [("shop.cart.Full", "shop.cart.Cart")]
            assert {each[:4] for each in facts(report)} == {("inherits", "added", "shop.cart.Full", "shop.cart.Cart")}
    assert run("report", before, after, "-o", tmp_path / "report.html").returncode == 0


def test_a_signature_that_is_only_printed_in_another_way_is_no_change(tmp_path):
    site = by_mkdocstrings(OLD, tmp_path)
    text = (site / "cart/index.html").read_text("utf-8")
    head, heading, rest = text.partition('id="shop.cart.checkout"')
    reprinted = head + heading + re.sub(r">\*<|\*, ", lambda found: found[0].replace("*", "*args"), rest, count=1)
    assert reprinted != text
    assert members(docdiff.compare(site, edited_copy(site, tmp_path / "new", {"cart/index.html": reprinted}))) == set()


def test_an_edit_of_a_body_is_no_change_of_text(tmp_path):
    edited = with_edits(OLD, ("cart.py", '"""Add one."""', '"""Add one."""\n        return 1'))
    report = docdiff.compare(by_mkdocstrings(OLD, tmp_path / "old"), by_mkdocstrings(edited, tmp_path / "new"))
    assert {each.status for each in report.pages} == {"noise"}


def test_check_names_what_lacks_a_description(tmp_path):
    bare = with_edits(OLD, ("cart.py", '"""Empty it."""', "pass"), ("cart.py", '"""No more room."""', "pass"))
    checked = docdiff.check(by_mkdocstrings(bare, tmp_path, show_if_no_docstring=True))
    lacking = {each.name: each.members for each in checked.checkup.undescribed}
    assert lacking == {"shop.cart.Cart": ("clear()",), "shop.cart.Full": ()}


def test_a_redirect_leads_old_anchors_to_the_classes_of_a_renamed_module(tmp_path):
    renamed = {name.replace("cart", "basket"): text for name, text in OLD.items()}
    before = sphinx(OLD, {"Carts": ".. automodule:: shop.cart\n   :members:"}, tmp_path / "old")
    after = sphinx(renamed, {"Baskets": ".. automodule:: shop.basket\n   :members:"}, tmp_path / "new")
    assert run("redirects", before, after, "--into", tmp_path / "out").returncode == 0
    redirect = (tmp_path / "out/Carts.html").read_text()
    assert all(each in redirect for each in ("Baskets.html", "shop.cart.Cart.add", "#shop.basket.Cart.add"))


def test_an_index_that_unpacks_past_the_limit_is_not_used():
    header = b"# Sphinx inventory version 2\n#\n#\n#\n"
    assert read_symbols(header + zlib.compress(b"a.B py:class 1 a.html#$ -\n")).by_name == {"a.B": "a.html"}
    assert read_symbols(header + zlib.compress(b"x" * (2**26 + 1))) is None
    assert read_symbols(header + b"not packed") is None
