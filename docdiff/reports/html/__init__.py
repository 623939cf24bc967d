"""Reports and changelogs as HTML pages that need nothing else."""
