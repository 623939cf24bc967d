"""Each rule on a pair of tiny sources. `«old¦new»` marks the edit."""

import re
from pathlib import Path
from random import Random

import pytest
from support.damage import damaged
from support.languages import CodeApi, judged_changes, rule_ids
from support.seeds import seeds

from docdiff.languages.registry import RULES, language_of
from docdiff.languages.rules import worst
from docdiff.model.sides import Sides

CPP = [
    ("removed", "struct A { «void f();¦» };"),
    ("removed", "struct B { «¦void f(int);» }; struct A : B { «void f(int);¦» void f(); };"),
    ("removed", "struct «A¦C» { «void f();¦» }; «¦using A = C;»"),
    ("removed", "«template<class T> concept C = sizeof(T) < 8;¦»"),
    ("removed", "export module «geo¦shapes»;"),
    ("removed", "template<class T> struct A { «void f();¦» }; template<> struct A<char> { void f(); };"),
    ("removed", "«void f(int);¦» void f(char *);"),
    ("removed", "struct A { A(); A(A &&); «A(const A &);¦» };"),
    ("removed", {"a.h": "«void f();¦»", "a.cpp": "void f() {}"}),
    ("became-private", "struct A { «¦private:» void f(); };"),
    ("became-private", "struct B { «¦void f();» }; struct A : private B { «void f();¦» };"),
    ("access-narrowed", "struct A { «¦protected:» void f(); };"),
    ("access-widened", "struct A { «protected:¦» void f(); };"),
    ("added", "void f(int); «¦void f(const char *);»"),
    ("added", "struct A { virtual void f() = 0; «¦protected: A();» };"),
    ("not-public", "class A { void f(«¦int»); };"),
    ("not-public", "struct B {}; class A «: B¦» {};"),
    ("respelled", "void f(«const P &a, unsigned b¦struct P const &c, unsigned int d»);"),
    ("respelled", "«¦LIB_API [[nodiscard]]» «int f()¦auto f() -> int»;"),
    ("respelled", "«typedef int T¦using T = int»;"),
    (
        "respelled",
        "«¦template<class T> using V = std::vector<T>;» struct A { virtual void f(«std::vector<int>¦V<int>»); };",
    ),
    ("respelled", "template<class «T¦U»> struct A { virtual «T¦U» f(); };"),
    ("respelled", "«template<std::integral T>¦template<class T> requires std::integral<T>» void f(T);"),
    ("respelled", "«#define N 1¦constexpr int N = 1;»"),
    ("kind-changed", "struct A { int «n¦n()»; };"),
    ("kind-changed", "#define N«¦()» 1"),
    ("parameter-added", "#define M(a«¦, b») a"),
    ("parameter-removed", "void f(int«, ...¦»);"),
    ("default-removed", "void f(int a «= 1¦»);"),
    ("default-changed", "void f(int a = «1¦2»);"),
    ("optional-parameter-added", "void f(int a«¦, bool b = true»);"),
    ("abstract-added", "class A { «¦virtual void f() = 0;» };"),
    ("became-abstract", "struct A { virtual void f() «¦= 0»; };"),
    ("became-abstract", "struct B { virtual void f() = 0; }; struct A : B { «void f() override;¦» };"),
    ("no-longer-static", "struct A { «static¦» int f(); };"),
    ("became-static", "struct A { «¦static» int n; };"),
    ("became-read-only", "struct A { «mutable¦» int n; };"),
    ("constructor-lost", "class A { public: «¦A(int);» };"),
    ("hides-inherited", "struct B { void f(char *); }; struct A : B { «¦void f(int, int);» };"),
    ("base-removed", "struct A : «std::runtime_error¦std::logic_error» {};"),
    ("base-removed", "template<class T> struct B {}; struct A : B<«int¦long»> {};"),
    ("base-narrowed", "struct B {}; struct A : «public¦protected» B {};"),
    ("base-abstract", "struct B { virtual void f() = 0; }; struct A «¦: B» {};"),
    ("base-added", "struct A «¦: std::exception» {};"),
    ("still-served", "«void f(); void f(int)¦void f(int = 0)»;"),
    ("still-served", "«void f(int = 0)¦void f(); void f(int)»;"),
    ("still-served", "struct A { «int f();¦» int f() const; };"),
    ("still-inherited", "template<class T> struct B { «¦void f(T);» }; struct A : B<int> { «void f(int);¦» };"),
    ("still-inherited", "struct B { B(int); }; struct A : B { «A(int);¦using B::B;» };"),
    ("still-inherited", "struct A : «std::exception¦std::runtime_error» {};"),
    ("kept-by-alias", "struct «A¦C» { void f(const «A¦C» &); }; «¦using A = C;»"),
    ("kept-by-alias", "namespace n { «¦inline namespace v {» struct S {}; void f(S); «¦}» }"),
    ("kept-by-alias", "namespace n { inline namespace «v1¦v2» { void f(); } }"),
    ("kept-by-alias", "namespace «a¦b» { void f(); } «¦namespace a = b;»"),
    ("kept-by-alias", "«void f(int);¦void g(int);\n#define f g»"),
    ("kept-by-alias", "enum «¦E» { A };"),
    ("kept-by-alias", "struct A { «bool operator==(const A &) const;¦» }; «¦bool operator==(const A &, const A &);»"),
    ("written-by-compiler", "struct A { «A(); A(const A &);¦» };"),
    ("value-changed", "#define N «1¦2»"),
    ("qualifier-changed", "struct A { int f() «¦const»; };"),
    ("field-added", "struct A { int a; «¦int b;» };"),
    ("parameter-type", "void f(«const std::string &¦const char *»);"),
    ("parameter-type", "void f(«const char *¦char *const»);"),
    ("parameter-type", "void f(«const std::unique_ptr<int> &¦std::unique_ptr<int>»);"),
    ("parameter-type", "typedef int *P; void f(«const int *¦const P»);"),
    ("parameter-widened", "void f(«int a, char *b, Job c¦long long a, const char *b, const Job &c»);"),
    ("parameter-widened", "struct B {}; struct D : B {}; void f(const «D¦B» &);"),
    ("result-type", "«int¦long» f();"),
    ("result-refined", "«void¦bool» f();"),
    ("type-changed", "using T = «int¦long»;"),
    ("type-changed", '#define N «1¦"1"»'),
    ("overrides-differ-in-type", "struct A { virtual «void¦bool» f(); };"),
    ("overrides-differ-in-parameters", "class A { virtual void f(«¦int = 0»); };"),
    ("overrides-differ-in-qualifier", "struct A { virtual int f() «¦noexcept»; };"),
    ("became-final", "struct A «¦final» {};"),
    ("became-final", "struct B { virtual void f(); }; struct A : B { «¦void f() final;» };"),
    ("no-longer-virtual", "struct A { «virtual ~A();¦» };"),
    ("virtual-added", "struct A { «¦virtual void f();» };"),
    ("no-longer-constant", "«constexpr¦inline» int f();"),
    ("type-parameters", "template<class T«¦, int N»> struct A {};"),
    ("type-parameters-extended", "template<class T«¦, int N = 1»> struct A {};"),
    ("constraint-added", "template<«class¦std::integral» T> void f(T);"),
    ("constraint-changed", "template<class T> requires «A¦B»<T> void f(T);"),
    ("constraint-relaxed", "template<class T> requires A<T> «&& B<T>¦|| C<T>» void f(T);"),
    ("ambiguous-overload", "void f(int); «¦void f(int, int = 0);»"),
    ("ambiguous-overload", "void f(«int¦long»); void f(double);"),
    ("overload-competes", "long f(long); «¦char *f(int);»"),
    ("condition-changed", "«¦#ifdef X»\nvoid f();\n«¦#endif»"),
    ("enumerator-added", "enum class E { A, «¦B» };"),
    ("file-not-named", {"«a¦b».cpp": ""}),
    ("file-not-named", {"«src¦include»/lib/a.h": ""}),
    ("cpp-header-removed", {"«a.h¦»": ""}),
    ("cpp-header-renamed", {"«job¦Job».h": ""}),
    ("cpp-const", "struct A { «¦const» int &f(); };"),
    ("cpp-object-restricted", "struct A { int f() «const¦»; };"),
    ("cpp-deleted", "void f(int) «¦= delete»; void f(long);"),
    ("cpp-explicit", "struct A { «¦explicit» A(int); };"),
    ("cpp-may-throw", "void f() noexcept«¦(false)»;"),
    ("cpp-may-throw", "void f() «LIB_NOEXCEPT¦»;"),
    ("cpp-consteval", "«constexpr¦consteval» int f(int);"),
    ("cpp-enum-scoped", "enum «¦class» E {};"),
    ("cpp-namespace-not-inline", "«inline¦» namespace v {}"),
    ("cpp-not-exported", "export module m; «export¦» int f();"),
    ("cpp-copy-lost", "struct A { A(); «¦A(A &&);» };"),
    ("cpp-copy-lost", "class A { «int *¦std::unique_ptr<int>» p; };"),
    ("cpp-move-lost", "class A { std::unique_ptr<int> p; public: «¦~A();» };"),
    ("cpp-destruction-lost", "class A { «¦~A();» };"),
    ("cpp-aggregate-lost", "struct A { int a; «¦A();» };"),
    ("cpp-aggregate-lost", "struct A { «¦int n;» char *s; };"),
    ("cpp-macro-changed", "struct A { «¦NO_COPY(A)» };"),
    ("cpp-deduced-type", "«int¦auto» f() { return g(); }"),
    ("cpp-tag-or-typedef", "typedef struct «P¦» { int a; } P;"),
    ("cpp-underlying-type", "enum class E «¦: char» {};"),
]
JAVA = [
    ("removed", "class B { «public void f() {}¦» } public class A extends B {}"),
    ("removed", "public record A(int «x¦y») {}"),
    ("removed", "public class A implements Cloneable { «@Override public A clone() {}¦» }"),
    ("removed", "public interface A «extends B¦» { «@Override void f();¦» }"),
    ("access-narrowed", "public class A { «public¦» void f() {} }"),
    ("respelled", "public class A { public void f(«java.lang.String a[]¦final String... b») {} }"),
    ("respelled", "public class A { public «¦static» enum E {} }"),
    ("kind-changed", "public «class¦interface» A {}"),
    ("abstract-added", "public interface A { «¦void f();» }"),
    ("added", "public interface A { «¦default void f() {} String toString();» }"),
    ("became-abstract", "public @interface A { int f() «default 1¦»; }"),
    ("constructor-lost", "public class A { «¦private A() {}» }"),
    ("constructor-lost", "public record A(int x«¦, int y») {}"),
    ("written-by-compiler", "public class A { «public String toString() {} public A() {}¦» }"),
    ("still-inherited", "«¦class B { public void f() {} }» public class A «¦extends B» { «public void f() {}¦» }"),
    ("parameter-type", "import java.«util¦sql».Date; public class A { public A(Date d) {} }"),
    ("parameter-widened", "public class A { public A(«ArrayList<Integer>¦List<? extends Number>» a) {} }"),
    ("overrides-differ-in-type", "public class A { public void f(«int¦long» a) {} }"),
    ("overrides-differ-in-qualifier", "public class A { «protected¦public» void f() {} }"),
    ("became-final", "public «¦sealed» class A {}"),
    ("qualifier-changed", "public «¦final» class A { private A() {} }"),
    ("became-static", "public class A { public «¦static» class I {} }"),
    ("became-read-only", "public class A { public «¦final» int n; }"),
    ("no-longer-constant", "public class A { public static «final¦» int N = 1; }"),
    ("type-parameters", "public class A<K«¦, V»> {}"),
    ("constraint-relaxed", "public class A<T extends «Integer¦Number»> {}"),
    ("class-became-abstract", "public «¦abstract» class A {}"),
    ("result-narrowed", "public final class A { public «long¦int» f() {} }"),
    ("base-removed", "public class A extends «RuntimeException¦Exception» {}"),
    ("base-removed", "class B { public void f() {} } public class A «extends B¦» {}"),
    ("base-abstract", "public interface A «¦extends Runnable» {}"),
    ("not-shown", "public interface A «¦extends Foreign» {}"),
    ("java-exception-added", "public class A { public A() «¦throws java.io.IOException» {} }"),
    ("java-exception-removed", "public class A { public A() «throws IOException¦» {} }"),
    ("java-exception-unknown", "public class A { public A() «¦throws Foreign» {} }"),
    (
        "java-exception-harmless",
        "class E extends IllegalStateException {} public class A { public A() «¦throws E» {} }",
    ),
]
CSHARP = [
    ("access-narrowed", "«public¦internal» class A {}"),
    ("respelled", "public class A { public virtual «System.Int32¦int» F() {} }"),
    ("abstract-added", "public interface A { int N { get; «¦set;» } }"),
    ("constructor-lost", "public class A { static A() {} «¦public A(int a) {}» }"),
    ("added", "public struct A { «¦public A(int a) {}» }"),
    ("added", "public class A {} «¦public class A<T> { public A(int a) {} }»"),
    (
        "still-inherited",
        "public interface I { void F(N.T a); } public class B : I { public void F(T a) {} } "
        "public sealed class A : B { «public new void F(N.T a) {}¦» }",
    ),
    ("removed", "partial class A { «public void F() {}¦» } public partial class A {}"),
    ("became-final", "public partial class A {} «¦sealed» partial class A {}"),
    ("still-inherited", "public partial class A «: I¦» {} partial class A : I {}"),
    ("parameter-renamed", "public class A { public A(int «a¦b») {} }"),
    ("became-read-only", "public class A { public int N { get; «set¦init»; } }"),
    ("became-static", "public «¦static» class A {}"),
    ("no-longer-virtual", "public class A { public «virtual¦» void F() {} }"),
    ("no-longer-constant", "public class A { public «const¦static readonly» int N = 1; }"),
    ("overrides-differ-in-parameters", "public delegate void A(«¦int a = 0»);"),
    ("hides-inherited", "public class B { public void F() {} } public class A : B { «¦public new int F;» }"),
    ("ambiguous-overload", "public class A { public void F(int a = 0) {} «¦public void F(string s = null) {}» }"),
    ("constraint-added", "public class A<T> «¦where T : class» {}"),
    ("parameter-widened", "public class A { public A(«int[] a, int b¦IEnumerable<int> a, int? b») {} }"),
    ("csharp-passing", "public class A { public A(«ref¦out» int a) {} }"),
    ("csharp-getter-lost", "public class A { public int N { «¦private» get; set; } }"),
    ("csharp-not-extension", "public static class A { public static void F(«this¦» string s) {} }"),
    ("csharp-explicit", "public class A { public static «implicit¦explicit» operator int(A a) => 1; }"),
    ("csharp-required", "public class A { «¦public required int N { get; set; }» }"),
    ("csharp-ref-struct", "public «¦ref» struct A {}"),
    ("csharp-field-or-property", "public class A { public int N«;¦ { get; set; }» }"),
    ("csharp-nullability", "public class A { public virtual string«¦?» F(A«¦?» a) {} }"),
]
PYTHON = [
    ("removed", {"p/__init__.py": "«from .m import f¦»", "p/m.py": "def f(): pass"}),
    ("removed", {"p/__init__.py": "from ._m import *", "p/_m.py": "class A:\n  «def f(self): pass¦pass»"}),
    ("removed", "class _B:\n  «def f(self): pass¦pass»\nclass A(_B): pass"),
    ("removed", "class A:\n  def __init__(self): self.«a¦b» = 1"),
    ("kept-by-alias", {"p/m.py": "«def f(a): pass¦from .n import f»", "p/n.py": "«¦def f(a): pass»"}),
    (
        "kept-by-alias",
        {"p/__init__.py": "from .«_a¦_b» import f", "p/_a.py": "«def f(): 1¦»", "p/_b.py": "«¦def f(): 1»"},
    ),
    ("kept-by-alias", "class «A¦B»:\n  def f(self): pass\n«¦A = B»"),
    ("not-shown", "«def f(): pass¦from foreign import f»"),
    ("not-shown", "class A(Foreign):\n  «def f(self): pass¦pass»"),
    ("not-parsed", "def f(a«¦ 1»): pass"),
    ("still-inherited", "class A(dict):\n  «def keys(self): pass¦pass»"),
    ("still-inherited", "class A(«Exception¦KeyError»): pass"),
    ("respelled", "class A:\n  def __eq__(self, «other¦o»): pass"),
    ("respelled", "def f(«a¦b», /, *«args¦more»): pass"),
    ("kind-changed", "class A:\n  «¦@property»\n  def f(self): pass"),
    ("parameter-removed", "def f(a«, **more¦»): pass"),
    ("parameter-added", "def f(a«¦, *, b»): pass"),
    ("parameter-renamed", "def f(a, «b=1¦*rest»): pass"),
    ("parameter-moved", "def f(a, «¦c=1, »b=1): pass"),
    ("no-longer-static", "class A:\n  «@classmethod¦»\n  def f(«cls¦self»): pass"),
    ("became-read-only", "class A:\n  «def __init__(self): self.p = 1¦@property\n  def p(self): pass»"),
    ("constructor-lost", "class B:\n  def __init__(self, a): pass\nclass A«¦(B)»: pass"),
    ("abstract-added", "class A(abc.ABC):\n  «pass¦@abc.abstractmethod\n  def _f(self): pass»"),
    ("file-not-named", {"«p/a¦src/p/a/__init__».py": ""}),
    ("python-keyword-only", "def f(a, «¦*, »b=1): pass"),
    ("python-positional-only", "def f(a«¦, /»): pass"),
    ("python-module-removed", {"«p/a.py¦»": ""}),
    ("python-module-renamed", {"p/«a¦b».py": ""}),
    ("python-not-exported", "__all__ = [«'f'¦»]\ndef f(): pass"),
    ("python-async", "«¦async »def f(): pass"),
    ("python-field-required", "@dataclass\nclass A:\n  a: int\n  «¦b: int»"),
    ("python-comparison-lost", "@dataclass«(order=True)¦»\nclass A: pass"),
    ("python-decorator", "«¦@contextmanager»\ndef f(): yield"),
    ("python-hint", "def f(a«¦: int»)«¦ -> str»: pass"),
]
NOT_PUBLIC = [
    {"a.h": "namespace { «void f();¦» }"},
    {"a.h": "#ifndef «A¦B»\n#define «A¦B»\n#endif"},
    {"a.h": "class A { struct I { «void f();¦» }; };"},
    {"a.h": "struct A final { protected: «void f();¦» };"},
    {"a.cpp": "«static void f(); struct S {};\n#define M¦»"},
    {"a.cppm": "export module m; «int f();¦»"},
    {"A.java": "class B { «public void f() {}¦» } public final class A { «protected int n;¦» }"},
    {"A.cs": "public class A { «internal int a; private protected int b;¦» }"},
    {"p/_m.py": "«def f(): pass¦»"},
    {"m.py": "«import os\ndef _f(): pass¦»\nclass _A:\n  «def f(self): pass¦pass»"},
    {"m.py": "__all__ = []\n«def f(): pass¦»"},
    {"m.py": "if __name__ == '__main__':\n  «x = 1¦pass»"},
]
CASES = [
    (rule, code if isinstance(code, dict) else {path: code})
    for path, cases in {"a.h": CPP, "A.java": JAVA, "A.cs": CSHARP, "m.py": PYTHON}.items()
    for rule, code in cases
]
RENAMES = [
    ("renamed", "class «A¦B» {};"),
    ("moved", "namespace «m¦n» { class A {}; }"),
    ("kept-by-alias", "class «A¦B» {}; «¦using A = B;»"),
    ("became-final", "class «A¦B final» {}; «¦using A = B;»"),
]


def sides(files):
    def one(side):
        edited = (
            [re.sub("«(.*?)¦(.*?)»", rf"\{side}", each, flags=re.DOTALL) for each in file] for file in files.items()
        )
        return {path: text for path, text in edited if path}

    return one(1), one(2)


@pytest.mark.parametrize(("rule", "files"), CASES)
def test_an_edit_gets_its_rule_and_no_graver_one(rule, files):
    found = [each for _, each in judged_changes(*sides(files))]
    assert rule in [each.id for each in found]
    assert worst(found).effect == RULES[rule].effect


@pytest.mark.parametrize("seed", seeds(3))
def test_damaged_code_is_still_judged(seed):
    random = Random(seed)
    for _, files in CASES:
        old, new = sides(files)
        new = {path: damaged(random, text) for path, text in new.items()}
        assert rule_ids(old, new) | rule_ids(new, old) <= RULES.keys()


@pytest.mark.parametrize(("rule", "code"), RENAMES)
def test_a_class_with_another_name_gets_its_rule(rule, code):
    apis = Sides(*map(CodeApi, sides({"a.h": code})))
    old, new = (next(each for each in api.paths if each.kind == "class") for api in apis)
    assert language_of("a.h").judge(old, new, apis).id == rule


@pytest.mark.parametrize("files", NOT_PUBLIC)
def test_what_is_not_public_is_not_judged(files):
    assert rule_ids(*sides(files)) <= {"added"}


def test_each_declaration_is_harmless_against_itself():
    for sources in (side for _, files in CASES for side in sides(files)):
        api = CodeApi(sources)
        assert rule_ids(sources, sources) == set()
        for each, path in api.paths.items():
            assert language_of(path).judge(each, each, Sides(api, api)).id in ("respelled", "not-public"), each


def test_each_rule_has_a_case():
    assert {rule for rule, _ in (*CASES, *RENAMES)} == set(RULES)


def test_a_rule_is_only_given_in_the_languages_that_it_names():
    for rule, files in CASES:
        name = language_of(next(iter(sides(files)[0]))).name
        assert name in (RULES[rule].languages or [name])


def test_the_manual_has_each_rule():
    manual = Path(__file__).parents[2].joinpath("docs/languages.md").read_text(encoding="utf-8")
    header, _, *rows = (
        line.strip("| \n").split("|") for line in manual.split("## Rules")[1].splitlines() if "|" in line
    )
    listed = [
        (id_, languages.strip(), effect.strip().lower())
        for languages, *cells in rows
        for effect, cell in zip(header[1:], cells, strict=False)
        for id_ in re.findall("`(.*?)`", cell)
    ]
    assert sorted(listed) == sorted(
        (each.id, ", ".join(each.languages) or "All", each.effect) for each in RULES.values()
    )
