"""A declaration has the same parts whether a page prints it or a file holds it."""

import pytest

from docdiff.languages.registry import language_of

# What a page prints, and the code where that differs.
CPP = [
    (
        "template<typename T > static std::vector< T > f(int n=3)",
        "template<typename T> static std::vector<T> f(int n = 3)",
    ),
    ("virtual int f() const =0", "virtual int f() const = 0"),
    ("int f() const &noexcept(false) override", "int f() const & override"),
    ("template<typename U > requires Small<U> U f(U n)", "template<typename U> U f(U n) requires Small<U>"),
    ("A(int a) noexcept [explicit]", "explicit A(int a) noexcept"),
    ("A(const A &)=delete", None),
    ("operator bool() const [explicit]", "explicit operator bool() const"),
    ("void * operator new[](size_t)", None),
    ("int operator()(int a[3], void(*cb)(int x),...)", None),
    ("int(*)(char) f(int a)", "int (*f(int a))(char)"),
    ("void(*) f(int a)", "void (*f)(int a)"),
    ("typedef void(* f) (int a)", None),
    ("typedef void(*) f(int a)", "using f = void (*)(int)"),
    ("friend template<class V > void f(V)", "template<class V> friend void f(V)"),
    ("friend class f", None),
    ("unsigned f : 3", None),
    ("bool f {false}", None),
    ("LIB_API int f()", "[[nodiscard]] int f()"),
    ("enum f [strong]", "enum class f {}"),
    ("template<class T> class A::f< T > final", "template<class T> class f final {}"),
    ("template<class T> concept f = sizeof(T) < 4", None),
    ("#define f(a, ...) ((a) > 1)", "\n#define f(a, ...) ((a) > 1)\n"),
]
JAVA = [
    (
        "public static< U extends Number &Z > List< U > f(final U... items) throws X",
        "public static <U extends Number & Z> List<U> f(U... items) throws X {}",
    ),
    ("abstract int[] f(@Nullable int n[])", "abstract int[] f(int[] n)"),
    ("A(int a)", "A(int a) {}"),
    ("static final int f = 3", None),
    ("int f() default 3", None),
    ("public final class p.A.f< T > extends B", "public final class f<T> extends B {}"),
]
CSHARP = [
    ("int f [get, protected set]", "int f { get; protected set; }"),
    ("int f [get] = 3", "int f { get; private set; } = 3"),
    ("virtual int f [get]", "virtual int f => 3"),
    ("int this[int i] [get, set]", "int this[int i] { get => 1; set { } }"),
    (
        "static U f< U >(this String s, ref int a, params U[] r)",
        "static U f<U>(this string s, ref int a, params U[] r) {}",
    ),
    ("static implicit operator int(A a)", "static implicit operator int(A a) => 1"),
    ("static A operator+(A a, A b)", "static A operator +(A a, A b) {}"),
    ("EventHandler< int > f", "event EventHandler<int> f"),
    ("delegate void f(int a)", None),
    ("readonly? int f", "readonly int? f"),
    ("sealed class f< T >", "sealed class f<T> {}"),
]
PYTHON = [
    ("def f(self, x=1)", "def f(self, x = 1): pass"),
    (
        'list[int] f(self, int b=3, *str args, "Foo" c=None, **int kw)',
        "def f(self, b: int = 3, *args: str, c: 'Foo' = None, **kw: int) -> list[int]: pass",
    ),
    ("def f(self, a, *b=1)", "def f(self, a, *, b=1): pass"),
    ("f(cls, a)", "@classmethod\n  def f(cls, a): pass"),
    (
        "static f(a, /, b: int = lambda a, b: 1, *, c) -> str",
        "@staticmethod\n  def f(a, /, b: int = lambda a, b: 1, *, c) -> str: pass",
    ),
    ("class f(Base, metaclass=M)", "class f(Base, metaclass=M): pass"),
    ("int f = 3 [static]", "f: int = 3"),
]
CLASSES = {"a.h": "struct A { %s; };", "A.java": "class A { %s; }", "A.cs": "class A { %s; }", "m.py": "class A:\n  %s"}
PARTS = (
    "kind",
    "modifiers",
    "template",
    "type",
    "parameters",
    "exceptions",
    "constraints",
    "bases",
    "value",
    "is_parsed",
)


@pytest.mark.parametrize(
    ("path", "printed", "code"),
    [(path, *case) for path, cases in zip(CLASSES, (CPP, JAVA, CSHARP, PYTHON), strict=True) for case in cases],
)
def test_a_page_and_a_file_give_the_same_parts(path, printed, code):
    language = language_of(path)
    declarations = language.read(CLASSES[path] % (code or printed), path).declarations
    (held,) = (each for each in declarations if each.kind == "macro" or each.scope[-1:] == ("A",))
    shown = language.parse(printed, held.scope, held.name, held.kind, None)
    assert {part: getattr(shown, part) for part in PARTS} == {part: getattr(held, part) for part in PARTS}


def test_a_default_that_is_no_code_is_a_default():
    found = language_of("m.py").parse("f(a=<object object at 0x1, b>, c=2)", (), "f", "function", None)
    assert [each.name for each in found.parameters if each.default] == ["a", "c"]


@pytest.mark.parametrize(
    ("path", "text"), [("a.h", "} f"), ("A.cs", "int string b f()"), ("m.py", "f(y=lambda a, 1 b")]
)
def test_what_doxygen_garbled_is_not_parsed(path, text):
    found = language_of(path).parse(text, ("A",), "f", "function", "public")
    assert (found.is_parsed, found.text, found.access) == (False, text, "public")
