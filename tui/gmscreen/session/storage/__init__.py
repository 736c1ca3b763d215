"""Session files: what is in one, how it is shared safely, and its backups."""
