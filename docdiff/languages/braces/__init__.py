"""Holds what reading C, C++, Java and C# has in common.

A file is cut into statements at its braces and semicolons, and tree-sitter parses each statement by itself. So no
function body is parsed, and an error costs one statement and never the rest of the file.
"""
