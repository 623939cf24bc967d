"""Defines the rules of Java alone."""

from docdiff.languages.rules import Table

table = Table("Java")
EXCEPTION_ADDED = table.breaking("java-exception-added", "qualifier", "callers must handle another checked exception")
EXCEPTION_REMOVED = table.breaking("java-exception-removed", "qualifier", "callers may catch or declare what it threw")
EXCEPTION_UNKNOWN = table.undecided("java-exception-unknown", "qualifier", "the exception may be a checked one")
EXCEPTION_HARMLESS = table.harmless("java-exception-harmless", "qualifier", "callers handle the same exceptions")
