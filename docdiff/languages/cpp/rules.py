"""Defines the rules of C and C++ alone."""

from docdiff.languages.rules import Table

table = Table("C++")
HEADER_REMOVED = table.breaking("cpp-header-removed", "removed", "code that includes it no longer compiles")
HEADER_RENAMED = table.breaking("cpp-header-renamed", "renamed", "code includes it by its old name")
CONST_CHANGED = table.breaking("cpp-const", "qualifier", "it differs in what is const")
OBJECT_RESTRICTED = table.breaking("cpp-object-restricted", "qualifier", "it can be called on fewer objects")
DELETED = table.breaking("cpp-deleted", "qualifier", "calls of it no longer compile")
EXPLICIT = table.breaking("cpp-explicit", "qualifier", "it no longer converts implicitly")
MAY_THROW = table.breaking("cpp-may-throw", "qualifier", "it is no longer noexcept")
CONSTEVAL = table.breaking("cpp-consteval", "qualifier", "it can no longer be called at run time")
SCOPED = table.breaking("cpp-enum-scoped", "qualifier", "its values need their enum's name and a cast")
NO_LONGER_INLINE = table.breaking("cpp-namespace-not-inline", "moved", "its names are no longer in the scope around it")
NOT_EXPORTED = table.breaking("cpp-not-exported", "narrowed", "its module no longer exports it")
COPY_LOST = table.breaking("cpp-copy-lost", "qualifier", "the class can no longer be copied or assigned")
MOVE_LOST = table.breaking("cpp-move-lost", "qualifier", "the class can no longer be moved")
DESTRUCTION_LOST = table.breaking("cpp-destruction-lost", "narrowed", "callers can no longer destroy the class")
AGGREGATE_LOST = table.breaking("cpp-aggregate-lost", "parameters", "a list of its fields no longer initializes it")
MACRO_CHANGED = table.undecided("cpp-macro-changed", "qualifier", "a macro in the declaration changed")
DEDUCED = table.undecided("cpp-deduced-type", "type", "the type is deduced, and may differ")
TAG_CHANGED = table.undecided("cpp-tag-or-typedef", "renamed", "C tells a struct's tag from its typedef")
UNDERLYING = table.harmless("cpp-underlying-type", "type", "only the size of the enum changed")
