"""Looking after the data: backups, privacy and the demo class."""
