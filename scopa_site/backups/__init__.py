"""Backups of a whole SQLite installation: the file, the automatic ones, and restoring."""
