"""A pattern is compiled when first used, so a mistake in a rare one would wait for a user."""

import gc
import importlib
import pickle
import pkgutil
import re

import docdiff
from docdiff.model.patterns import regex


def test_it_works_like_a_compiled_pattern():
    pattern = regex(r"(b)+", re.IGNORECASE)
    assert (pattern.sub("-", "aBbc"), pattern.groups, pattern.pattern) == ("a-c", 1, "(b)+")
    assert pickle.loads(pickle.dumps(pattern)).findall("aB") == ["B"]


def test_every_pattern_of_the_package_compiles():
    for module in pkgutil.walk_packages(docdiff.__path__, "docdiff."):
        importlib.import_module(module.name)
    lazy = type(regex(""))
    patterns = [each for each in gc.get_objects() if type(each) is lazy]
    assert len(patterns) > 100
    assert all(each.groups >= 0 for each in patterns)
