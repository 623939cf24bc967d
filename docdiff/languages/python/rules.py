"""Defines the rules of Python alone."""

from docdiff.languages.rules import Table

table = Table("Python")
MODULE_REMOVED = table.breaking("python-module-removed", "removed", "code that imports it no longer runs")
MODULE_RENAMED = table.breaking("python-module-renamed", "renamed", "code imports it by its old name")
NOT_EXPORTED = table.breaking("python-not-exported", "narrowed", "its module no longer exports it")
ASYNC_CHANGED = table.breaking("python-async", "qualifier", "it differs in whether callers must await it")
FIELD_REQUIRED = table.breaking("python-field-required", "parameters", "the class is made with other arguments")
OPTION_LOST = table.breaking("python-comparison-lost", "qualifier", "instances can no longer be ordered")
DECORATOR_CHANGED = table.undecided("python-decorator", "qualifier", "a decorator or metaclass changed")
HINT_CHANGED = table.harmless("python-hint", "type", "a type hint binds no caller")
