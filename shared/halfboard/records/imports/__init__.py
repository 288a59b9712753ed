"""Turning the games of a file into records, each under the rules that it was played by."""
