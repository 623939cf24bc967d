"""Will the site work once it is published? docs/site-checks.md has the rules."""
