"""What a whole file declares."""

import random

import pytest
from support.seeds import seeds

from docdiff.languages.declaration import Base, Include, Parameter
from docdiff.languages.registry import OTHER, language_of


def read(code, path="a.h"):
    return language_of(path).read(code, path)


def told(code, path):
    """Each declaration as `kind name`, and its access unless that is public."""
    shown = (each for each in read(code, path).declarations if each.kind != "namespace")
    return "; ".join(f"{each.kind} {'.'.join(each.full_name)} {each.access}".removesuffix(" public") for each in shown)


def only(code, name, path="a.h"):
    (found,) = (each for each in read(code, path).declarations if each.name == name and each.kind != "import")
    return found


CPP = [
    ("class A { int a; public: A(); ~A(); };", "class A; variable A.a private; function A.A; function A.~A"),
    ("int a, *b = 0, f();", "variable a; variable b; function f"),
    ("class A; struct LIB_API B; enum class E : int; struct C c;", "variable c"),
    ("void Job::run() { int local; } int Job::count = 0; Job::Job() : a{1}, b(2) {} int z;", "variable z"),
    ("void f(int a); inline void f(int b) {}", "function f"),
    ("namespace a::b { void f(); } namespace { int g; }", "function a.b.f; variable anonymous_namespace{a.h}.g"),
    ("namespace a { inline namespace v { int f(); } }", "function a.v.f; import a.f"),
    ("enum E { A = X<1, 2>::v, B };", "enum E; enumerator E.A; enumerator E.B; import A; import B"),
    ("enum : int { A }; enum class E { B, };", "enumerator A; enum E; enumerator E.B"),
    ("typedef struct { int a; } P, *Q;", "class P; variable P.a; typedef Q"),
    ("typedef struct tag { int a; } P;", "class tag; variable tag.a; typedef P"),
    ("class A { union { int a; }; };", "class A; variable A.a private"),
    ("struct A { friend class B; friend void f(A) {} };", "class A; friend A.B; friend A.f"),
    ("using a::b; using namespace c; namespace d = e; using F = int;", "import b; import *; import d; typedef F"),
    ('#ifdef __cplusplus\nextern "C" {\n#endif\nint f();\n#ifdef __cplusplus\n}\n#endif', "function f"),
    ("class LIB_API A final : B { LIB_API A(int); };", "class A; function A.A private"),
    ("LIB_API(int) f(void) NONNULL(1); BOOL WINAPI G(IN DWORD a); UINT MAX;", "function f; function G; variable MAX"),
    (
        "struct A { Q_OBJECT\n signals: void s(); private slots: void t(); };",
        "class A; signal A.s; function A.t private",
    ),
    ("DECLARE(a)\nDECLARE(b)\nint c;\nTEST(d, e) { int f; }\nint g;", "variable c; variable g"),
    ("#if 0\nint a; {\n#else\nint b;\n#endif", "variable b"),
    ("#if X\nstruct A : B {\n#else\nstruct A {\n#endif\nint a; }; int b;", "class A; variable A.a; variable b"),
    (
        "#ifndef G\n#define G\n#define M(a) a\n#define T 1\n#undef T\n#endif",
        "macro G private; macro M; macro T private",
    ),
    (
        "auto s = R\"x(}\" // )x\"; char c = '{'; int n = 1'000; /* } */ int z;",
        "variable s; variable c; variable n; variable z",
    ),
    ("template<class T> concept C = requires(T t) { t.f(); }; int z;", "class C; variable z"),
    ("template<class T> requires requires(T t) { t; } void f(T) {} int z;", "function f; variable z"),
    ("export module m; export int f(); int g(); export { int h(); }", "function f; function g package; function h"),
    ("struct S *make(void) { return 0; } static_assert(true); const Color RED(1, 0);", "function make; variable RED"),
    (
        "struct A { operator bool() const; int operator()(int); };",
        "class A; function A.operator bool; function A.operator()",
    ),
    ("\ufeffint größe;\r\n#define A \\\r\n 1\r\n", "macro A; variable größe"),
]
JAVA = [
    (
        "package p; class A { int a, b[] = {1}; static { x(); } }",
        "class p.A package; variable p.A.a package; variable p.A.b package",
    ),
    ("public interface I { int K = 1; private void f() {} }", "class I; variable I.K; function I.f private"),
    (
        "public enum E { @X A(1) { void g() {} }, B; E() {} }",
        "class E; enumerator E.A; enumerator E.B; function E.E package",
    ),
    ("public record R(int a) { R {} }", "class R"),
    ("public @interface N { String[] v() default {}; }", "class N; function N.v"),
    ("import a.B; public class A { public Object o = new B() { int x; }; }", "import B private; class A; variable A.o"),
    (
        'public class A { public String s = """\n}"""; @X(A.class) public void f() {} }',
        "class A; variable A.s; function A.f",
    ),
]
CSHARP = [
    ("namespace N; public partial class A { int a; }", "class N.A; variable N.A.a private"),
    ("class A { public int P { get { return 1; } } = 2; }", "class A package; property A.P"),
    (
        "public class A { public event E a, b; public A() : base(1) => x = 1; }",
        "class A; event A.a; event A.b; function A.A",
    ),
    ("public class A { public F f = x => { y(); }; void I.G() {} }", "class A; variable A.f; function A.G private"),
    ("public enum E { [X] A = 1, B } public record R(int A);", "enum E; enumerator E.A; enumerator E.B; class R"),
    ("public class A { private protected void F<T>() where T : class {} }", "class A; function A.F package"),
    (
        'using B = C.D;\n#region x\npublic class A { string s = @"\\"; }',
        "typedef B private; class A; variable A.s private",
    ),
]
PYTHON = [
    ("def f():\n    local = 1\n    def g(): pass\nx = y = 1", "function m.f; variable m.x; variable m.y"),
    (
        "class A:\n  def f(me):\n    me.a, (me.b, c) = g()\n    me.d.e = 1",
        "class m.A; function m.A.f; variable m.A.a; variable m.A.b",
    ),
    ("class A:\n\ndef f():\n\nclass B: x: int", "class m.A; function m.f; class m.B; variable m.B.x"),
    (
        "class A:\n  @property\n  def p(s): s.q = 1\n  @p.setter\n  def p(s, v): s.p = v",
        "class m.A; property m.A.p; variable m.A.q",
    ),
    ("import os.path\nfrom . import a as b, c as c", "import m.os private; import m.b private; import m.c"),
    (
        "__all__ = ['f', 'g']\nfrom x import g\ndef f(): 1\ndef h(): 1",
        "variable m.__all__; import m.g; function m.f; function m.h package",
    ),
    ("__all__ = ['f'] + x.__all__\ndef h(): pass", "variable m.__all__; function m.h"),
    ("def f[T](a: T):\n    print 'two'\ntype A[T] = list[T]", "function m.f; variable m.A"),
    ("@dataclass\nclass A:\n    x: int", "class m.A; variable m.A.x; function m.A.__init__"),
    (
        's = """\ndef no(): pass\n"""\nif a:\n  def f(): 1\nelse:\n  def f(x): 1',
        "variable m.s; function m.f; function m.f",
    ),
]
FILES = {"a.h": CPP, "A.java": JAVA, "A.cs": CSHARP, "m.py": PYTHON}


@pytest.mark.parametrize(("path", "code", "expected"), [(path, *case) for path in FILES for case in FILES[path]])
def test_a_file_declares(path, code, expected):
    assert told(code, path) == expected
    assert hash(read(code, path).declarations)


@pytest.mark.parametrize(
    ("path", "code", "word"),
    [
        ("a.h", "DECLARE_HANDLE(window);", "window"),
        ("a.h", "struct A { Q_PROPERTY(int size READ size)\n int a; };", "size"),
        ("a.h", "int broken(( ; int after;", "after"),
        ("a.h", "LIB_BEGIN_NAMESPACE\nclass Job {};\nLIB_END_NAMESPACE", "Job"),
        ("a.h", "enum E { LIST(one) };", "one"),
        ("a.h", "struct A { void f() { ; int lost; };", "lost"),
        ("a.h", "#if X\nvoid f(int a,\n#else\nvoid other(\n#endif\nint b);", "other"),
        ("a.h", "namespace a {" * 100 + "int deep;" + "}" * 100, "deep"),
        ("A.java", "class A { int int odd; }", "odd"),
        ("A.cs", "class A B C { int inner; }", "inner"),
        ("m.py", "value = \nx y = 1", "y"),
        ("m.py", "def f():\n    g(\ndef lost(): pass", "lost"),
        ("m.py", "def f():\n    global late\n    late = 1", "late"),
    ],
)
def test_what_may_be_declared_in_an_unparsed_stretch_is_said(path, code, word):
    assert word in read(code, path).unparsed_words


def test_neither_a_function_body_nor_an_attribute_is_unparsed():
    assert read("struct A {} __attribute__((aligned(f(sizeof(T)))));").unparsed_words == frozenset()
    assert read("inline void f() { MACRO(a) ?? ; }").unparsed_words == frozenset()


def test_each_branch_keeps_its_condition_but_not_the_include_guard():
    code = '#ifndef G\n#define G\n#include <a>\n#ifdef X\n#include "b.h"\nint f();\n#else\nlong f();\n#endif\n#endif'
    file = read(code)
    assert [each.condition for each in file.declarations if each.name == "f"] == ["defined(X)", "!(defined(X))"]
    assert file.includes == (Include("a", False), Include("b.h", True, "defined(X)"))


def test_a_function_has_its_parts():
    code = "struct A { template<class T, int N = 3> static const T *f(const int a[], T &&...b) LIB_NOEXCEPT { g(); } };"
    found = only(code, "f")
    assert found.text == "template<class T, int N = 3> static const T *f(const int a[], T &&...b) LIB_NOEXCEPT"
    assert (found.type, found.modifiers) == ("T const*", {"static", "noexcept"})
    assert found.template == (Parameter("T", "typename"), Parameter("N", "int", default="3"))
    assert found.parameters == (Parameter("a", "int const*"), Parameter("b", "T&&", "variadic"))


def test_bases_have_the_access_of_their_keyword():
    assert only("class A : B<int>, public virtual C {};", "A").bases == (Base("B<int>", "private"), Base("C"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("const std::vector<const A *> &a", "std::vector<A const*> const&"),
        ("long unsigned int a", "unsigned long"),
        ("struct P *const a", "P a[]"),
        ("void (*done)(int code, const char *why)", "void done(int, char const *)"),
        ("std::function<void(int code)> f", "std::function<void (int)>"),
        ("::std::size_t a", "size_t"),
    ],
)
def test_two_spellings_of_a_type_are_one(one, other):
    assert only(f"void f({one});", "f").parameters[0].type == only(f"void f({other});", "f").parameters[0].type


def test_the_scope_of_a_python_file_is_its_path():
    found = read("from ..b import c", "src/pkg/sub/__init__.py").declarations
    assert [(each.full_name, each.type) for each in found] == [
        (("src", "pkg", "sub"), ""),
        (("src", "pkg", "sub", "c"), "src.pkg.b.c"),
    ]


@pytest.mark.parametrize(
    ("path", "code", "same", "other"),
    [
        ("a.h", "int f(){return 1;}", "/** F. */\nint f() { // Why.\n  return 1; }", "int f(){return 2;}"),
        ("a.h", "#define A(x) x", "#define A(x) \\\n x", "#define A (x) x"),
        ("a.h", 'auto s = "a b";', 'auto s="a b" ;', 'auto s = "a  b";'),
        ("m.py", "if a:\n  b\nc", '"""Doc."""\nif a:  # Why.\n\n    b\nc\n', "if a:\n  b\n  c"),
    ],
)
def test_the_digest_ignores_only_comments_and_idle_space(path, code, same, other):
    assert read(same, path).digest == read(code, path).digest != read(other, path).digest


def test_another_language_is_not_read():
    assert OTHER.read("end", "a.f90") is None
    assert not OTHER.parse("subroutine f(a)", (), "f", "function", None).is_parsed


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize("seed", seeds(3))
def test_damaged_code_is_read_without_a_crash(path, seed):
    rng = random.Random(seed)
    pieces = [piece for code, _ in FILES[path] for piece in code.replace("(", " ( ").replace(";", " ; ").split(" ")]
    for _ in range(150):
        code = rng.choice(FILES[path])[0].split(" ")
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(code) + 1)
            code[place : place + rng.randint(0, 1)] = rng.choices(pieces, k=rng.randint(0, 2))
        assert read(" ".join(code), path).digest
        for kind in ("function", "variable", "class", "enumerator", "macro", "property"):
            assert language_of(path).parse(" ".join(code), ("A",), "f", kind, None).name == "f"


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize("opening", ["{", "(", "a<", "class A {", "#if a\n", "if a:\n ", "[", "template<"])
def test_deep_nesting_is_read_without_a_crash(path, opening):
    closing = {"{": "}", "(": ")", "<": ">", "[": "]"}.get(opening[-1], "")
    for depth in (500, 20_000):
        assert read(f"int f({opening * depth} x {closing * depth});\nx = {opening * depth}", path).digest
