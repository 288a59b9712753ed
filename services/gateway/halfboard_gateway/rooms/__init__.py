"""This gateway's copies of the games in use, kept up to date from the log."""
