"""Keep one comment up to date on GitHub, GitLab, Gitea or Gerrit."""
