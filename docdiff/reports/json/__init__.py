"""Reports and changelogs as JSON."""
