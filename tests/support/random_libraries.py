"""Seeded edits of small libraries, with the uses that a caller might make of the old one.

A library is a template whose slots are filled at random, and an edit fills one or two of them anew. Not every library
or use is valid: the compiler sorts that out.
"""

from dataclasses import dataclass
from itertools import product


@dataclass(frozen=True)
class Edit:
    path: str
    old: str
    new: str
    uses: list


def random_edit(rng, language):
    path, slots, write, uses = language
    old = {name: rng.choice([options[0], *options]) for name, options in slots.items()}
    new = dict(old)
    for name in rng.sample(sorted(slots), rng.choice([1, 1, 2])):
        new[name] = rng.choice([option for option in slots[name] if option != old[name]])
    return Edit(path, write(old), write(new), list(uses(old)))


def _calls(arguments, types):
    """Each list of usual arguments for the first few of some parameters."""
    types = [each for each in types if each]
    for count in range(len(types) + 1):
        yield from map(", ".join, product(*(arguments[each] for each in types[:count])))


_CPP_ARGUMENTS = {
    "int": ["1", "n"],
    "Count": ["1"],
    "long long": ["1LL"],
    "double": ["1.5"],
    "int &": ["n"],
    "const int &": ["1", "n"],
    "int *": ["&n"],
    "const int *": ["&cn"],
    "Part": ["Part()", "part"],
    "const Part &": ["Part()", "cpart"],
    "Part &&": ["Part()"],
    "Part &": ["part"],
    "const Piece &": ["Piece()"],
}
_CPP_SLOTS = {
    "count": ["int", "long long", "Part"],
    "home": ["Item", "Base", "nowhere"],
    "access": ["public", "public ", "protected", "private"],
    "before": ["", "virtual", "static"],
    "result": ["void", "int", "Count", "const Part &", "Part &", "Part", "Piece *", "Part *"],
    "first": list(_CPP_ARGUMENTS),
    "second": ["", "int", "const Part &"],
    "default": ["", " = {}"],
    "after": ["", "const", "&", "const &", "&&", "noexcept", "= 0", "= delete", "final"],
    "overload": ["", "void run();", "void run(long long);", "void run(int, int = 0);", "void run(const char *);"],
    "final": ["", "", "final"],
    "base": [": public Base", ": protected Base", ": Base", ""],
    "special": [
        *("", "Item();", "Item(int);", "explicit Item(int);", "Item(int = 0);", "virtual ~Item();"),
        *("Item(); Item(Item &&);", "Item(); Item(const Item &);", "Item(); Item(const Item &) = delete;"),
        *("Item &operator=(const Item &) = delete;", "Item &operator=(Item &&);", "protected: Item();"),
        "private: ~Item();",
    ],
    "field": [
        *("", "int size;", "const int size = 1;", "mutable int size;", "static int size;"),
        *("static constexpr int size = 1;", "Part size;", "private: int size;", "private: int &size;"),
    ],
}


def _cpp_parameters(slots, default=""):
    return slots["first"] + (f", {slots['second']}{default}" if slots["second"] else "")


def _cpp_library(slots):
    run = "{access}: {before} {result} run({0}) {after};".format(_cpp_parameters(slots, slots["default"]), **slots)
    return """namespace lib {{
struct Part {{ void touch(); }};
struct Piece : Part {{}};
using Count = {count};
class Base {{ public: void rest(); {0} }};
class Item {final} {base} {{
public: {overload}
{1}
public: {special}
public: {field}
}};
}}
""".format(run * (slots["home"] == "Base"), run * (slots["home"] == "Item"), **slots)


def _cpp_uses(slots):
    given = "Item &a, const Item &c, int n, const int cn, Part part, const Part cpart"
    statements = ["Item b;", "Item b(1);", "Item b = 1;", "Item b = c;", "a = c;", "a.rest();", "Base &b = a;"]
    statements += ["Item b = static_cast<Item &&>(a);", "a = static_cast<Item &&>(a);", "a.run();"]
    statements += ["a.run(1LL);"] if "long" in slots["overload"] else []
    statements += ["a.size = 1;", "c.size = 1;", "n = c.size;", "n = Item::size;", "static_assert(Item::size);"]
    for call in _calls(_CPP_ARGUMENTS, [slots["first"], slots["second"]]):
        statements += [f"{target}run({call});" for target in ("a.", "c.", "Item::", "static_cast<Item &&>(a).")]
        statements += [f"{slots['result']} r = a.run({call});", f"static_assert(noexcept(a.run({call})));"]
    yield from (f"void use({given}) {{ {each} }}" for each in statements)
    if slots["home"] == "Base" and slots["base"] == ": Base":
        return  # Overriding what a private base declares is not ordinary.
    qualifiers = "" if slots["after"] in ("= 0", "= delete", "final") else slots["after"]
    override = f"{slots['result']} run({_cpp_parameters(slots)}) {qualifiers} override;"
    yield f"struct Mine : Item {{ {override} }};"
    yield f"struct Mine : Item {{ {override} }} mine;"
    yield "struct Mine : Item { Mine() {} };"
    yield "struct Mine : Item { Mine(); void use() { rest(); } };"
    yield f"struct Mine : Item {{ Mine(); void use({slots['first']} x) {{ run(x); }} }};"


_JAVA_ARGUMENTS = {
    "int": ["1"],
    "long": ["1L", "1"],
    "Integer": ["boxed"],
    "String": ['"s"'],
    "Object": ['"s"', "1"],
    "Base": ["base"],
    "int[]": ["new int[0]"],
    "int...": ["1", "new int[0]"],
}
_JAVA_SLOTS = {
    "home": ["Item", "Base", "nowhere"],
    "access": ["public", "public ", "protected", "", "private"],
    "before": ["native", "static native", "final native", "abstract", "synchronized native"],
    "result": ["void", "int", "long", "Object", "String"],
    "first": ["", "int", "String"],
    "second": list(_JAVA_ARGUMENTS),
    "throws": ["", "", "throws Exception", "throws java.io.IOException", "throws IllegalStateException"],
    "overload": ["", "public void run() {}", "public void run(long a) {}", "public void run(Object a) {}"],
    "class": ["", "abstract", "final"],
    "base": ["extends Base", "extends  Base", ""],
    "constructor": ["", "public Item() {}", "public Item(int a) {}", "protected Item() {}", "private Item() {}"],
    "field": ["", "public int size;", "public final int size = 1;", "public static final int size = 1;", "int size;"],
}


def _java_parameters(slots):
    return ", ".join(f"{slots[name]} {name}" for name in ("first", "second") if slots[name])


def _java_library(slots):
    run = "{access} {before} {result} run({0}) {throws};".format(_java_parameters(slots), **slots)
    return """package lib;
public class Lib {{
public static abstract class Base {{ public void rest() {{}} {0} }}
public static {class} class Item {base} {{ {overload} {1} {constructor} {field} }}
}}
""".format(run * (slots["home"] == "Base"), run * (slots["home"] == "Item"), **slots)


def _java_uses(slots):
    statements = ["new Item();", "new Item(1);", "new Item() {};", "a.rest();", "base = a;", "a.run();", "a.size = 1;"]
    statements += ["int n = a.size;", "switch (1) { case Item.size: }"]
    is_offered = slots["home"] != "nowhere" and "public" in slots["access"]
    for call in list(_calls(_JAVA_ARGUMENTS, [slots["first"], slots["second"]]))[-2:] * is_offered:
        statements += [f"a.run({call});", f"Item.run({call});", f"{slots['result']} r = a.run({call});"]
        statements += [
            f"try {{ a.run({call}); }} catch ({each} e) {{}}" for each in ("java.io.IOException", "Exception")
        ]
    yield from (f"{{ void use(Item a, Base base, Integer boxed) {{ {each} }} }}" for each in statements)
    override = f"@Override {slots['access']} native {slots['result']} run({_java_parameters(slots)}) {slots['throws']};"
    yield from ("extends Item {}", f"extends Item {{ {override} }}")


_PYTHON_SLOTS = {
    "home": ["Item", "Base", "nowhere"],
    "kind": ["", "", "@staticmethod", "@classmethod", "@property", "@abc.abstractmethod"],
    "def": ["def", "def ", "async def"],
    "first": ["a, ", "", "a: int, ", "x, ", "a, /, ", "a=1, ", "*, a, "],
    "second": ["", "b, ", "b=1, ", "y=1, ", "*, b=1, ", "*, b, ", "*rest, ", "y=1, b=1, "],
    "third": ["", "**more"],
    "base": ["(Base)", "(Base )", "", "(Base, KeyError)", "(Base, LookupError)"],
    "root": ["", "(abc.ABC)"],
    "decorator": ["", " ", "@dataclass", "@dataclass(frozen=True)"],
    "field": [
        *("", "size = 1", "size: int = 1", "size: int", "@property\n    def size(self): return 1"),
        *("def __init__(self): self.size = 1", "def __init__(self, size): self.size = size"),
        "def __init__(self, size=1): self._size = size",
    ],
    "alias": ["", "Thing = Item", "class Thing: pass", "def Thing(): pass"],
}


def _python_library(slots):
    if "self." in slots["field"]:
        slots = slots | {"decorator": slots["decorator"].removesuffix("(frozen=True)")}
    receiver = {"@staticmethod": "", "@classmethod": "cls, "}.get(slots["kind"], "self, ")
    parameters = "" if slots["kind"] == "@property" else "{first}{second}{third}".format(**slots)
    run = "{kind}\n    {def} run({0}{1}): return 1".format(receiver, parameters, **slots)
    return """import abc
from dataclasses import dataclass
class Base{root}:
    def rest(self): pass
    {0}
{decorator}
class Item{base}:
    kept = 0
    {1}
    {field}
{alias}
""".format(run * (slots["home"] == "Base"), run * (slots["home"] == "Item"), **slots)


def _python_uses(slots):
    yield from ("Item()", "isinstance(1, Thing)", "Item.rest")
    yield from (f"assert issubclass(Item, {base})" for base in ("Base", "KeyError", "LookupError"))
    is_made_with_size = "size)" in slots["field"] or (slots["field"] == "size: int" and "@" in slots["decorator"])
    item = "Item(size=1)" if is_made_with_size else "Item()"
    yield from (f"{item}.size + 1", f"{item}.run + 1")
    yield from [f"{item}.size = 2"] * ("size" in slots["field"].replace("_size = size", "").replace("size=1", ""))
    yield from ["Item.size + 1"] * (slots["field"] == "size = 1")
    names = [
        name for name in "axby" if name in (slots["first"] + slots["second"]).replace("rest", "").replace("a, /", "")
    ]
    keywords = ["", *(f"{name}=1" for name in names), ", ".join(f"{name}=1" for name in names)]
    for target, values, named in product((item, "Item"), ("", "1, ", "1, 2, "), keywords):
        if target == item or "method" in slots["kind"].replace("abstractmethod", ""):
            yield f"{target}.run({values}{named}) + 1"


CPP = ("lib.h", _CPP_SLOTS, _cpp_library, _cpp_uses)
JAVA = ("lib/Lib.java", _JAVA_SLOTS, _java_library, _java_uses)
PYTHON = ("lib.py", _PYTHON_SLOTS, _python_library, _python_uses)
