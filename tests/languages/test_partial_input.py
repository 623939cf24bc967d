"""Where the input does not show enough, a change is undecided and never harmless."""

import pytest
from support.languages import CodeApi, rule_ids

from docdiff.languages.registry import CPP, CSHARP, JAVA, OTHER, PYTHON
from docdiff.languages.successors import pair_overloads, same_declaration
from docdiff.model.sides import Sides


class Excerpt:
    """Some declarations, and never all of a class."""

    def __init__(self, *declarations):
        self.declarations = declarations

    def named(self, scope, name):
        return [each for each in self.declarations if each.full_name == (*scope, name)]

    def members(self, scope):
        return None


def member(language, text, name="f", access="public", kind="function"):
    return text and language.parse(text, ("A",), name, kind, access)


def judged(language, old, new, *others):
    apis = Sides(*(Excerpt(*filter(None, [each, *others])) for each in (old, new)))
    return language.judge(old, new, apis).id


@pytest.mark.parametrize(
    ("language", "old", "new", "name", "rule"),
    [
        (CPP, "void f(int a)", "void f(int a b c, ?)", "f", "not-parsed"),
        (CPP, "static int f()", "int f()", "f", "no-longer-static"),
        (CPP, None, "A(int a)", "A", "not-shown"),
        (CPP, None, "A(A &&a)", "A", "not-shown"),
        (CPP, None, "A(const A &)=delete", "A", "not-shown"),
        (CPP, "A(const A &a)", None, "A", "not-shown"),
        (CPP, None, "virtual void f()=0", "f", "abstract-added"),
        (CPP, None, "void f()", "f", "added"),
        (CPP, "void f() override", None, "f", "still-inherited"),
        (JAVA, None, "void f()", "f", "not-shown"),
        (JAVA, None, "static void f()", "f", "added"),
        (JAVA, "void f(int a)", "void f(long a)", "f", "overrides-differ-in-type"),
        (CSHARP, None, "A(int a)", "A", "not-shown"),
        (PYTHON, None, "def __init__(self, a)", "__init__", "not-shown"),
        (PYTHON, "def f(self, a)", "f(a: int)", "f", "python-hint"),
        (PYTHON, "f(a)", "f(self, a)", "f", "no-longer-static"),
        (PYTHON, "static f(a)", "f(a)", "f", "no-longer-static"),
        (OTHER, "subroutine f(a)", "subroutine f(a, b)", "f", "not-parsed"),
        (OTHER, "subroutine f(a)", "subroutine f( a )", "f", "respelled"),
        (OTHER, "subroutine f(a)", None, "f", "removed"),
        (OTHER, None, "subroutine f(a)", "f", "added"),
    ],
)
def test_a_member_of_an_unknown_class(language, old, new, name, rule):
    assert judged(language, member(language, old, name), member(language, new, name)) == rule


def test_an_overload_of_unknown_access_may_not_serve():
    head = CPP.parse("class A", (), "A", "class", None)
    old = member(CPP, "void f()")
    assert judged(CPP, old, None, head, member(CPP, "void f(int a=0)", access=None)) == "not-shown"
    assert judged(CPP, old, None, head, member(CPP, "void f(int a=0)")) == "still-served"


def test_an_alias_keeps_a_class_only_if_its_members_are_known():
    old, alias = CPP.parse("class A", (), "A", "class", None), CPP.parse("using A = B", (), "A", "typedef", None)
    apis = Sides(Excerpt(old), Excerpt(alias, CPP.parse("class B", (), "B", "class", None)))
    assert CPP.judge(old, None, apis).id == "not-shown"


def test_every_rule_that_applies_is_given():
    old, new = member(PYTHON, "f(self, a=1)"), member(PYTHON, "f(self, a: int=2)")
    rules = PYTHON.judge_all(old, new, Sides(Excerpt(), Excerpt()))
    assert {each.id for each in rules} == {"python-hint", "default-changed"}


def test_overloads_pair_by_signature_and_then_by_likeness():
    olds = [member(CPP, each) for each in ("void f(char *s)", "void f(int a)", "void f(A a, A b)")]
    news = [member(CPP, each) for each in ("void f(int b)", "void f(const char *s)")]
    assert set(pair_overloads(olds, news)) == {(olds[1], news[0]), (olds[0], news[1]), (olds[2], None)}


def test_a_declaration_stays_the_same_under_other_spacing():
    assert same_declaration(member(CPP, "void f(int *a)"), member(CPP, "void f( int* a )"))
    assert not same_declaration(member(CPP, "void f(int *a)"), member(CPP, "void f(int *b)"))


def test_each_of_many_overloads_is_judged_without_asking_for_all_again(monkeypatch):
    asked, named = [], CodeApi.named
    monkeypatch.setattr(CodeApi, "named", lambda api, scope, name: asked.append(name) or named(api, scope, name))
    old, new = ("".join(f"void f(T{number} a{more});" for number in range(300)) for more in ("", ", int b = 0"))
    assert rule_ids({"a.h": old}, {"a.h": new}) == {"still-served", "added"}
    assert asked.count("f") == 2


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.h", "using A = B; using B = A; struct C : D { %s }; struct D : C {}; void g(A a);"),
        ("m.py", "from .m import *\nfrom .m import A\nB = C\nC = B\nclass C(D):\n  %s\nclass D(C): pass"),
    ],
)
def test_names_that_lead_in_a_circle_end(path, code):
    member = "void f(A a);" if path == "a.h" else "def f(self): pass"
    assert rule_ids({path: code % member}, {path: code % ""}) & {"removed", "not-shown"}
