"""Checks whether a site will work once it is published. docs/site-checks.md has the rules."""
