"""The life of a name through all deploys of a history."""
