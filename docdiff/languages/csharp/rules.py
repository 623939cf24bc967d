"""Defines the rules of C# alone."""

from docdiff.languages.rules import Table

table = Table("C#")
PASSING_CHANGED = table.breaking("csharp-passing", "type", "an argument needs another ref or out")
GETTER_LOST = table.breaking("csharp-getter-lost", "qualifier", "callers can no longer read it")
EXTENSION_LOST = table.breaking("csharp-not-extension", "qualifier", "it is no longer an extension method")
EXPLICIT = table.breaking("csharp-explicit", "qualifier", "it no longer converts implicitly")
REQUIRED = table.breaking("csharp-required", "parameters", "callers must set it when they make an instance")
STACK_ONLY = table.breaking("csharp-ref-struct", "qualifier", "it can only live on the stack")
FIELD_OR_PROPERTY = table.harmless("csharp-field-or-property", "type", "a field and a property are used alike")
NULLABILITY = table.harmless("csharp-nullability", "type", "only warnings about null change")
