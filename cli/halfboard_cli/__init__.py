"""The `halfboard` command: the only code that imports several services."""
