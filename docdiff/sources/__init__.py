"""Opens each kind of input (a patch, git revisions, folders) as two snapshots behind one interface."""
