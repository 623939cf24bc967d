"""Reports, comments and changelogs as Markdown."""
